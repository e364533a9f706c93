// SPDX-License-Identifier: GPL-2.0
/* Lab 16. watch.ko presses the card's button. */
#include <sched.h>

#include "binding.h"
#include "kselftest_harness.h"

static char lines[2 * LINE];
static int fd = -1;

static long long bind_it(void)
{
	return bind_device(card());
}

static void unbind_it(void)
{
	must(!unbind_device(card()), "unbind");
}

/* Each case starts from move 1. */
static void open_fresh(int flags)
{
	unbind_it();
	must(!bind_it(), "bind");
	fd = open(DEVICE, O_RDWR | flags);
	must(fd >= 0, "open " DEVICE);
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
	ASSERT_TRUE(watch_status().irq_is_shared)
		TH_LOG("other cards may be on the same line, so ask for it with IRQF_SHARED");
	unbind_it();
	ASSERT_SAME(card_is_claimed());
	ASSERT_SAME(compare_result(0, bind_it()));
}

TEST(each_press_is_a_move)
{
	unsigned int queued = watch_status().work_queued;
	static char large[65539];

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
	ASSERT_RESULT(sizeof(large), write(fd, large, sizeof(large)));
	watch(WATCH_SETTLE, 0);
	ASSERT_SAME(compare_moves(11, LINE, large, result(read(fd, large, sizeof(large)))));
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
	struct caller reader;

	open_fresh(0);
	ASSERT_SAME(signal_ends_wait("a read with no move to take", read_a_line, true));
	ASSERT_EQ(SLEEPING, caller_start(&reader, read_a_line))
		TH_LOG("a read with no move to take should sleep, interruptibly");
	watch(WATCH_PRESS, 0);
	usleep(50000);
	ASSERT_EQ(RETURNED, caller_settle(&reader))
		TH_LOG("a press did not wake the reader");
	ASSERT_SAME(compare_moves(1, LINE, lines, caller_result(&reader)));
}

TEST(two_presses_wake_two_readers)
{
	struct caller readers[2];

	open_fresh(0);
	for (int i = 0; i < 2; i++)
		caller_start(&readers[i], read_a_line);
	ASSERT_RESULT(0, sched_setscheduler(0, SCHED_FIFO, &(struct sched_param) { 10 }));
	for (int press = 0; press < 2; press++)
		watch(WATCH_PRESS, 0);
	watch(WATCH_SETTLE, 0);
	for (int i = 0; i < 2; i++) {
		ASSERT_STREQ("16", caller_finish(&readers[i]))
			TH_LOG("two readers slept, and two quick presses should give each a move");
	}
}

TEST(interrupts_are_acknowledged)
{
	unsigned int before = watch_status().unacknowledged;

	open_fresh(O_NONBLOCK);
	ASSERT_EQ(0, watch(WATCH_FOREIGN, 0))
		TH_LOG("for another card's interrupt on the same line, the handler must return IRQ_NONE");
	ASSERT_SAME(no_more_moves());
	watch(WATCH_PRESS, 0);
	ASSERT_EQ(before, watch_status().unacknowledged)
		TH_LOG("the handler returned with the interrupt still raised, so it would be called for ever");
}

TEST(unbinding_while_open)
{
	struct caller readers[2];

	open_fresh(0);
	for (int i = 0; i < 2; i++) {
		ASSERT_EQ(SLEEPING, caller_start(&readers[i], read_a_line))
			TH_LOG("a read with no move to take should sleep, interruptibly");
	}
	unbind_it();
	for (int i = 0; i < 2; i++) {
		ASSERT_EQ(RETURNED, caller_settle(&readers[i]))
			TH_LOG("after remove, one of two readers is still asleep, and nothing will ever wake it");
		ASSERT_RESULT(-ENODEV, caller_result(&readers[i]));
	}
	ASSERT_RESULT(-ENODEV, write_text(fd, "go"));
	ASSERT_SAME(compare_result(0, bind_it()));
	ASSERT_RESULT(-ENODEV, read(fd, lines, LINE));
	ASSERT_RESULT(0, fcntl(fd, F_SETFL, O_NONBLOCK));
	ASSERT_EQ(-ENODEV, read_a_line())
		TH_LOG("after remove, a read with O_NONBLOCK should give ENODEV too");
	close(fd);
	ASSERT_NO_REPORT();
}

