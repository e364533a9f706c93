// SPDX-License-Identifier: GPL-2.0
/* What event loops and libraries ask of a file: epoll, RWF_NOWAIT, FIONREAD and appending. */
/* Tags: 32-bit */
#include <limits.h>
#include <signal.h>
#include <sys/epoll.h>

#include "kselftest_harness.h"
#include "stall.h"

static char text[200];

static ssize_t read_now(int fd, size_t size)
{
	return preadv2(fd, &(struct iovec) { text, size }, 1, -1, RWF_NOWAIT);
}

static ssize_t write_now(int fd, char *value)
{
	return pwritev2(fd, &(struct iovec) { value, strlen(value) }, 1, -1, RWF_NOWAIT);
}

static int bytes_left(int fd)
{
	int bytes = -2;

	return ioctl(fd, FIONREAD, &bytes) ?: bytes;
}

TEST(epoll_finds_it_ready)
{
	struct epoll_event event = { .events = EPOLLIN | EPOLLOUT };
	int fd = open_classic(1, O_RDWR), epoll = epoll_create1(0);

	ASSERT_RESULT(0, epoll_ctl(epoll, EPOLL_CTL_ADD, fd, &event));
	for (int turn = 0; turn < 2; turn++) {
		ASSERT_RESULT(1, epoll_wait(epoll, &event, 1, 0));
		ASSERT_RESULT(EPOLLIN | EPOLLOUT, event.events);
		ASSERT_RESULT(turn ? 0 : LINE, read(fd, text, sizeof(text)));
	}
}

TEST(nowait_works_on_a_free_file)
{
	int fd = open_classic(3, O_RDWR);
	struct state want = classic(12);

	ASSERT_RESULT(2, write_now(fd, "12"));
	ASSERT_SAME(compare_text(&want, 0, 100, text, result(read_now(fd, 100))));
}

TEST(nowait_does_not_wait_to_read)
{
	int fd = open_classic(20, O_RDWR);
	struct state want = classic(20);
	struct stall stall;

	ASSERT_SAME(stall_begin(&stall, fd));
	interrupt_every(50000);
	ASSERT_EQ(-EAGAIN, result(read_now(fd, LINE)))
		TH_LOG("a read with IOCB_NOWAIT must give EAGAIN, and not wait for the lock");
	interrupt_every(0);
	ASSERT_SAME(stall_end(&stall, &want));
	ASSERT_SAME(compare_text(&want, 0, LINE, text, result(read_now(fd, LINE))));
}

TEST(nowait_does_not_wait_to_write)
{
	int fd = open_classic(20, O_RDWR);
	struct state want = classic(20);
	struct stall stall;

	ASSERT_SAME(stall_begin(&stall, fd));
	interrupt_every(50000);
	ASSERT_EQ(-EAGAIN, result(write_now(fd, "3")))
		TH_LOG("a write with IOCB_NOWAIT must give EAGAIN, and not wait for the lock");
	interrupt_every(0);
	ASSERT_SAME(stall_end(&stall, &want));
	ASSERT_SAME(compare_state(&want, fd));
	ASSERT_RESULT(1, write_now(fd, "3"));
}

static volatile sig_atomic_t has_returned;

static void *read_a_line_now(void *fd)
{
	long long got = result(read_now(*(int *)fd, LINE));

	has_returned = true;
	return (void *)(long)got;
}

/* The stalled read() has the turn at the position, which is not the driver's to give out. */
TEST(nothing_ends_the_wait_for_a_stalled_read)
{
	int fd = open_classic(20, O_RDONLY);
	struct state want = classic(20);
	struct stall stall;
	pthread_t second;
	char line[LINE];
	void *got;

	ASSERT_SAME(stall_begin_read(&stall, fd));
	ASSERT_RESULT(-EAGAIN, preadv2(fd, &(struct iovec) { line, LINE }, 1, 0, RWF_NOWAIT));
	ASSERT_EQ(0, pthread_create(&second, NULL, read_a_line_now, &fd));
	/* That installs a handler, and the timer's signal comes to this thread. */
	interrupt_every(50000);
	ASSERT_RESULT(-EINTR, pread(fd, line, LINE, 0));
	interrupt_every(0);
	for (int turn = 0; turn < 10; turn++) {
		usleep(20000);
		pthread_kill(second, SIGALRM);
	}
	ASSERT_FALSE(has_returned)
		TH_LOG("neither a signal nor RWF_NOWAIT ends a wait for the position");

	ASSERT_SAME(stall_end(&stall, &want));
	pthread_join(second, &got);
	ASSERT_SAME(compare_text(&want, STALL_SIZE, LINE, text, (long)got));
}

