// SPDX-License-Identifier: GPL-2.0
/* Lab 16. watch.ko presses the card's button. */
#include <glob.h>
#include <sched.h>

#include "grader.h"
#include "kselftest_harness.h"

#define DRIVER "/sys/bus/pci/drivers/hanoi/"

static char slot[20], lines[2 * LINE];
static int fd;

/* The card's name on the bus. It is learned while the driver is bound to it. */
static const char *card(void)
{
	glob_t found;

	if (!*slot) {
		must(!glob(DRIVER "0000:*", 0, NULL, &found),
		     "find a device that the driver has taken");
		snprintf(slot, sizeof(slot), "%s", strrchr(found.gl_pathv[0], '/') + 1);
	}
	return slot;
}

static long long tell_driver(const char *path)
{
	int file = open(path, O_WRONLY);
	long long got = result(write_text(file, card()));

	close(file);
	return got < 0 ? got : 0;
}

static long long bind_it(void)
{
	return tell_driver(DRIVER "bind");
}

static void unbind_it(void)
{
	must(!tell_driver(DRIVER "unbind"), "unbind");
}

/* Each case starts from move 1. */
static void open_fresh(int flags)
{
	unbind_it();
	must(!bind_it(), "bind");
	fd = open(DEVICE, O_RDWR | flags);
	must(fd >= 0, "open " DEVICE);
}

static const char *still_claimed(void)
{
	if (!access(DEVICE, F_OK))
		return DEVICE " is still there";
	if (file_has("/proc/iomem", ": hanoi\n"))
		return "the card's region is still in /proc/iomem";
	if (file_has("/proc/interrupts", "hanoi"))
		return "the interrupt is still in /proc/interrupts";
	if (strcmp(read_file(words("/sys/bus/pci/devices/%s/enable", card())), "0") != 0)
		return "the card is still enabled";
	return NULL;
}

static long long read_a_line(void)
{
	return result(read(fd, lines, sizeof(lines)));
}

/* The work runs in its own time, but it does run if we sleep. */
static const char *next_is_move(int move)
{
	long long got = read_a_line();

	for (int tries = 0; got == -EAGAIN && tries < 100; tries++) {
		usleep(10000);
		got = read_a_line();
	}
	return compare_moves(move, LINE, lines, got);
}

static const char *no_more_moves(void)
{
	usleep(50000);
	return read_a_line() == -EAGAIN ? NULL :
					  "a read should give EAGAIN: no press is left for it";
}

TEST(probe_and_remove)
{
	card();
	ASSERT_RESULT(0, close(open(DEVICE, O_RDWR)));
	ASSERT_TRUE(file_has("/proc/iomem", ": hanoi\n"))
		TH_LOG("the card's region is not in /proc/iomem as hanoi");
	ASSERT_TRUE(file_has("/proc/interrupts", "hanoi"))
		TH_LOG("no interrupt is in /proc/interrupts as hanoi");
	unbind_it();
	ASSERT_SAME(still_claimed());
	ASSERT_SAME(compare_result(0, bind_it()));
}

TEST(each_press_is_a_move)
{
	unsigned int queued = watch_status().work_queued;

	open_fresh(O_NONBLOCK);
	ASSERT_SAME(no_more_moves());
	for (int move = 1; move <= 10; move++) {
		if (move % 2)
			watch(WATCH_PRESS, 0);
		else
			ASSERT_RESULT(3, write_text(fd, "go\n"));
		ASSERT_RESULT(-EINVAL, read(fd, lines, LINE - 1));
		ASSERT_SAME(next_is_move(move));
	}
	ASSERT_SAME(no_more_moves());
	ASSERT_LE(queued + 10, watch_status().work_queued)
		TH_LOG("the moves do not go through a workqueue");
}

/* At a real-time priority we keep the worker waiting, so the work is queued only once. */
TEST(quick_presses_all_count)
{
	open_fresh(O_NONBLOCK);
	ASSERT_RESULT(0, sched_setscheduler(0, SCHED_FIFO, &(struct sched_param) { 10 }));
	for (int press = 0; press < 3; press++)
		watch(WATCH_PRESS, 0);
	for (int move = 1; move <= 3; move++) {
		ASSERT_EQ(NULL, next_is_move(move))
			TH_LOG("three quick presses did not give move %d; work that is already queued is not queued again",
			       move);
	}
}

