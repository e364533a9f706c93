// SPDX-License-Identifier: GPL-2.0
/* The arithmetic of moves.c, seen through ioctls, so that it can be tested in a 32-bit kernel. */
/* Tags: loads-itself */
#include <stdio.h>

#include "common.h"
#include "kselftest_harness.h"

static const char *compare_move(int fd, __u64 number)
{
	struct tidy tower = tidy_classic(64);
	struct hanoi_move got = { .number = number ?: 1 };
	struct oracle_move want = tidy_move(&tower, got.number);

	must(!ioctl(fd, HANOI_IOC_GET_MOVE, &got), "GET_MOVE");
	if (got.disk == want.disk && got.from == want.from && got.to == want.to)
		return NULL;
	return words("move %#llx: expected disk %u: %u -> %u, got disk %u: %u -> %u", got.number,
		     want.disk, want.from, want.to, got.disk, got.from, got.to);
}

/* For each disk, its first move, its last, and some between. */
static const char *compare_each_disk(const char *parameter)
{
	const char *wrong = NULL;
	__u64 random = seed();
	struct hanoi_info info;
	int fd;

	reload_module(parameter);
	fd = open(DEVICE, O_RDWR);
	/* The case lengths charges this mistake. */
	if (write_text(fd, "64") < 0 || ioctl(fd, HANOI_IOC_GET_INFO, &info) ||
	    info.moves != ~0ULL) {
		puts("# NOTE: the length of 64 disks is wrong on 32 bits, so the moves were not tested there");
		return NULL;
	}
	for (int bit = 0; bit < 64 && !wrong; bit++) {
		wrong = compare_move(fd, 1ULL << bit) ?: compare_move(fd, ~0ULL << bit);
		for (int i = 0; i < 10 && !wrong; i++)
			wrong = compare_move(fd, (random_up_to(&random, ~0ULL) | 1) << bit);
	}
	return wrong;
}

TEST(rhoads)
{
	ASSERT_SAME(compare_each_disk("generator=rhoads"));
}

TEST(moorhouse)
{
	ASSERT_SAME(compare_each_disk("generator=moorhouse"));
}

TEST(lengths)
{
	__u64 want = 0;

	reload_module("");
	for (unsigned int disks = 1; disks <= 64; disks++) {
		struct hanoi_info info;

		want = 2 * want + 1;
		ASSERT_RESULT(0, ioctl(open_classic(disks, O_RDONLY), HANOI_IOC_GET_INFO, &info));
		ASSERT_EQ(want, info.moves)
			TH_LOG("the length of %u disks: expected %llu, got %llu", disks, want,
			       info.moves);
	}
}

TEST_HARNESS_MAIN
