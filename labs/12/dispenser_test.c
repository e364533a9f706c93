// SPDX-License-Identifier: GPL-2.0
/*
 * Lab 12. The cases of one check share one load where they can, since an exit
 * function that forgets something makes the next load fail.
 * Tags: loads-itself
 */
#include <sys/stat.h>
#include <sys/sysmacros.h>

#include "explore.h"
#include "kselftest_harness.h"
#include "stall.h"

#define PROC "/proc/hanoi"

static char text[70000];

static int load_and_open(const char *parameters)
{
	int fd;

	must(!load_module(parameters) || errno == EEXIST, "load the module");
	fd = open(DEVICE, O_RDONLY);
	must(fd >= 0, "open " DEVICE);
	return fd;
}

static const char *take_moves(int fd, int first, int last)
{
	/* The last two are small if they are cut to 8 or 16 bits. */
	static const size_t sizes[] = { 100, LINE, 259, 65539 };
	const char *wrong = NULL;

	for (int move = first; !wrong && move <= last; move++)
		wrong = compare_moves(move, LINE, text, result(read(fd, text, sizes[move % 4])));
	return wrong;
}

TEST(the_device_appears)
{
	struct stat node;

	ASSERT_RESULT(0, load_module(""));
	ASSERT_RESULT(0, stat(DEVICE, &node));
	ASSERT_TRUE(file_has("/proc/devices", words("%u hanoi\n", major(node.st_rdev))))
		TH_LOG("/proc/devices does not list the node's major number as hanoi");
	ASSERT_RESULT(0, access("/sys/class/hanoi/hanoi/dev", R_OK));
	ASSERT_RESULT(0, close(open(DEVICE, O_RDONLY)));
	EXPECT_FILE("/sys/module/hanoi/parameters/disks", "3");
}

TEST(a_bad_read_takes_nothing)
{
	int fd = load_and_open("disks=5");

	ASSERT_RESULT(-EINVAL, read(fd, text, LINE - 1));
	ASSERT_RESULT(-EFAULT, read(fd, before_bad_page(0), LINE));
	ASSERT_RESULT(-EFAULT, read(fd, before_bad_page(LINE - 1), LINE));
}

TEST(reads_take_the_moves)
{
	int fd = load_and_open("disks=5");

	ASSERT_SAME(take_moves(fd, 1, 9));
	ASSERT_SAME(take_moves(open(DEVICE, O_RDONLY), 10, 20));
	ASSERT_SAME(take_moves(fd, 21, 31));
	ASSERT_RESULT(0, read(fd, text, LINE));
	ASSERT_RESULT(0, read(fd, text, LINE));
}

static long long load_with_disks(const char *number)
{
	return result(load_module(words("disks=%s", number)));
}

TEST(bad_parameters)
{
	ASSERT_SAME(try_bad_numbers("loading with disks", load_with_disks, 16, -EINVAL));
	ASSERT_SAME(left_behind());
	ASSERT_RESULT(0, load_module("disks=16"));
	ASSERT_RESULT(-EACCES, open("/sys/module/hanoi/parameters/disks", O_WRONLY));
}

static long long read_proc(size_t piece)
{
	long long done = 0, got;
	int fd = open(PROC, O_RDONLY);

	if (fd < 0)
		return -errno;
	while ((got = result(read(fd, text + done, piece))) > 0 &&
	       done + got + piece <= sizeof(text))
		done += got;
	close(fd);
	return got < 0 ? got : done;
}

TEST(proc_lists_them)
{
	int fd = load_and_open("disks=10");

	ASSERT_RESULT(0, access(PROC, R_OK));
	ASSERT_RESULT(0, read_proc(100));
	for (int i = 0; i < 700; i++)
		ASSERT_RESULT(LINE, read(fd, text, LINE));
	ASSERT_SAME(compare_moves(1, 700 * LINE, text, read_proc(5000)));
	ASSERT_SAME(compare_moves(1, 700 * LINE, text, read_proc(37)));
	ASSERT_SAME(compare_moves(301, LINE, text,
				  result(pread(open(PROC, O_RDONLY), text, LINE, 300 * LINE))));
	for (int i = 700; i < 1030; i++)
		ASSERT_RESULT(i < 1023 ? LINE : 0, read(fd, text, LINE));
	ASSERT_SAME(compare_moves(1, 1023 * LINE, text, read_proc(5000)));
}

/* The moves only go forward, so each turn counts from those that were taken before it. */
static int readers[2], taken;

static void carry_on(int variant, const struct party *pair[2])
{
}

