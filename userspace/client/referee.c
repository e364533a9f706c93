// SPDX-License-Identifier: GPL-2.0
/* Replaying a list of moves. There is a verdict only if all that could be a move was understood. */
#include <unistd.h>

#include "message.h"
#include "referee.h"

/* After an illegal move, so many more lines may be read to make sure of the list's style. */
#define MAX_LOOK_AHEAD 1000

#define FROM_0		"its disks seem to be counted from 0; call the smallest disk 1"
#define ODD_NUMBER	"the number beside this move is not its disk, and does not count the moves; write 'disk' before a disk"
#define DISK_LAST	"its numbers seem to be from, to and disk; give disk, from and to"

static void give_up(struct referee *referee, const char *problem, __u64 line)
{
	if (!referee->list.problem) {
		referee->list.problem = problem;
		referee->list.place = (struct place) { .line = line };
	}
}

/* Returns the disk that the move names, or NONE. */
static long named_disk(struct referee *referee, const struct reading *move, int top, __u64 line)
{
	long number = move->disk != NONE ? move->disk : move->number;

	if (number == NONE)
		return NONE;
	referee->count_from_0 &= number == top - 1;
	if (move->disk != NONE)
		return number;

	referee->are_rising &= number > referee->last_number;
	referee->are_ordinals &= referee->moves ? number == referee->last_number + 1 : number <= 1;
	referee->are_one_disk &= move->counts_disks && number == 1;
	referee->are_large |= number > HANOI_MAX_DISKS;
	referee->last_number = number;
	referee->in_triples |= move->is_triple;
	if (number != top && !referee->mismatches++)
		referee->first_mismatch = line;
	return move->is_triple && !referee->are_ordinals ? number : NONE;
}

/* Whether the first move would be a good one if its three numbers were from, to and disk. */
static bool has_disk_last(const struct referee *referee, const struct reading *move)
{
	const struct peg_names *names = referee->list.lexer.names;
	int from = peg_names_find(names, sentence("%ld", move->number));

	return !referee->moves && move->is_bare && from != NONE && from != move->move.from &&
	       move->move.to ==
		       peg_names_find(names, sentence("%d", board_top(&referee->board, from)));
}

static void take(void *taker, const struct reading *move, __u64 line)
{
	struct referee *referee = taker;
	int top = board_top(&referee->board, move->move.from), numbering = referee->numbering;
	const char *broken;
	long disk;

	if (*referee->objection) {
		if (referee->count_from_0 && !move->disk)
			give_up(referee, FROM_0, line);
		return;
	}
	disk = named_disk(referee, move, top, line);
	if (top && disk != NONE && disk != top)
		broken = sentence("disk %ld is not on top of peg %c; disk %d is (rules II and III)",
				  disk, peg_name(numbering, move->move.from), top);
	else
		broken = board_objection(&referee->board, move->move, numbering);
	if (!broken) {
		board_move(&referee->board, move->move);
		referee->moves++;
		return;
	}
	snprintf(referee->objection, sizeof(referee->objection),
		 "line %llu: move %llu, %c -> %c, is illegal: %s", line, referee->moves + 1,
		 peg_name(numbering, move->move.from), peg_name(numbering, move->move.to), broken);
	referee->count_from_0 &= disk != NONE;
	if (referee->count_from_0 && !disk)
		give_up(referee, FROM_0, line);
	if (has_disk_last(referee, move))
		give_up(referee, DISK_LAST, line);
}

/* A solution is one only if no number in it could be a wrong disk. */
static bool numbers_make_sense(const struct referee *referee)
{
	if (referee->list.has_disk_column)
		return !referee->mismatches || referee->count_from_0;
	if (referee->in_triples)
		return !referee->mismatches || (referee->are_ordinals && referee->mismatches > 1);
	return !referee->mismatches || referee->are_rising || referee->are_large ||
	       referee->are_one_disk || referee->count_from_0;
}

enum verdict referee_judge(struct referee *referee, FILE *file, const struct peg_names *names)
{
	int look_ahead = isatty(fileno(file)) ? 0 : MAX_LOOK_AHEAD, tower;
	struct movelist *list = &referee->list;
	bool solved;

	*list = (struct movelist) {
		.lexer = { .file = file, .names = names }, .take = take, .taker = referee
	};
	referee->count_from_0 = true;
	referee->are_ordinals = true;
	referee->are_rising = true;
	referee->are_one_disk = true;
	referee->last_number = NONE;
	while (movelist_read_line(list)) {
		if (*referee->objection &&
		    !(look_ahead-- && (referee->count_from_0 || movelist_is_unsure(list))))
			break;
	}

	tower = board_tower_peg(&referee->board);
	solved = !*referee->objection && (tower == referee->goal || tower == referee->other_goal);
	movelist_conclude(list, !solved);
	if (solved) {
		if (!numbers_make_sense(referee))
			give_up(referee, ODD_NUMBER, referee->first_mismatch);
		return list->problem ? NO_VERDICT : SOLVED;
	}
	return list->problem ? NO_VERDICT : *referee->objection ? ILLEGAL : UNFINISHED;
}
