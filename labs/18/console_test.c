// SPDX-License-Identifier: GPL-2.0
/* Lab 18. labs/board/consoles.dtso has these consoles, and gpio-sim has their lines. */
#include <linux/gpio.h>
#include <linux/input.h>
#include <poll.h>

#include "binding.h"
#include "kselftest_harness.h"

#define PLATFORM "/sys/bus/platform/"
/* A driver may poll, or wait for a button to stop bouncing. */
#define PATIENCE_MS 1000

struct console {
	const char *name;
	int first_line;		/* the lamp comes after the three buttons */
	bool is_active_low;
	int codes[3], fd;
};

static struct console own = { "console", 0, true, { KEY_A, KEY_B, KEY_C } };
static struct console plain = { "plain", 4, false, { KEY_1, KEY_2, KEY_3 }, -1 };
static struct console active_low = { "active-low", 8, true, { KEY_X, BTN_0, KEY_MAX } };
static struct console no_lamp = { "no-lamp", 12, false, { KEY_1, KEY_2, KEY_3 } };

static const char *line_file(int line, const char *name)
{
	return find_path(words(PLATFORM "devices/gpio-sim/gpiochip*/sim_gpio%d/%s", line, name));
}

static bool is_high(int line)
{
	return *read_file(line_file(line, "value")) == '1';
}

static void hold(const struct console *console, int button, bool is_down)
{
	write_file(line_file(console->first_line + button, "pull"),
		   is_down != console->is_active_low ? "pull-up" : "pull-down");
}

/* Replaces the overlay. Unless it @probes, no driver gets the new devices. */
static long long apply(const char *overlay, bool probes)
{
	static char blob[1 << 16];
	long long size = read(open(overlay, O_RDONLY), blob, sizeof(blob));
	int fd = open("/dev/overlay", O_WRONLY);

	write_file(PLATFORM "drivers_autoprobe", probes ? "1" : "0");
	size = result(write(fd, blob, size));
	write_file(PLATFORM "drivers_autoprobe", "1");
	close(fd);
	return size < 0 ? size : 0;
}

static void remove_overlay(void)
{
	must(!close(open("/dev/overlay", O_WRONLY)), "remove the overlay");
}

static void begin(void)
{
	must(!apply("board/consoles.dtbo", false), "apply the grader's overlay");
	for (int button = 0; button < 3; button++) {
		hold(&plain, button, false);
		hold(&active_low, button, false);
		hold(&no_lamp, button, false);
	}
	note_what_is_held();
}

static const char *listen_to(struct console *console)
{
	const char *path = find_path(words(PLATFORM "devices/%s/input/*/event*", console->name));

	if (!*path)
		return words("no input device has the node \"%s\" as its parent", console->name);
	console->fd = open(words("/dev/input%s", strrchr(path, '/')), O_RDONLY | O_NONBLOCK);
	return console->fd < 0 ? words("opening it: %s", compare_result(0, -errno)) : NULL;
}

static const char *start(struct console *console)
{
	long long got = bind_device(console->name);

	return got ? words("the probe of \"%s\": %s", console->name, compare_result(0, got)) :
		     listen_to(console);
}

/* A program sees an event only once input_sync() has followed it. */
static const char *changes(struct console *console, int button, bool is_down)
{
	struct pollfd news = { console->fd, POLLIN };
	struct input_event event = {};

	hold(console, button, is_down);
	while (event.type != EV_KEY && poll(&news, 1, PATIENCE_MS) > 0 &&
	       read(console->fd, &event, sizeof(event)) > 0)
		continue;
	if (event.type == EV_KEY && event.code == console->codes[button] && event.value == is_down)
		return NULL;
	return words("button %d of \"%s\" went %s: expected key %d with value %d, got %s", button,
		     console->name, is_down ? "down" : "up", console->codes[button], is_down,
		     event.type != EV_KEY ? "no event" :
		     words("key %d with value %d", event.code, event.value));
}

static const char *each_button_works(struct console *console)
{
	const char *wrong = NULL;

	for (int turn = 0; turn < 6 && !wrong; turn++)
		wrong = changes(console, turn % 3, turn < 3);
	return wrong;
}