TEST(readers_wait)
{
	struct party reader;

	open_fresh(0);
	ASSERT_SAME(signal_ends_wait("a read with no move to take", read_a_line, true));
	ASSERT_EQ(SLEEPING, party_start(&reader, read_a_line));
	watch(WATCH_PRESS, 0);
	usleep(50000);
	ASSERT_EQ(RETURNED, party_settle(&reader))
		TH_LOG("a press did not wake the reader");
	ASSERT_SAME(compare_moves(1, LINE, lines, party_result(&reader)));
}

static long long shares[2];

static void release_one(void)
{
	watch(WATCH_PRESS, 0);
	usleep(10000);
}

static void read_first(void)
{
	shares[0] = read_a_line();
}

static void read_second(void)
{
	shares[1] = read_a_line();
}

static const char *one_move_at_most(void)
{
	static long long presses, moves;

	moves += (shares[0] > 0) + (shares[1] > 0);
	return moves <= ++presses ? NULL : "two readers both got the move of one press";
}

TEST(readers_take_turns)
{
	open_fresh(O_NONBLOCK);
	ASSERT_SAME(at_every_point(&(struct race) {
		release_one, read_first, read_second, one_move_at_most, 0
	}));
}

TEST(interrupts_are_acknowledged)
{
	unsigned int before = watch_status().unacknowledged;

	open_fresh(O_NONBLOCK);
	ASSERT_EQ(0, watch(WATCH_STRANGER, 0))
		TH_LOG("for another card's interrupt on the same line, the handler must return IRQ_NONE");
	ASSERT_SAME(no_more_moves());
	watch(WATCH_PRESS, 0);
	ASSERT_EQ(before, watch_status().unacknowledged)
		TH_LOG("the handler returned with the interrupt still raised, so it would be called for ever");
}

TEST(an_interrupt_during_probe)
{
	unbind_it();
	watch(WATCH_BADGER, 1);
	ASSERT_SAME(compare_result(0, bind_it()));
	watch(WATCH_BADGER, 0);
	ASSERT_FALSE(kernel_reported())
		TH_LOG("the handler ran as soon as request_irq() was called, and something was not ready");
}

TEST(an_interrupt_during_remove)
{
	card();
	watch(WATCH_BADGER, 1);
	unbind_it();
	watch(WATCH_BADGER, 0);
	usleep(50000);
	ASSERT_FALSE(kernel_reported());
}

TEST(unbinding_while_open)
{
	struct party reader;

	open_fresh(0);
	ASSERT_EQ(SLEEPING, party_start(&reader, read_a_line));
	unbind_it();
	ASSERT_EQ(RETURNED, party_settle(&reader))
		TH_LOG("a reader is still asleep, and no interrupt will ever wake it");
	ASSERT_SAME(compare_result(-ENODEV, party_result(&reader)));
	ASSERT_RESULT(-ENODEV, write_text(fd, "go"));
	ASSERT_SAME(compare_result(0, bind_it()));
	ASSERT_RESULT(-ENODEV, read(fd, lines, LINE));
	close(fd);
	ASSERT_FALSE(kernel_reported());
}

static void bind_and_open(void)
{
	bind_it();
	fd = open(DEVICE, O_RDWR);
}

static void write_to_it(void)
{
	shares[0] = result(write_text(fd, "go"));
}

static const char *pressed_or_gone(void)
{
	close(fd);
	return shares[0] == -ENODEV ? NULL : compare_result(2, shares[0]);
}

TEST(writes_race_with_unbinding)
{
	card();
	ASSERT_SAME(at_every_point(&(struct race) {
		bind_and_open, write_to_it, unbind_it, pressed_or_gone, WATCH_HOLD
	}));
}

TEST(each_step_fails)
{
	struct watch_status before, after;
	long long got;
	int nth = 1;

	unbind_it();
	if (still_claimed())
		return;		/* That is remove's mistake, and the first check has charged it. */
	before = watch_status();
	for (; fail_nth(nth, bind_it, &got); nth++) {
		after = watch_status();
		ASSERT_SAME(after_failure(!got		? "probe went on all the same" :
					  still_claimed() ?:
					  after.small + after.large > before.small + before.large ?
					  "memory, or the mapping of the registers, was not freed" :
					  NULL));
	}
	ASSERT_SAME(compare_result(0, got));
	ASSERT_LT(3, nth);
}

TEST_HARNESS_MAIN
