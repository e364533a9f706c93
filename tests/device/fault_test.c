// SPDX-License-Identifier: GPL-2.0
/* Each allocation and each user copy fails in turn: see the kernel's fault-injection.rst. */
/* Tags: long */
#include "common.h"
#include "kselftest_harness.h"

#define DEBUG "/sys/kernel/debug/"

static int fail_nth;

/* Faults come only in calls made from the addresses @start to @end. */
static void prepare(unsigned long long start, unsigned long long end)
{
	static const char * const kinds[] = { "failslab", "fail_page_alloc", "fail_usercopy" };

	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++) {
		const struct {
			const char *name;
			unsigned long long value;
		} settings[] = {
			{ "verbose", 0 }, { "stacktrace-depth", 32 },
			{ "require-start", start }, { "require-end", end },
		};

		for (size_t j = 0; j < ARRAY_SIZE(settings); j++) {
			char path[80], value[24];

			snprintf(path, sizeof(path), DEBUG "%s/%s", kinds[i], settings[j].name);
			snprintf(value, sizeof(value), "%llu", settings[j].value);
			write_file(path, value);
		}
	}
	write_file(DEBUG "failslab/ignore-gfp-wait", "N");
	write_file(DEBUG "fail_page_alloc/ignore-gfp-wait", "N");
	write_file(DEBUG "fail_page_alloc/min-order", "0");
	fail_nth = open("/proc/thread-self/fail-nth", O_RDWR);
}

static void arm(int nth)
{
	char text[16];

	if (pwrite(fail_nth, text, snprintf(text, sizeof(text), "%d", nth), 0) < 0)
		abort();
}

/* Returns whether the fault came. If not, it may come in these very calls. */
static bool disarm(void)
{
	char text[16] = "";
	bool came = pread(fail_nth, text, sizeof(text), 0) > 0 && text[0] == '0';

	while (pwrite(fail_nth, "0", 1, 0) < 0)
		;
	return came;
}

static bool is_injected(long long got)
{
	return got == -ENOMEM || got == -EFAULT;
}

TEST(in_open)
{
	struct state want = classic(6);
	int failures = 0;
	bool came = true;

	close(open_classic(6, O_RDONLY));
	prepare(0, UINT64_MAX);
	for (int nth = 1; came; nth++) {
		long long fd;

		arm(nth);
		fd = result(open(DEVICE, O_RDWR));
		came = disarm();
		if (came && is_injected(fd)) {
			failures++;
			continue;
		}
		ASSERT_SAME(compare_state(&want, (int)fd));
		close((int)fd);
	}
	ASSERT_LE(2, failures);
}

/*
 * A request of 0 stands for write(). The call, when it works, leaves @after. No
 * fault can be injected into get_user() or put_user(), so only an allocation is
 * sure to fail; and a bad pointer stands in for a copy that does.
 */
static void fail_each(struct __test_metadata *_metadata, unsigned long request, void *argument,
		      struct state after, bool allocates)
{
	char *bad = before_bad_page(0);
	int failures = 0;
	bool came = true;

	for (int nth = 1; came; nth++) {
		struct state want = { tidy_classic(5), LETTERS, 3, 21, NULL };
		int fd = open_classic(5, O_RDWR);
		long long got;

		ASSERT_RESULT(0, set_skip(fd, 3));
		ASSERT_RESULT(21, lseek(fd, 21, SEEK_SET));
		ASSERT_RESULT(-EFAULT, request ? ioctl(fd, request, bad) : write(fd, bad, 1));
		arm(nth);
		got = result(request ? ioctl(fd, request, argument) : write(fd, argument, 1));
		came = disarm();
		if (came && is_injected(got)) {
			failures += got == -ENOMEM;
		} else {
			ASSERT_SAME(compare_result(!request, got));
			want = after;
		}
		ASSERT_SAME(compare_state(&want, fd));
		ASSERT_SAME(compare_device(&want));
		close(fd);
	}
	ASSERT_TRUE(failures || !allocates)
		TH_LOG("request %#lx never ran out of memory", request);
}

TEST(in_calls_that_change_things)
{
	struct state after = classic(5);
	struct hanoi_puzzle puzzle;
	__u64 random = seed();

	prepare(0, UINT64_MAX);
	fail_each(_metadata, 0, "9", classic(9), true);
	fail_each(_metadata, HANOI_IOC_SET_DISKS, &(__u32) { 9 }, classic(9), true);
	after.skip = 7;
	fail_each(_metadata, HANOI_IOC_SET_SKIP, &after.skip, after, false);
	after = (struct state) { tidy_classic(5), HANOI_NUMBERING_ONE, 3, 21, NULL };
	fail_each(_metadata, HANOI_IOC_SET_NUMBERING, &after.numbering, after, false);
	after = classic(5);
	after.tidy.goal = 1;
	fail_each(_metadata, HANOI_IOC_SET_GOAL, &(__u32) { 1 }, after, true);
	after.tidy = random_tidy(&random, 64);
	puzzle = tidy_puzzle(&after.tidy);
	fail_each(_metadata, HANOI_IOC_SET_PUZZLE, &puzzle, after, true);
}

TEST(in_calls_that_only_ask)
{
	struct state same = { tidy_classic(5), LETTERS, 3, 21, NULL };

	prepare(0, UINT64_MAX);
	fail_each(_metadata, HANOI_IOC_GET_NUMBERING, &(__u32) { 0 }, same, false);
	fail_each(_metadata, HANOI_IOC_GET_INFO, &(struct hanoi_info) { 0 }, same, false);
	fail_each(_metadata, HANOI_IOC_GET_MOVE, &(struct hanoi_move) { .number = 1 }, same, false);
	fail_each(_metadata, HANOI_IOC_GET_BOARD, &(struct hanoi_snapshot) { 0 }, same, false);
}

