// SPDX-License-Identifier: GPL-2.0
/* hanoi check: the referee for anyone's list of moves. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "device.h"
#include "draw.h"
#include "message.h"
#include "movelist.h"

#define MAX_NOTES 5

struct referee {
	const char *name;	/* of the list */
	struct hanoi_board board;
	int numbering;
	int goal;
	int other_goal;		/* as good as @goal; the same if there is only one */
	bool knows_fewest;
	__u64 fewest;
	__u64 moves;

	/* Notes wait for the end, where one error may have to stand for them all. */
	__u64 skipped;
	__u64 first_misnumbered;
	char notes[MAX_NOTES][200];
};

/* A tower's length is known to all; any other board's, only to the device. */
static void find_fewest(struct referee *referee, const struct hanoi_puzzle *puzzle,
			const struct options *options)
{
	int tower = board_tower_peg(&puzzle->start), fd = -1;
	const char *problem = NULL;

	if (tower < 0)
		problem = device_try_open(options->device, O_RDONLY, &fd) ?:
			  device_try_solve(fd, puzzle, &referee->fewest);
	else if (tower != referee->goal)
		referee->fewest = ULLONG_MAX >> (64 - board_disks(&puzzle->start));
	if (problem && options->shortest)
		die("--shortest asks the device about a board, but %s", problem);
	referee->knows_fewest = !problem;
}

static void set_up(struct referee *referee, const struct options *options)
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
	find_fewest(referee, &puzzle, options);
}

static const char *numbering_advice(const struct referee *referee)
{
	if (referee->numbering == HANOI_NUMBERING_LETTERS)
		return "its pegs seem to be digits; give --numbering zero or --numbering one";
	return "its pegs seem to have other names; give the --numbering that it uses";
}

static void skip_line(struct referee *referee, const struct reader *reader, enum line_kind kind)
{
	bool misnumbered = kind == LINE_OTHER_NUMBERING;

	if (misnumbered && !referee->first_misnumbered)
		referee->first_misnumbered = reader->number;
	if (referee->skipped < MAX_NOTES)
		snprintf(referee->notes[referee->skipped], sizeof(referee->notes[0]),
			 "line %llu: skipped '%.60s', which does not name two pegs%s",
			 reader->number, reader->text,
			 misnumbered ? "; if it is a move, check --numbering" : "");
	referee->skipped++;
}

static void print_notes(const struct referee *referee)
{
	if (referee->first_misnumbered && !referee->moves)
		die("%s, line %llu: %s", referee->name, referee->first_misnumbered,
		    numbering_advice(referee));
	for (__u64 i = 0; i < referee->skipped && i < MAX_NOTES; i++)
		note("%s, %s", referee->name, referee->notes[i]);
	if (referee->skipped > MAX_NOTES)
		note("%s: skipped %llu more", referee->name, referee->skipped - MAX_NOTES);
}

static const char *objection(const struct referee *referee, const struct line *line)
{
	int top = board_top(&referee->board, line->move.from);

	if (top && line->disk >= 0 && line->disk != top)
		return sentence("disk %ld is not on top of peg %c; disk %d is (rules II and III)",
				line->disk, peg_name(referee->numbering, line->move.from), top);
	return board_objection(&referee->board, line->move, referee->numbering);
}

/* Returns whether all the moves were legal. */
static bool replay(struct referee *referee, struct reader *reader)
{
	while (read_line(reader)) {
		struct line line = parse_line(reader->text, referee->numbering);
		const char *broken;

		if (line.kind != LINE_MOVE) {
			if (line.kind != LINE_BLANK)
				skip_line(referee, reader, line.kind);
			continue;
		}
		referee->moves++;
		broken = objection(referee, &line);
		if (broken) {
			print_notes(referee);
			printf("line %llu: move %llu, %c -> %c, is illegal: %s\n", reader->number,
			       referee->moves, peg_name(referee->numbering, line.move.from),
			       peg_name(referee->numbering, line.move.to), broken);
			return false;
		}
		board_move(&referee->board, line.move);
	}
	if (reader->problem)
		die("%s, line %llu: %s", referee->name, reader->number, reader->problem);
	print_notes(referee);
	return true;
}

static bool finished(const struct referee *referee)
{
	int tower = board_tower_peg(&referee->board);

	if (tower == referee->goal || tower == referee->other_goal)
		return true;
	printf("unfinished after %llu legal move%s: the tower must stand on %c",
	       referee->moves, plural(referee->moves), peg_name(referee->numbering, referee->goal));
	if (referee->other_goal != referee->goal)
		printf(" or %c", peg_name(referee->numbering, referee->other_goal));
	putchar('\n');
	return false;
}

int run_check(const struct options *options)
{
	struct referee referee = { .name = options->file ?: "standard input" };
	struct reader reader = { .file = options->file ? fopen(options->file, "r") : stdin };

	if (!reader.file)
		die("cannot open %s: %s; give a file of moves", options->file, strerror(errno));
	set_up(&referee, options);
	if (isatty(fileno(reader.file)))
		note("type one move a line, and Ctrl-D to end");

	if (!replay(&referee, &reader) || !finished(&referee)) {
		print_board(&referee.board, referee.numbering);
		return EXIT_WRONG;
	}

	printf("solved in %llu move%s", referee.moves, plural(referee.moves));
	if (!referee.knows_fewest)
		putchar('\n');
	else if (referee.moves <= referee.fewest)
		puts(", the fewest possible");
	else
		printf(", but it can be done in %llu\n", referee.fewest);
	return options->shortest && referee.moves > referee.fewest ? EXIT_WRONG : EXIT_SUCCESS;
}
