// SPDX-License-Identifier: GPL-2.0
/* The whole driver's numbers, at their limits and where they wrap. */
#include <limits.h>
#include <stdio.h>

#include "grader.h"
#include "kselftest_harness.h"

static int fd;

static long long write_it(const char *number)
{
	return result(write_text(fd, number));
}

TEST(written)
{
	struct state want = classic(5);

	fd = open_classic(5, O_RDWR);
	ASSERT_SAME(try_bad_numbers("writing", write_it, 64, -ERANGE));
	ASSERT_SAME(compare_state(&want, fd));
}

TEST(in_requests)
{
	static const __u32 small[] = { 0x101, 0x10001, 0x80000001, UINT_MAX };
	static const __u64 large[] = { 0x100000001, 0x8000000000000001, ULLONG_MAX };
	struct state want = classic(5);

	fd = open_classic(5, O_RDWR);
	for (size_t i = 0; i < ARRAY_SIZE(small); i++) {
		ASSERT_RESULT(-EINVAL, set_u32(fd, HANOI_IOC_SET_NUMBERING, small[i]));
		ASSERT_RESULT(-EINVAL, set_u32(fd, HANOI_IOC_SET_GOAL, small[i]));
		ASSERT_RESULT(-ERANGE, set_u32(fd, HANOI_IOC_SET_DISKS, small[i]));
	}
	for (size_t i = 0; i < ARRAY_SIZE(large); i++) {
		struct hanoi_snapshot snapshot = { .after = large[i] };
		struct hanoi_move move = { .number = large[i] };

		ASSERT_RESULT(-ERANGE, set_skip(fd, large[i]));
		ASSERT_RESULT(-ERANGE, ioctl(fd, HANOI_IOC_GET_MOVE, &move));
		ASSERT_RESULT(-ERANGE, ioctl(fd, HANOI_IOC_GET_BOARD, &snapshot));
	}
	ASSERT_SAME(compare_state(&want, fd));
}

TEST(in_seeks_without_an_end)
{
	fd = open_classic(64, O_RDONLY);
	ASSERT_RESULT(LLONG_MAX, lseek(fd, LLONG_MAX, SEEK_SET));
	ASSERT_RESULT(1LL << 32, lseek(fd, 1LL << 32, SEEK_DATA));
	ASSERT_RESULT(1LL << 33, lseek(fd, 1LL << 32, SEEK_CUR));
	fd = open_classic(64, O_WRONLY);
	ASSERT_RESULT(-ENXIO, lseek(fd, 0, SEEK_HOLE));
	ASSERT_RESULT(7, lseek(fd, 7, SEEK_DATA));
	ASSERT_RESULT(112, lseek(open_classic(3, O_WRONLY), 0, SEEK_END));
}

TEST_HARNESS_MAIN
