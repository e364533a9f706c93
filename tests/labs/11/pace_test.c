// SPDX-License-Identifier: GPL-2.0
/* Lab 11. A slow machine only makes things later, so no test here asks for haste. */
#include <poll.h>
#include <time.h>

#include "common.h"
#include "kselftest_harness.h"

#define NEVER "interval_ms=600000"

static char text[200];

static long milliseconds(clockid_t clock)
{
	struct timespec now;

	clock_gettime(clock, &now);
	return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static int open_paced(const char *parameter, int flags)
{
	reload_module(parameter);
	return open_classic(3, flags);
}

TEST(reads_wait_their_turn)
{
	long start, busy, passed, got, done = 0;
	struct state state = classic(3);
	int fd;

	reload_module("interval_ms=300");
	start = milliseconds(CLOCK_MONOTONIC);
	fd = open_classic(3, O_RDONLY);
	busy = milliseconds(CLOCK_PROCESS_CPUTIME_ID);
	/* A line in two reads is still one move. */
	ASSERT_RESULT(5, read(fd, text, 5));
	for (done = 5; (got = (long)result(read(fd, text + done, sizeof(text) - done))) > 0;) {
		done += got;
		passed = milliseconds(CLOCK_MONOTONIC) - start;
		ASSERT_LE((done + LINE - 1) / LINE * 280, passed)
			TH_LOG("%ld bytes came within %ld ms, at interval_ms=300", done, passed);
	}
	ASSERT_SAME(compare_result(0, got));
	ASSERT_SAME(compare_text(&state, 0, sizeof(text), text, done));
	ASSERT_GT(1000, milliseconds(CLOCK_PROCESS_CPUTIME_ID) - busy)
		TH_LOG("the reader used the processor while it waited");
}

TEST(nonblocking_reads)
{
	int fd = open_paced(NEVER, O_RDONLY | O_NONBLOCK);
	struct state state = classic(3);
	long long got;

	ASSERT_RESULT(-EAGAIN, read(fd, text, LINE));
	close(fd);
	fd = open_paced("interval_ms=50", O_RDONLY | O_NONBLOCK);
	usleep(1000000);
	got = result(read(fd, text, LINE));
	ASSERT_SAME(compare_text(&state, 0, LINE, text, got));
}

TEST(the_end_comes_at_once)
{
	struct pollfd ready = { open_paced(NEVER, O_RDONLY | O_NONBLOCK), POLLIN, 0 };

	ASSERT_RESULT(112, lseek(ready.fd, 0, SEEK_END));
	ASSERT_RESULT(0, read(ready.fd, text, LINE));
	ASSERT_RESULT(1, poll(&ready, 1, 0));
}

TEST(poll_waits_for_a_move)
{
	struct pollfd ready = { open_paced(NEVER, O_RDWR), POLLIN | POLLOUT, 0 };
	long start;

	ASSERT_RESULT(1, poll(&ready, 1, 0));
	ASSERT_EQ(POLLOUT, ready.revents)
		TH_LOG("before its first move a file is writable, but not readable");
	close(ready.fd);

	ready = (struct pollfd) { open_paced("interval_ms=500", O_RDONLY | O_NONBLOCK), POLLIN, 0 };
	start = milliseconds(CLOCK_MONOTONIC);
	ASSERT_RESULT(1, poll(&ready, 1, 8000));
	ASSERT_GT(7500, milliseconds(CLOCK_MONOTONIC) - start)
		TH_LOG("nothing woke poll(): it found the move only when its own time ran out");
	ASSERT_RESULT(LINE, read(ready.fd, text, LINE));
}

TEST(a_signal_ends_the_wait)
{
	int fd = open_paced(NEVER, O_RDONLY);

	interrupt_every(200000);
	ASSERT_RESULT(-EINTR, read(fd, text, LINE));
	interrupt_every(0);
	ASSERT_RESULT(0, lseek(fd, 0, SEEK_CUR));
}

TEST(a_sleeper_holds_no_lock)
{
	int fd = open_paced(NEVER, O_RDONLY);
	struct hanoi_info info;
	pid_t sleeper = fork();
	long long got;

	if (!sleeper)
		_exit(read(fd, text, LINE) > 0);
	usleep(500000);
	interrupt_every(900000);
	got = result(ioctl(fd, HANOI_IOC_GET_INFO, &info));
	interrupt_every(0);
	kill(sleeper, SIGKILL);
	ASSERT_EQ(128 + SIGKILL, wait_for(sleeper))
		TH_LOG("the read did not wait");
	ASSERT_EQ(0, got)
		TH_LOG("an ioctl had to wait for a sleeping reader of the same file");
}

/* KASAN reports a timer that fires in freed memory. */
TEST(no_timer_outlives_its_file)
{
	int fd = open_paced("interval_ms=400", O_RDONLY | O_NONBLOCK);

	ASSERT_RESULT(-EAGAIN, read(fd, text, LINE));
	close(fd);
	for (int i = 0; i < 10; i++)
		close(open(DEVICE, O_RDONLY));
	ASSERT_RESULT(0, unload_module());
	usleep(800000);
}

TEST_HARNESS_MAIN