enum { READ, WRITE, OPEN, REMOVE, PRESS, HANDLER, PROBE };

static const char *take_a_move(void)
{
	char line[2 * LINE] = "";
	long long got = result(read(fd, line, sizeof(line)));

	return got < 0 ? outcome(got) : words("%.15s", line);
}

/* A press on a card that has no handler does nothing. */
static const char *act(int role, int what)
{
	int other;

	switch (what) {
	case READ:
		return take_a_move();
	case WRITE:
		return outcome(result(write_text(fd, "go")));
	case OPEN:
		other = open(DEVICE, O_RDWR);
		if (other < 0)
			return errno == ENOENT || errno == ENODEV ? "no device" : outcome(-errno);
		close(other);
		return "a file";
	case PROBE:
		return outcome(bind_it());
	case REMOVE:
		unbind_it();
		return "";
	default:
		watch(what == PRESS ? WATCH_PRESS : WATCH_HANDLER, 0);
		return "";
	}
}

static void bound_with_no_move(int variant, const struct party *pair[2])
{
	close(fd);
	unbind_device(card());
	must(!bind_it(), "bind");
	fd = open(DEVICE, O_RDWR | O_NONBLOCK);
	must(fd >= 0, "open " DEVICE);
}

static void bound_with_one_move(int variant, const struct party *pair[2])
{
	bound_with_no_move(variant, pair);
	watch(WATCH_PRESS, 0);
	watch(WATCH_SETTLE, 0);
	/* A file that outlives the card is the subject of other pairs. */
	if (pair[0]->argument == REMOVE && pair[1]->argument >= PRESS) {
		close(fd);
		fd = -1;
	}
}

static const char *count_moves(void)
{
	int moves = 0;

	while (moves < 9 && read_a_line() > 0)
		moves++;
	return words("%d moves are left", moves);
}

/* With "work", the interrupt is over at once, and the points are in the work that it queued. */
static const struct party in_use[] = {
	[READ] = { "read", act, CALL, READ },
	[WRITE] = { "write", act, CALL, WRITE },
	[OPEN] = { "open", act, CALL, OPEN },
	[REMOVE] = { "remove", act, ONCE, REMOVE },
	[PRESS] = { "work", act, CALL, PRESS },
	[HANDLER] = { "handler", act, INTERRUPT, HANDLER },
	{}
};

static const struct scene bound = {
	in_use, { "with one move released" }, bound_with_one_move, count_moves
};

TEST(races)
{
	const struct party with_no_move[] = {
		{ "read", act, MAY_FAIL, READ }, { "work", act, ONCE, PRESS }, {}
	};

	card();
	ASSERT_SAME(explore_races(&bound));
	ASSERT_SAME(explore_races(&(struct scene) {
		with_no_move, { "with no move released" }, bound_with_no_move, count_moves, true
	}));
}

TEST(failures)
{
	card();
	ASSERT_SAME(explore_failures(&bound));
	ASSERT_SAME(explore_signals(&bound));
}

static void bound_to_wait(int variant, const struct party *pair[2])
{
	bound_with_no_move(variant, pair);
	fcntl(fd, F_SETFL, 0);
}

TEST(a_press_always_wakes)
{
	card();
	ASSERT_SAME(explore_wait("read", read_a_line, &in_use[PRESS], bound_to_wait));
}

TEST(remove_always_wakes)
{
	card();
	ASSERT_SAME(explore_wait("read", read_a_line, &in_use[REMOVE], bound_to_wait));
}

static const struct party while_probing[] = {
	{ "probe", act, ONCE, PROBE }, { "open", act, ONCE, OPEN },
	{ "interrupt", act, INTERRUPT, PRESS }, {}
};

static const struct scene probing = {
	while_probing, { "on a new card" }, card_unbound, held_of_the_card
};

TEST(races_with_probe)
{
	card();
	ASSERT_SAME(explore_races(&probing));
}

TEST(each_step_fails)
{
	unbind_it();
	/* What remove leaves behind is its own mistake, and the first check has charged it. */
	if (!card_is_claimed())
		ASSERT_SAME(explore_failures(&probing));
}

TEST_HARNESS_MAIN
