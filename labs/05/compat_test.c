// SPDX-License-Identifier: GPL-2.0
/* Lab 5. Other checks judge what the requests do; this one, only that they arrive. */
#include "common.h"
#include "kselftest_harness.h"

TEST(requests_arrive)
{
	int fd = open_classic(3, O_RDONLY);
	char room[256] = "";

	for (int i = 0; i < request_count(); i++) {
		ASSERT_NE(-ENOTTY, result(ioctl(fd, requests[i], room)))
			TH_LOG("a %zu-bit program gets ENOTTY for request %#lx", 8 * sizeof(long),
			       requests[i]);
	}
}

TEST_HARNESS_MAIN
