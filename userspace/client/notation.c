// SPDX-License-Identifier: GPL-2.0
/* A board as text: "3,1/2/" lists the three pegs, each bottom first. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "board.h"
#include "message.h"

#define EXAMPLE "list three pegs, each bottom first, as in 3,1/2/"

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
