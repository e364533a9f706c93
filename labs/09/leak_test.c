// SPDX-License-Identifier: GPL-2.0
/* Lab 9. The blocks are counted, since what kmemleak finds varies from run to run. */
#include "grader.h"
#include "kselftest_harness.h"

enum { SMALL, LARGE, NEITHER };

static long long open_it(void)
{
	return result(open(DEVICE, O_RDONLY));
}

static unsigned int held(int kind)
{
	struct watch_status status = watch_status();

	return kind == SMALL ? status.small : kind == LARGE ? status.large : 0;
}

static const char *fail_each_allocation(int kind)
{
	struct state want = classic(8);
	unsigned int before = held(kind);
	const char *wrong = NULL;
	int failures = 0;
	long long got;

	for (int nth = 1; !wrong && fail_nth(nth, open_it, &got); nth++) {
		failures += got < 0;
		if (kind == NEITHER)
			wrong = got < 0 ? compare_result(-ENOMEM, got) :
					  compare_state(&want, (int)got);
		close((int)got);
		if (held(kind) > before)
			wrong = words("nothing freed what was allocated in %s",
				      watch_status().newest[kind == LARGE]);
		/* __GFP_NOFAIL hides the leaks, so it is for their cases to charge. */
		if (kind == NEITHER && watch_status().kind_of_failure == FORBIDDEN)
			failures++;
		else
			wrong = after_failure(wrong);
	}
	return wrong ?: failures < 2 ? "open() should fail when it cannot have its memory" : NULL;
}

TEST(each_failure_is_an_error)
{
	ASSERT_SAME(fail_each_allocation(NEITHER));
	/* What leaked is for the other two cases to charge. */
	watch(WATCH_FORGET, 0);
}

TEST(small_blocks_are_freed)
{
	ASSERT_SAME(fail_each_allocation(SMALL));
	watch(WATCH_FORGET, 0);
}

TEST(large_blocks_are_freed)
{
	ASSERT_SAME(fail_each_allocation(LARGE));
	watch(WATCH_FORGET, 0);
}

TEST_HARNESS_MAIN