static int moves_ahead(const char *line)
{
	for (int ahead = 1; ahead <= 3; ahead++) {
		if (!compare_moves(taken + ahead, LINE, line, LINE))
			return ahead;
	}
	return 0;
}

static const char *take_one(int role, int into_a_bad_buffer)
{
	static char *bad;
	char line[LINE + 1] = "";
	long long got;

	bad = bad ?: before_bad_page(0);
	got = result(read(readers[role], into_a_bad_buffer ? bad : line, LINE));
	return got <= 0 ? outcome(got) : words("next move number %d", moves_ahead(line));
}

static const char *list_them(int role, int unused)
{
	char list[2 * LINE];
	int fd = open(PROC, O_RDONLY);
	long long got = result(pread(fd, list, sizeof(list), (off_t)taken * LINE));

	close(fd);
	return got < 0 ? outcome(got) : words("%lld more lines", got / LINE);
}

static const char *count_taken(void)
{
	char line[LINE + 1] = "";
	int ahead = read(readers[0], line, LINE) == LINE ? moves_ahead(line) : 0;

	taken += ahead;
	return words("%d moves taken", ahead - 1);
}

static const struct party parties[] = {
	{ "read", take_one, CALL, false },
	{ "read-to-a-bad-buffer", take_one, MAY_FAIL, true },
	{ "reading-proc", list_them, MAY_FAIL, 0 }, {}
};

/* The files are closed first, since a module without an owner would go while they are open. */
static void close_and_unload(void)
{
	close(readers[0]);
	close(readers[1]);
	unload_module();
}

/* A tower of one disk has one move. */
static void load_one_move(int variant, const struct party *pair[2])
{
	close_and_unload();
	readers[0] = load_and_open("disks=1");
	readers[1] = open(DEVICE, O_RDONLY);
	taken = 0;
}

static const char *count_to_the_end(void)
{
	long long listed = read_proc(100) / LINE;

	return words("%lld moves listed, and a read gives %s", listed,
		     strdupa(outcome(result(read(readers[0], text, LINE)))));
}

TEST(races)
{
	const struct scene scene = { parties, { "on two open files" }, carry_on, count_taken };

	readers[0] = load_and_open("disks=12");
	readers[1] = open(DEVICE, O_RDONLY);
	ASSERT_SAME(explore_races(&scene));
	ASSERT_SAME(explore_failures(&scene));
	ASSERT_SAME(explore_signals(&scene));
}

static char *missing_page;

static long long read_into_missing_page(void)
{
	return result(read(readers[0], missing_page, LINE));
}

static long long read_beside_it(void)
{
	return result(read(readers[1], text, LINE));
}

TEST(a_signal_ends_a_wait)
{
	struct caller stalled;
	const char *wrong;
	int faults;

	readers[0] = load_and_open("disks=12");
	readers[1] = open(DEVICE, O_RDONLY);
	missing_page = before_bad_page(PAGE);
	faults = withhold_page(missing_page);
	caller_start(&stalled, read_into_missing_page);
	wrong = signal_ends_wait("a read", read_beside_it, false);
	close(faults);
	ASSERT_SAME(compare_result(LINE, caller_result(&stalled)));
	ASSERT_SAME(wrong);
}

/* This may find that the module cannot be loaded twice, so it comes after those that load once. */
TEST(races_for_the_last_move)
{
	const struct party readers_only[] = { parties[0], parties[1], {} };

	if (!loads_again())
		return;
	readers[0] = -1;
	readers[1] = -1;
	ASSERT_SAME(explore_races(&(struct scene) {
		readers_only, { "with one move left" }, load_one_move, count_to_the_end, true
	}));
	close_and_unload();
}

TEST(each_step_fails)
{
	ASSERT_SAME(fail_each_step_of_loading());
}

static const char *use_it(int role, int unused)
{
	int fd = open(DEVICE, O_RDONLY);
	const char *wrong;

	if (fd < 0)
		return errno == ENOENT ? "no node" : "a node that cannot be opened yet";
	wrong = take_moves(fd, 1, 1);
	close(fd);
	return wrong ? "a node that cannot be read yet" : "the first move";
}

static const char *list_early(int role, int unused)
{
	long long got = read_proc(100);

	return got == -ENOENT ? "no list" : outcome(got);
}

static const char *nothing(void)
{
	return "";
}

TEST(ready_once_there)
{
	static const struct party early[] = {
		{ "load", load_it, ONCE, 0 }, { "open", use_it, ONCE, 0 },
		{ "reading-proc", list_early, ONCE, 0 }, {}
	};

	if (loads_again())
		ASSERT_SAME(explore_races(&(struct scene) {
			early, { "while loading" }, unloaded, nothing
		}));
}

TEST_HARNESS_MAIN
