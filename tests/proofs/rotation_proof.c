// SPDX-License-Identifier: GPL-2.0
/*
 * The rule at the top of stream.c. If s is a multiple of 2^k, and 0 < i < 2^k, then
 * move s + i is move i with s added to both pegs, modulo 3.
 *
 * Replace: hanoi_mod3:any_mod3
 * Needs: mod3 agree
 * Plant: moves.c hanoi_rhoads if (x == PLANTED) x--;
 * Quick: yes
 */
#include "mod3.h"

int main(void)
{
	u64 x = nondet_u64(), i = x & ones(any_from(1, 64)), s = x - i;
	unsigned int rotation = hanoi_mod3(s);
	struct hanoi_step step;

	given(i > 0);
	given(lemma_sum(s, i & (i - 1)) && lemma_sum(s, i | (i - 1)));

	step = hanoi_rhoads(i);
	prove(same_step(hanoi_rhoads(x), step.disk, (step.from + rotation) % 3,
			(step.to + rotation) % 3));
	qed();
}
