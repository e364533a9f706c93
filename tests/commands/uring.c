// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: uring DISKS
 * Write a number of disks and print the moves, all through liburing. Fail if the
 * kernel needed a worker thread for it.
 */
#include <err.h>
#include <glob.h>
#include <liburing.h>
#include <stdio.h>
#include <string.h>

static struct io_uring ring;

static int finish(void)
{
	struct io_uring_cqe *completion;
	int result;

	if (io_uring_submit(&ring) != 1 || io_uring_wait_cqe(&ring, &completion))
		errx(1, "cannot submit");
	result = completion->res;
	io_uring_cqe_seen(&ring, completion);
	if (result < 0)
		errx(1, "%s", strerror(-result));
	return result;
}

int main(int argc, char **argv)
{
	int fd = open("/dev/hanoi", O_RDWR), got;
	char text[1000];
	glob_t threads;

	if (argc != 2 || fd < 0 || io_uring_queue_init(2, &ring, 0))
		errx(1, "cannot start");
	io_uring_prep_write(io_uring_get_sqe(&ring), fd, argv[1], strlen(argv[1]), -1);
	finish();
	do {
		io_uring_prep_read(io_uring_get_sqe(&ring), fd, text, sizeof(text), -1);
		got = finish();
	} while (got && fwrite(text, got, 1, stdout));

	if (glob("/proc/self/task/*", 0, NULL, &threads) || threads.gl_pathc != 1)
		errx(1, "the kernel started a worker thread");
	return 0;
}
