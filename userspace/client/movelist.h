/* SPDX-License-Identifier: GPL-2.0 */
#ifndef MOVELIST_H
#define MOVELIST_H

#include <stdio.h>

#include "board.h"

#define MAX_LINE 4096

struct reader {
	FILE *file;
	__u64 number;		/* of the line in @text */
	bool after_cr;
	const char *problem;	/* why reading stopped before the end */
	char text[MAX_LINE + 1];
};

enum line_kind {
	LINE_BLANK,
	LINE_MOVE,
	LINE_OTHER_NUMBERING,	/* it would be a move if the pegs had other names */
	LINE_OTHER,
};

struct line {
	enum line_kind kind;
	struct move move;
	long disk;		/* the number after the word "disk", or -1 */
};

bool read_line(struct reader *reader);
struct line parse_line(const char *text, int numbering);

#endif /* MOVELIST_H */
