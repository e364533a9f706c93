/* SPDX-License-Identifier: GPL-2.0 */
#ifndef DRAW_H
#define DRAW_H

#include "board.h"

#define DRAW_COLOURS	6
#define DRAW_MIN_COLUMNS 21

/*
 * A picture has three columns of cells, one for each peg. From the top, its
 * rows are the tips of the pegs, the disks, the base and the pegs' names.
 */
struct picture {
	const struct hanoi_board *board;
	int numbering;
	int disks;	/* in the puzzle, counting one that is off the board */
	int width;	/* of a column */
	int rows;
};

struct cell {
	int indent;
	int colour;	/* 0 for none, or 1 to DRAW_COLOURS as ANSI and curses count */
	char text[2 * HANOI_MAX_DISKS + 4];
};

/* With room for stacks of @height; a taller one loses its lowest disks. */
struct picture picture_fit(const struct hanoi_board *board, int disks, int numbering,
			   int columns, int height);
struct cell picture_cell(const struct picture *picture, int row, int peg);
struct cell picture_disk(const struct picture *picture, int disk);

bool colour_wanted(void);
void print_board(const struct hanoi_board *board, int numbering);

#endif /* DRAW_H */
