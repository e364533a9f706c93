// SPDX-License-Identifier: GPL-2.0
/* Lab 1. */
/* Tags: loads-itself */
#include "explore.h"
#include "kselftest_harness.h"

static void ask_for_a_move(void)
{
	int fd = open_classic(9, O_RDONLY);

	must(!ioctl(fd, HANOI_IOC_GET_MOVE, &(struct hanoi_move) { .number = 5 }), "GET_MOVE");
	close(fd);
}

/* The two make the same moves, so only ftrace can tell which one ran. */
TEST(the_generator_is_obeyed)
{
	static const char * const cases[][2] = {
		{ "generator=moorhouse", "hanoi_moorhouse" }, { "", "hanoi_rhoads" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		reload_module(cases[i][0]);
		ASSERT_LT(0, count_calls(cases[i][1], ask_for_a_move))
			TH_LOG("loaded with \"%s\", the driver never calls %s()",
			       cases[i][0], cases[i][1]);
	}
}

static const char *load(int role, int unused)
{
	return outcome(result(load_module("default_disks=5 default_numbering=one")));
}

static const char *use_it(int role, int unused)
{
	struct state want = { .tidy = tidy_classic(5), .numbering = HANOI_NUMBERING_ONE };

	return access(DEVICE, F_OK) ? "no device" : compare_device(&want) ?: "the right puzzle";
}

static const char *look(void)
{
	return use_it(0, 0);
}

TEST(ready_once_registered)
{
	static const struct party parties[] = {
		{ "load", load, ONCE, 0 }, { "open", use_it, MAY_FAIL, 0 }, {}
	};

	reload_module("");
	ASSERT_RESULT(0, access(DEVICE, F_OK));
	ASSERT_SAME(explore_races(&(struct scene) {
		parties, { "while loading" }, unloaded, look
	}));
}

static long long load_with_disks(const char *number)
{
	return result(load_module(words("default_disks=%s", number)));
}

TEST(bad_numbers)
{
	unload_module();
	ASSERT_SAME(try_bad_numbers("loading with default_disks", load_with_disks, 64, -EINVAL));
}

TEST(each_step_fails)
{
	ASSERT_SAME(fail_each_step_of_loading());
}

TEST_HARNESS_MAIN
