// SPDX-License-Identifier: GPL-2.0
/* Exploring the whole driver. Other suites judge whether each call is right by itself. */
#include "driver.h"
#include "kselftest_harness.h"

static const struct scene one_file = {
	driver_parties, { "on one open file" }, driver_set_up, driver_observe
};

TEST(races)
{
	const struct party near_the_end[] = {
		driver_parties[READ], driver_parties[SEEK], driver_parties[WRITE],
		driver_parties[SET_SKIP], driver_parties[BYTES_LEFT], {}
	};

	ASSERT_SAME(explore_races(&(struct scene) {
		driver_parties, { "on one open file", "on two open files" }, driver_set_up,
		driver_observe
	}));
	ASSERT_SAME(explore_races(&(struct scene) {
		near_the_end, { "with one line left" }, driver_set_up_the_end, driver_observe, true
	}));
}

TEST(failures)
{
	ASSERT_SAME(explore_failures(&one_file));
}

TEST(signals)
{
	ASSERT_SAME(explore_signals(&one_file));
}

/* In each argument, a byte that is bad if it is large. */
static const size_t spoiled_byte[NAMES] = {
	[SET_PUZZLE] = 200, [SET_SKIP] = 5, [GET_MOVE] = 5, [GET_BOARD] = 5,
};

static enum name victim;

static void prepare_the_victim(int variant, const struct party *pair[2])
{
	driver_set_up(variant, pair);
	victim = pair[0]->argument;
	prepare_call(victim, 0);
}

static const char *call_as_prepared(int role, int name)
{
	return outcome(make_call(name, role, driver_files[role]));
}

static const char *spoil(int role, int name)
{
	driver_arguments[!role].text[spoiled_byte[name]] = victim == WRITE ? '9' : 'M';
	return "";
}

/* A call that fetches its argument twice uses a value that it has not checked. */
TEST(arguments_are_fetched_once)
{
	for (enum name name = WRITE; name <= GET_BOARD; name++) {
		const struct party parties[] = {
			{ driver_parties[name].name, call_as_prepared, ONCE, name },
			{ "another thread's change to the argument", spoil, ONCE, name }, {}
		};
		const struct scene scene = {
			parties, { "copy an argument in just once" }, prepare_the_victim,
			driver_observe, true
		};

		if (is_chosen(&parties[0]))
			ASSERT_SAME(explore_races(&scene));
	}
}

TEST_HARNESS_MAIN
