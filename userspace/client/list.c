// SPDX-License-Identifier: GPL-2.0
/*
 * Records as moves. There is a verdict only if no text that could be a move was left out, and
 * no number that could be a disk was left unchecked. leave_out() and play() see to that.
 */
#include <sys/param.h>

#include "reading.h"

#define MAX_EXCERPT	60

#define OTHER_PEG	"it looks like a move, but does not name two of the three pegs; correct it, or give --pegs or --numbering"
#define UNLIKE		"it could be a move, but is not written like the others; correct or remove it"
#define CROSSED_OUT	"it could be a move, but is in a comment or has a mark such as ~ or -; write it plainly, or remove it"
#define LOOSE_NUMBER	"it has a number that could be a disk or a step; write \"disk\" or \"step\" before it"
#define NOT_ITS_DISK	"its number is not its disk, counted from 1; correct it, or write \"step\" before it"
#define NOT_ONE_LIST	"the list seems wrong, but this may be a title or a new start; write all moves alike, with nothing between them"
#define BAD_COUNT	"a lone number must be the count of the moves; correct or remove it"
#define NO_MOVES	"no line has a move; if the pegs have other names, give --pegs or --numbering"

/* A remark keeps the first text that it is given. */
void set_remark(struct remark *remark, __u64 line, const char *text)
{
	if (remark->line)
		return;
	remark->line = line;
	snprintf(remark->text, sizeof(remark->text), "%s", text);
}

void quote(struct remark *remark, const struct record *record, const char *text)
{
	wchar_t excerpt[MAX_EXCERPT + 1] = { 0 };

	wmemcpy(excerpt, record->text, MIN(record->end - record->text, MAX_EXCERPT));
	set_remark(remark, record->line, sentence("'%ls': %s", excerpt, text));
}

static bool is_solved(const struct list *list)
{
	int peg = board_tower_peg(&list->board);

	return peg == list->goal || peg == list->other_goal;
}

static void make_move(struct list *list, const struct record *record, const struct found *found,
		      bool is_disk_guessed)
{
	struct move move = found->move;
	const char *broken = board_objection(&list->board, move, list->numbering);
	int top = board_top(&list->board, move.from);

	if (top && found->disk != NONE && found->disk != top) {
		if (is_disk_guessed || !found->disk)
			quote(&list->refusal, record, NOT_ITS_DISK);
		broken = sentence("disk %d is not on top of peg %c; disk %d is (rules II and III)",
				  found->disk, peg_name(list->numbering, move.from), top);
	}
	if (broken) {
		set_remark(&list->fault, record->line,
			   sentence("move %llu, %c -> %c, is illegal: %s", list->moves,
				    peg_name(list->numbering, move.from),
				    peg_name(list->numbering, move.to), broken));
		return;
	}
	board_move(&list->board, move);
	list->legal++;
}

/* Returns whether the record has that shape, and so is a move. */
bool play(struct list *list, const struct record *record, const struct shape *shape)
{
	struct found found = { 0 };

	if (!shape_fits(shape, record, list, &found))
		return false;
	/* A text may have a draft before its answer, a title, or each move in two forms. */
	if (shape != &list->shape || (list->moves && list->after_words))
		quote(&list->doubt, record, NOT_ONE_LIST);
	list->moves++;
	list->latest = found.move;
	list->latest_line = record->line;
	list->after_words = false;

	/* After an illegal move, the steps may be out of order for the same reason. */
	if (list->fault.line)
		return true;
	if (found.disk == NONE && found.has_loose_number)
		quote(&list->refusal, record, LOOSE_NUMBER);
	make_move(list, record, &found, shape->is_disk_guessed);
	return true;
}

/* A comment may say again what the move on its line is. */
static bool repeats_the_move(const struct list *list, const struct record *record)
{
	int pegs[] = { list->latest.from, list->latest.to };
	int seen = 0;

	for (int i = 0; i < record->count; i++) {
		if (!is_peg(&record->tokens[i]))
			continue;
		if (seen == 2 || record->tokens[i].peg != pegs[seen])
			return false;
		seen++;
	}
	return seen == 2 && record->tokens->marks & COMMENT && record->line == list->latest_line;
}

