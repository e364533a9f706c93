// SPDX-License-Identifier: GPL-2.0
/*
 * hanoi_peg_after() starts with every disk on peg 0, and changes just as the moves
 * say. Each move is legal there: every smaller disk is on the third peg.
 *
 * Replace: hanoi_mod3:any_mod3
 * Needs: mod3 agree
 * Plant: moves.c hanoi_peg_after if (x == PLANTED) x--;
 */
#include "mod3.h"

int main(void)
{
	u64 x = any_from(1, U64_MAX);
	struct hanoi_step step = hanoi_moorhouse(x);
	u64 above = x >> (step.disk - 1) >> 1;
	unsigned int disk = any_from(1, 64);
	unsigned int before = hanoi_peg_after(x - 1, disk), after = hanoi_peg_after(x, disk);

	given(lemma_ones(0) && lemma_next(above));
	given(lemma_shift(above, 1) && lemma_next(above << 1));
	given(lemma_shift(above << 1 | 1, step.disk - 1 - disk));

	prove(hanoi_peg_after(0, disk) == 0);
	prove(step.disk >= 1 && step.disk <= 64 && step.from < 3 && step.to < 3);
	prove(step.from != step.to);
	if (disk == step.disk) {
		prove(before == step.from && after == step.to);
		qed();
	} else if (disk < step.disk) {
		prove(before == 3u - step.from - step.to && after == before);
		qed();
	} else {
		prove(after == before);
		qed();
	}
}
