// SPDX-License-Identifier: GPL-2.0
/* Lab 11. A slow machine only makes things later, so no test here asks for haste. */
/* Tags: loads-itself */
#include <poll.h>
#include <sys/epoll.h>
#include <time.h>

#include "explore.h"
#include "kselftest_harness.h"
#include "stall.h"

#define NEVER		"interval_ms=600000"
#define PARAMETER	"/sys/module/hanoi/parameters/interval_ms"

static char text[200];
static int paced;

static long milliseconds(clockid_t clock)
{
	struct timespec now;

	clock_gettime(clock, &now);
	return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static int open_paced(const char *parameter, int flags)
{
	reload_module(parameter);
	return open_classic(3, flags);
}

TEST(reads_wait_their_turn)
{
	long start, passed, got, done = 0;
	struct state state = classic(3);
	int fd;

	reload_module("interval_ms=300");
	start = milliseconds(CLOCK_MONOTONIC);
	fd = open_classic(3, O_RDONLY);
	/* A line in two reads is still one move. */
	ASSERT_RESULT(5, read(fd, text, 5));
	for (done = 5; (got = (long)result(read(fd, text + done, sizeof(text) - done))) > 0;) {
		done += got;
		passed = milliseconds(CLOCK_MONOTONIC) - start;
		ASSERT_LE((done + LINE - 1) / LINE * 280, passed)
			TH_LOG("%ld bytes came within %ld ms, at interval_ms=300", done, passed);
	}
	ASSERT_SAME(compare_result(0, got));
	ASSERT_SAME(compare_text(&state, 0, sizeof(text), text, done));
}

TEST(each_file_has_its_own_pace)
{
	int first = open_paced("interval_ms=300", O_RDONLY), second;
	long start;

	ASSERT_RESULT(LINE, read(first, text, LINE));
	usleep(200000);
	start = milliseconds(CLOCK_MONOTONIC);
	second = open(DEVICE, O_RDONLY);
	ASSERT_RESULT(LINE, read(second, text, LINE));
	ASSERT_LE(280, milliseconds(CLOCK_MONOTONIC) - start)
		TH_LOG("a second file got its first move less than an interval after its open");
	close(second);
	ASSERT_RESULT(LINE, read(first, text, LINE));
}

static long long read_a_line(void)
{
	return result(read(paced, text, LINE));
}

static const char *without_waiting(long long (*call)(void), long long want)
{
	static struct caller caller;

	if (caller_start(&caller, call) != RETURNED)
		return "the call waited, though it had no need or no right to";
	return compare_result(want, caller_result(&caller));
}

TEST(nonblocking_reads)
{
	int fd = open_paced(NEVER, O_RDONLY | O_NONBLOCK);
	struct state state = classic(3);
	long long got;

	paced = fd;
	ASSERT_SAME(without_waiting(read_a_line, -EAGAIN));
	close(fd);
	fd = open_paced("interval_ms=50", O_RDONLY | O_NONBLOCK);
	while ((got = result(read(fd, text, LINE))) == -EAGAIN)
		usleep(20000);
	ASSERT_SAME(compare_text(&state, 0, LINE, text, got));
}

/* Each of these wraps in 32 bits as nanoseconds, microseconds, jiffies or a signed number. */
TEST(long_intervals)
{
	static const char * const intervals[] = {
		"4295", "4294968", "42949673", "2147483648", "4294967295",
	};

	for (size_t i = 0; i < ARRAY_SIZE(intervals); i++) {
		long start = milliseconds(CLOCK_MONOTONIC);
		int fd = open_paced(words("interval_ms=%s", intervals[i]), O_RDONLY | O_NONBLOCK);

		usleep(70000);
		ASSERT_TRUE(read(fd, text, LINE) < 0 ||
			    milliseconds(CLOCK_MONOTONIC) - start > 4000)
			TH_LOG("at interval_ms=%s a move came at once; did a number wrap?",
			       intervals[i]);
		EXPECT_FILE(PARAMETER, intervals[i]);
		close(fd);
	}
	ASSERT_RESULT(-EACCES, open(PARAMETER, O_WRONLY));
}

static long long read_with_nowait(void)
{
	return result(preadv2(paced, &(struct iovec) { text, LINE }, 1, 0, RWF_NOWAIT));
}

TEST(nowait_reads)
{
	paced = open_paced(NEVER, O_RDONLY);
	ASSERT_SAME(without_waiting(read_with_nowait, -EAGAIN));
}

static long long read_nothing(void)
{
	return result(read(paced, text, 0));
}

TEST(the_end_comes_at_once)
{
	paced = open_paced(NEVER, O_RDONLY);
	ASSERT_SAME(without_waiting(read_nothing, 0));
	ASSERT_RESULT(112, lseek(paced, 0, SEEK_END));
	ASSERT_SAME(without_waiting(read_a_line, 0));
}

static long long poll_for_ever(void)
{
	return result(poll(&(struct pollfd) { paced, POLLIN, 0 }, 1, -1));
}

TEST(poll_waits_for_a_move)
{
	struct pollfd ready = { open_paced(NEVER, O_RDWR), POLLIN | POLLOUT, 0 };
	static struct caller poller;

	ASSERT_RESULT(1, poll(&ready, 1, 0));
	ASSERT_EQ(POLLOUT, ready.revents)
		TH_LOG("before its first move a file is writable, but not readable");
	ASSERT_RESULT(112, lseek(ready.fd, 0, SEEK_END));
	ASSERT_RESULT(1, poll(&ready, 1, 0));
	ASSERT_EQ(POLLIN | POLLOUT, ready.revents)
		TH_LOG("at the end a read would not wait, so the file is readable");
	close(ready.fd);

	paced = open_paced("interval_ms=300", O_RDONLY);
	caller_start(&poller, poll_for_ever);
	for (int looks = 0; looks < 200 && !poller.ended; looks++)
		usleep(10000);
	ASSERT_EQ(RETURNED, caller_settle(&poller))
		TH_LOG("nothing woke poll(): at interval_ms=300, it still waited after two seconds");
	ASSERT_RESULT(1, caller_result(&poller));
	ASSERT_RESULT(LINE, read(paced, text, LINE));
}

static int epoll;

static long long epoll_for_ever(void)
{
	return result(epoll_wait(epoll, &(struct epoll_event) { 0 }, 1, -1));
}

static long long take_all(void)
{
	long long taken = 0, got;

	while (taken < 1000 && (got = pread(paced, text, sizeof(text), 0)) > 0)
		taken += got;
	return taken;
}

static void tick(void)
{
	watch(WATCH_TICK, 0);
	watch(WATCH_SETTLE, 0);
}

/* Only a solution that counts time with a timer can be made to count faster. */
static bool ticks_allow_moves(void)
{
	long long taken;

	paced = open_paced(NEVER, O_RDONLY | O_NONBLOCK);
	tick();
	interrupt_every(100000);
	taken = take_all();
	interrupt_every(0);
	if (taken >= 1000)
		errx(1, "with " NEVER ", reads should soon give EAGAIN, but they are not paced");
	if (taken < LINE)
		puts("# NOTE: running your timer early allows no move, so its races were not tested");
	return taken >= LINE;
}

/* epoll asks for the queue only once, when the file is added. Here the file is ready then. */
TEST(epoll_is_woken_again)
{
	struct caller waiter;

	if (!ticks_allow_moves())
		return;
	tick();
	epoll = epoll_create1(0);
	ASSERT_RESULT(0, epoll_ctl(epoll, EPOLL_CTL_ADD, paced,
				   &(struct epoll_event) { .events = EPOLLIN }));
	take_all();
	ASSERT_EQ(SLEEPING, caller_start(&waiter, epoll_for_ever))
		TH_LOG("epoll says that the file is readable, though a read would wait");
	tick();
	ASSERT_STREQ("1", caller_finish(&waiter))
		TH_LOG("nothing woke epoll; call poll_wait() every time, before you look at the state");
}

/* With EPOLLET, nothing calls poll again until the driver wakes the queue. */
TEST(epoll_hears_of_each_new_move)
{
	struct epoll_event event = { .events = EPOLLIN | EPOLLET };

	paced = open_paced("interval_ms=50", O_RDONLY | O_NONBLOCK);
	epoll = epoll_create1(0);
	ASSERT_RESULT(0, epoll_ctl(epoll, EPOLL_CTL_ADD, paced, &event));
	for (int turn = 0; turn < 3; turn++) {
		int looks = 0;

		while (looks < 200 && epoll_wait(epoll, &event, 1, 10) != 1)
			looks++;
		ASSERT_GT(200, looks)
			TH_LOG("after a read had used up the allowance, nothing woke epoll again");
		take_all();
	}
}

TEST(a_failed_read_spends_nothing)
{
	int other;

	paced = open_paced("interval_ms=1200", O_RDONLY);
	other = open(DEVICE, O_RDONLY);
	ASSERT_RESULT(-EFAULT, read(paced, before_bad_page(0), LINE));
	ASSERT_RESULT(0, fcntl(paced, F_SETFL, O_NONBLOCK));
	ASSERT_EQ(LINE, result(read(paced, text, LINE)))
		TH_LOG("a read that gave EFAULT used up the allowance; subtract only what was copied");
	read(other, before_bad_page(LINE / 2), LINE);
	ASSERT_RESULT(0, fcntl(other, F_SETFL, O_NONBLOCK));
	ASSERT_LT(0, result(read(other, text, LINE)))
		TH_LOG("a read into half a buffer used up a whole line; subtract only what was copied");
}

static char *missing_page;

static long long read_into_missing_page(void)
{
	return result(read(paced, missing_page, LINE));
}

static long long poll_once(void)
{
	return result(poll(&(struct pollfd) { paced, POLLOUT | POLLIN, 0 }, 1, 0));
}

TEST(poll_does_not_wait_for_a_reader)
{
	struct caller stalled;
	const char *wrong;
	int faults;

	paced = open_paced("interval_ms=20", O_RDONLY);
	usleep(200000);
	missing_page = before_bad_page(PAGE);
	faults = withhold_page(missing_page);
	caller_start(&stalled, read_into_missing_page);
	wrong = without_waiting(poll_once, 1);
	close(faults);
	caller_result(&stalled);
	ASSERT_EQ(NULL, wrong)
		TH_LOG("poll() had to wait for a reader that was stalled in its copy; it needs only settings_lock");
}

TEST(a_signal_ends_the_wait)
{
	paced = open_paced(NEVER, O_RDONLY);
	ASSERT_SAME(signal_ends_wait("a read with no allowance", read_a_line, true));
	ASSERT_RESULT(0, lseek(paced, 0, SEEK_CUR));
}

static long long renumber(void)
{
	return result(set_u32(paced, HANOI_IOC_SET_NUMBERING, LETTERS));
}

TEST(a_sleeper_holds_no_lock)
{
	struct caller sleeper;

	paced = open_paced(NEVER, O_RDONLY);
	ASSERT_EQ(SLEEPING, caller_start(&sleeper, read_a_line))
		TH_LOG("a read with no allowance should sleep, interruptibly");
	ASSERT_EQ(NULL, without_waiting(renumber, 0))
		TH_LOG("an ioctl had to wait for a sleeping reader of the same file");
	ASSERT_EQ(NULL, without_waiting(poll_once, 1))
		TH_LOG("poll() had to wait for a sleeping reader of the same file");
}

enum { ONE_MOVE, NO_MOVE, FIVE_BYTES, AT_THE_END };

/* The timer is too slow to run by itself. */
static void open_afresh(int variant, const struct party *pair[2])
{
	if (paced > 0)
		close(paced);
	paced = open_classic(3, O_RDONLY | O_NONBLOCK);
	if (variant == ONE_MOVE || variant == FIVE_BYTES)
		tick();
	if (variant == FIVE_BYTES)
		result(pread(paced, text, LINE - 5, 0));
	if (variant == AT_THE_END)
		lseek(paced, 0, SEEK_END);
}

enum { READ, READ_PART, POLL, SET_DISKS, OPEN, CLOSE, TICK };

static const char *act(int role, int what)
{
	struct pollfd ready = { paced, POLLIN | POLLOUT, 0 };
	char line[LINE];
	int other;

	switch (what) {
	case READ:
	case READ_PART:
		return outcome(result(pread(paced, line, what == READ ? LINE : 5, 0)));
	case POLL:
		/* During another call either answer is right, since a waiter is woken later. */
		return poll(&ready, 1, 0) < 0 ? outcome(-errno) : "an answer";
	case SET_DISKS:
		return outcome(result(set_u32(paced, HANOI_IOC_SET_DISKS, 5)));
	case OPEN:
		other = open(DEVICE, O_RDONLY);
		return outcome(result(other < 0 ? other : close(other)));
	case CLOSE:
		close(paced);
		paced = -1;
		return "";
	default:
		watch(WATCH_TICK, 0);
		return "";
	}
}

static const char *count_the_allowance(void)
{
	long long now = take_all();

	tick();
	return words("%lld bytes allowed, and %lld after another tick", now, take_all());
}

static const struct party parties[] = {
	[READ] = { "read", act, MAY_FAIL, READ },
	[READ_PART] = { "read-5-bytes", act, MAY_FAIL, READ_PART },
	[POLL] = { "poll", act, CALL, POLL },
	[SET_DISKS] = { "SET_DISKS", act, CALL, SET_DISKS },
	[OPEN] = { "open", act, IMPATIENT, OPEN },
	[CLOSE] = { "close", act, ONCE, CLOSE },
	[TICK] = { "timer", act, TIMER, TICK },
	{}
};

static const struct scene pace = {
	parties, { "with one move allowed", "with no move allowed" }, open_afresh,
	count_the_allowance
};

static void open_at_an_edge(int variant, const struct party *pair[2])
{
	open_afresh(FIVE_BYTES + variant, pair);
}

TEST(races)
{
	const struct party at_the_edges[] = { parties[READ], parties[POLL], parties[TICK], {} };

	ticks_allow_moves();
	ASSERT_SAME(explore_races(&pace));
	ASSERT_SAME(explore_races(&(struct scene) {
		at_the_edges, { "with 5 bytes allowed", "at the end" }, open_at_an_edge,
		count_the_allowance, true
	}));
}

TEST(failures)
{
	close(open_paced(NEVER, O_RDONLY));
	ASSERT_SAME(explore_failures(&pace));
}

TEST(signals)
{
	close(open_paced(NEVER, O_RDONLY));
	ASSERT_SAME(explore_signals(&pace));
}

static void open_to_wait(int variant, const struct party *pair[2])
{
	close(paced);
	paced = open_classic(3, O_RDONLY);
}

static long long read_half_a_line(void)
{
	char half[LINE / 2];

	return result(pread(paced, half, sizeof(half), 0));
}

TEST(no_wake_up_is_lost)
{
	struct caller readers[2];

	if (!ticks_allow_moves())
		return;
	ASSERT_SAME(explore_wait("read", read_a_line, &parties[TICK], open_to_wait));
	ASSERT_SAME(explore_wait("poll", poll_for_ever, &parties[TICK], open_to_wait));

	open_to_wait(0, NULL);
	for (int i = 0; i < 2; i++)
		caller_start(&readers[i], read_half_a_line);
	tick();
	for (int i = 0; i < 2; i++) {
		ASSERT_STREQ("8", caller_finish(&readers[i]))
			TH_LOG("two readers waited for half a line each, and one move should serve both");
	}
}

static long long open_it(void)
{
	return result(open(DEVICE, O_RDONLY | O_NONBLOCK));
}

/* The kernel reports a timer that is freed while it is pending. */
TEST(no_timer_outlives_its_file)
{
	int fd = open_paced(NEVER, O_RDONLY | O_NONBLOCK);
	long long got;

	interrupt_every(100000);
	ASSERT_GT(0, read(fd, text, LINE))
		TH_LOG("reads are not paced");
	interrupt_every(0);
	close(fd);
	for (int nth = 1; fail_nth(nth, open_it, &got); nth++)
		ASSERT_SAME(after_failure(got >= 0 ? NULL : compare_result(-ENOMEM, got)));
}

TEST_HARNESS_MAIN
