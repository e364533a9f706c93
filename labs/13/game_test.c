// SPDX-License-Identifier: GPL-2.0
/* Lab 13. With an interval of ten minutes, the timer runs only when a test says so. */
/* Tags: loads-itself */
#include "explore.h"
#include "kselftest_harness.h"
#include "stall.h"

#define SIZE 1200

static char pictures[2][SIZE];
static int fds[2];

static void open_stopped_game(int files)
{
	reload_module("interval_ms=600000");
	for (int i = 0; i < files; i++) {
		fds[i] = open(DEVICE, O_RDWR);
		must(fds[i] >= 0, "open " DEVICE);
	}
}

static void look(int reader)
{
	memset(pictures[reader], 0, SIZE);
	if (pread(fds[reader], pictures[reader], SIZE - 1, 0) < 0)
		snprintf(pictures[reader], SIZE, "%s\n", outcome(-errno));
}

/* Whether a picture is that of a tower after @least to @most moves. */
static bool shows(int reader, unsigned int disks, unsigned int least, unsigned int most)
{
	struct tidy tower = tidy_classic(disks);

	for (unsigned int moves = least; moves <= most; moves++) {
		char want[SIZE];
		int length = sprintf(want, "after %u moves\n", moves);
		struct hanoi_board board;

		tidy_board(&tower, moves, &board);
		for (unsigned int disk = 1; disk <= disks; disk++) {
			int peg = !!memchr(board.disk[1], (int)disk, disks) +
				  2 * !!memchr(board.disk[2], (int)disk, disks);

			length += sprintf(want + length, "disk %2u is on %c\n", disk, 'A' + peg);
		}
		if (!strcmp(want, pictures[reader]))
			return true;
	}
	return false;
}

/* The heading, and the last letter of each other line. */
static const char *summary(int reader)
{
	const char *picture = pictures[reader], *end = strchr(picture, '\n');
	char pegs[65] = "";

	for (int i = 0; i < 64 && end && (end = strchr(end + 1, '\n')); i++)
		pegs[i] = end[-1];
	return words("%.*s, with disks 1 up on %s", (int)strcspn(picture, "\n") % 40, picture,
		     pegs);
}

static void start_game(const char *disks, int ticks)
{
	must(write_text(fds[0], disks) > 0, "start a game");
	while (ticks--)
		must(watch(WATCH_TICK, 0) > 0, "run the timer, which is not pending");
}

TEST(it_plays_by_itself)
{
	reload_module("interval_ms=10");
	fds[0] = open(DEVICE, O_RDWR);
	start_game("3", 0);
	for (int tries = 0; tries < 40 && !shows(0, 3, 7, 7); tries++) {
		usleep(300000);
		look(0);
	}
	ASSERT_TRUE(shows(0, 3, 7, 7))
		TH_LOG("three disks should be solved by now, but the picture is: %s", pictures[0]);
}

static long long write_a_number(const char *number)
{
	return result(write_text(fds[0], number));
}

TEST(each_tick_is_a_move)
{
	open_stopped_game(1);
	for (int ticks = 0; ticks < 20; ticks += 3) {
		start_game("64", ticks);
		look(0);
		ASSERT_TRUE(shows(0, 64, ticks, ticks))
			TH_LOG("%d ticks into a game of 64 disks, the picture is wrong: %s", ticks,
			       summary(0));
	}
	ASSERT_SAME(try_bad_numbers("writing", write_a_number, 64, -ERANGE));
	ASSERT_RESULT(-EINVAL, write_text(fds[0], "8x"));
	ASSERT_RESULT(-EFAULT, write(fds[0], before_bad_page(0), 1));
	ASSERT_RESULT(6, pread(fds[0], pictures[1], 6, 6));
	ASSERT_SAME(compare_bytes("18 mov", pictures[1], 6));
	ASSERT_RESULT(0, pread(fds[0], pictures[1], SIZE, 1LL << 32));
	ASSERT_RESULT(-EFAULT, pread(fds[0], before_bad_page(0), SIZE, 0));
	look(0);
	ASSERT_TRUE(shows(0, 64, 18, 18))
		TH_LOG("bad writes and a read into a bad buffer should change nothing, but the picture is now: %s",
		       summary(0));
}

TEST(two_seats)
{
	open_stopped_game(2);
	for (int turn = 0; turn < 3; turn++) {
		ASSERT_RESULT(-EBUSY, open(DEVICE, O_RDONLY));
		close(fds[1]);
		fds[1] = open(DEVICE, O_RDONLY);
		ASSERT_LE(0, fds[1])
			TH_LOG("after one open was refused and one file was closed, open() should work, but gave %s",
			       strerrorname_np(errno));
	}
}

static void play_so_far(int variant, const struct party *pair[2])
{
	static const int moves[] = { 5, 2, 3 };

	start_game(variant ? "2" : "9", moves[variant]);
}

static const char *read_it(int role, int unused)
{
	look(role);
	return summary(role);
}

