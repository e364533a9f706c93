// SPDX-License-Identifier: GPL-2.0
/* Lab 14. */
#include <sys/stat.h>

#include "grader.h"
#include "kselftest_harness.h"

#define DISKS	"/sys/class/misc/hanoi/disks"
#define MOVES	"/sys/class/misc/hanoi/moves"

static char shown[64];

static const char *show(const char *path)
{
	int fd = open(path, O_RDONLY);

	memset(shown, 0, sizeof(shown));
	if (fd < 0 || read(fd, shown, sizeof(shown) - 1) < 0)
		snprintf(shown, sizeof(shown), "%s", strerrorname_np(errno));
	close(fd);
	return shown;
}

static long long store(const char *text)
{
	int fd = open(DISKS, O_WRONLY);
	long long got = result(fd < 0 ? fd : write_text(fd, text));

	close(fd);
	return got;
}

static int mode_of(const char *path)
{
	struct stat status;

	return stat(path, &status) ? -errno : (int)status.st_mode & 0777;
}

TEST(they_show_the_puzzle)
{
	struct hanoi_puzzle puzzle = puzzle_of_most_transfers();
	int fd = open_classic(5, O_RDWR);

	ASSERT_SAME(compare_result(0644, mode_of(DISKS)));
	ASSERT_SAME(compare_result(0444, mode_of(MOVES)));
	ASSERT_STREQ("5\n", show(DISKS));
	ASSERT_STREQ("31\n", show(MOVES));
	ASSERT_RESULT(0, ioctl(fd, HANOI_IOC_SET_PUZZLE, &puzzle));
	ASSERT_STREQ("64\n", show(DISKS));
	ASSERT_STREQ("12297829382473034411\n", show(MOVES));
}

TEST(disks_can_be_written)
{
	struct state old = classic(5), want = classic(64);
	int fd = open_classic(5, O_RDONLY);

	ASSERT_SAME(compare_result(2, store("12")));
	ASSERT_SAME(compare_result(3, store("64\n")));
	ASSERT_SAME(compare_result(-ERANGE, store("65")));
	ASSERT_SAME(compare_result(-ERANGE, store("0\n")));
	ASSERT_SAME(compare_result(-EINVAL, store("8x")));
	ASSERT_SAME(compare_result(-EINVAL, store("eight")));
	ASSERT_SAME(compare_device(&want));
	ASSERT_SAME(compare_state(&old, fd));
}

static long long store_nine(void)
{
	return store("9");
}

TEST(a_store_without_memory)
{
	struct state want = classic(5);
	long long got;

	close(open_classic(5, O_RDONLY));
	ASSERT_TRUE(fail_nth(1, store_nine, &got))
		TH_LOG("a write to " DISKS " made no plan");
	ASSERT_SAME(after_failure(compare_result(-ENOMEM, got) ?: compare_device(&want)));
}

static const char *wrong;

static void unload(void)
{
	unload_module();
}

static void load(void)
{
	must(!load_module(""), "load the module");
}

static void look_early(void)
{
	if (!access(DEVICE, F_OK) && (access(DISKS, F_OK) || access(MOVES, F_OK)))
		wrong = "the device was announced before its attributes, so udev can miss them";
}

static const char *verdict(void)
{
	return wrong;
}

TEST(there_from_the_start)
{
	ASSERT_SAME(at_every_point(&(struct race) { unload, load, look_early, verdict, 0 }));
}

static long long opened_disks;

static void open_it(void)
{
	int fd = open(DEVICE, O_RDONLY);
	struct hanoi_info info = { 0 };

	opened_disks = fd < 0 ? -errno : result(ioctl(fd, HANOI_IOC_GET_INFO, &info)) ?: info.disks;
	close(fd);
}

static void show_disks(void)
{
	opened_disks = strtol(show(DISKS), NULL, 10);
}

static void show_moves(void)
{
	opened_disks = __builtin_popcountll(strtoull(show(MOVES), NULL, 10));
}

static const struct {
	const char *name;
	void (*run)(void);
} readers[] = { { "open()", open_it },
		{ "showing disks", show_disks },
		{ "showing moves", show_moves } };

static const char *takes_no_lock(int reader)
{
	watch(WATCH_STOP, WATCH_COUNT);
	readers[reader].run();
	watch(WATCH_NO_STOP, 0);
	if (watch_status().global_locks)
		return words("%s takes a lock that all users share", readers[reader].name);
	return opened_disks == 5 ?
		       NULL :
		       words("%s does not give the device's puzzle", readers[reader].name);
}

TEST(readers_take_no_lock)
{
	close(open_classic(5, O_RDONLY));
	for (size_t i = 0; i < ARRAY_SIZE(readers); i++)
		ASSERT_SAME(takes_no_lock(i));
}

/* It stays open because misc_open() holds a mutex: no open can get into the middle of another. */
static int writer;

static void set_five(void)
{
	must(write_text(writer, "5") == 1, "write a disk count");
}

static void replace_it(void)
{
	must(write_text(writer, "9") == 1, "write a disk count");
	watch(WATCH_GRACE, 0);
}

static const char *old_or_new(void)
{
	if (opened_disks == 5 || opened_disks == 9)
		return NULL;
	return words("a reader should have found 5 or 9 disks, but got %lld", opened_disks);
}

static void replace_it_too(void)
{
	opened_disks = store("9") == 1 ? 9 : -1;
}

TEST(readers_race_with_writers)
{
	struct watch_status status;

	writer = open_classic(5, O_WRONLY);
	ASSERT_SAME(takes_no_lock(0));

	/* No point lies between a load and a store of a static variable, so count locks. */
	watch(WATCH_STOP, WATCH_COUNT);
	set_five();
	watch(WATCH_NO_STOP, 0);
	status = watch_status();
	ASSERT_LT(0, status.global_locks + status.global_atomics)
		TH_LOG("a writer replaces the plan with no lock and no xchg(), so two writers can both drop the same old plan");

	for (size_t i = 0; i < ARRAY_SIZE(readers); i++)
		ASSERT_SAME(at_every_point(&(struct race) {
			set_five, readers[i].run, replace_it, old_or_new, WATCH_HOLD
		}));
	ASSERT_SAME(at_every_point(&(struct race) {
		set_five, replace_it_too, open_it, old_or_new, 0
	}));
	ASSERT_SAME(at_every_point(&(struct race) {
		set_five, replace_it_too, set_five, old_or_new, 0
	}));
}

TEST_HARNESS_MAIN
