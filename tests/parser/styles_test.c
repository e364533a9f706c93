// SPDX-License-Identifier: GPL-2.0
/*
 * Right solutions are printed in random styles, among titles, prompts and prose, and are spoiled
 * in one place. The oracle's referee replays the moves, and never sees the text.
 */
#include "kselftest_harness.h"
#include "checking.h"
#include "oracle.h"

#define ROUNDS		30000
#define MOST_MOVES	1024
#define PICK(array)	((array)[below(ARRAY_SIZE(array))])

/* In a style, # is the step, d the disk, z the disk from 0, f and t the pegs, and @ the board. */
struct style {
	const char *heading, *move, *between;
	bool is_read;	/* or else refused, with letters for the pegs and three disks or more */
};

static const struct style styles[] = {
	{ "", "~f ~t", "\n", true }, { "", "~f,~t", "\r\n", true }, { "", "~f -> ~t", ", ", true },
	{ "", "~f-~t", "; ", true },
	{ "", "~f→~t", "\n\n", true },
	{ "", "disk ~d: ~f -> ~t", "\n", true },
	{ "", "~#. Move disc ~d from peg ~f to peg ~t.", "\n", true },
	{ "", "~#) ~f to ~t", "\n", true },
	{ "", "Move disk ~d from tower ~f to tower ~t.", " ", true },
	{ "", "Step ~#: ~f => ~t (disk ~d)", "\n", true },
	{ "", "Move ~d from ~f to ~t", "\n", true },
	{ "moves = [", "[~d, ~f, ~t]", ", ", true }, { "[", "('~f', '~t')", ", ", true },
	{ "", "(~d,~f,~t)", "\n", true },
	{ "", "\033[1m~f\033[m --> \033[32m~t\033[0m", "\n", true },
	{ "", "{\"disk\": ~d, \"from\": \"~f\", \"to\": \"~t\"}", ",\n", true },
	{ "[", "{\"to\": \"~t\", \"disk\": ~d, \"from\": \"~f\"}", ", ", true },
	{ "| step | from | to |\n|---|---|---|\n", "| ~# | ~f | ~t |", "\n", true },
	{ "", "Bewege Scheibe ~d von ~f nach ~t", "\n", true },
	{ "", "Disk ~d moves from ~f to ~t", "\n", true },
	{ "", "Move disk number ~d from the target peg ~f to the source peg ~t", "\n", true },
	{ "", "{\"toPeg\": \"~t\", \"fromPeg\": \"~f\"}", "\n", true },
	{ "", "{\"src\": \"~f\", \"dst\": \"~t\"}", "\n", true },
	{ "step,from,to,disk\n", "~#,~f,~t,~d", "\n", true },
	{ "end,start\n", "~t,~f", "\n", true },
	{ "disk,to,from\n", "~d,~t,~f", "\n", true },
	{ "from\tto\tdisk\n", "~f\t~t\t~d", "\n", true },
	{ "", "to ~t from ~f", "\n", true }, { "", "~t <- ~f", "; ", true },
	{ "", "disk ~z: ~f -> ~t", "\n", false }, { "", "[~z, ~f, ~t]", ",", false },
	{ "", "~f ~t", " ", true }, { "", "~f~t", "\n", true }, { "", "~f->~t", " ", true },
	{ "", "~f ~t ~@", "\n", true }, { "", "~f -> ~t, ~@", "\n", true },
	{ "", "~f -> ~t\n~@", "\n", true }, { "", "(~f, ~t)\n~@", "\n", true },
	{ "", "{\n\"from\": \"~f\",\n\"to\": \"~t\"\n}", ",\n", true },
	{ "", "Passar disco ~d da vara ~f para a vara ~t", "\n", true },
	{ "", "第~#步：将~d号盘子从~f移动到~t", "\n", true },
	{ "| # | Disk | To | From |\n|---|---|---|---|\n", "| ~# | ~d | ~t | ~f |", "\n", true },
	{ "<answer>\n", "- ~f -> ~t", "\n", true },
	{ "", "move(~f, ~t);", "\n", true },
	{ "", "#~#: ~f -> ~t", "\n", false },
	{ "", "12:00:01 ~f -> ~t", "\n", false },
	{ "", "Put on ~t the top disk of ~f", "\n", false },
};

/* Titles and footers. The first few must not stand in the way of a verdict. */
static const char * const remarks[] = {
	"", "Tower of Hanoi\n", "Solving from ~f to ~t:\n", "\xef\xbb\xbf\n", "Done in ~# moves.\n",
	"Move all disks from ~f to ~t\n",

	"Solution from ~f to ~t\n", "2^~d - 1 = ~#\n", "~@\n", "From ~f to ~t:\n", "# ~f to ~t\n",
	"Source: ~f, Destination: ~t\n", "~f and ~t are empty\n", "Move ~d disk(s) from ~f to ~t\n",
	"Solving ~d disk puzzle from ~f to ~t\n", "Each disk went from ~f to ~t.\n",
	"Total: 2^~d - 1 moves\n", "n = ~d, count = ~#\n", "~#\n",
};

