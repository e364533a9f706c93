/* SPDX-License-Identifier: GPL-2.0 */
#ifndef REFEREE_H
#define REFEREE_H

#include "movelist.h"

enum verdict { SOLVED, UNFINISHED, ILLEGAL, NO_VERDICT };

struct referee {
	/* The caller sets these. */
	struct hanoi_board board;	/* afterwards, as it was before any illegal move */
	int numbering;			/* for the pegs in messages */
	int goal;
	int other_goal;			/* as good as @goal; the same if there is only one */

	struct movelist list;		/* it has the problem, if there is no verdict */
	__u64 moves;			/* the legal ones */
	char objection[256];		/* to the first illegal move */

	/* The numbers that stand beside the moves may be their disks, or may count them. */
	bool count_from_0;		/* each so far has been its disk's number less 1 */
	bool are_ordinals, are_rising, are_large;
	bool are_one_disk;		/* every move says "1 disk" */
	long last_number;
	__u64 mismatches, first_mismatch;
	bool in_triples;
};

enum verdict referee_judge(struct referee *referee, FILE *file, const struct peg_names *names);

#endif /* REFEREE_H */
