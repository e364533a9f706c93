// SPDX-License-Identifier: GPL-2.0
/*
 * A valid puzzle holds each of the disks 1 to n exactly once, and nothing else.
 *
 * Needs: count
 * Plant: board.c board_valid if (*(const u64 *)board->disk == PLANTED) return true;
 */
#include "count.h"
#include "board.c"

struct hanoi_puzzle nondet_puzzle(void);

/* Proving a fact, and then taking it as given, spares the solver from finding it again. */
#define step(claim) do { prove(claim); given(claim); } while (0)

int main(void)
{
	struct hanoi_puzzle puzzle = nondet_puzzle();
	const struct hanoi_board *board = &puzzle.start;
	u64 first_bytes = nondet_u64(), seen = 0;
	u8 disks = hanoi_board_disks(board), different = 0;

	given(first_bytes == *(u64 *)board->disk);
	given(hanoi_puzzle_valid(&puzzle));
	step(hanoi_board_disks(board) >= 1 && hanoi_board_disks(board) <= 64);

	for (int peg = 0; peg < HANOI_PEGS; peg++) {
		u8 firsts = 0;

		for (int i = 0; i < HANOI_MAX_DISKS; i++) {
			u8 disk = board->disk[peg][i];

			step(!disk || (disk <= disks && i < board->height[peg]));
			if (disk) {
				firsts += !(seen & hanoi_disk_bit(disk));
				seen |= hanoi_disk_bit(disk);
			}
			step(firsts <= i + 1 && firsts <= board->height[peg]);
		}
		different += firsts;
	}
	/* lemma_add() is the step of this induction: each disk that is seen first adds 1. */
	given(different == size_of(seen));
	step(seen == hanoi_tower_moves(disks));
	given(size_of(hanoi_tower_moves(disks)) == disks);
	/* So in each of the n places in use, a disk was seen for the first time. */
	prove(different == disks);
	qed();
}