TEST(o_nonblock_still_waits)
{
	int fd = open_classic(20, O_RDWR | O_NONBLOCK);
	struct stall stall;

	ASSERT_SAME(stall_begin(&stall, fd));
	interrupt_every(50000);
	ASSERT_RESULT(-EINTR, read(fd, text, LINE));
	ASSERT_RESULT(-EINTR, write_text(fd, "3"));
}

TEST(a_refused_ioctl_takes_no_lock)
{
	struct hanoi_puzzle empty = { .goal = 0 };
	int fd = open_classic(20, O_RDWR);
	struct stall stall;

	ASSERT_SAME(stall_begin(&stall, fd));
	interrupt_every(50000);
	ASSERT_RESULT(-ENOTTY, ioctl(fd, TCGETS, text));
	ASSERT_RESULT(-EFAULT, ioctl(fd, HANOI_IOC_SET_SKIP, NULL));
	ASSERT_RESULT(-EINVAL, set_u32(fd, HANOI_IOC_SET_NUMBERING, 3));
	ASSERT_RESULT(-EINVAL, set_u32(fd, HANOI_IOC_SET_GOAL, 3));
	ASSERT_RESULT(-ERANGE, set_u32(fd, HANOI_IOC_SET_DISKS, 65));
	ASSERT_RESULT(-EINVAL, ioctl(fd, HANOI_IOC_SET_PUZZLE, &empty));
}

TEST(fionread_counts_the_bytes_left)
{
	int fd = open_classic(3, O_RDONLY);

	ASSERT_RESULT(112, bytes_left(fd));
	ASSERT_RESULT(21, read(fd, text, 21));
	ASSERT_RESULT(91, bytes_left(fd));
	ASSERT_RESULT(113, lseek(fd, 113, SEEK_SET));
	ASSERT_RESULT(0, bytes_left(fd));
	ASSERT_RESULT(-EFAULT, ioctl(fd, FIONREAD, NULL));

	ASSERT_RESULT(0, set_u32(fd, HANOI_IOC_SET_DISKS, 64));
	ASSERT_RESULT(INT_MAX, bytes_left(fd));
	/* These lines have 2^64 bytes, which must not pass for none. */
	ASSERT_RESULT(0, set_skip(fd, UINT64_MAX - (1ULL << 60)));
	ASSERT_RESULT(INT_MAX, bytes_left(fd));
	ASSERT_RESULT(0, set_skip(fd, UINT64_MAX - (1ULL << 27)));
	ASSERT_RESULT(INT_MAX, bytes_left(fd));
	ASSERT_RESULT(2, lseek(fd, 2, SEEK_SET));
	ASSERT_RESULT(INT_MAX - 1, bytes_left(fd));
}

TEST(stdio_appends_at_64_disks)
{
	int fd = open_classic(64, O_WRONLY);
	struct state want = classic(2);
	FILE *file;

	ASSERT_RESULT(0, lseek(fd, 0, SEEK_END));
	ASSERT_RESULT(-EOVERFLOW, lseek(open_classic(64, O_RDWR), 0, SEEK_END));
	file = fopen(DEVICE, "a");
	ASSERT_NE(NULL, file)
		TH_LOG("fopen(DEVICE, \"a\") at 64 disks should work, but got %s", strerror(errno));
	ASSERT_RESULT(0, fputs("2\n", file) < 0 || fclose(file));
	ASSERT_SAME(compare_device(&want));
}

TEST(fdinfo_does_not_wait_for_a_reader)
{
	struct state want = { .tidy = tidy_classic(64), .numbering = 1, .skip = 1ULL << 63 };
	int fd = open_state(&want);
	struct stall stall;

	ASSERT_SAME(stall_begin(&stall, fd));
	ASSERT_SAME(compare_fdinfo(&want, fd));
	ASSERT_SAME(stall_end(&stall, &want));
}

TEST_HARNESS_MAIN
