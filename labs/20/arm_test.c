// SPDX-License-Identifier: GPL-2.0
/* Lab 20. watch.ko checks each transfer as it starts. One takes 100 ms, so there are few. */
#include <stdlib.h>
#include <sys/resource.h>

#include "binding.h"
#include "kselftest_harness.h"

#define MOST WATCH_CARD_BYTES

/* Any run of bytes from here will do as moves: the card does not read them. */
static char moves[3 * MOST], reply[2 * MOST];
static int fd = -1;

/* The line also tells the grader that we have not hung. */
static void the_card(enum watch_card behaviour)
{
	static const char * const names[] = {
		"works", "loses its interrupts", "gives late interrupts", "is stuck",
	};

	printf("# RUN while the card %s\n", names[behaviour]);
	fflush(stdout);
	watch(WATCH_CARD, behaviour);
}

static void begin(void)
{
	for (size_t i = 0; i < sizeof(moves); i++)
		moves[i] = (char)('A' + (i * i + i / 7) % 53);
	close(fd);
	watch(WATCH_CARD, WORKS);
	unbind_device(card());
	must(!bind_device(card()), "bind");
	fd = open(DEVICE, O_RDWR);
	must(fd >= 0, "open " DEVICE);
}

static const char *sends(int first, int size)
{
	const char *wrong = compare_result(size, result(write(fd, moves + first, size)));

	return wrong ? words("writing %d bytes: %s", size, wrong) : NULL;
}

static const char *fetches(int first, int size)
{
	const char *wrong = compare_result(size, result(read(fd, reply, sizeof(reply)))) ?:
			    compare_bytes(moves + first, reply, size);

	return wrong ? words("reading %d bytes back: %s", size, wrong) : NULL;
}

static long mask_bits(const char *name)
{
	return strtol(read_file(words("/sys/bus/pci/devices/%s/%s", card(), name)), NULL, 10);
}

TEST(probe_and_remove)
{
	ASSERT_TRUE(*find_path(words("/sys/bus/pci/devices/%s/msi_irqs", card())))
		TH_LOG("the card's interrupt should be an MSI");
	ASSERT_TRUE(mask_bits("dma_mask_bits") == 31 && mask_bits("consistent_dma_mask_bits") == 31)
		TH_LOG("the kernel has not been told, for both kinds of mapping, how far the card reaches");
	ASSERT_RESULT(0, close(open(DEVICE, O_RDWR)));
	ASSERT_RESULT(0, unbind_device(card()));
	ASSERT_SAME(card_is_claimed());
	ASSERT_SAME(compare_result(0, bind_device(card())));
}

TEST(round_trips)
{
	begin();
	ASSERT_SAME(sends(0, LINE) ?: fetches(0, LINE) ?: sends(100, MOST) ?: fetches(100, MOST));
	ASSERT_SAME(sends(5, 99) ?: compare_result(0, watch(WATCH_FILL, (unsigned long)&moves[9])));
	ASSERT_EQ(NULL, fetches(9, 99))
		TH_LOG("the grader changed the card's buffer, and a read did not give the new bytes");
}

TEST(sizes_and_buffers)
{
	begin();
	ASSERT_SAME(fetches(0, 0) ?: sends(0, 50) ?: sends(1, 3));
	ASSERT_RESULT(-EINVAL, write(fd, moves, 0));
	ASSERT_RESULT(-EINVAL, write(fd, moves, MOST + 1));
	ASSERT_RESULT(-EFAULT, write(fd, before_bad_page(4), LINE));
	ASSERT_RESULT(-EINVAL, read(fd, reply, 2));
	ASSERT_RESULT(-EFAULT, read(fd, before_bad_page(1), 3));
	ASSERT_SAME(fetches(1, 3) ?: fetches(0, 0));
}

TEST(the_interrupt_ends_the_wait)
{
	struct watch_status before = watch_status();
	struct rusage start, end;

	begin();
	getrusage(RUSAGE_THREAD, &start);
	ASSERT_SAME(sends(0, LINE) ?: fetches(0, LINE));
	getrusage(RUSAGE_THREAD, &end);
	ASSERT_TRUE(watch_status().interrupts >= before.interrupts + 2 &&
		    end.ru_nvcsw > start.ru_nvcsw)
		TH_LOG("each transfer should ask for an interrupt, and its caller should sleep");
	ASSERT_EQ(before.unacknowledged, watch_status().unacknowledged)
		TH_LOG("the handler did not acknowledge the interrupt");
}

/* A driver may see that the card has finished all the same, and succeed. */
TEST(a_lost_interrupt)
{
	long long got;

	begin();
	the_card(LOSES_INTERRUPTS);
	got = result(write(fd, moves, LINE));
	ASSERT_SAME(got == LINE ? NULL : compare_result(-ETIMEDOUT, got));
	the_card(INTERRUPTS_EARLY);
	watch(WATCH_PRESS, 0);
	ASSERT_SAME(sends(20, 40) ?: fetches(20, 40));
	ASSERT_NO_REPORT();
}

