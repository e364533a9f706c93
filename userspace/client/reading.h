/* SPDX-License-Identifier: GPL-2.0 */
#ifndef READING_H
#define READING_H

#include "phrase.h"

/* What a phrase comes to. */
struct reading {
	enum { NO_MOVE, NEARLY_A_MOVE, A_MOVE, NOT_UNDERSTOOD } kind;
	const char *problem;	/* the cause and the remedy, if it is not understood */
	struct move move;
	long disk;		/* or NONE */
	long number;		/* one that may be its disk, or may count the moves; or NONE */
	long step;		/* a second, before that; or NONE */
	bool is_triple;		/* [number, from, to] */
	bool counts_disks;	/* the word disk follows @number */
	bool is_bracketed;
	bool has_label;		/* a number that is not its disk, as in "1. A C" */
	bool has_peg;		/* though it is no move */
	bool has_fourth_peg;
	bool has_words;		/* of no known meaning */
	bool has_colon;		/* between its pegs */
	bool is_bare;		/* nothing but their order says which peg is which */
	bool is_wordy;		/* it has unknown words, and does not speak of one disk */
	/* What it could be instead, if the other moves are not in its words */
	enum { ONLY_A_MOVE, A_REMARK, A_TITLE } likeness;
	long first_word;
	long form;
};

struct reading phrase_read(const struct phrase *phrase);

#endif /* READING_H */
