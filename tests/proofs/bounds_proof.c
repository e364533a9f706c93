// SPDX-License-Identifier: GPL-2.0
/*
 * hanoi_puzzle_valid() stays in bounds, and has no undefined behaviour, on any 208
 * bytes. CBMC checks a pointer only against its whole object, so the part that
 * reads the board is also run on a board with nothing after it.
 *
 * Plant: board.c board_valid if (*(const u64 *)board->disk == PLANTED) return board[1].height[0];
 */
#include "proof.h"
#include "board.c"

struct hanoi_puzzle nondet_puzzle(void);

int main(void)
{
	struct hanoi_puzzle puzzle = nondet_puzzle();
	struct hanoi_board board = puzzle.start;
	u64 first_bytes = nondet_u64();

	/* This only names those bytes, so that a counterexample shows them as one number. */
	given(first_bytes == *(u64 *)board.disk);
	prove(sizeof(puzzle) == 208);
	board_valid(&board);
	hanoi_puzzle_valid(&puzzle);
	qed();
}
