// SPDX-License-Identifier: GPL-2.0
/* Lab 13. With an interval of ten minutes, the timer runs only when a test says so. */
/* Tags: loads-itself */
#include "grader.h"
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
		snprintf(pictures[reader], SIZE, "%s\n", strerror(errno));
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

/* Quote the heading, and the last letter of each other line. */
static const char *no_such_board(int reader)
{
	const char *picture = pictures[reader], *end = strchr(picture, '\n');
	char pegs[65] = "";

	for (int i = 0; i < 64 && end && (end = strchr(end + 1, '\n')); i++)
		pegs[i] = end[-1];
	return words("no game ever looks like \"%.*s\", with disks 1 up on %s",
		     (int)strcspn(picture, "\n") % 40, picture, pegs);
}

static void start_game(const char *disks, int ticks)
{
	must(write_text(fds[0], disks) > 0, "start a game");
	while (ticks--)
		must(watch(WATCH_TICK, 0) == 1, "run the timer, which is not pending");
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

TEST(each_tick_is_a_move)
{
	open_stopped_game(1);
	for (int ticks = 0; ticks < 20; ticks += 3) {
		start_game("64", ticks);
		look(0);
		ASSERT_TRUE(shows(0, 64, ticks, ticks))
			TH_LOG("after %d ticks: %s", ticks, no_such_board(0));
	}
	ASSERT_RESULT(-ERANGE, write_text(fds[0], "65"));
	ASSERT_RESULT(-EFAULT, pread(fds[0], before_bad_page(0), SIZE, 0));
	look(0);
	ASSERT_TRUE(shows(0, 64, 18, 18));
}

TEST(two_seats)
{
	open_stopped_game(2);
	for (int turn = 0; turn < 3; turn++) {
		ASSERT_RESULT(-EBUSY, open(DEVICE, O_RDONLY));
		close(fds[1]);
		fds[1] = open(DEVICE, O_RDONLY);
		ASSERT_LE(0, fds[1]);
	}
}

static void five_moves_in(void)
{
	start_game("9", 5);
}

static void look_first(void)
{
	look(0);
}

static const char *before_or_after_a_move(void)
{
	return shows(0, 9, 5, 6) ? NULL : no_such_board(0);
}

TEST(reads_race_with_the_timer)
{
	open_stopped_game(1);
	ASSERT_SAME(at_every_point(&(struct race) {
		five_moves_in, look_first, NULL, before_or_after_a_move,
		WATCH_TIMER | WATCH_IN_COPIES
	}));
}

static void restart(void)
{
	start_game("7", 0);
}

static const char *a_new_game(void)
{
	look(0);
	return shows(0, 7, 0, 1) ? NULL : no_such_board(0);
}

TEST(restarts_race_with_the_timer)
{
	open_stopped_game(1);
	ASSERT_SAME(at_every_point(&(struct race) {
		five_moves_in, restart, NULL, a_new_game, WATCH_TIMER | WATCH_IN_COPIES
	}));
}

/* The game ends as it began, so only the other's picture can make a difference to the first. */
static void look_at_another_game(void)
{
	start_game("4", 0);
	look(1);
	five_moves_in();
}

/* If the other had to wait half way, the first may rightly have seen the other game. */
static const char *two_pictures(void)
{
	if (!shows(0, 9, 5, 5) && !shows(0, 4, 0, 0))
		return no_such_board(0);
	return shows(1, 4, 0, 0) ? NULL : no_such_board(1);
}

TEST(reads_race_with_reads)
{
	open_stopped_game(2);
	ASSERT_SAME(at_every_point(&(struct race) {
		five_moves_in, look_first, look_at_another_game, two_pictures, 0
	}));
}

static int seats[4];

static void one_seat_taken(void)
{
	seats[0] = open(DEVICE, O_RDONLY);
	seats[2] = -1;
}

static void sit_first(void)
{
	seats[1] = open(DEVICE, O_RDONLY);
}

static void sit_second(void)
{
	seats[2] = open(DEVICE, O_RDONLY);
}

static void leave(void)
{
	close(seats[0]);
	seats[0] = -1;
}

static const char *count_seats(void)
{
	int taken = 0;

	/* If one was left free, take it; there must be none after that. */
	seats[3] = open(DEVICE, O_RDONLY);
	for (int i = 0; i < 4; i++)
		taken += !close(seats[i]);
	return taken == 2 ? NULL :
			    words("%d files could be open at once, and there are 2 seats", taken);
}

TEST(opens_race)
{
	open_stopped_game(0);
	ASSERT_SAME(at_every_point(&(struct race) {
		one_seat_taken, sit_first, sit_second, count_seats, 0
	}));
	ASSERT_SAME(at_every_point(&(struct race) {
		one_seat_taken, sit_first, leave, count_seats, 0
	}));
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
	struct party stalled;
	const char *wrong;
	int faults;

	open_stopped_game(2);
	missing_page = before_bad_page(PAGE);
	faults = withhold_page(missing_page);
	party_start(&stalled, read_into_missing_page);
	wrong = signal_ends_wait("a read", read_the_other, false);
	close(faults);
	ASSERT_LT(0, party_result(&stalled))
		TH_LOG("a read could not wait for a page of its buffer; is a spinlock held?");
	ASSERT_SAME(wrong);
}

static long long use_it(void)
{
	int fd = open(DEVICE, O_RDWR);
	long long got = fd < 0 ? -errno : write_text(fd, "5");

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
	ASSERT_LT(0, got);
}

TEST_HARNESS_MAIN