TEST(a_stuck_card)
{
	begin();
	ASSERT_SAME(sends(20, 40));
	the_card(STUCK);
	ASSERT_RESULT(-ETIMEDOUT, read(fd, reply, sizeof(reply)));
	the_card(WORKS);
	ASSERT_SAME(fetches(20, 40));
	the_card(STUCK);
	ASSERT_RESULT(-ETIMEDOUT, write(fd, moves, LINE));
	the_card(STUCK);
	ASSERT_GT(0, write(fd, moves, LINE))
		TH_LOG("a write succeeded, although the card was still stuck");
	/* To say it again makes watch.ko look at what the card can reach. */
	the_card(STUCK);
	ASSERT_RESULT(0, unbind_device(card()));
	the_card(WORKS);
	ASSERT_RESULT(0, bind_device(card()));
	ASSERT_NO_REPORT();
}

TEST(a_signal_in_mid_transfer)
{
	long long got;

	begin();
	interrupt_every(20000);
	got = result(write(fd, moves, LINE));
	interrupt_every(0);
	ASSERT_SAME(got == -EINTR ? NULL : compare_result(LINE, got));
	ASSERT_SAME(sends(20, 40));
	interrupt_every(20000);
	got = result(read(fd, reply, sizeof(reply)));
	interrupt_every(0);
	if (got == -EINTR)
		got = result(read(fd, reply, sizeof(reply)));
	ASSERT_SAME(compare_result(40, got) ?: compare_bytes(moves + 20, reply, 40));
}

static long long send_a_line(void)
{
	return result(write(fd, moves, LINE));
}

static long long fetch_a_line(void)
{
	return result(read(fd, reply, sizeof(reply)));
}

static const char *fail_each_step(long long (*call)(void))
{
	long long got;

	for (int nth = 1; fail_nth(nth | WATCH_LOCKS, call, &got) && got != LINE; nth++) {
		if (got >= 0 || (got != -ENOMEM && !strstr(watch_status().failure, "lock")))
			return after_failure(compare_result(-ENOMEM, got));
	}
	return compare_result(LINE, got);
}

TEST(a_mapping_fails)
{
	begin();
	ASSERT_SAME(fail_each_step(send_a_line) ?: fail_each_step(fetch_a_line));
	ASSERT_SAME(compare_bytes(moves, reply, LINE));
}

static long long send_another(void)
{
	return result(write(fd, moves + LINE, LINE));
}

TEST(two_writers)
{
	struct caller first = { .call = send_another };

	begin();
	caller_launch(&first);
	usleep(30000);
	ASSERT_SAME(sends(0, LINE));
	ASSERT_RESULT(LINE, caller_result(&first));
	ASSERT_RESULT(LINE, fetch_a_line());
	ASSERT_TRUE(!memcmp(reply, moves, LINE) || !memcmp(reply, moves + LINE, LINE))
		TH_LOG("after two writes at once, the card holds the moves of neither");
}

TEST(a_file_outlives_the_card)
{
	begin();
	ASSERT_RESULT(0, unbind_device(card()));
	ASSERT_RESULT(-ENODEV, send_a_line());
	ASSERT_RESULT(-ENODEV, fetch_a_line());
	ASSERT_RESULT(0, bind_device(card()));
	ASSERT_RESULT(-ENODEV, send_a_line());
}

enum { READ, WRITE, REMOVE, PROBE, USE };

static const char *act(int role, int what)
{
	char text[2 * LINE] = "";
	long long got;
	int other;

	switch (what) {
	case READ:
		got = result(read(fd, text, sizeof(text)));
		return outcome_with(got, text, sizeof(text));
	case WRITE:
		return outcome(result(write(fd, moves + 1, sizeof(text))));
	case USE:
		other = open(DEVICE, O_RDWR);
		got = result(write(other, "x", 1));
		return close(other) ? "no device" : outcome(got);
	default:
		return outcome(what == PROBE ? bind_device(card()) : unbind_device(card()));
	}
}

static void holding_a_line(int variant, const struct party *pair[2])
{
	begin();
	if (pair[0]->argument == READ)
		must(send_a_line() == LINE, "write");
}

static const char *what_is_left(void)
{
	return is_bound(card()) ? act(0, READ) : card_is_claimed() ?: "the card is free";
}

static const struct party in_use[] = {
	{ "read", act, ONCE, READ }, { "write", act, ONCE, WRITE },
	{ "remove", act, ONCE, REMOVE }, {}
};

TEST(races)
{
	ASSERT_SAME(explore_races(&(struct scene) {
		in_use, { "with the device open" }, holding_a_line, what_is_left
	}));
}

static const struct party while_probing[] = {
	{ "probe", act, ONCE, PROBE }, { "write", act, ONCE, USE }, {}
};

static const struct scene probing = {
	while_probing, { "on a new card" }, card_unbound, held_of_the_card
};

TEST(probe_is_disturbed)
{
	ASSERT_SAME(explore_races(&probing));
	card_unbound(0, NULL);
	/* What remove leaves behind is its own mistake, and the first check has charged it. */
	if (!card_is_claimed())
		ASSERT_SAME(explore_failures(&probing));
}

TEST_HARNESS_MAIN
