// SPDX-License-Identifier: GPL-2.0
/* Lab 19. labs/board/scales.c models the chip, and its parameters make the bad cases. */
#include <stdio.h>
#include <stdlib.h>

#include "binding.h"
#include "kselftest_harness.h"

#define CHIP	"0-002a"
#define FOLDER	"/sys/bus/i2c/devices/" CHIP "/"
#define BUS	"/sys/bus/platform/drivers/board-i2c/"
#define NEVER	"100000"

static const int weights[] = { 2047, 63, -2048 };
/* What the latest read in this thread gave. */
static __thread char text[40];

static void set(const char *parameter, const char *value)
{
	char path[80];

	snprintf(path, sizeof(path), "/sys/module/board/parameters/%s", parameter);
	write_file(path, value);
}

static long get(const char *parameter)
{
	return strtol(read_file(words("/sys/module/board/parameters/%s", parameter)), NULL, 10);
}

/* The device is new too, since it would remember the last driver's power management. */
static void new_chip(void)
{
	set("fail_nth", "0");
	write_file(BUS "unbind", "i2c");
	write_file("/sys/bus/i2c/drivers_autoprobe", "0");
	write_file(BUS "bind", "i2c");
	set("weights", "2047,63,-2048");
	set("id", "0xa7");
	set("wake_ms", "0");
	set("weigh_ms", "1");
	set("knocks", "0");
	set("wobbles", "0");
	note_what_is_held();
}

static void begin(void)
{
	new_chip();
	errno = (int)-bind_device(CHIP);
	must(!errno, "probe");
}

static long long read_attribute(const char *name)
{
	int fd = open(find_path(words(FOLDER "iio:device*/%s", name)), O_RDONLY);
	long long got = fd < 0 ? -ENODEV : result(read(fd, text, sizeof(text) - 1));

	text[got > 0 ? got - 1 : 0] = '\0';
	close(fd);
	return got < 0 ? got : 0;
}

static long long read_peg(int peg)
{
	return read_attribute(words("in_voltage%d_raw", peg));
}

static const char *compare_weight(int peg, int want, long long got)
{
	if (got)
		return words("reading peg %d: %s", peg, compare_result(0, got));
	return strtol(text, NULL, 10) == want ? NULL :
	       words("peg %d: expected %d, got %s", peg, want, text);
}

static const char *weighs(int peg)
{
	return compare_weight(peg, weights[peg], read_peg(peg));
}

static bool is_awake(void)
{
	return get("config") & 1;
}

static const char *falls_asleep(const char *when)
{
	for (int waited = 0; waited < 3000 && is_awake(); waited += 10)
		usleep(10000);
	return is_awake() ? words("the chip stays awake %s", when) : NULL;
}

/* A driver that does not use autosuspend refuses this, and is quick anyway. */
static void sleep_soon(void)
{
	int fd = open(FOLDER "power/autosuspend_delay_ms", O_WRONLY);

	write_text(fd, "0");
	close(fd);
}

static const char *still_held(void)
{
	if (is_awake())
		return "the chip is still awake";
	if (*find_path("/sys/bus/iio/devices/*"))
		return "the IIO device is still there";
	return more_is_held();
}

TEST(each_peg)
{
	begin();
	set("wake_ms", "15");
	set("weigh_ms", "40");
	ASSERT_SAME(weighs(1));
	set("weights", "600,0,1");
	ASSERT_SAME(compare_weight(0, 600, read_peg(0)) ?: compare_weight(2, 1, read_peg(2)));
	ASSERT_SAME(compare_weight(1, 0, read_peg(1)));
}

TEST(range_and_scale)
{
	begin();
	ASSERT_SAME(weighs(0) ?: weighs(2));
	ASSERT_TRUE(!read_attribute("name") && !strcmp(text, "hs3"))
		TH_LOG("the IIO device should have the name hs3");
	ASSERT_EQ(0, read_attribute("in_voltage*_scale"))
		TH_LOG("in_voltage_scale cannot be read");
	ASSERT_TRUE(strtod(text, NULL) > 0.004999 && strtod(text, NULL) < 0.005001)
		TH_LOG("the scale is %s, which is not the millivolts of one step", text);
}

