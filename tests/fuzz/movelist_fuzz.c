// SPDX-License-Identifier: GPL-2.0
/* Any bytes can be read as a list of moves, and the oracle's referee agrees with any verdict. */
#include <assert.h>
#include <locale.h>
#include <stdint.h>
#include <stdlib.h>

#include "oracle.h"
#include "referee.h"

#define DISKS 2

struct replay {
	struct hanoi_board board;
	bool legal;
};

static void replay(void *taker, const struct reading *reading, __u64 line)
{
	struct replay *theirs = taker;
	struct move move = reading->move;
	int top;

	assert(line && move.from >= 0 && move.from < HANOI_PEGS && move.to >= 0 &&
	       move.to < HANOI_PEGS);
	top = board_top(&theirs->board, move.from);
	theirs->legal =
		theirs->legal && (reading->disk == NONE || reading->disk == top) &&
		referee_move(&theirs->board, (struct oracle_move) { top, move.from, move.to });
}

static void judge(FILE *file, const struct peg_names *names)
{
	static struct referee ours;
	static struct movelist list;
	struct replay theirs = { .legal = true };
	enum verdict verdict;

	ours = (struct referee) { .goal = 2, .other_goal = 2 };
	board_set_tower(&ours.board, DISKS, 0);
	theirs.board = ours.board;
	verdict = referee_judge(&ours, file, names);
	assert((verdict == NO_VERDICT) == (ours.list.problem && ours.list.place.line));
	if (verdict != SOLVED && verdict != UNFINISHED)
		return;

	if (fseek(file, 0, SEEK_SET))
		abort();
	list = (struct movelist) { .lexer = { .file = file, .names = names },
				  .take = replay,
				  .taker = &theirs };
	while (movelist_read_line(&list))
		;
	assert(theirs.legal && referee_solved(&theirs.board, 2) == (verdict == SOLVED));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static bool has_locale;

	has_locale = has_locale || setlocale(LC_CTYPE, "C.UTF-8");
	for (int numbering = 0; size && numbering <= HANOI_NUMBERING_LETTERS + 1; numbering++) {
		struct peg_names names = peg_names_of(numbering % 3);
		FILE *file = fmemopen((void *)data, size, "r");

		if (numbering > HANOI_NUMBERING_LETTERS)
			peg_names_parse("src,p_1,é", &names);
		judge(file, &names);
		fclose(file);
	}
	return 0;
}
