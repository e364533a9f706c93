// SPDX-License-Identifier: GPL-2.0
/* A kernel that preempts its own code never has to ask a driver to stop, so this needs another. */
/* Tags: no-preemption */
#include <pthread.h>
#include <sched.h>

#include "common.h"
#include "kselftest_harness.h"

#define MIB (1 << 20)

static char text[100];

/* Read 256 MiB, which takes longer than one turn on the processor. */
static long long read_much_now(int fd)
{
	static char buffer[MIB];
	struct iovec parts[256];

	for (size_t i = 0; i < ARRAY_SIZE(parts); i++)
		parts[i] = (struct iovec) { buffer, MIB };
	return result(preadv2(fd, parts, ARRAY_SIZE(parts), -1, RWF_NOWAIT));
}

static void *spin(void *unused)
{
	for (;;)
		pthread_testcancel();
	return unused;
}

TEST(nowait_stops_when_another_task_is_due)
{
	int fd = open_classic(40, O_RDONLY);
	struct state want = classic(40);
	pthread_t rival;
	cpu_set_t one;

	CPU_ZERO(&one);
	CPU_SET(sched_getcpu(), &one);
	ASSERT_RESULT(0, sched_setaffinity(0, sizeof(one), &one));
	ASSERT_EQ(0, pthread_create(&rival, NULL, spin, NULL));
	want.position = read_much_now(fd);
	pthread_cancel(rival);

	ASSERT_LT(0, want.position);
	ASSERT_GT(256LL * MIB, want.position)
		TH_LOG("a read with IOCB_NOWAIT must return, and not call cond_resched()");
	ASSERT_SAME(compare_text(&want, want.position, 100, text, result(read(fd, text, 100))));
}

TEST_HARNESS_MAIN
