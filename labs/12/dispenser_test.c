// SPDX-License-Identifier: GPL-2.0
/*
 * Lab 12. The cases of one check share one load where they can, since an exit
 * function that forgets something makes the next load fail.
 * Tags: loads-itself
 */
#include <sys/stat.h>
#include <sys/sysmacros.h>

#include "grader.h"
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
	EXPECT_STREQ("3", read_file("/sys/module/hanoi/parameters/disks"));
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

static int readers[2], taken;

static void nothing(void)
{
	memset(text, 0, 2 * LINE);
}

static void read_first(void)
{
	taken += read(readers[0], text, LINE) == LINE;
}

static void read_second(void)
{
	if (read(readers[1], text + LINE, LINE) != LINE)
		text[LINE] = '\0';
}

static const char *judge_readers(void)
{
	taken++;
	memcpy(text + 2 * LINE, text, LINE);
	if (!compare_moves(taken - 1, 2 * LINE, text, 2 * LINE) ||
	    !compare_moves(taken - 1, 2 * LINE, text + LINE, 2 * LINE))
		return NULL;
	return words("two readers should have got moves %d and %d, but got \"%.15s\" and \"%.15s\"",
		     taken - 1, taken, text, text + LINE);
}

static void read_badly(void)
{
	must(read(readers[0], before_bad_page(0), LINE) < 0, "fail a read");
}

static const char *judge_the_good_reader(void)
{
	if (!compare_moves(++taken, LINE, text + LINE, LINE))
		return NULL;
	return words("beside a read that failed, another should have got move %d, but got \"%.15s\"; count a move only after its copy",
		     taken, text + LINE);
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

TEST(readers_take_turns)
{
	struct party stalled;
	const char *wrong;
	int faults;

	readers[0] = load_and_open("disks=12");
	readers[1] = open(DEVICE, O_RDONLY);
	ASSERT_SAME(at_every_point(&(struct race) {
		nothing, read_first, read_second, judge_readers, 0
	}));
	/* What a bad buffer gives by itself is for another case. */
	if (read(readers[0], before_bad_page(0), LINE) < 0 &&
	    !take_moves(readers[0], taken + 1, taken + 1)) {
		taken++;
		ASSERT_SAME(at_every_point(&(struct race) {
			nothing, read_badly, read_second, judge_the_good_reader, 0
		}));
	}

	missing_page = before_bad_page(PAGE);
	faults = withhold_page(missing_page);
	party_start(&stalled, read_into_missing_page);
	wrong = signal_ends_wait("a read", read_beside_it, false);
	close(faults);
	ASSERT_SAME(compare_result(LINE, party_result(&stalled)));
	ASSERT_SAME(wrong);
}

TEST(each_step_fails)
{
	ASSERT_SAME(fail_each_step_of_loading(4));
}

TEST(no_unload_while_open)
{
	int fd = load_and_open("");

	ASSERT_LT(0, strtol(read_file("/sys/module/hanoi/refcnt"), NULL, 10))
		TH_LOG("the module could be unloaded while " DEVICE " is open; set .owner in its file_operations");
	ASSERT_RESULT(-EWOULDBLOCK, unload_module());
	close(fd);
}

static bool spoiled;
static char wrong[200];

static void unload(void)
{
	unload_module();
	spoiled = spoiled || !access("/sys/class/hanoi", F_OK) || !access(PROC, F_OK);
}

static void load(void)
{
	if (!spoiled)
		load_module("");
}

static void use_it_early(void)
{
	int fd = spoiled ? -1 : open(DEVICE, O_RDONLY);

	if (!spoiled && fd < 0 && errno != ENOENT)
		snprintf(wrong, sizeof(wrong),
			 DEVICE " was there, but could not be opened yet; make the node last");
	if (fd >= 0 && take_moves(fd, 1, 1))
		snprintf(wrong, sizeof(wrong),
			 DEVICE " could be opened, but not read yet; make the node last");
	close(fd);
}

static const char *judge_early_use(void)
{
	return *wrong ? wrong : NULL;
}

TEST(ready_once_there)
{
	ASSERT_SAME(at_every_point(&(struct race) {
		unload, load, use_it_early, judge_early_use, 0
	}));
}

TEST_HARNESS_MAIN
