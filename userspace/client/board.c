// SPDX-License-Identifier: GPL-2.0
/* Boards, Lucas's rules for moving on them, and their notation. */
#include <ctype.h>

#include "client.h"

#define EXAMPLE "list three pegs, each bottom first, as in 3,1/2/"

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
	board->disk[move.to][board->height[move.to]++] = board_top(board, move.from);
	board->disk[move.from][--board->height[move.from]] = 0;
}

const char *board_parse(const char *text, struct hanoi_board *board)
{
	bool seen[HANOI_MAX_DISKS + 1] = { false };
	int peg = 0;

	*board = (struct hanoi_board) { 0 };
	while (*text) {
		unsigned long disk;
		char *end;

		if (*text == '/' && ++peg == HANOI_PEGS)
			return "the board has more than three pegs; " EXAMPLE;
		if (*text == '/' || *text == ',' || isspace((unsigned char)*text)) {
			text++;
			continue;
		}
		if (!isdigit((unsigned char)*text))
			return sentence("the board has '%.20s' where a disk should be; " EXAMPLE,
					text);

		disk = strtoul(text, &end, 10);
		if (disk < 1 || disk > HANOI_MAX_DISKS)
			return sentence("the board has a disk %.*s; number the disks from 1 to %d",
					end - text < 24 ? (int)(end - text) : 24, text,
					HANOI_MAX_DISKS);
		if (seen[disk])
			return sentence("the board repeats disk %lu; name each disk once", disk);
		seen[disk] = true;
		board->disk[peg][board->height[peg]++] = disk;
		text = end;
	}

	if (!board_disks(board))
		return "the board has no disks; " EXAMPLE;
	if (peg < HANOI_PEGS - 1)
		return "the board has fewer than three pegs; " EXAMPLE;
	for (int disk = 1; disk <= board_disks(board); disk++) {
		if (!seen[disk])
			return sentence("the board lacks disk %d; name each from 1 to the largest",
					disk);
	}
	return NULL;
}

const char *board_format(const struct hanoi_board *board)
{
	static char text[sizeof("64,") * HANOI_MAX_DISKS];
	int len = 0;

	for (int peg = 0; peg < HANOI_PEGS; peg++) {
		for (int i = 0; i < board->height[peg]; i++)
			len += snprintf(text + len, sizeof(text) - len, "%s%d",
					i ? "," : "", board->disk[peg][i]);
		text[len++] = '/';
	}
	text[len - 1] = '\0';
	return text;
}
