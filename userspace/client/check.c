// SPDX-License-Identifier: GPL-2.0
/* hanoi check: the verdict on anyone's list of moves. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "commands.h"
#include "device.h"
#include "draw.h"
#include "message.h"
#include "referee.h"

/* A tower's length is known to all; any other board's, only to the device. */
static bool find_fewest(const struct hanoi_puzzle *puzzle, const struct options *options,
			__u64 *fewest)
{
	int tower = board_tower_peg(&puzzle->start), fd = -1;
	const char *problem = NULL;

	*fewest = 0;
	if (tower < 0)
		problem = device_try_open(options->device, O_RDONLY, &fd) ?:
			  device_try_solve(fd, puzzle, fewest);
	else if (tower != (int)puzzle->goal)
		*fewest = ULLONG_MAX >> (64 - board_disks(&puzzle->start));
	if (problem && options->shortest)
		die("--shortest asks the device about a board, but %s", problem);
	return !problem;
}

static struct hanoi_puzzle set_up(struct referee *referee, const struct options *options)
{
	struct hanoi_puzzle puzzle = options->puzzle;
	int tower;

	referee->numbering = wanted_numbering(options);
	if (options->source == PUZZLE_OF_DEVICE) {
		struct device device = device_borrow(options);

		puzzle = device.puzzle;
		referee->numbering = device.numbering;
	}
	referee->board = puzzle.start;
	referee->goal = (int)puzzle.goal;
	referee->other_goal = referee->goal;

	tower = board_tower_peg(&puzzle.start);
	if (tower >= 0 && options->source != PUZZLE_BOARD && options->to == UNSET &&
	    referee->goal == classic_goal(board_disks(&puzzle.start), tower))
		referee->other_goal = 3 - tower - referee->goal;
	return puzzle;
}

static void print_notes(const struct movelist *list, const char *name)
{
	if (list->problem && *list->place.excerpt && !list->lexer.problem)
		die("%s, line %llu, '%s': %s", name, list->place.line, list->place.excerpt,
		    list->problem);
	if (list->problem)
		die("%s, line %llu: %s", name, list->place.line, list->problem);
	for (__u64 i = 0; i < list->skipped && i < MAX_NOTES; i++)
		note("%s, line %llu: skipped '%s', which is not a move", name, list->notes[i].line,
		     list->notes[i].excerpt);
	if (list->skipped > MAX_NOTES)
		note("%s: skipped %llu more", name, list->skipped - MAX_NOTES);
}

static void print_failure(const struct referee *referee, const struct options *options)
{
	int numbering = referee->numbering;

	if (*referee->objection) {
		puts(referee->objection);
	} else {
		printf("unfinished after %llu legal move%s: the tower must stand on %c",
		       referee->moves, plural(referee->moves), peg_name(numbering, referee->goal));
		if (referee->other_goal != referee->goal)
			printf(" or %c", peg_name(numbering, referee->other_goal));
		putchar('\n');
	}
	print_board(&referee->board, numbering);
	for (int peg = 0; options->has_pegs && peg < HANOI_PEGS; peg++)
		printf("%c is %ls%s", peg_name(numbering, peg), options->pegs.name[peg],
		       peg < HANOI_PEGS - 1 ? ", " : "\n");
}

int run_check(const struct options *options)
{
	static struct referee referee;
	FILE *file = options->file ? fopen(options->file, "r") : stdin;
	struct hanoi_puzzle puzzle;
	struct peg_names names;
	enum verdict verdict;
	bool knows_fewest;
	__u64 fewest;

	if (!file)
		die("cannot open %s: %s; give a file of moves", options->file, strerror(errno));
	puzzle = set_up(&referee, options);
	knows_fewest = find_fewest(&puzzle, options, &fewest);
	names = options->has_pegs ? options->pegs : peg_names_of(referee.numbering);
	if (isatty(fileno(file)))
		note("type one move a line, and Ctrl-D to end");

	verdict = referee_judge(&referee, file, &names);
	print_notes(&referee.list, options->file ?: "standard input");
	if (verdict != SOLVED) {
		print_failure(&referee, options);
		return EXIT_WRONG;
	}

	printf("solved in %llu move%s", referee.moves, plural(referee.moves));
	if (!knows_fewest)
		putchar('\n');
	else if (referee.moves == fewest)
		puts(", the fewest possible");
	else if (referee.moves > fewest)
		printf(", but it can be done in %llu\n", fewest);
	else
		printf(", though the device needs %llu; that is a bug in its planner, so please report this board\n",
		       fewest);
	return options->shortest && referee.moves > fewest ? EXIT_WRONG : EXIT_SUCCESS;
}
