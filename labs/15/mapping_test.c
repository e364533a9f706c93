// SPDX-License-Identifier: GPL-2.0
/* Lab 15. */
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>

#include "driver.h"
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

static const char *touch(char *to, const char *from, size_t size)
{
	int caught = copy_out(to, from, size);

	return caught ? words("reading a page of text gave SIG%s", sigabbrev_np(caught)) : NULL;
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
	ASSERT_GT(before + 100, watch_status().allocations)
		TH_LOG("to map 1 TiB and touch one page should take a few allocations, but took %u",
		       watch_status().allocations - before);
}

/* The length in bytes may not fit in 64 bits. */
TEST(every_length_has_a_first_page)
{
	struct state state = classic(64);
	int fd = open_state(&state);

	for (int bit = 1; bit < 64; bit++) {
		char *start;

		state.skip = ~0ULL - (1ULL << bit);
		must(!set_skip(fd, state.skip), "SET_SKIP");
		start = map(fd, PAGE, 0, MAP_SHARED);
		ASSERT_SAME(compare_mapped(&state, 0, start, 2 * LINE));
		munmap(start, PAGE);
	}
}

TEST(the_tail_is_zero)
{
	static const unsigned int disks[] = { 3, 11 };

	for (size_t turn = 0; turn < ARRAY_SIZE(disks); turn++) {
		int end = ((1 << disks[turn]) - 1) * LINE;
		int fd = open_classic(disks[turn], O_RDONLY);
		char *start = map(fd, PAGE, end / PAGE * PAGE, MAP_SHARED), page[PAGE];

		ASSERT_SAME(touch(page, start, PAGE));
		for (int i = end % PAGE; i < PAGE; i++) {
			ASSERT_EQ(0, page[i])
				TH_LOG("byte %d, past the text, is %#x: old contents of the page have leaked",
				       i, page[i] & 0xff);
		}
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

	ASSERT_SAME(touch(&byte, map(fd, 3 * PAGE, 0, MAP_SHARED) + PAGE, 1));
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
	ASSERT_RESULT(0, set_skip(fd, 5));
	ASSERT_SAME(compare_mapped(&state, 0, start, PAGE));
	ASSERT_RESULT(0, set_u32(fd, HANOI_IOC_SET_DISKS, 2));
	ASSERT_SAME(compare_mapped(&state, BLOCK, start + BLOCK, PAGE));
	close(fd);
	ASSERT_SAME(compare_mapped(&state, 2 * BLOCK, start + 2 * BLOCK, PAGE));
	ASSERT_NO_REPORT();
}

/* The kernel joins two areas that lie side by side, unless the driver forbids it. */
TEST(neighbours_stay_apart)
{
	for (int flags = MAP_SHARED; flags <= MAP_PRIVATE; flags++) {
		struct state first = classic(20), second = classic(21);
		char *room = before_bad_page(2 * PAGE);
		int fd = open_state(&first);

		second.numbering = HANOI_NUMBERING_ONE;
		must(mmap(room, PAGE, PROT_READ, flags | MAP_FIXED, fd, 0) == room, "mmap");
		ASSERT_RESULT(0, set_u32(fd, HANOI_IOC_SET_DISKS, 21));
		ASSERT_RESULT(0, set_u32(fd, HANOI_IOC_SET_NUMBERING, second.numbering));
		must(mmap(room + PAGE, PAGE, PROT_READ, flags | MAP_FIXED, fd, PAGE) == room + PAGE,
		     "mmap");
		ASSERT_SAME(compare_mapped(&first, 0, room, PAGE));
		ASSERT_EQ(NULL, compare_mapped(&second, PAGE, room + PAGE, PAGE))
			TH_LOG("a mapping just behind another shows that one's puzzle; set VM_DONTEXPAND");
	}
}

/* Each time that a page is mapped, it needs a reference of its own. */
TEST(a_page_can_be_mapped_again)
{
	struct state state = classic(20);
	char *start = map(open_state(&state), PAGE, 0, MAP_SHARED);

	for (int turn = 0; turn < 3; turn++) {
		pid_t child;

		ASSERT_SAME(compare_mapped(&state, 0, start, PAGE));
		child = fork();
		if (!child)
			_exit(!!compare_mapped(&state, 0, start, PAGE));
		ASSERT_EQ(0, wait_for(child))
			TH_LOG("a child of fork() does not see a page that its parent has touched");
		ASSERT_RESULT(0, madvise(start, PAGE, MADV_DONTNEED));
	}
	ASSERT_RESULT(0, munmap(start, PAGE));
	ASSERT_NO_REPORT();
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
	ASSERT_NO_REPORT();
}

/* These two pages end blocks that share one buffer of the stream. */
static const off_t rivals[] = { 2 * BLOCK - PAGE, 8 * BLOCK - PAGE };
static char *shared, *new_mappings[2];
static bool on_one_page;
static int shared_fd;

static void map_afresh(int variant, const struct party *pair[2])
{
	driver_set_up(0, pair);
	must(!set_skip(driver_files[0], 77), "SET_SKIP");
	shared = map(driver_files[0], 8 * BLOCK, 0, MAP_SHARED);
	/* Only the file has a reference to this new plan, so the next change frees it. */
	if (variant)
		set_u32(driver_files[0], HANOI_IOC_SET_GOAL, 1);
}

static const char *last_lines_of(const char *page)
{
	char copy[2 * LINE];

	return touch(copy, page + PAGE - sizeof(copy), sizeof(copy)) ?:
	       words("%.15s, %.15s", copy, copy + LINE);
}

static const char *fault(int role, int unused)
{
	return last_lines_of(shared + rivals[on_one_page ? 0 : role]);
}

static const char *map_again(int role, int unused)
{
	char *start = mmap(NULL, PAGE, PROT_READ, MAP_SHARED, driver_files[0], 0);

	new_mappings[role] = start == MAP_FAILED ? NULL : start;
	return new_mappings[role] ? "a mapping" : outcome(-errno);
}

static const char *look_and_unmap(void)
{
	static char text[200];
	int length = 0;

	*text = '\0';
	for (int role = 0; role < 2; role++) {
		if (new_mappings[role]) {
			length += snprintf(text + length, 90, "the new mapping has %.60s; ",
					   last_lines_of(new_mappings[role]));
			munmap(new_mappings[role], PAGE);
		}
		new_mappings[role] = NULL;
	}
	munmap(shared, 8 * BLOCK);
	return text;
}

TEST(races)
{
	const struct party parties[] = {
		{ "fault", fault, CALL, 0 }, { "mmap", map_again, CALL, 0 }, driver_parties[READ],
		driver_parties[SET_NUMBERING], driver_parties[SET_GOAL], driver_parties[SET_SKIP],
		{}
	};
	const struct party faults[] = { parties[0], {} };
	struct scene scene = {
		parties, { "on one open file", "after a new goal" }, map_afresh, look_and_unmap
	};

	ASSERT_SAME(explore_races(&scene));
	scene.variants[1] = NULL;
	ASSERT_SAME(explore_failures(&scene));
	ASSERT_SAME(explore_signals(&scene));
	on_one_page = true;
	ASSERT_SAME(explore_races(&(struct scene) {
		faults, { "on one page" }, map_afresh, look_and_unmap, true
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
	ASSERT_LT(1, nth)
		TH_LOG("mmap() and a fault should allocate, but they made no allocation");
}

/* Lockdep reports a lock that is taken both inside mmap_lock and around it. */
TEST(it_mixes_with_reads)
{
	int fd = open_classic(20, O_RDONLY);
	char *start = map(fd, BLOCK, 0, MAP_SHARED), line[LINE];

	ASSERT_SAME(touch(line, start, LINE));
	ASSERT_RESULT(LINE, read(fd, line, LINE));
	ASSERT_RESULT(-EFAULT, read(fd, start + PAGE, LINE));
	ASSERT_RESULT(0, munmap(start, BLOCK));
}

TEST_HARNESS_MAIN
