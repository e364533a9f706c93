// SPDX-License-Identifier: GPL-2.0
/* Puzzles and numbers to test with. */
#include "oracle.h"

static void push(struct hanoi_puzzle *puzzle, unsigned int peg, unsigned int disk)
{
	puzzle->start.disk[peg][puzzle->start.height[peg]++] = disk;
}

/* 1,64,2,63,...,31,34,33/32/ */
struct hanoi_puzzle puzzle_of_most_transfers(void)
{
	struct hanoi_puzzle puzzle = { .goal = 2 };

	for (unsigned int disk = 1; disk <= 32; disk++) {
		push(&puzzle, disk == 32, disk);
		push(&puzzle, 0, 65 - disk);
	}
	return puzzle;
}

/* The finished tower, but for its two lowest disks, which have changed places. */
struct hanoi_puzzle puzzle_too_long(void)
{
	struct hanoi_puzzle puzzle = { .goal = 2 };

	push(&puzzle, 2, 63);
	push(&puzzle, 2, 64);
	for (unsigned int disk = 62; disk; disk--)
		push(&puzzle, 2, disk);
	return puzzle;
}

/* SplitMix64 */
__u64 random_bits(__u64 *state)
{
	__u64 z = *state += 0x9e3779b97f4a7c15ULL;

	z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9ULL;
	z = (z ^ (z >> 27)) * 0x94d049bb133111ebULL;
	return z ^ (z >> 31);
}

unsigned int random_below(__u64 *state, unsigned int limit)
{
	return (random_bits(state) >> 32) * limit >> 32;
}

__u64 random_up_to(__u64 *state, __u64 most)
{
	__u64 value = random_bits(state);
	unsigned int shift = random_below(state, 64);
	unsigned int shape = random_below(state, 5);

	if (shape == 0 || shape == 1)
		value >>= shift;
	while (value > most)
		value >>= 1;
	if (shape == 1)
		return most - value;
	if (shape == 2 || shape == 3)
		value = value >> shift << shift;
	return shape == 3 && value ? value - 1 : value;
}

struct tidy random_tidy(__u64 *state, unsigned int disks)
{
	struct tidy tidy = { .disks = disks, .goal = random_below(state, 3) };

	for (unsigned int disk = 1; disk <= disks; disk++)
		tidy.peg[disk] = random_below(state, 3);
	return tidy;
}

/* Every stacking is as likely: shuffle the disks and two dividers, here 0. */
struct hanoi_puzzle random_puzzle(__u64 *state, unsigned int disks)
{
	struct hanoi_puzzle puzzle = { .goal = random_below(state, 3) };
	__u8 order[HANOI_MAX_DISKS + 2] = { 0 };
	unsigned int peg = 0;

	for (unsigned int i = 2; i < disks + 2; i++) {
		unsigned int j = random_below(state, i + 1);

		order[i] = order[j];
		order[j] = i - 1;
	}
	for (unsigned int i = 0; i < disks + 2; i++) {
		if (order[i])
			push(&puzzle, peg, order[i]);
		else
			peg++;
	}
	return puzzle;
}
