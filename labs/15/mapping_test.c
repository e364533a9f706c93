// SPDX-License-Identifier: GPL-2.0
/* Lab 15. */
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>

#include "grader.h"
#include "kselftest_harness.h"

#define BLOCK (4 * PAGE)

static __thread sigjmp_buf escape;

static void jump_out(int signal)
{
	siglongjmp(escape, signal);
}

/* Returns the signal that the copy got, or 0. */
static int copy_out(char *to, const char *from, size_t size)
{
	int caught = sigsetjmp(escape, true);

	signal(SIGBUS, jump_out);
	signal(SIGSEGV, jump_out);
	for (size_t i = 0; !caught && i < size; i++)
		to[i] = ((const volatile char *)from)[i];
	return caught;
}

static char *map(int fd, size_t size, off_t offset, int flags)
{
	char *start = mmap(NULL, size, PROT_READ, flags, fd, offset);

	must(start != MAP_FAILED, "mmap");
	return start;
}

/* Compares @size bytes at @mapped with the text at @offset. */
static const char *compare_mapped(const struct state *state, off_t offset, const char *mapped,
				  size_t size)
{
	char copy[3 * BLOCK];
	int caught = copy_out(copy, mapped, size);

	if (caught)
		return words("the page at offset %lld gave SIG%s", (long long)offset,
			     sigabbrev_np(caught));
	return compare_text(state, offset, size, copy, (long long)size);
}

TEST(it_shows_the_text)
{
	__u64 random = seed();

	for (int round = 0; round < 8; round++) {
		struct state state = { .tidy = random_tidy(&random, 30), .numbering = round % 3 };
		off_t offset = (off_t)random_below(&random, 1000) * PAGE;
		char *start;

		/* The largest disk has to move, so the text is long. */
		state.tidy.goal = (state.tidy.peg[30] + 1) % 3;
		state.skip = round % 2 ? 1000 - round : 0;
		start = map(open_state(&state), 3 * BLOCK, offset,
			    round < 4 ? MAP_SHARED : MAP_PRIVATE);
		ASSERT_SAME(compare_mapped(&state, offset, start, 3 * BLOCK));
	}
}

TEST(a_tebibyte_costs_nothing)
{
	unsigned int before = watch_status().allocations;
	off_t offset = 1LL << 50, far = (1LL << 40) - PAGE;
	struct state state = classic(60);
	char *start = map(open_state(&state), 1ULL << 40, offset, MAP_SHARED);

	ASSERT_SAME(compare_mapped(&state, offset + far, start + far, PAGE));
	ASSERT_GT(before + 100, watch_status().allocations);
}

TEST(the_tail_is_zero)
{
	char *start = map(open_classic(3, O_RDONLY), PAGE, 0, MAP_SHARED), page[PAGE];

	ASSERT_EQ(0, copy_out(page, start, PAGE));
	for (int i = 7 * LINE; i < PAGE; i++) {
		ASSERT_EQ(0, page[i])
			TH_LOG("byte %d, past the text, is %#x: old contents of the page have leaked",
			       i, page[i] & 0xff);
	}
}

static const char *expect_sigbus(int fd, off_t offset)
{
	char byte;

	if (copy_out(&byte, map(fd, PAGE, offset, MAP_SHARED), 1) == SIGBUS)
		return NULL;
	return words("the page at offset %lld is past the end, and should give SIGBUS",
		     (long long)offset);
}

TEST(past_the_end)
{
	int fd = open_classic(9, O_RDONLY);
	char byte;

	ASSERT_EQ(0, copy_out(&byte, map(fd, 3 * PAGE, 0, MAP_SHARED) + PAGE, 1));
	ASSERT_SAME(expect_sigbus(fd, 2 * PAGE));
	ASSERT_SAME(expect_sigbus(fd, 1LL << 32));
	ASSERT_SAME(expect_sigbus(fd, 1LL << 44));
	/* Now the text is exactly one page. */
	ASSERT_RESULT(0, set_skip(fd, 255));
	ASSERT_SAME(expect_sigbus(fd, PAGE));
}

TEST(never_writable)
{
	int fd = open_classic(9, O_RDWR);

	for (int flags = MAP_SHARED; flags <= MAP_PRIVATE; flags++) {
		char *start = map(fd, PAGE, 0, flags);

		ASSERT_RESULT(-EACCES,
			      (intptr_t)mmap(NULL, PAGE, PROT_READ | PROT_WRITE, flags, fd, 0));
		ASSERT_RESULT(-EACCES, mprotect(start, PAGE, PROT_READ | PROT_WRITE));
	}
}