/* All text that is not played comes here. It may pass only if it cannot be one of the moves. */
static void leave_out(struct list *list, const struct record *record)
{
	if (is_lone_number(record)) {
		if (list->count_line && list->count != (__u64)record->tokens->value)
			quote(&list->refusal, record, BAD_COUNT);
		list->count_line = record->line;
		list->count = record->tokens->value;
	} else if (repeats_the_move(list, record)) {
		return;
	} else if (could_be_a_move(record, &list->shape) && !is_title(record)) {
		const char *cause = record->is_marked ? CROSSED_OUT : UNLIKE;

		if (count_pegs(record->tokens, record->count) < 2 && !record->is_marked)
			cause = OTHER_PEG;
		quote(&list->refusal, record, cause);
	}

	list->after_words |= !is_board(record) && !(record->tokens->marks & COMMENT);
	if (list->skips < NOTES - SKIPPED)
		quote(&list->notes[SKIPPED + list->skips], record, "skipped, as it is not a move");
	list->skips++;
}

/* Whether the words before a move hide no other move, and no number that could be its disk. */
static bool is_harmless(const struct record *prompt, const struct record *move,
			const struct found *found)
{
	bool has_number = find_kind(prompt, NUMBER) != NONE || find_kind(prompt, DISK) != NONE;
	bool speaks_of_disks = find_kind(prompt, MANY) != NONE;

	if (find_kind(prompt, PEG) != NONE || could_be_a_move(prompt, &(struct shape) { 0 }) ||
	    prompt->is_marked)
		return false;
	/* "Move all the disks" goes on with "from A to C", and is then no prompt. */
	if (speaks_of_disks && move->tokens->kind == FROM && !(move->tokens->marks & COLON))
		return false;
	return !has_number || speaks_of_disks || found->disk != NONE;
}

/* Returns whether the record ends with the list's shape. */
static bool play_after_prompt(struct list *list, const struct record *record)
{
	/* Any two words would pass for a move with a fourth peg, if the shape is just its pegs. */
	bool is_bare = wcslen(list->shape.text) == (list->shape.text[1] == ' ' ? 3 : 2);

	for (int at = 1; at < record->count; at++) {
		struct record prompt = part_of(record, 0, at);
		struct record move = part_of(record, at, record->count);
		struct found found = { .strangers = !is_bare || move.end - move.text <= 3 };

		if (move.tokens->label == FROM || !shape_fits(&list->shape, &move, list, &found))
			continue;
		if (!is_harmless(&prompt, &move, &found))
			quote(&list->refusal, record, UNLIKE);
		quote(&list->doubt, record, NOT_ONE_LIST);
		if (!play(list, &move, &list->shape))
			quote(&list->refusal, record, OTHER_PEG);
		return true;
	}
	return false;
}

/* A record of known words alone needs no other rows to show what it means. */
static bool play_if_plain(struct list *list, const struct record *record)
{
	struct sample sample = { &list->board, *record, .count = 1, .rows = { record->tokens } };
	enum kind first = record->tokens->kind;
	struct shape own;

	/* "From A to C" could be a title, and three bare numbers could be in any order. */
	if (list->shape.is_given || first == FROM || first == SOURCE ||
	    (record->count == 3 && count_pegs(record->tokens, 3) == 3))
		return false;
	return is_plain(record) && can_be_a_model(record) && !find_columns(&sample, &own) &&
	       play(list, record, &own);
}

void take(struct list *list, const struct record *record)
{
	if (play(list, record, &list->shape) || play_if_plain(list, record))
		return;
	if (is_board(record) || !play_after_prompt(list, record))
		leave_out(list, record);
}

/* The rest of the list was read by the template, so that shows whether to suggest it. */
static void answer_the_question(struct list *list, bool it_works)
{
	const char *remedy = "give a template with --format";

	if (it_works)
		remedy = sentence("if this is what is meant, give --format '%ls'",
				  shape_template(&list->shape));
	list->refusal.line = 0;
	set_remark(&list->refusal, list->question.line,
		   sentence("%s; %s", list->question.text, remedy));
	list->legal = 0;
}

/* Gives the verdict. The text ended at that @line, perhaps early because of a @problem. */
void list_end(struct list *list, __u64 line, const char *problem)
{
	bool solved = !list->fault.line && is_solved(list);

	if (problem) {
		/* It may be the cause of any other refusal. */
		list->refusal.line = 0;
		list->question.line = 0;
		set_remark(&list->refusal, line, problem);
	}
	if (!list->moves && list->skips)
		set_remark(&list->doubt, list->notes[SKIPPED].line, NO_MOVES);
	if (list->count_line && list->count != list->moves)
		set_remark(&list->refusal, list->count_line, BAD_COUNT);
	if (list->question.line)
		answer_the_question(list, solved && !list->refusal.line);
	if (!solved)
		set_remark(&list->refusal, list->doubt.line, list->doubt.text);

	if (list->refusal.line) {
		list->verdict = UNREADABLE;
		list->fault = list->refusal;
	} else if (list->fault.line) {
		list->verdict = ILLEGAL;
	} else {
		list->verdict = solved ? SOLVED : UNFINISHED;
	}
}
