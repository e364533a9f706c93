// SPDX-License-Identifier: GPL-2.0
/* What holds for every module that makes /dev/hanoi. */
#include <stdlib.h>

#include "grader.h"
#include "kselftest_harness.h"

static long users(void)
{
	return strtol(read_file("/sys/module/hanoi/refcnt"), NULL, 10);
}

TEST(an_open_file_holds_it)
{
	int fd = open(DEVICE, O_RDONLY);

	must(fd >= 0, "open " DEVICE);
	ASSERT_LT(0, users())
		TH_LOG("the module could be unloaded while " DEVICE " is open; set .owner in its file_operations");
	ASSERT_RESULT(-EWOULDBLOCK, unload_module());
	close(fd);
	ASSERT_EQ(0, users())
		TH_LOG("the module is still in use, though " DEVICE " has been closed");
}

TEST_HARNESS_MAIN
