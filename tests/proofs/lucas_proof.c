// SPDX-License-Identifier: GPL-2.0
/*
 * The moves obey Lucas's recursion. For n disks, the first half of the solution is
 * that for n - 1, which ends on the spare peg. Then disk n goes to the goal. The
 * second half is the first again, from the spare peg to the goal.
 *
 * Replace: hanoi_mod3:any_mod3
 * Needs: mod3 agree
 * Plant: moves.c hanoi_rhoads if (x == PLANTED) x--;
 * Quick: yes
 */
#include "mod3.h"

int main(void)
{
	unsigned int disks = any_from(1, 64), goal = disks % 2 ? 2 : 1, spare = 3 - goal;
	u64 middle = BIT_ULL(disks - 1), x = any_from(middle, ones(disks)), earlier = x - middle;
	unsigned int renamed[3];

	given(lemma_ones(0) && lemma_ones(1) && lemma_ones(disks) && lemma_shift(1, disks - 1));
	given(lemma_sum(middle, earlier & (earlier - 1)));
	given(lemma_sum(middle, earlier | (earlier - 1)));

	renamed[0] = spare;
	renamed[spare] = goal;
	renamed[goal] = 0;
	prove(hanoi_tower_moves(disks) == 2 * (middle - 1) + 1);
	if (earlier) {
		struct hanoi_step step = hanoi_rhoads(earlier);

		prove(same_step(hanoi_rhoads(x), step.disk, renamed[step.from], renamed[step.to]));
		qed();
	} else {
		prove(same_step(hanoi_rhoads(x), disks, 0, goal));
		qed();
	}
}