#define SAFE_REMARKS 6

static const char * const prompts[] = {
	"Enter the number of disks: ", "Enter the number of disks ", "Disks? ", "First of all, ",
	"How many? ~d ", ">>> ",
};

static const char * const prose[] = { "The monks work without rest.\n", "They never tire. " };
static const char * const crossings[][2] = {
	{ "# ", "" }, { "#", "" }, { "// ", "" }, { "-- ", "" }, { "% ", "" }, { "~~", "~~" },
	{ "/* ", " */" }, { "<!-- ", " -->" }, { "<del>", "</del>" },
};

enum spoil {
	UNSPOILED, CHANGED, REVERSED, DROPPED, DOUBLED, ADDED, FOURTH_PEG, WRONG_DISK, NEGATIVE_PEG,
	MISTYPED, CROSSED_OUT, SPOILS
};

static struct trial {
	const struct style *style;
	const char *prompt, *prose;
	unsigned int before, after;	/* remarks */
	int disks, numbering;
	struct oracle_move moves[MOST_MOVES + 1];
	size_t count;
	enum spoil spoil;
	size_t place;			/* the move that is spoiled */
	unsigned int choice;		/* and how, where there are several ways */
} trial;

static __u64 random_state;

static unsigned int below(unsigned int limit)
{
	return random_below(&random_state, limit);
}

static bool has_disks(void)
{
	return strstr(trial.style->move, "~d") || strstr(trial.style->move, "~z");
}

static void spoil(void)
{
	struct oracle_move *move = &trial.moves[trial.place];
	size_t rest = (trial.count - trial.place) * sizeof(*move);

	if (trial.spoil == DOUBLED || trial.spoil == ADDED || trial.spoil == FOURTH_PEG) {
		memmove(move + 1, move, rest);
		trial.count++;
	}
	if (trial.spoil == DROPPED) {
		memmove(move, move + 1, rest - sizeof(*move));
		trial.count--;
	}
	if (trial.spoil == CHANGED || trial.spoil == ADDED)
		move->to = 3 - move->from - move->to;
	if (trial.spoil == REVERSED)
		*move = (struct oracle_move) { move->disk, move->to, move->from };
	if (trial.spoil == FOURTH_PEG)
		*(trial.choice % 2 ? &move->to : &move->from) = HANOI_PEGS;
	if (trial.spoil == WRONG_DISK && has_disks())
		move->disk += 1 + trial.choice % 2;
}

static void choose_a_trial(int round)
{
	struct tidy tower;

	trial.style = &PICK(styles);
	trial.prompt = below(4) ? "" : PICK(prompts);
	trial.prose = PICK(prose);
	trial.before = below(2) ? 0 : below(ARRAY_SIZE(remarks));
	trial.after = below(2) ? 0 : below(ARRAY_SIZE(remarks));
	/* Said twice, a title would be the commonest shape. */
	if (trial.after == trial.before)
		trial.after = 0;
	trial.disks = round % 300 ? 1 + (int)below(6) : 10;
	trial.numbering = (int)below(4);
	tower = tidy_classic(trial.disks);
	trial.count = tidy_moves(&tower, 0, trial.moves, MOST_MOVES);
	trial.spoil = below(3) ? below(SPOILS) : UNSPOILED;
	trial.place = below(3) ? below(trial.count) : below(2) * (trial.count - 1);
	trial.choice = below(1000);
	/* Between two digits, a minus is a dash. */
	if (trial.spoil == NEGATIVE_PEG &&
	    (trial.numbering > ONE || strstr(trial.style->move, "t~f")))
		trial.spoil = UNSPOILED;
	/* To comment out the first of several lines leaves the move in. */
	if (trial.spoil == CROSSED_OUT && strstr(trial.style->move, "{\n"))
		trial.choice = ARRAY_SIZE(crossings) - 1 - below(4);
	/* With one disk, a title is all that a list needs, and disk 0 made wrong is disk 1. */
	if (trial.disks == 1 && (trial.spoil == DROPPED || strstr(trial.style->move, "~z")))
		trial.spoil = UNSPOILED;
	/* After a prompt, "Left Spare" is prose to any reader. */
	if (trial.spoil == FOURTH_PEG && trial.numbering == NAMES &&
	    (strstr(trial.style->move, "f ~t") || strstr(trial.style->move, "f~t")))
		trial.prompt = "";
	spoil();
}

/* Where the style names no disk, the top one moves. */
static bool solves(void)
{
	struct tidy tower = tidy_classic(trial.disks);
	struct hanoi_board board = tidy_puzzle(&tower).start;

	for (size_t i = 0; i < trial.count; i++) {
		struct oracle_move move = trial.moves[i];

		if (i == trial.place && trial.spoil == CROSSED_OUT)
			continue;
		if (!has_disks() && move.from < HANOI_PEGS && board.height[move.from])
			move.disk = board.disk[move.from][board.height[move.from] - 1];
		if ((i == trial.place && trial.spoil == NEGATIVE_PEG) ||
		    !referee_move(&board, move))
			return false;
	}
	return referee_solved(&board, 1) || referee_solved(&board, 2);
}

