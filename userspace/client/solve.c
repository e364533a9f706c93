// SPDX-License-Identifier: GPL-2.0
/* hanoi solve: copy the device's lines to standard output. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "commands.h"
#include "device.h"
#include "message.h"

#define CHUNK_LINES 8192

/* One line on the terminal, rewritten each second from the first on. */
struct progress {
	bool wanted;
	bool shown;
	double due;
};

static double now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static struct progress progress_start(void)
{
	struct stat out;

	return (struct progress) {
		.wanted = isatty(STDERR_FILENO) && !fstat(STDOUT_FILENO, &out) &&
			  S_ISREG(out.st_mode),
		.due = now() + 1,
	};
}

static void progress_update(struct progress *progress, __u64 done, __u64 total)
{
	if (!progress->wanted || (done < total ? now() < progress->due : !progress->shown))
		return;
	fprintf(stderr, "\r%llu of %llu moves (%.0f%%)", done, total,
		100 * (double)done / (double)total);
	progress->shown = true;
	progress->due = now() + 1;
}

static bool write_all(const char *text, size_t size)
{
	while (size) {
		ssize_t written = write(STDOUT_FILENO, text, size);

		if (written < 0)
			return false;
		text += written;
		size -= written;
	}
	return true;
}

/* A read falls short if we are stopped and continued in the middle of it. */
static void read_all(int fd, char *text, size_t size)
{
	while (size) {
		ssize_t got = read(fd, text, size);

		if (got <= 0)
			die("cannot read the device: %s; see the kernel's log",
			    got ? strerror(errno) : "it ended early");
		text += got;
		size -= got;
	}
}

int run_solve(const struct options *options)
{
	static _Alignas(4096) char text[CHUNK_LINES * HANOI_LINE_SIZE];
	struct device device = device_borrow(options);
	struct progress progress = progress_start();
	__u64 skip = options->skip, done = 0, total;
	int error = 0;

	device_check_range(&device, "--skip", skip);
	device_call(device.fd, HANOI_IOC_SET_SKIP, &skip);
	total = MIN(options->count, device.moves - skip);

	while (done < total) {
		size_t lines = MIN(total - done, CHUNK_LINES);

		read_all(device.fd, text, lines * HANOI_LINE_SIZE);
		if (!write_all(text, lines * HANOI_LINE_SIZE)) {
			error = errno;
			break;
		}
		done += lines;
		progress_update(&progress, done, total);
	}

	if (progress.shown)
		fputc('\n', stderr);
	errno = error;
	if (error)
		output_failed();
	return EXIT_SUCCESS;
}