/* Make each request of this task for 2^@order pages or more fail; -1 ends that. */
static void refuse_pages(int order)
{
	char least[12];

	snprintf(least, sizeof(least), "%d", order < 0 ? 0 : order);
	write_file(DEBUG "fail_page_alloc/min-order", least);
	write_file(DEBUG "fail_page_alloc/ignore-gfp-highmem", "N");
	write_file(DEBUG "fail_page_alloc/task-filter", "Y");
	write_file(DEBUG "fail_page_alloc/times", "-1");
	write_file(DEBUG "fail_page_alloc/probability", order < 0 ? "0" : "100");
}

static void be_failed(bool yes)
{
	static int fd;

	fd = fd ?: open("/proc/thread-self/make-it-fail", O_WRONLY);
	must(pwrite(fd, yes ? "1" : "0", 1, 0) == 1, "make-it-fail");
}

TEST(in_fragmented_memory)
{
	struct hanoi_puzzle puzzle = puzzle_of_most_transfers();
	struct state want = { .stacking = &puzzle, .numbering = LETTERS };
	int fd = open_classic(6, O_RDONLY);

	prepare(0, UINT64_MAX);
	/* Not order 1: with KASAN, the kernel itself needs that to copy a path. */
	refuse_pages(2);
	be_failed(true);
	/* Often enough to use up what the slabs have spare, so that luck decides nothing. */
	for (int try = 0; try < 200; try++) {
		close(fd);
		fd = open(DEVICE, O_RDONLY);
		ASSERT_LE(0, fd)
			TH_LOG("open() needs pages that lie together: %s", strerror(errno));
	}
	ASSERT_RESULT(0, ioctl(fd, HANOI_IOC_SET_PUZZLE, &puzzle));
	be_failed(false);
	refuse_pages(-1);
	ASSERT_SAME(compare_state(&want, fd));
}

/* No single failure stops kvmalloc(). A try may fail before the driver's turn, so try often. */
TEST(in_open_with_no_pages_at_all)
{
	prepare(0, UINT64_MAX);
	refuse_pages(0);
	for (int try = 0; try < 10; try++) {
		long long fd;

		be_failed(true);
		fd = result(open(DEVICE, O_RDONLY));
		be_failed(false);
		EXPECT_EQ(-ENOMEM, fd);
		close(open_classic(6, O_RDONLY));
	}
	refuse_pages(-1);
}

/*
 * So large a plan falls back on vmalloc(), which allocates many times and gets
 * over any one failure. Only with no pages at all must the call fail.
 */
TEST(in_the_largest_plan)
{
	struct hanoi_puzzle puzzle = puzzle_of_most_transfers();
	struct state want = classic(5);
	int fd = open_classic(5, O_RDONLY);
	bool came = true;
	long long got;

	prepare(0, UINT64_MAX);
	refuse_pages(0);
	be_failed(true);
	got = result(ioctl(fd, HANOI_IOC_SET_PUZZLE, &puzzle));
	be_failed(false);
	refuse_pages(-1);
	ASSERT_SAME(compare_result(-ENOMEM, got));
	ASSERT_SAME(compare_state(&want, fd));

	for (int nth = 1; came; nth++) {
		struct hanoi_info info;

		arm(nth);
		got = result(ioctl(fd, HANOI_IOC_SET_PUZZLE, &puzzle));
		came = disarm();
		if (came && is_injected(got)) {
			ASSERT_SAME(compare_state(&want, fd));
			continue;
		}
		ASSERT_RESULT(0, ioctl(fd, HANOI_IOC_GET_INFO, &info));
		ASSERT_EQ(12297829382473034411ULL, info.moves);
		ASSERT_RESULT(0, set_u32(fd, HANOI_IOC_SET_DISKS, 5));
	}
}

TEST(in_read)
{
	char *text = before_bad_page(60000);
	struct state state = classic(20);
	int fd = open_state(&state), short_counts = 0;
	bool came = true;

	prepare(0, UINT64_MAX);
	for (int nth = 1; came; nth++) {
		long long got;

		arm(nth);
		got = result(read(fd, text, 60000));
		came = disarm();
		if (came && got == -EFAULT)
			got = 0;
		short_counts += got < 60000;
		ASSERT_SAME(compare_text(&state, state.position, came && got >= 0 ? got : 60000,
					 text, got));
		state.position += got;
		ASSERT_SAME(compare_state(&state, fd));
	}
	ASSERT_LE(2, short_counts);
}

/* The kernel's own loader is not on trial: only what the module's init function does. */
static void prepare_for_init(struct __test_metadata *_metadata)
{
	FILE *symbols = fopen("/proc/kallsyms", "r");
	unsigned long long start = 0;
	char line[512];

	ASSERT_NE(NULL, symbols);
	while (fgets(line, sizeof(line), symbols) && !start) {
		if (strstr(line, " do_one_initcall\n"))
			start = strtoull(line, NULL, 16);
	}
	fclose(symbols);
	ASSERT_NE(0, start);
	prepare(start, strtoull(line, NULL, 16));
}

TEST(at_load)
{
	struct state want = classic(8);
	int failures = 0;
	bool came = true;

	prepare_for_init(_metadata);
	for (int nth = 1; came; nth++) {
		long long got;

		unload_module();
		arm(nth);
		got = result(load_module(""));
		came = disarm();
		if (came && got < 0) {
			failures++;
			ASSERT_RESULT(-ENOENT, access(DEVICE, F_OK));
			ASSERT_RESULT(-ENOENT, access("/sys/module/hanoi", F_OK));
		} else {
			ASSERT_SAME(compare_device(&want));
		}
	}
	ASSERT_LE(2, failures);
}

TEST_HARNESS_MAIN
