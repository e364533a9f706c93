// SPDX-License-Identifier: GPL-2.0
/* hanoi check: the verdict on anyone's lists of moves. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <unistd.h>

#include "draw.h"
#include "reading.h"

static const char *name_of(int peg, const struct list *list, const struct options *options)
{
	return options->names[peg] ?: sentence("%c", peg_name(list->numbering, peg));
}

/* Makes the list as it is before any move. */
static void set_up(struct list *list, const struct options *options)
{
	struct device device = { .numbering = options->numbering, .puzzle = options->puzzle };
	const char *problem = NULL;
	int tower, fd = -1;

	if (options->source == PUZZLE_OF_DEVICE)
		device = device_borrow(options);
	*list = (struct list) {
		.board = device.puzzle.start, .numbering = device.numbering,
		.goal = device.puzzle.goal, .other_goal = device.puzzle.goal,
	};
	for (int peg = 0; peg < HANOI_PEGS; peg++) {
		mbstowcs(list->names[peg], name_of(peg, list, options), MAX_NAME);
		for (wchar_t *c = list->names[peg]; *c; c++)
			*c = lower(*c);
		for (int other = 0; other < peg; other++) {
			if (!wcscmp(list->names[peg], list->names[other]))
				die("--pegs gives two pegs the same name, letter case apart");
		}
	}
	if (options->format)
		list->shape = shape_parse(options->format);

	tower = board_tower_peg(&list->board);
	if (tower >= 0 && options->source != PUZZLE_BOARD && options->to == UNSET &&
	    list->goal == classic_goal(board_disks(&list->board), tower))
		list->other_goal = 3 - tower - list->goal;

	/* A tower's length is known to all; any other board's, only to the device. */
	if (tower < 0)
		problem = device_try_open(options->device, O_RDONLY, &fd) ?:
			  device_try_solve(fd, &device.puzzle, &list->fewest);
	else if (tower != list->goal)
		list->fewest = ULLONG_MAX >> (64 - board_disks(&list->board));
	if (problem && options->shortest)
		die("--shortest asks the device about a board, but %s", problem);
	list->knows_fewest = !problem;
}

static void print_note(const char *name, const struct remark *remark)
{
	if (remark->line)
		note("%s, line %llu%c %s", name, remark->line, *remark->text == '\'' ? ',' : ':',
		     remark->text);
}

static void print_verdict(const struct list *list, const struct options *options)
{
	int tower = board_tower_peg(&list->board);

	if (list->verdict == SOLVED) {
		printf("solved in %llu move%s", list->legal, plural(list->legal));
		if (list->knows_fewest && list->legal == list->fewest)
			printf(", the fewest possible");
		else if (list->knows_fewest && list->legal > list->fewest)
			printf(", but it can be done in %llu", list->fewest);
		else if (list->knows_fewest)
			printf(", though the device needs %llu; that is a bug in its planner, so please report this board",
			       list->fewest);
		if (options->to == UNSET)
			printf("; the tower is on %s", name_of(tower, list, options));
	} else if (list->verdict == ILLEGAL) {
		printf("line %llu: %s", list->fault.line, list->fault.text);
	} else {
		printf("unfinished after %llu legal move%s: the tower must stand on %c",
		       list->legal, plural(list->legal), peg_name(list->numbering, list->goal));
		if (list->other_goal != list->goal)
			printf(" or %c", peg_name(list->numbering, list->other_goal));
	}
	putchar('\n');
	if (list->verdict == SOLVED)
		return;
	print_board(&list->board, list->numbering);
	for (int peg = 0; *options->names && peg < HANOI_PEGS; peg++)
		printf("%c is %s%s", peg_name(list->numbering, peg), options->names[peg],
		       peg < HANOI_PEGS - 1 ? ", " : "\n");
}

/* A byte that is not UTF-8 is written as half of a pair, which is how Python names such a file. */
static void print_json_string(const char *before, const char *text, const char *after)
{
	printf("%s\"", before);
	while (*text) {
		wchar_t c = 0;
		size_t size = mbrtowc(&c, text, strlen(text), &(mbstate_t) { 0 });

		if (!c)
			printf("\\u%04x", 0xdc00 + (unsigned char)*text);
		else if (c == '"' || c == '\\')
			printf("\\%c", (char)c);
		else if (is_safe(c) || c > 0xffff)
			fwrite(text, 1, size, stdout);
		else
			printf("\\u%04x", c);
		text += c ? size : 1;
	}
	printf("\"%s", after);
}

static void print_json(const char *path, const struct list *list, const struct options *options)
{
	static const char * const verdicts[] = { "unfinished", "solved", "illegal", "unreadable" };
	int tower = board_tower_peg(&list->board);

	print_json_string("{\"file\": ", path, ", ");
	print_json_string("\"verdict\": ", verdicts[list->verdict], ", ");
	printf("\"legal_moves\": %llu, ", list->legal);
	if (list->knows_fewest)
		printf("\"fewest\": %llu, ", list->fewest);
	if (list->verdict == SOLVED)
		print_json_string("\"peg\": ", name_of(tower, list, options), ", ");
	if (list->fault.line)
		print_json_string(sentence("\"fault\": {\"line\": %llu, \"message\": ",
					   list->fault.line), list->fault.text, "}}\n");
	else
		puts("\"fault\": null}");
}

/* Returns the exit status for this file. */
static int check(const char *path, const struct list *empty, const struct options *options)
{
	FILE *file = strcmp(path, "-") ? fopen(path, "r") : stdin;
	const char *name = file == stdin ? "standard input" : path;
	struct list list = *empty;

	if (!file)
		list_end(&list, 1, sentence("%s; give a file of moves", strerror(errno)));
	else if (isatty(fileno(file)))
		note("type one move a line, and Ctrl-D to end");
	if (file)
		judge(file, &list);
	if (file && file != stdin)
		fclose(file);

	for (int i = 0; list.verdict != UNREADABLE && i < NOTES; i++)
		print_note(name, &list.notes[i]);
	if (list.verdict != UNREADABLE && list.skips > NOTES - SKIPPED)
		note("%s: skipped %llu more", name, list.skips - (NOTES - SKIPPED));
	if (options->json) {
		print_json(path, &list, options);
	} else if (list.verdict == UNREADABLE) {
		print_note(name, &list.fault);
	} else {
		if (options->files[1])
			printf("%s: ", printable(name));
		print_verdict(&list, options);
	}
	if (list.verdict == SOLVED)
		return options->shortest && list.legal > list.fewest ? EXIT_WRONG : EXIT_SUCCESS;
	return list.verdict == UNREADABLE ? EXIT_TROUBLE : EXIT_WRONG;
}

int run_check(const struct options *options)
{
	int worst = EXIT_SUCCESS;
	struct list empty;

	set_up(&empty, options);
	for (const char * const *path = options->files; *path; path++) {
		int status = check(*path, &empty, options);

		worst = status > worst ? status : worst;
	}
	return worst;
}
