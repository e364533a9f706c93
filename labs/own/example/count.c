// SPDX-License-Identifier: GPL-2.0
#include "count.h"

/* To move a tower, move all but its lowest disk twice, and that disk once. */
u64 mine_count_moves(unsigned int disks)
{
	u64 moves = 0;

	while (disks--)
		moves = 2 * moves + 1;
	return moves;
}
