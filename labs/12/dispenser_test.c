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

static char text[20000];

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
	const char *wrong = NULL;

	for (int move = first; !wrong && move <= last; move++)
		wrong = compare_moves(move, LINE, text,
				      result(read(fd, text, move % 2 ? LINE : 100)));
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

TEST(bad_parameters)
{
	ASSERT_RESULT(-EINVAL, load_module("disks=0"));
	ASSERT_RESULT(-EINVAL, load_module("disks=17"));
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
	return got < 0 ? outcome(got) : words("next move number %d", moves_ahead(line));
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

TEST(races)
{
	static const struct party parties[] = {
		{ "read", take_one, CALL, false },
		{ "read-to-a-bad-buffer", take_one, MAY_FAIL, true },
		{ "reading-proc", list_them, MAY_FAIL, 0 }, {}
	};
	const struct scene scene = { parties, { "on two open files" }, carry_on, count_taken };

	readers[0] = load_and_open("disks=12");
	readers[1] = open(DEVICE, O_RDONLY);
	ASSERT_SAME(explore_races(&scene));
	ASSERT_SAME(explore_failures(&scene));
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

TEST(each_step_fails)
{
	ASSERT_SAME(fail_each_step_of_loading());
}

TEST(no_unload_while_open)
{
	int fd = load_and_open("");

	ASSERT_LT(0, strtol(read_file("/sys/module/hanoi/refcnt"), NULL, 10))
		TH_LOG("the module could be unloaded while " DEVICE " is open; set .owner in its file_operations");
	ASSERT_RESULT(-EWOULDBLOCK, unload_module());
	close(fd);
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

static const char *nothing(void)
{
	return "";
}

TEST(ready_once_there)
{
	static const struct party parties[] = {
		{ "load", load_it, ONCE, 0 }, { "open", use_it, ONCE, 0 }, {}
	};

	/* What unloading leaves behind makes the next load fail, and another check charges that. */
	unload_module();
	if (access("/sys/class/hanoi", F_OK) && access(PROC, F_OK))
		ASSERT_SAME(explore_races(&(struct scene) {
			parties, { "while loading" }, unloaded, nothing
		}));
}

TEST_HARNESS_MAIN
