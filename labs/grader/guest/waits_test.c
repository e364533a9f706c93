// SPDX-License-Identifier: GPL-2.0
/* Who has to wait for a reader that is stalled, and whether a signal gets them out. */
#include "driver.h"
#include "kselftest_harness.h"
#include "stall.h"

static enum name name;
static int fd;

static long long on_the_same_file(void)
{
	prepare_call(name, 0);
	return make_call(name, 0, fd);
}

static const char *each_can_be_interrupted(enum name first, enum name last)
{
	for (name = first; name <= last; name++) {
		struct state want = classic(15);
		const char *wrong;
		struct stall stall;

		fd = open_classic(15, O_RDWR);
		wrong = stall_begin(&stall, fd);
		if (wrong)
			return wrong;
		wrong = signal_ends_wait(driver_parties[name].name, on_the_same_file, false);
		wrong = wrong ? strdup(wrong) : NULL;
		/* Whether the read stayed whole is for calls.races to say. */
		stall_end(&stall, &want);
		if (wrong)
			return wrong;
	}
	return NULL;
}

TEST(in_read)
{
	ASSERT_SAME(each_can_be_interrupted(READ, READ));
}

TEST(in_lseek)
{
	ASSERT_SAME(each_can_be_interrupted(SEEK, SEEK));
}

TEST(in_write)
{
	ASSERT_SAME(each_can_be_interrupted(WRITE, WRITE));
}

TEST(in_requests)
{
	ASSERT_SAME(each_can_be_interrupted(SET_NUMBERING, GET_BOARD));
}

static long long on_another_file(void)
{
	int other = open_classic(15, O_RDWR);

	return make_call(READ, 0, other);
}

TEST(never_on_another_file)
{
	struct state want = classic(15);
	enum caller_state state;
	struct caller other;
	struct stall stall;

	ASSERT_SAME(stall_begin(&stall, open_classic(15, O_RDWR)));
	state = caller_start(&other, on_another_file);
	stall_end(&stall, &want);
	ASSERT_SAME(compare_result(200, caller_result(&other)));
	ASSERT_EQ(RETURNED, state)
		TH_LOG("another open file had to wait for a reader that was stalled in a page fault");
}

TEST(never_to_look)
{
	struct state want = classic(15);
	enum caller_state state;
	struct caller looker;
	struct stall stall;

	name = GET_INFO;
	fd = open_classic(15, O_RDWR);
	ASSERT_SAME(stall_begin(&stall, fd));
	state = caller_start(&looker, on_the_same_file);
	stall_end(&stall, &want);
	ASSERT_SAME(compare_result(0, caller_result(&looker)));
	ASSERT_EQ(RETURNED, state)
		TH_LOG("GET_INFO had to wait for a stalled reader; never hold settings_lock during a copy");
}

/* While watch.ko records, need_resched() is true. */
TEST(nowait_stops_for_another_task)
{
	static char text[8 << 20];
	int fd = open_classic(30, O_RDONLY);
	long long got;

	watch(WATCH_RECORD, 0);
	got = result(preadv2(fd, &(struct iovec) { text, sizeof(text) }, 1, 0, RWF_NOWAIT));
	watch(WATCH_SCENE, 0);
	ASSERT_GT((long long)sizeof(text), got)
		TH_LOG("a read of 8 MiB with IOCB_NOWAIT should stop early when need_resched() is true, but it read all of them");
}

/* The debug kernel preempts by itself, so cond_resched() shows only in the module's symbols. */
TEST(a_long_read_yields)
{
	static char module[8 << 20];
	ssize_t size = read(open("hanoi.ko", O_RDONLY), module, sizeof(module));

	must(size > 0, "read hanoi.ko");
	ASSERT_TRUE(memmem(module, size, "\0__might_resched", sizeof("\0__might_resched")) ||
		    memmem(module, size, "\0schedule", sizeof("\0schedule")))
		TH_LOG("a long read never calls cond_resched(), so other tasks may starve");
}

TEST_HARNESS_MAIN