TEST(the_value_changes_between_transfers)
{
	begin();
	set("wobbles", "1");
	for (int turn = 0; turn < 2; turn++) {
		ASSERT_RESULT(0, read_peg(1));
		ASSERT_TRUE(!strcmp(text, "63") || !strcmp(text, "64"))
			TH_LOG("the weight wobbles between 63 and 64, but was read as %s", text);
	}
}

TEST(another_chip)
{
	new_chip();
	set("id", "0x2a");
	ASSERT_SAME(compare_result(-ENODEV, bind_device(CHIP)));
	ASSERT_EQ(0, get("writes"))
		TH_LOG("the driver wrote to a chip that is not an HS3");
}

TEST(the_interrupt)
{
	long before, quick;

	begin();
	write_file(FOLDER "power/control", "on");
	ASSERT_SAME(weighs(1));
	before = get("transfers");
	ASSERT_SAME(weighs(1));
	quick = get("transfers") - before;
	set("weigh_ms", "45");
	ASSERT_SAME(weighs(1));
	ASSERT_TRUE(get("config") & 2 && get("transfers") - before <= 2 * quick + 1)
		TH_LOG("the driver should leave the bus alone, and wait for the interrupt");
	before = get("transfers");
	interrupt_every(0);
	ualarm(20000, 0);
	read_peg(1);
	ualarm(0, 0);
	ASSERT_GE(quick + 2, get("transfers") - before)
		TH_LOG("after a signal, the driver should end its wait or sleep on, and not poll");
	set("knocks", "1");
	ASSERT_EQ(NULL, weighs(0))
		TH_LOG("after a knock on the table, peg 0 read as \"%s\"; was it DONE?", text);
}

static long long weigh_the_first(void)
{
	return weighs(0) ? -1 : 0;
}

TEST(two_readers)
{
	struct caller first = { .call = weigh_the_first };

	begin();
	ASSERT_SAME(weighs(1));
	set("weigh_ms", "45");
	caller_launch(&first);
	usleep(10000);
	ASSERT_EQ(NULL, weighs(1))
		TH_LOG("while peg 0 was being weighed, a read of peg 1 gave \"%s\"", text);
	ASSERT_EQ(0, caller_result(&first))
		TH_LOG("a read of peg 0 went wrong, since a read of peg 1 came meanwhile");
}

TEST(never_ready)
{
	begin();
	sleep_soon();
	ASSERT_SAME(falls_asleep("after probe"));
	set("wake_ms", NEVER);
	ASSERT_SAME(compare_result(-ETIMEDOUT, read_peg(0)));
}

TEST(done_too_late)
{
	begin();
	write_file(FOLDER "power/control", "on");
	set("weigh_ms", NEVER);
	ASSERT_SAME(compare_result(-ETIMEDOUT, read_peg(0)));
	set("weigh_ms", "600");
	if (!read_peg(0))
		ASSERT_SAME(compare_weight(0, weights[0], 0));
	usleep(600000);
	set("weigh_ms", "40");
	ASSERT_EQ(NULL, weighs(1))
		TH_LOG("a weighing ended after its timeout, and the next read gave \"%s\"", text);
}

TEST(power)
{
	begin();
	ASSERT_SAME(weighs(1) ?: falls_asleep("after a read"));
	sleep_soon();
	ASSERT_SAME(weighs(1) ?: falls_asleep("after a second read"));
	write_file(FOLDER "power/control", "on");
	ASSERT_SAME(weighs(1));
	usleep(50000);
	ASSERT_TRUE(is_awake())
		TH_LOG("with power/control set to on, runtime PM should keep the chip awake");
	ASSERT_RESULT(0, unbind_device(CHIP));
	ASSERT_FALSE(is_awake())
		TH_LOG("the chip was awake when the driver was unbound, and is still awake");
}

