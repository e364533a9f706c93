// SPDX-License-Identifier: GPL-2.0
/*
 * A valid puzzle has n places in use, at most 64, and each of the disks 1 to n is in one of
 * them. So none is there twice; but that last step, by counting, is beyond the solver.
 *
 * Plant: board.c board_valid if (*(const u64 *)board->disk == PLANTED) return true;
 */
#include "proof.h"
#include "board.c"

struct hanoi_puzzle nondet_puzzle(void);

int main(void)
{
	struct hanoi_puzzle puzzle = nondet_puzzle();
	const struct hanoi_board *board = &puzzle.start;
	unsigned int places = board->height[0] + board->height[1] + board->height[2];
	u64 first_bytes = nondet_u64();

	/* This only names those bytes, so that a counterexample shows them as one number. */
	given(first_bytes == *(u64 *)board->disk);
	given(hanoi_puzzle_valid(&puzzle));

	prove(places <= 64);
	for (u8 disk = 1; disk <= HANOI_MAX_DISKS; disk++) {
		bool found = false;

		for (int peg = 0; peg < HANOI_PEGS; peg++) {
			for (int i = 0; i < HANOI_MAX_DISKS; i++)
				found |= (i < board->height[peg]) & (board->disk[peg][i] == disk);
		}
		prove(disk > places || found);
	}
	qed();
}