static const char *lamp_is(int line, bool high, const char *state)
{
	for (int waited = 0; waited < PATIENCE_MS && is_high(line) != high; waited += 10)
		usleep(10000);
	return is_high(line) == high ? NULL :
	       words("the lamp's line, %d, should be %s: %s", line, high ? "high" : "low", state);
}

static const char *still_held(void)
{
	int chip = open(find_path("/dev/gpiochip*"), O_RDONLY);
	struct gpio_v2_line_info line = {};

	for (int i = 0; i < 16 && !(line.flags & GPIO_V2_LINE_FLAG_USED); i++) {
		line = (struct gpio_v2_line_info) { .offset = i };
		must(!ioctl(chip, GPIO_V2_GET_LINEINFO_IOCTL, &line), "look at a line");
	}
	close(chip);
	if (line.flags & GPIO_V2_LINE_FLAG_USED)
		return words("GPIO line %u is still claimed", line.offset);
	return *find_path("/sys/class/input/*") ? "an input device is still there" : more_is_held();
}

/* This looks at the node itself, so that it does not depend on the driver's use of the lamp. */
static const char *lamp_is_wired(void)
{
	__u32 cells[4];
	int fd = open(PLATFORM "devices/console/of_node/lamp-gpios", O_RDONLY);

	if (read(fd, cells, sizeof(cells)) == 12 && be32toh(cells[1]) == 3 &&
	    !(be32toh(cells[2]) & 1))
		return NULL;
	return "the node should have a lamp, on line 3, that is lit when the line is high";
}

TEST(buttons)
{
	begin();
	ASSERT_SAME(start(&plain) ?: each_button_works(&plain));
}

TEST(own_overlay)
{
	remove_overlay();
	for (int button = 0; button < 3; button++)
		hold(&own, button, true);
	ASSERT_EQ(0, apply("machine.dtbo", true))
		TH_LOG("the kernel refuses machine.dtso; does it use a label that the board lacks?");
	ASSERT_TRUE(is_bound("console"))
		TH_LOG("your driver has not taken a node called console; dmesg may say why");
	for (int line = 0; line < 3; line++) {
		ASSERT_TRUE(is_high(line))
			TH_LOG("nothing holds line %d high while its button is up", line);
	}
	ASSERT_SAME(listen_to(&own) ?: each_button_works(&own));
	ASSERT_SAME(lamp_is_wired());
}

TEST(two_consoles)
{
	char byte[sizeof(struct input_event)];

	begin();
	ASSERT_SAME(start(&plain) ?: start(&active_low) ?: each_button_works(&plain));
	ASSERT_EQ(-1, read(active_low.fd, byte, sizeof(byte)))
		TH_LOG("a console reported a key, although nobody touched its buttons");
	ASSERT_RESULT(0, unbind_device(plain.name));
	ASSERT_SAME(each_button_works(&active_low));
}

static const char *keys_that_are_down(void)
{
	__u8 down[KEY_CNT / 8] = {};

	if (plain.fd < 0)
		return "it is not open";
	for (int waited = 0; waited < PATIENCE_MS && !down[0]; waited += 10) {
		usleep(10000);
		must(ioctl(plain.fd, EVIOCGKEY(sizeof(down)), down) > 0, "ask which keys are down");
	}
	return down[0] == 1 << KEY_2 ? "button 1 is down" : words("keys %#x are down", down[0]);
}

static const char *open_or_press(int role, int presses)
{
	if (presses)
		hold(&plain, 1, true);
	return presses ? "" : listen_to(&plain) ?: "";
}

static void closed_and_up(int variant, const struct party *pair[2])
{
	close(plain.fd);
	plain.fd = -1;
	hold(&plain, 1, false);
}

TEST(a_button_that_is_already_down)
{
	static const struct party parties[] = {
		{ "open", open_or_press, ONCE, false }, { "press", open_or_press, ONCE, true }, {}
	};

	begin();
	hold(&plain, 1, true);
	ASSERT_SAME(start(&plain));
	ASSERT_STREQ("button 1 is down", keys_that_are_down())
		TH_LOG("button 1 was down before the probe, and only its key should be down now");
	ASSERT_SAME(explore_races(&(struct scene) {
		parties, { "with all buttons up" }, closed_and_up, keys_that_are_down
	}));
}

