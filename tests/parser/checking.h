/* SPDX-License-Identifier: GPL-2.0 */
/* hanoi check, as a function of a text. */
#ifndef CHECKING_H
#define CHECKING_H

#include <locale.h>

#include "reading.h"

#define LETTERS	HANOI_NUMBERING_LETTERS
#define ONE	HANOI_NUMBERING_ONE
#define ZERO	HANOI_NUMBERING_ZERO
#define NAMES	3	/* in place of a numbering: left, middle, right */
#define REFUSED	2

static const char * const pegs[][4] = {
	{ "0", "1", "2", "3" }, { "1", "2", "3", "4" }, { "A", "B", "C", "D" },
	{ "Left", "Middle", "Right", "Spare" },
};

static struct list list;

/* The exit status of hanoi check, for a tower that may end on either other peg. */
static int check(const char *text, int disks, int numbering, const char *format)
{
	FILE *file = fmemopen((void *)text, strlen(text), "r");

	setlocale(LC_CTYPE, "C.UTF-8");
	list = (struct list) { .numbering = LETTERS, .goal = 1, .other_goal = 2 };
	board_set_tower(&list.board, disks, 0);
	for (int peg = 0; peg < HANOI_PEGS; peg++) {
		for (int i = 0; pegs[numbering][peg][i]; i++)
			list.names[peg][i] = lower(pegs[numbering][peg][i]);
	}
	if (format)
		list.shape = shape_parse(format);
	judge(file, &list);
	fclose(file);
	return list.verdict == SOLVED ? 0 : list.verdict == UNREADABLE ? REFUSED : 1;
}

/* The template that the latest refusal suggests, or NULL. */
static const char *suggestion(void)
{
	const char *offer = strstr(list.fault.text, "--format '");
	static char format[MAX_SHAPE];

	if (!offer)
		return NULL;
	offer += strlen("--format '");
	snprintf(format, sizeof(format), "%.*s", (int)strcspn(offer, "'"), offer);
	return format;
}

#endif /* CHECKING_H */
