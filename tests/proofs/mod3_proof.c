// SPDX-License-Identifier: GPL-2.0
/*
 * The lemmas of mod3.h hold for hanoi_mod3(), which is always below 3.
 *
 * Replace: hanoi_mod3:by_digits
 * Needs: digits
 * Plant: digits.h by_digits if (x == PLANTED) x++;
 * Quick: yes
 */
#include "digits.h"
#include "mod3.h"

int main(void)
{
	u64 x = nondet_u64(), other = nondet_u64();
	unsigned int bits = nondet_u64();

	prove(hanoi_mod3(x) < 3);
	prove(lemma_ones(bits));
	prove(lemma_next(x));
	prove(lemma_sum(x, other));
	prove(lemma_shift(x, bits));
	qed();
}