TEST(lamp)
{
	struct console *both[] = { &plain, &active_low };

	for (int i = 0; i < 2; i++) {
		int line = both[i]->first_line + 3;
		bool lit = !both[i]->is_active_low;

		begin();
		hold(both[i], 3, true);
		ASSERT_RESULT(0, bind_device(both[i]->name));
		ASSERT_SAME(lamp_is(line, !lit, "nobody has opened the device yet"));
		ASSERT_SAME(listen_to(both[i]) ?: lamp_is(line, lit, "the device is open"));
		close(both[i]->fd);
		ASSERT_SAME(lamp_is(line, !lit, "the device has been closed"));
	}
	ASSERT_SAME(start(&no_lamp));
}

TEST(bad_nodes)
{
	static const char * const names[] = {
		"bad-no-buttons", "bad-two-buttons", "bad-four-buttons", "bad-no-codes",
		"bad-two-codes", "bad-four-codes", "bad-large-code", "bad-lamp-on-a-buttons-line",
	};

	begin();
	for (size_t i = 0; i < sizeof(names) / sizeof(*names); i++) {
		long long got = bind_device(names[i]);

		ASSERT_TRUE(got && got != -EAGAIN)
			TH_LOG("the probe of \"%s\" should fail, and not be deferred", names[i]);
	}
	ASSERT_RESULT(0, bind_device(plain.name));
}

TEST(the_chip_comes_late)
{
	long long got;

	begin();
	write_file(PLATFORM "drivers/gpio-sim/unbind", "gpio-sim");
	got = bind_device(plain.name);
	write_file(PLATFORM "drivers/gpio-sim/bind", "gpio-sim");
	/* That is how sysfs says EPROBE_DEFER. */
	ASSERT_EQ(-EAGAIN, got)
		TH_LOG("with no GPIO chip yet, probe should pass on EPROBE_DEFER, but gave %s",
		       outcome(got));
	ASSERT_RESULT(0, bind_device(plain.name));
}

TEST(the_overlay_goes_while_in_use)
{
	struct input_event event;

	begin();
	ASSERT_SAME(start(&plain));
	hold(&plain, 0, true);
	remove_overlay();
	hold(&plain, 0, false);
	ASSERT_RESULT(-ENODEV, read(plain.fd, &event, sizeof(event)));
	close(plain.fd);
	ASSERT_SAME(still_held());
}

enum { PROBE, REMOVE, PRESS, LISTEN };

/* Whether a press or a listener comes in time is no fault, so those two give no outcome. */
static const char *act(int role, int what)
{
	if (what == PROBE)
		return outcome(bind_device(plain.name));
	if (what == REMOVE)
		return outcome(unbind_device(plain.name));
	if (what == LISTEN && !listen_to(&plain))
		close(plain.fd);
	for (int turn = 0; what == PRESS && turn < 6; turn++)
		hold(&plain, turn % 3, turn < 3);
	return "";
}

static void set_up(int variant, const struct party *pair[2])
{
	unbind_device(plain.name);
	note_what_is_held();
	if (pair[0]->argument == REMOVE)
		must(!bind_device(plain.name), "bind");
}

static const char *observe(void)
{
	return is_bound(plain.name) ? "it is bound" : still_held() ?: "nothing is held";
}

static const struct party probing[] = {
	{ "probe", act, ONCE, PROBE }, { "press", act, ONCE, PRESS },
	{ "open", act, ONCE, LISTEN }, {}
};

static const struct party removing[] = {
	{ "remove", act, ONCE, REMOVE }, { "press", act, ONCE, PRESS },
	{ "open", act, ONCE, LISTEN }, {}
};

TEST(races)
{
	begin();
	ASSERT_SAME(explore_races(&(struct scene) {
		probing, { "on a new console" }, set_up, observe, true
	}));
	ASSERT_SAME(explore_races(&(struct scene) {
		removing, { "on a bound console" }, set_up, observe, true
	}));
}

TEST(each_step_fails)
{
	begin();
	ASSERT_SAME(explore_failures(&(struct scene) {
		probing, { "on a new console" }, set_up, observe
	}));
}

TEST_HARNESS_MAIN
