// SPDX-License-Identifier: GPL-2.0

/* Move @x of the classic puzzle, counted from 1, by Glenn C. Rhoads's trick. */
struct hanoi_step hanoi_rhoads(u64 x)
{
	/* TODO: this is right only for move 1. */
	return (struct hanoi_step) { .disk = 1, .from = 0, .to = 2 };
}

/* The same move, by Adam Moorhouse's trick. */
struct hanoi_step hanoi_moorhouse(u64 x)
{
	/* TODO: this is right only for move 1. */
	return (struct hanoi_step) { .disk = 1, .from = 0, .to = 2 };
}