static const char *restart(int role, int unused)
{
	return outcome(result(write_text(fds[role], role ? "4" : "7")));
}

static const char *tick(int role, int unused)
{
	watch(WATCH_TICK, 0);
	return "";
}

static const char *look_after_a_tick(void)
{
	watch(WATCH_TICK, 0);
	return read_it(0, 0);
}

static const struct party players[] = {
	{ "read", read_it, CALL, 0 }, { "write", restart, CALL, 0 }, { "timer", tick, TIMER, 0 }, {}
};

static const struct scene game = {
	players, { "after 5 moves of 9 disks", "with one move left", "with the game over" },
	play_so_far, look_after_a_tick
};

TEST(races)
{
	open_stopped_game(2);
	ASSERT_SAME(explore_races(&game));
}

/* Each role has a seat to take, and one to leave. */
static int seats[4];

static void take_seats(int variant, const struct party *pair[2])
{
	for (int role = 0; role < 2; role++) {
		seats[role] = -1;
		seats[2 + role] = role < (variant + 1) % 3 ? open(DEVICE, O_RDONLY) : -1;
	}
}

static const char *sit(int role, int unused)
{
	seats[role] = open(DEVICE, O_RDONLY);
	return seats[role] < 0 ? outcome(-errno) : "a seat";
}

static const char *leave(int role, int unused)
{
	int mine = seats[2 + role] >= 0 ? 2 + role : 2, fd = seats[mine];

	seats[mine] = -1;
	close(fd);
	return "";
}

static const char *count_seats(void)
{
	int more[3], taken = 0;

	for (int i = 0; i < 3; i++)
		more[i] = open(DEVICE, O_RDONLY);
	for (int i = 0; i < 7; i++)
		taken += !close(i < 4 ? seats[i] : more[i - 4]);
	return words("%d files can be open at once", taken);
}

static const struct party viewers[] = {
	{ "open", sit, MAY_FAIL, 0 }, { "close", leave, CALL, 0 }, {}
};

static const struct scene seating = {
	viewers, { "with one seat taken", "with both taken", "with both free" }, take_seats,
	count_seats
};

/* Either party may get the seat that is left, so only the count of taken seats is compared. */
static const char *try_to_sit(int role, int leave_first)
{
	if (leave_first)
		leave(role, 0);
	sit(role, 0);
	return "";
}

static void take_both_seats(int unused, const struct party *pair[2])
{
	take_seats(1, pair);
}

static const char *count_the_seated(void)
{
	int taken = 0;

	for (int i = 0; i < 4; i++)
		taken += !close(seats[i]);
	return words("%d seats are taken", taken);
}

static const struct party latecomers[] = {
	{ "open", try_to_sit, MAY_FAIL, false }, { "close-then-open", try_to_sit, ONCE, true }, {}
};

static const struct scene changing_seats = {
	latecomers, { "with both taken" }, take_both_seats, count_the_seated
};

TEST(seats_race)
{
	open_stopped_game(0);
	ASSERT_SAME(explore_races(&seating));
	ASSERT_SAME(explore_races(&changing_seats));
	ASSERT_SAME(explore_failures(&seating));
	ASSERT_SAME(explore_signals(&seating));
}

static char *missing_page;

static long long read_into_missing_page(void)
{
	return result(pread(fds[0], missing_page, SIZE, 0));
}

static long long read_the_other(void)
{
	return result(pread(fds[1], pictures[1], SIZE, 0));
}

TEST(waits_are_interruptible)
{
	struct caller stalled;
	const char *wrong;
	int faults;

	open_stopped_game(2);
	missing_page = before_bad_page(PAGE);
	faults = withhold_page(missing_page);
	caller_start(&stalled, read_into_missing_page);
	wrong = signal_ends_wait("a read", read_the_other, false);
	close(faults);
	ASSERT_LT(0, caller_result(&stalled))
		TH_LOG("a read could not wait for a page of its buffer; is a spinlock held?");
	ASSERT_SAME(wrong);
}

static long long use_it(void)
{
	int fd = open(DEVICE, O_RDWR);
	long long got = result(fd < 0 ? fd : write_text(fd, "5"));

	got = got < 0 ? got : result(pread(fd, pictures[0], SIZE, 0));
	close(fd);
	return got;
}

/* A solution need not allocate at all. */
TEST(allocations_are_checked)
{
	long long got;

	open_stopped_game(0);
	for (int nth = 1; fail_nth(nth, use_it, &got); nth++)
		ASSERT_SAME(after_failure(got > 0 ? NULL : compare_result(-ENOMEM, got)));
	ASSERT_LT(0, got)
		TH_LOG("an open, a write of 5 and a read should work, but gave %s", outcome(got));
}

TEST(calls_are_disturbed)
{
	open_stopped_game(2);
	ASSERT_SAME(explore_failures(&game));
	ASSERT_SAME(explore_signals(&game));
}

TEST_HARNESS_MAIN
