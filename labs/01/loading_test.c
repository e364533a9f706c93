// SPDX-License-Identifier: GPL-2.0
/* Lab 1. Tags: loads-itself */
#include "grader.h"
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

static char wrong[300];

static void unload(void)
{
	unload_module();
	*wrong = '\0';
}

static void load(void)
{
	must(!load_module("default_disks=5 default_numbering=one"), "load the module");
}

static void use_it_early(void)
{
	struct state want = { .tidy = tidy_classic(5), .numbering = HANOI_NUMBERING_ONE };
	const char *difference = access(DEVICE, F_OK) ? NULL : compare_device(&want);

	if (difference)
		snprintf(wrong, sizeof(wrong),
			 "an open during loading found the device unready: %s", difference);
}

static const char *judge(void)
{
	return *wrong ? wrong : access(DEVICE, F_OK) ? "there is no " DEVICE : NULL;
}

TEST(ready_once_registered)
{
	ASSERT_SAME(at_every_point(&(struct race) { unload, load, use_it_early, judge, 0 }));
}

TEST(each_step_fails)
{
	ASSERT_SAME(fail_each_step_of_loading(2));
}

TEST_HARNESS_MAIN
