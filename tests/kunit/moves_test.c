// SPDX-License-Identifier: GPL-2.0
/* The two bit tricks, against Lucas's recursion and each other. */
#include "suites.h"

#define BATCH	4096
#define SAMPLES	5000

static void check_first_moves(struct kunit *test, hanoi_generator_t generator)
{
	struct oracle_move *want = kunit_kcalloc(test, BATCH, sizeof(*want), GFP_KERNEL);
	struct tidy tower = tidy_classic(20);
	u64 done = 0;
	size_t count;

	KUNIT_ASSERT_NOT_NULL(test, want);
	while ((count = tidy_moves(&tower, done, want, BATCH))) {
		for (size_t i = 0; i < count; i++, done++)
			assert_move(test, done + 1, want[i], generator(done + 1));
	}
	KUNIT_EXPECT_EQ(test, done, 1048575);
}

static void check_move(struct kunit *test, hanoi_generator_t generator, u64 x)
{
	struct tidy tower = tidy_classic(64);

	if (x)
		assert_move(test, x, tidy_move(&tower, x), generator(x));
}

/* Around each power of two, counted from either end. */
static void check_edges(struct kunit *test, hanoi_generator_t generator)
{
	for (int bit = 0; bit < 64; bit++) {
		for (int near = -2; near <= 2; near++) {
			check_move(test, generator, BIT_ULL(bit) + near);
			check_move(test, generator, -BIT_ULL(bit) + near);
		}
	}
}

static void check_samples(struct kunit *test, hanoi_generator_t generator)
{
	u64 random = hanoi_test_seed;

	for (int i = 0; i < SAMPLES; i++)
		check_move(test, generator, random_up_to(&random, U64_MAX));
}

static void rhoads_to_20_disks(struct kunit *test)
{
	check_first_moves(test, hanoi_rhoads);
}

static void rhoads_at_random(struct kunit *test)
{
	check_samples(test, hanoi_rhoads);
}

static void rhoads_at_the_edges(struct kunit *test)
{
	check_edges(test, hanoi_rhoads);
}

static void moorhouse_to_20_disks(struct kunit *test)
{
	check_first_moves(test, hanoi_moorhouse);
}

static void moorhouse_at_random(struct kunit *test)
{
	check_samples(test, hanoi_moorhouse);
}

static void moorhouse_at_the_edges(struct kunit *test)
{
	check_edges(test, hanoi_moorhouse);
}

static void the_tricks_agree(struct kunit *test)
{
	u64 random = hanoi_test_seed;

	for (int i = 0; i < 20 * SAMPLES; i++) {
		u64 x = 1 + random_up_to(&random, U64_MAX - 1);

		assert_move(test, x, as_move(hanoi_rhoads(x)), hanoi_moorhouse(x));
	}
}

static void towers_move_by_the_rules(struct kunit *test)
{
	for (unsigned int disks = 1; disks <= 16; disks++) {
		struct tidy tower = tidy_classic(disks);
		struct hanoi_board board;
		u64 x = 1;

		tidy_board(&tower, 0, &board);
		while (x <= hanoi_tower_moves(disks) &&
		       referee_move(&board, as_move(hanoi_rhoads(x))))
			x++;
		KUNIT_ASSERT_TRUE_MSG(test, referee_solved(&board, tower.goal),
				      "%u disks: stopped at move %llu", disks, x);
	}
}

/* Lucas's table for 2 to 8 disks, and then OEIS A000225 by its recurrence. */
static void lengths(struct kunit *test)
{
	static const u64 table[] = { 3, 7, 15, 31, 63, 127, 255 };
	u64 length = 0;

	for (unsigned int i = 0; i < ARRAY_SIZE(table); i++)
		KUNIT_EXPECT_EQ(test, hanoi_tower_moves(i + 2), table[i]);
	for (unsigned int disks = 1; disks <= 64; disks++) {
		length = 2 * length + 1;
		KUNIT_EXPECT_EQ(test, hanoi_tower_moves(disks), length);
	}
}

static void disks_follow_oeis_a001511(struct kunit *test)
{
	static const char ruler[] = "12131214121312151213121412131216";

	for (u64 x = 1; ruler[x - 1]; x++) {
		KUNIT_EXPECT_EQ(test, hanoi_rhoads(x).disk, ruler[x - 1] - '0');
		KUNIT_EXPECT_EQ(test, hanoi_moorhouse(x).disk, ruler[x - 1] - '0');
	}
}

static void pegs_after_any_move(struct kunit *test)
{
	struct tidy tower = tidy_classic(64);
	u64 random = hanoi_test_seed;

	for (int i = 0; i < 200; i++) {
		u64 x = i ? random_up_to(&random, U64_MAX) : U64_MAX;
		struct hanoi_board board;

		tidy_board(&tower, x, &board);
		for (unsigned int peg = 0; peg < HANOI_PEGS; peg++) {
			const u8 *disks = board.disk[peg];

			for (unsigned int j = 0; j < board.height[peg]; j++)
				KUNIT_ASSERT_EQ_MSG(test, hanoi_peg_after(x, disks[j]), peg,
						    "disk %u after move %llu", disks[j], x);
		}
	}
}

static struct kunit_case hanoi_moves_cases[] = {
	KUNIT_CASE(rhoads_to_20_disks),
	KUNIT_CASE(rhoads_at_random),
	KUNIT_CASE(rhoads_at_the_edges),
	KUNIT_CASE(moorhouse_to_20_disks),
	KUNIT_CASE(moorhouse_at_random),
	KUNIT_CASE(moorhouse_at_the_edges),
	KUNIT_CASE(the_tricks_agree),
	KUNIT_CASE(towers_move_by_the_rules),
	KUNIT_CASE(lengths),
	KUNIT_CASE(disks_follow_oeis_a001511),
	KUNIT_CASE(pegs_after_any_move),
	{}
};

static struct kunit_suite hanoi_moves_suite = {
	.name = "hanoi_moves",
	.test_cases = hanoi_moves_cases,
};

kunit_test_suite(hanoi_moves_suite);
