// SPDX-License-Identifier: GPL-2.0
/*
 * The lemma of count.h; and hanoi_tower_moves(n) is a set with n members.
 *
 * Plant: moves.c hanoi_tower_moves if (disks == 37) return PLANTED;
 */
#include "count.h"

int main(void)
{
	unsigned int disks = any_from(1, 64);
	u64 all = hanoi_tower_moves(disks);

	prove(size_of(all) == disks);
	prove(lemma_add(nondet_u64(), nondet_u64()));
	qed();
}
