// SPDX-License-Identifier: GPL-2.0
/* The driver's planner, compiled for the host, against breadth-first search. */
#include "kselftest_harness.h"
#include "oracle.h"
#include "plan.h"

#define MOST_DISKS	9
#define UNSEEN		0xffff

/* A board as one word: each peg bottom first, four bits a disk, 0 between pegs. */
static u64 pack(const struct hanoi_board *board)
{
	u64 word = 0;

	for (int peg = 0; peg < 3; peg++) {
		for (int i = 0; i < board->height[peg]; i++)
			word = word << 4 | board->disk[peg][i];
		word <<= 4;
	}
	return word >> 4;
}

static struct hanoi_board unpack(u64 word, int disks)
{
	struct hanoi_board board = { 0 };

	for (int place = disks + 1, peg = 0; place >= 0; place--) {
		int disk = (int)(word >> 4 * place & 15);

		if (disk)
			board.disk[peg][board.height[peg]++] = disk;
		else
			peg++;
	}
	return board;
}

/* Numbers the boards densely: each disk in turn, by its place among the smaller ones. */
static size_t rank(u64 word, int disks)
{
	size_t index = 0;

	for (int disk = 1; disk <= disks; disk++) {
		int place = 0;

		for (u64 rest = word; (int)(rest & 15) != disk; rest >>= 4)
			place += (int)(rest & 15) < disk;
		index = index * (disk + 2) + place;
	}
	return index;
}

struct totals {
	u64 boards, longest, sum, tidy_sum;
};

static bool is_tidy(const struct hanoi_board *board)
{
	for (int peg = 0; peg < 3; peg++) {
		for (int i = 1; i < board->height[peg]; i++) {
			if (board->disk[peg][i] > board->disk[peg][i - 1])
				return false;
		}
	}
	return true;
}

/* Takes the top disk back from @to to @from, if it can have come that way. */
static bool unmove(struct hanoi_board *board, int from, int to)
{
	int height = board->height[to];

	if (from == to || !height ||
	    (height > 1 && board->disk[to][height - 2] < board->disk[to][height - 1]))
		return false;
	board->disk[from][board->height[from]++] = board->disk[to][height - 1];
	board->height[to]--;
	return true;
}

/* Backwards from the finished tower, since a move off a smaller disk has no way back. */
static struct totals search(struct __test_metadata *_metadata, int disks, int goal, size_t boards)
{
	__u16 *distance = malloc(boards * sizeof(*distance));
	u64 *queue = malloc(boards * sizeof(*queue));
	struct hanoi_puzzle puzzle = { .goal = goal };
	struct totals totals = { 0 };
	size_t queued = 1;

	if (!distance || !queue)
		abort();
	memset(distance, 0xff, boards * sizeof(*distance));
	for (int disk = disks; disk; disk--)
		puzzle.start.disk[goal][puzzle.start.height[goal]++] = disk;
	queue[0] = pack(&puzzle.start);
	distance[rank(queue[0], disks)] = 0;

	for (; totals.boards < queued; totals.boards++) {
		u64 word = queue[totals.boards], steps = distance[rank(word, disks)];
		struct hanoi_plan *plan;

		puzzle.start = unpack(word, disks);
		plan = hanoi_plan_new(&puzzle);
		ASSERT_FALSE(IS_ERR(plan));
		ASSERT_EQ(steps, plan->moves)
			TH_LOG("board %0*llx, goal %d", disks + 2, word, goal);
		hanoi_plan_put(plan);
		totals.longest = steps;
		totals.sum += steps;
		totals.tidy_sum += is_tidy(&puzzle.start) ? steps : 0;

		for (int move = 0; move < 9; move++) {
			struct hanoi_board earlier = puzzle.start;
			__u16 *known;

			if (!unmove(&earlier, move / 3, move % 3))
				continue;
			known = &distance[rank(pack(&earlier), disks)];
			if (*known == UNSEEN) {
				*known = steps + 1;
				queue[queued++] = pack(&earlier);
			}
		}
	}
	free(distance);
	free(queue);
	return totals;
}

/* To 7 disks, or to SEARCH_DISKS. */
TEST(every_small_board)
{
	static const u64 sums[] = { 2, 26, 281, 3287, 43543, 657875, 11252083 };
	static const u64 longest[] = { 1, 4, 9, 19, 39, 79, 159 };
	long most = strtol(getenv("SEARCH_DISKS") ?: "7", NULL, 10);
	u64 boards = 1, power_of_3 = 1;

	ASSERT_TRUE(most >= 1 && most <= MOST_DISKS);
	for (int disks = 1; disks <= most; disks++, power_of_3 *= 3) {
		/* OEIS A001710 counts the boards, and A060589 sums the tidy ones. */
		boards *= disks + 2;
		for (int goal = 0; goal < 3; goal++) {
			struct totals totals = search(_metadata, disks, goal, boards);

			EXPECT_EQ(boards, totals.boards);
			EXPECT_EQ(2 * (BIT_ULL(disks) - 1) * power_of_3, totals.tidy_sum);
			if (disks > 7)
				continue;
			EXPECT_EQ(sums[disks - 1], totals.sum);
			EXPECT_EQ(longest[disks - 1], totals.longest);
		}
	}
}

/* A solution that is too long counts as the longest that is not. */
static u64 length_of(const struct hanoi_puzzle *puzzle, bool *fits)
{
	struct hanoi_plan *plan = hanoi_plan_new(puzzle);
	u64 moves = U64_MAX;

	*fits = !IS_ERR(plan);
	if (*fits) {
		moves = plan->moves;
		hanoi_plan_put(plan);
	}
	return moves;
}

/* On boards too large to search: a length is 1 + the best neighbour's. */
TEST(no_first_move_is_better)
{
	u64 random = strtoull(getenv("SEED") ?: "1", NULL, 10);

	for (int round = 0; round < 2000; round++) {
		struct hanoi_puzzle puzzle = random_puzzle(&random, 10 + round % 55);
		u64 best = U64_MAX, length;
		bool fits;

		for (int move = 0; move < 9; move++) {
			struct hanoi_puzzle next = puzzle;
			struct oracle_move first = {
				hanoi_board_top(&puzzle.start, move / 3), move / 3, move % 3
			};

			if (referee_move(&next.start, first))
				best = min(best, length_of(&next, &fits));
		}
		length = length_of(&puzzle, &fits);
		ASSERT_EQ(best != U64_MAX, fits);
		if (fits && length)
			ASSERT_EQ(best + 1, length);
	}
}

TEST_HARNESS_MAIN
