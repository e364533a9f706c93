// SPDX-License-Identifier: GPL-2.0
/* Allocations that fail, and memory that is not the user's. What leaks is found at unload. */
#include "driver.h"
#include "kselftest_harness.h"

static enum name name;
static int fd;

static long long open_it(void)
{
	return result(open(DEVICE, O_RDWR));
}

TEST(in_open)
{
	struct state want = classic(6);
	int failures = 0;
	long long got;

	close(open_classic(6, O_RDONLY));
	for (int nth = 1; fail_nth(nth, open_it, &got); nth++) {
		failures += got < 0;
		ASSERT_SAME(after_failure(got < 0 ? compare_result(-ENOMEM, got) :
						    compare_state(&want, (int)got)));
	}
	ASSERT_SAME(compare_state(&want, (int)got));
	ASSERT_LE(2, failures)
		TH_LOG("open() should fail if the file's state or its stream cannot be allocated");
}

static long long call_it(void)
{
	prepare_call(name, 0);
	return make_call(name, 0, fd);
}

static const char *fail_each_allocation(enum name which)
{
	struct state want = classic(15);
	const char *wrong = NULL;
	int failures = 0;
	long long got;

	name = which;
	for (int nth = 1; !wrong; nth++) {
		fd = open_classic(15, O_RDWR);
		want.position = lseek(fd, 21, SEEK_SET);
		if (!fail_nth(nth, call_it, &got))
			return failures ? NULL :
					  words("%s never failed for want of memory",
						driver_parties[name].name);
		failures += got < 0;
		wrong = after_failure(got >= 0 ? NULL : compare_result(-ENOMEM, got) ?:
				      compare_state(&want, fd) ?: compare_device(&want));
	}
	return wrong;
}

TEST(in_write)
{
	ASSERT_SAME(fail_each_allocation(WRITE));
}

TEST(in_requests)
{
	ASSERT_SAME(fail_each_allocation(SET_DISKS));
	ASSERT_SAME(fail_each_allocation(SET_GOAL));
	ASSERT_SAME(fail_each_allocation(SET_PUZZLE));
}

TEST(memory_is_charged_to_the_user)
{
	watch(WATCH_MARK, 0);
	open_classic(6, O_RDONLY);
	ASSERT_EQ(0, watch_status().unaccounted)
		TH_LOG("a user can make the driver allocate memory that no cgroup pays for; use HANOI_GFP");
}

TEST(plans_are_shared)
{
	struct watch_status before;

	fd = open_classic(6, O_RDWR);
	watch(WATCH_MARK, 0);
	ASSERT_RESULT(1, write_text(fd, "7"));
	ASSERT_EQ(1, watch_status().kept)
		TH_LOG("a write should make one plan, which the file and the device share");
	before = watch_status();
	must(open_it() >= 0, "open " DEVICE);
	ASSERT_EQ(before.small + 1, watch_status().small)
		TH_LOG("an open should share the device's plan, not make one of its own");
}

TEST(plans_are_freed)
{
	unsigned int before;

	close(open_classic(6, O_RDONLY));
	before = watch_status().small;
	for (int flags = O_RDONLY; flags <= O_RDWR; flags++) {
		fd = open_classic(7, flags);
		ASSERT_RESULT(0, set_u32(fd, HANOI_IOC_SET_DISKS, 8));
		close(fd);
	}
	close(open_classic(6, O_RDONLY));
	ASSERT_GE(before, watch_status().small)
		TH_LOG("plans pile up, such as one from %s; a reference to each is never dropped",
		       watch_status().newest[0]);
}

/* The canary is full of 32-bit 1s, which most requests would take for a good argument. */
TEST(kernel_addresses_are_refused)
{
	unsigned long canary = watch_status().canary;

	fd = open_classic(40, O_RDWR);
	for (name = SET_NUMBERING; name <= BYTES_LEFT; name++) {
		long long got = result(ioctl(fd, driver_requests[name], canary));

		/* Whether the request must exist is for another test to say. */
		if (name == BYTES_LEFT && got == -ENOTTY)
			continue;
		ASSERT_TRUE(watch_status().canary_intact)
			TH_LOG("%s wrote to a kernel address that the user gave; copy_to_user() and put_user() check it, but their __ forms do not",
			       driver_parties[name].name);
		ASSERT_EQ(-EFAULT, got)
			TH_LOG("%s, given a kernel address: %s; copy_from_user() and get_user() check it, but their __ forms do not",
			       driver_parties[name].name, compare_result(-EFAULT, got));
	}
}

TEST_HARNESS_MAIN
