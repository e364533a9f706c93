// SPDX-License-Identifier: GPL-2.0
/* Lab 14. */
#include <sys/stat.h>

#include "driver.h"
#include "kselftest_harness.h"

#define DISKS	"/sys/class/misc/hanoi/disks"
#define MOVES	"/sys/class/misc/hanoi/moves"

static __thread char shown[64];

static const char *show(const char *path)
{
	int fd = open(path, O_RDONLY);

	memset(shown, 0, sizeof(shown));
	if (fd < 0 || read(fd, shown, sizeof(shown) - 1) < 0)
		snprintf(shown, sizeof(shown), "%s", strerrorname_np(errno));
	close(fd);
	return shown;
}

static const char *shows(const char *path, const char *number)
{
	if (!strcmp(show(path), words("%s\n", number)))
		return NULL;
	return words("reading %s: expected %s and a newline, got \"%.*s\"%s", path, number,
		     (int)strcspn(shown, "\n"), shown, strchr(shown, '\n') ? " and a newline" : "");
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

	ASSERT_EQ(0644, mode_of(DISKS))
		TH_LOG(DISKS ": expected mode 0644, got %#o", mode_of(DISKS));
	ASSERT_EQ(0444, mode_of(MOVES))
		TH_LOG(MOVES ": expected mode 0444, got %#o", mode_of(MOVES));
	ASSERT_SAME(shows(DISKS, "5") ?: shows(MOVES, "31"));
	ASSERT_RESULT(0, ioctl(fd, HANOI_IOC_SET_PUZZLE, &puzzle));
	ASSERT_SAME(shows(DISKS, "64") ?: shows(MOVES, "12297829382473034411"));
	ASSERT_RESULT(2, write_text(fd, "64"));
	ASSERT_SAME(shows(MOVES, "18446744073709551615"));
}

#define ASSERT_STORE(want, text) do {						\
	const char *wrong = compare_result(want, store(text));			\
										\
	ASSERT_SAME(wrong ? words("writing %s to disks: %s", #text, wrong) : NULL);	\
} while (0)

TEST(disks_can_be_written)
{
	struct state old = classic(5), want = classic(64);
	int fd = open_classic(5, O_RDONLY);

	ASSERT_STORE(1, "1");
	ASSERT_STORE(2, "12");
	ASSERT_STORE(3, "64\n");
	ASSERT_SAME(try_bad_numbers("writing to disks", store, 64, -ERANGE));
	ASSERT_STORE(-EINVAL, "\n");
	ASSERT_STORE(-ERANGE, "0\n");
	ASSERT_STORE(-EINVAL, "8x");
	ASSERT_STORE(-EINVAL, "eight");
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

static const char *look_early(int role, int unused)
{
	if (access(DEVICE, F_OK))
		return "no device";
	if (access(DISKS, F_OK) || access(MOVES, F_OK))
		return "a device without its attributes";
	return shows(DISKS, "8") ?: "a device with its attributes";
}

static const char *look(void)
{
	return look_early(0, 0);
}

TEST(there_from_the_start)
{
	static const struct party parties[] = {
		{ "load", load_it, ONCE, 0 }, { "udev", look_early, ONCE, 0 }, {}
	};

	ASSERT_RESULT(0, access(DISKS, F_OK));
	if (loads_again())
		ASSERT_SAME(explore_races(&(struct scene) {
			parties, { "while loading" }, unloaded, look
		}));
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
	watch(WATCH_COUNT, 0);
	readers[reader].run();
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

static const char *show_it(int role, int moves)
{
	const char *text = show(moves ? MOVES : DISKS);

	return words("%.*s", (int)strcspn(text, "\n"), text);
}

static const char *store_it(int role, int unused)
{
	return outcome(store(role ? "12" : "13"));
}

/* Only the device has a reference to its plan, so any writer frees it. */
static void set_up(int variant, const struct party *pair[2])
{
	driver_set_up(0, pair);
	store("5");
}

TEST(races)
{
	const struct party parties[] = {
		driver_parties[OPEN], driver_parties[WRITE], driver_parties[SET_NUMBERING],
		{ "show-disks", show_it, CALL, false }, { "show-moves", show_it, CALL, true },
		{ "store-disks", store_it, CALL, 0 }, {}
	};
	const struct scene scene = { parties, { "with 5 disks" }, set_up, driver_observe };

	ASSERT_SAME(explore_races(&scene));
	ASSERT_SAME(explore_failures(&scene));
	ASSERT_SAME(explore_signals(&scene));
}

static int holder = -1;

static void set_up_with_a_holder(int variant, const struct party *pair[2])
{
	close(holder);
	store("5");
	holder = open(DEVICE, O_RDONLY);
}

static const char *store_and_close(int role, int unused)
{
	const char *stored = store_it(role, 0);

	close(holder);
	holder = -1;
	return stored;
}

static const char *disks_now(void)
{
	return show_it(0, false);
}

/* Here the last reference to the old plan is a file's, and not the device's. */
TEST(races_with_the_last_close)
{
	const struct party parties[] = {
		{ "show-disks", show_it, ONCE, false },
		{ "store-then-close", store_and_close, ONCE, 0 }, {}
	};

	ASSERT_SAME(explore_races(&(struct scene) {
		parties, { "with a file open" }, set_up_with_a_holder, disks_now
	}));
}

TEST_HARNESS_MAIN
