/* SPDX-License-Identifier: GPL-2.0 */
/* What the system-call tests share. They run as root, in a guest. */
#ifndef COMMON_H
#define COMMON_H

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/uio.h>
#include <unistd.h>

#include "oracle.h"

#define DEVICE	"/dev/hanoi"
#define LINE	HANOI_LINE_SIZE
#define LETTERS	HANOI_NUMBERING_LETTERS
#define PAGE	4096
#define NOBODY	65534

#define __printf(a, b) __attribute__((format(printf, a, b)))

#define REQUESTS 9
extern const unsigned long requests[REQUESTS];
/* The course's grader says that its drivers have only the first so many. Loop up to this. */
int request_count(void);

/* All that can be seen of an open file. */
struct state {
	struct tidy tidy;
	__u32 numbering;
	__u64 skip;
	off_t position;
	/* If there is one, it takes the place of @tidy. It must fit in 2^64 - 1 moves. */
	const struct hanoi_puzzle *stacking;
};

struct hanoi_puzzle state_puzzle(const struct state *state);
__u64 state_moves(const struct state *state);

/*
 * A comparison returns how things differ, in words, or NULL if they do not.
 * ASSERT_SAME() ends the test with those words.
 */
__printf(1, 2) const char *words(const char *format, ...);
const char *compare_result(long long want, long long got);
const char *compare_bytes(const void *want, const void *got, size_t size);
/* @got is the result() of reading @size bytes at @offset into @text. */
const char *compare_text(const struct state *state, off_t offset, size_t size,
			 const char *text, long long got);
const char *compare_state(const struct state *want, int fd);
const char *compare_fdinfo(const struct state *want, int fd);
/* The same, for the state in which a later open finds the device. */
const char *compare_device(const struct state *want);

#define ASSERT_SAME(comparison) do {				\
	const char *difference = (comparison);			\
								\
	ASSERT_TRUE(!difference)				\
		TH_LOG("%s", difference);			\
} while (0)

/* A system call's value, or minus its errno. */
long long result(long long value);

#define ASSERT_RESULT(want, call) do {					\
	const char *difference = compare_result(want, result(call));	\
									\
	ASSERT_TRUE(!difference)					\
		TH_LOG("%s: %s", #call, difference);			\
} while (0)

#define EXPECT_FILE(path, want) do {					\
	const char *got = read_file(path);				\
									\
	EXPECT_STREQ(want, got)						\
		TH_LOG("%s: expected \"%s\", got \"%s\"", path, want, got);	\
} while (0)

/* Helpers for setting the scene; where they return no error, they die of it. */
static inline void must(bool worked, const char *what)
{
	if (!worked)
		errx(1, "cannot set the scene: %s: %s", what, strerrorname_np(errno));
}

struct state classic(unsigned int disks);
/* Gives the device a classic puzzle and letters, and opens it. */
int open_classic(unsigned int disks, int flags);
/* Opens read-only, with a state of its own. */
int open_state(const struct state *state);
int set_u32(int fd, unsigned long request, __u32 value);
int set_skip(int fd, __u64 skip);
ssize_t write_text(int fd, const char *text);
/* @size bytes that end where a forbidden page begins. */
char *before_bad_page(size_t size);
int load_module(const char *parameters);
int unload_module(void);
void reload_module(const char *parameters);
void write_file(const char *path, const char *text);
/* The first line of a file; it lasts until the next call. */
const char *read_file(const char *path);
/* Interrupts system calls with SIGALRM this often; 0 stops it. */
void interrupt_every(long microseconds);
/* The exit status of a child, or 128 + its signal. */
int wait_for(pid_t child);
__u64 seed(void);

#endif /* COMMON_H */