static bool power_is(const char *status)
{
	return !strcmp(read_file(FOLDER "power/runtime_status"), status);
}

/* Runtime PM gives a device up after a callback has failed, and that is not the driver's fault. */
static const char *recovers(void)
{
	set("fail_nth", "0");
	/* The callback whose transfer failed may not have returned yet. */
	for (int waited = 0; waited < 3000 && (power_is("suspending") || power_is("resuming"));
	     waited += 10)
		usleep(10000);
	if (power_is("error"))
		return NULL;
	sleep_soon();
	return weighs(1) ?: falls_asleep("after the next read");
}

/* The chip has an old result for the same peg, and somebody knocks, so a shortcut shows. */
TEST(each_transfer_of_a_read_fails)
{
	for (int nth = 1, left = 0; !left; nth++) {
		const char *wrong;
		long long got;

		begin();
		sleep_soon();
		set("weights", "2047,5,-2048");
		ASSERT_SAME(compare_weight(1, 5, read_peg(1)) ?: falls_asleep("after a read"));
		set("weights", "2047,63,-2048");
		set("weigh_ms", "30");
		set("knocks", "1");
		set("fail_nth", words("%d", nth));
		got = read_peg(1);
		left = (int)get("fail_nth");
		wrong = (got ? NULL : compare_weight(1, weights[1], 0)) ?: recovers();
		ASSERT_EQ(NULL, wrong)
			TH_LOG("when transfer %d of a read failed: %s", nth, wrong);
	}
}

TEST(each_transfer_of_probe_fails)
{
	for (int nth = 1, left = 0; !left; nth++) {
		const char *wrong;
		long long got;

		new_chip();
		set("fail_nth", words("%d", nth));
		got = bind_device(CHIP);
		left = (int)get("fail_nth");
		wrong = got ? compare_result(-EIO, got) ?: still_held() : recovers();
		ASSERT_EQ(NULL, wrong)
			TH_LOG("when transfer %d of probe failed: %s", nth, wrong);
	}
}

enum { PROBE, REMOVE, READ };

/* A read may come too early or too late for the device, but if it finds it, it must work. */
static const char *act(int role, int what)
{
	long long got;

	if (what != READ)
		return outcome(what == PROBE ? bind_device(CHIP) : unbind_device(CHIP));
	got = read_peg(1);
	return got == -ENODEV ? "no device" : got ? outcome(got) : text;
}

static void set_up(int variant, const struct party *pair[2])
{
	if (pair[0]->argument == REMOVE)
		begin();
	else
		new_chip();
}

static const char *observe(void)
{
	return is_bound(CHIP) ? "it is bound" : still_held() ?: "nothing is held";
}

static const struct party probing[] = {
	{ "probe", act, ONCE, PROBE }, { "read", act, ONCE, READ }, {}
};

static const struct party removing[] = {
	{ "remove", act, ONCE, REMOVE }, { "read", act, ONCE, READ }, {}
};

static const struct scene new = { probing, { "on a new chip" }, set_up, observe };
static const struct scene bound = { removing, { "on a bound chip" }, set_up, observe };

TEST(races)
{
	ASSERT_SAME(explore_races(&new) ?: explore_races(&bound));
}

static void asleep(int variant, const struct party *pair[2])
{
	begin();
	sleep_soon();
}

static const char *next_read(void)
{
	return recovers() ?: "the next read works, and the chip sleeps";
}

TEST(a_read_is_disturbed)
{
	const struct party read_only[] = { { "read", act, CALL, READ }, {} };
	const struct scene reading = { read_only, { "with the chip asleep" }, asleep, next_read };

	ASSERT_SAME(explore_failures(&reading) ?: explore_signals(&reading));
}

TEST(each_step_fails)
{
	ASSERT_SAME(explore_failures(&new));
}

TEST_HARNESS_MAIN