TEST(it_outlives_its_puzzle)
{
	struct state state = { .tidy = tidy_classic(20), .numbering = 1, .skip = 77 };
	int fd = open_state(&state);
	char *start = map(fd, 3 * BLOCK, 0, MAP_SHARED);

	ASSERT_RESULT(0, set_u32(fd, HANOI_IOC_SET_NUMBERING, LETTERS));
	ASSERT_SAME(compare_mapped(&state, 0, start, PAGE));
	ASSERT_RESULT(0, set_u32(fd, HANOI_IOC_SET_DISKS, 2));
	ASSERT_SAME(compare_mapped(&state, BLOCK, start + BLOCK, PAGE));
	close(fd);
	ASSERT_SAME(compare_mapped(&state, 2 * BLOCK, start + 2 * BLOCK, PAGE));
	ASSERT_FALSE(kernel_reported());
}

TEST(fork_and_split)
{
	struct state state = classic(20);
	char *start = map(open_state(&state), 3 * BLOCK, 0, MAP_SHARED);
	pid_t child = fork();

	if (!child)
		_exit(!!compare_mapped(&state, 0, start, PAGE));
	ASSERT_EQ(0, wait_for(child))
		TH_LOG("a child of fork() does not see the text");
	ASSERT_SAME(compare_mapped(&state, PAGE, start + PAGE, PAGE));
	ASSERT_RESULT(0, munmap(start + BLOCK, BLOCK));
	ASSERT_RESULT(0, munmap(start, BLOCK));
	ASSERT_SAME(compare_mapped(&state, 2 * BLOCK, start + 2 * BLOCK, BLOCK));
	ASSERT_FALSE(kernel_reported());
}

/* These two pages end blocks that share one buffer of the stream. */
static const off_t rivals[] = { 2 * BLOCK - PAGE, 8 * BLOCK - PAGE };
static char *shared, copies[2][PAGE];
static int shared_fd;

static void map_afresh(void)
{
	if (shared)
		munmap(shared, 8 * BLOCK);
	shared = map(shared_fd, 8 * BLOCK, 0, MAP_SHARED);
}

static void fault_first(void)
{
	copy_out(copies[0], shared + rivals[0], PAGE);
}

static void fault_second(void)
{
	copy_out(copies[1], shared + rivals[1], PAGE);
}

static const char *both_pages(void)
{
	struct state state = classic(20);

	return compare_text(&state, rivals[0], PAGE, copies[0], PAGE) ?:
	       compare_text(&state, rivals[1], PAGE, copies[1], PAGE);
}

static void set_a_skip(void)
{
	must(!set_u32(shared_fd, HANOI_IOC_SET_DISKS, 20) && !set_skip(shared_fd, 77),
	     "set a puzzle");
}

static void replace_puzzle(void)
{
	must(!set_u32(shared_fd, HANOI_IOC_SET_GOAL, 2), "SET_GOAL");
}

static const char *old_or_new(void)
{
	struct state old = classic(20), new = classic(20);

	old.skip = 77;
	new.tidy.goal = 2;
	if (!compare_mapped(&old, 0, shared, PAGE) || !compare_mapped(&new, 0, shared, PAGE))
		return NULL;
	return words("a mapping mixes the old puzzle with the new; take the plan and the skip under one lock");
}

TEST(faults_race)
{
	shared_fd = open_classic(20, O_RDONLY);
	ASSERT_SAME(at_every_point(&(struct race) {
		map_afresh, fault_first, fault_second, both_pages, 0
	}));
	ASSERT_SAME(at_every_point(&(struct race) {
		set_a_skip, map_afresh, replace_puzzle, old_or_new, 0
	}));
}

static long long map_and_touch(void)
{
	char *start = mmap(NULL, PAGE, PROT_READ, MAP_SHARED, shared_fd, 0);
	struct state state = classic(20);

	if (start == MAP_FAILED)
		return -errno;
	/* After VM_FAULT_OOM the kernel lets the program try again. */
	return compare_mapped(&state, 0, start, PAGE) ? -EIO : munmap(start, PAGE);
}

TEST(without_memory)
{
	long long got;
	int nth = 1;

	shared_fd = open_classic(20, O_RDONLY);
	for (; fail_nth(nth, map_and_touch, &got); nth++)
		ASSERT_SAME(after_failure(!got || got == -ENOMEM ? NULL :
					  "mmap() should give ENOMEM, and a fault VM_FAULT_OOM"));
	ASSERT_SAME(compare_result(0, got));
	ASSERT_LT(1, nth);
}

/* Lockdep reports a lock that is taken both inside mmap_lock and around it. */
TEST(it_mixes_with_reads)
{
	int fd = open_classic(20, O_RDONLY);
	char *start = map(fd, BLOCK, 0, MAP_SHARED), line[LINE];

	ASSERT_EQ(0, copy_out(line, start, LINE));
	ASSERT_RESULT(LINE, read(fd, line, LINE));
	ASSERT_RESULT(-EFAULT, read(fd, start + PAGE, LINE));
	ASSERT_RESULT(0, munmap(start, BLOCK));
}

TEST_HARNESS_MAIN
