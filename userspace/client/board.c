// SPDX-License-Identifier: GPL-2.0
/* Boards, and Lucas's rules for moving on them. */
#include <ctype.h>
#include <stddef.h>

#include "board.h"
#include "message.h"

char peg_name(int numbering, int peg)
{
	static const char * const names[] = {
		[HANOI_NUMBERING_ZERO] = "012",
		[HANOI_NUMBERING_ONE] = "123",
		[HANOI_NUMBERING_LETTERS] = "ABC",
	};

	return names[numbering][peg];
}

int peg_named(int numbering, char name)
{
	int peg = toupper((unsigned char)name) - peg_name(numbering, 0);

	return peg >= 0 && peg < HANOI_PEGS ? peg : -1;
}

int board_disks(const struct hanoi_board *board)
{
	return board->height[0] + board->height[1] + board->height[2];
}

int board_top(const struct hanoi_board *board, int peg)
{
	return board->height[peg] ? board->disk[peg][board->height[peg] - 1] : 0;
}

int board_tower_peg(const struct hanoi_board *board)
{
	int disks = board_disks(board);

	for (int peg = 0; peg < HANOI_PEGS; peg++) {
		int i = 0;

		while (i < disks && board->disk[peg][i] == disks - i)
			i++;
		if (i == disks)
			return peg;
	}
	return -1;
}

void board_set_tower(struct hanoi_board *board, int disks, int peg)
{
	*board = (struct hanoi_board) { 0 };
	while (disks)
		board->disk[peg][board->height[peg]++] = disks--;
}

int classic_goal(int disks, int from)
{
	return (from + (disks % 2 ? 2 : 1)) % HANOI_PEGS;
}

const char *board_objection(const struct hanoi_board *board, struct move move, int numbering)
{
	int disk = board_top(board, move.from);
	int beneath = board_top(board, move.to);

	if (!disk)
		return sentence("peg %c is empty, so it has no top disk to move (rules II and III)",
				peg_name(numbering, move.from));
	if (move.from == move.to)
		return sentence("disk %d must leave peg %c for another (rules II and III)",
				disk, peg_name(numbering, move.from));
	if (beneath && beneath < disk)
		return sentence("disk %d cannot go on disk %d, which is smaller (rule III)",
				disk, beneath);
	return NULL;
}

void board_move(struct hanoi_board *board, struct move move)
{
	int disk = board_top(board, move.from);

	board->disk[move.from][--board->height[move.from]] = 0;
	board->disk[move.to][board->height[move.to]++] = disk;
}