static void print_board(FILE *out, const struct hanoi_board *board)
{
	for (int peg = 0; peg < HANOI_PEGS; peg++) {
		fputs(peg ? ", [" : "[[", out);
		for (int i = 0; i < board->height[peg]; i++)
			fprintf(out, "%s%d", i ? ", " : "", board->disk[peg][i]);
		fputs(peg < HANOI_PEGS - 1 ? "]" : "]]", out);
	}
}

static void print(FILE *out, const char *pattern, struct oracle_move move, size_t step,
		  const struct hanoi_board *board, enum spoil how)
{
	size_t typo = how == MISTYPED ? trial.choice % strlen(pattern) : SIZE_MAX;

	for (size_t at = 0; pattern[at]; at++) {
		int field = pattern[at] == '~' ? pattern[++at] : 0;

		if (field == 'f' && how == NEGATIVE_PEG)
			fputc('-', out);
		if (!field)
			fputc(at == typo && islower(pattern[at]) ? 'q' : pattern[at], out);
		else if (field == 'f' || field == 't')
			fputs(pegs[trial.numbering][field == 'f' ? move.from : move.to], out);
		else if (field == '@')
			print_board(out, board);
		else
			fprintf(out, "%d", field == '#' ? (int)step : move.disk - (field == 'z'));
	}
}

static char *text_with_prose(size_t length)
{
	struct tidy tower = tidy_classic(trial.disks);
	struct hanoi_board board = tidy_puzzle(&tower).start;
	struct oracle_move whole = { trial.disks, 0, tower.goal };
	const char * const *crossing = crossings[trial.choice % ARRAY_SIZE(crossings)];
	size_t size;
	char *text;
	FILE *out = open_memstream(&text, &size);

	print(out, remarks[trial.before], whole, trial.count, &board, UNSPOILED);
	for (size_t done = 0; done < length; done += strlen(trial.prose))
		fputs(trial.prose, out);
	fprintf(out, "\n%s", trial.style->heading);
	if (!*trial.style->heading)
		print(out, trial.prompt, whole, 0, &board, UNSPOILED);
	for (size_t i = 0; i < trial.count; i++) {
		enum spoil how = i == trial.place ? trial.spoil : UNSPOILED;

		referee_move(&board, trial.moves[i]);
		fputs(i ? trial.style->between : "", out);
		fputs(how == CROSSED_OUT ? crossing[0] : "", out);
		print(out, trial.style->move, trial.moves[i], i + 1, &board, how);
		fputs(how == CROSSED_OUT ? crossing[1] : "", out);
	}
	fputs(strchr(trial.style->heading, '[') ? "]\n" : "\n", out);
	print(out, remarks[trial.after], whole, trial.count, &board, UNSPOILED);
	fclose(out);
	return text;
}

static int verdict_with_prose(size_t length, const char *format)
{
	char *text = text_with_prose(length);
	int got = check(text, trial.disks, trial.numbering, format);

	free(text);
	return got;
}

/* Returns what is wrong, or NULL. */
static const char *judge_the_verdict(int got)
{
	bool is_bare = trial.spoil == UNSPOILED && trial.disks >= 3 && trial.numbering == LETTERS &&
		       !*trial.prompt && trial.before < SAFE_REMARKS && trial.after < SAFE_REMARKS;
	const char *format = suggestion();
	bool is_read = got != REFUSED;

	if (is_read && got != !solves())
		return "a wrong verdict";
	if (is_read && trial.spoil == CROSSED_OUT)
		return "a verdict that leaves out a move";
	if (is_bare && is_read != trial.style->is_read)
		return "not what the table of styles says";
	if (format && verdict_with_prose(0, format) != 0)
		return "a suggestion that does not work";
	if (!below(20) && verdict_with_prose(below(3 * MAX_LINE), NULL) != got)
		return "another verdict after some prose";
	return NULL;
}

TEST(no_wrong_verdict_in_any_style)
{
	int verdicts[3] = { 0 };

	random_state = strtoull(getenv("SEED") ?: "1", NULL, 10);
	for (int round = 0; round < ROUNDS; round++) {
		const char *wrong;
		int got;

		choose_a_trial(round);
		got = verdict_with_prose(0, NULL);
		verdicts[got]++;
		wrong = judge_the_verdict(got);
		ASSERT_EQ(NULL, wrong)
			TH_LOG("%s: %d disks got %d (%s):\n%.600s", wrong, trial.disks, got,
			       list.fault.text, text_with_prose(0));
	}
	EXPECT_LT(ROUNDS / 8, verdicts[0]);
	EXPECT_LT(ROUNDS / 12, verdicts[1]);
}

TEST_HARNESS_MAIN
