// SPDX-License-Identifier: GPL-2.0
/* The ioctls, on towers and tidy boards. */
/* Tags: 32-bit */
#include <stddef.h>

#include "common.h"
#include "kselftest_harness.h"

/* A file in which any change, or rewinding, would show. */
static struct state midway(void)
{
	return (struct state) { tidy_classic(5), HANOI_NUMBERING_ONE, 3, 21, NULL };
}

TEST(numbers_and_layouts_never_change)
{
	static const unsigned long released[REQUESTS] = {
		0x40046890, 0x80046891, 0x40046892, 0x40046893, 0x40086894,
		0x80186895, 0xc0106896, 0x40d06897, 0xc0d06898,
	};

	for (int i = 0; i < REQUESTS; i++)
		EXPECT_EQ(released[i], requests[i]);
	EXPECT_EQ(8, offsetof(struct hanoi_board, disk));
	EXPECT_EQ(200, offsetof(struct hanoi_puzzle, goal));
	EXPECT_EQ(8, offsetof(struct hanoi_info, skip));
	EXPECT_EQ(16, offsetof(struct hanoi_info, disks));
	EXPECT_EQ(20, offsetof(struct hanoi_info, goal));
	EXPECT_EQ(8, offsetof(struct hanoi_move, disk));
	EXPECT_EQ(9, offsetof(struct hanoi_move, from));
	EXPECT_EQ(10, offsetof(struct hanoi_move, to));
	EXPECT_EQ(8, offsetof(struct hanoi_snapshot, board));
}

TEST(a_numbering_keeps_all_else)
{
	static const char * const lines[] = {
		"disk  3: 0 -> 2\n", "disk  3: 1 -> 3\n", "disk  3: A -> C\n"
	};
	struct state want = midway();
	int fd = open_state(&want);
	char line[LINE + 1] = "";

	for (want.numbering = 0; want.numbering < 3; want.numbering++) {
		ASSERT_RESULT(0, set_u32(fd, HANOI_IOC_SET_NUMBERING, want.numbering));
		ASSERT_SAME(compare_state(&want, fd));
		ASSERT_RESULT(LINE, pread(fd, line, LINE, 0));
		EXPECT_STREQ(lines[want.numbering], line)
			TH_LOG("with numbering %u: expected \"%.15s\", got \"%.15s\"",
			       want.numbering, lines[want.numbering], line);
	}
}

TEST(a_puzzle_or_goal_rewinds)
{
	for (unsigned int round = 0; round < 6; round++) {
		struct state want = midway();
		struct hanoi_puzzle same = tidy_puzzle(&want.tidy);
		int fd = open_state(&want);

		if (round < 3) {
			want.tidy.goal = round;
			ASSERT_RESULT(0, set_u32(fd, HANOI_IOC_SET_GOAL, round));
		} else if (round < 5) {
			want.tidy = tidy_classic(round == 3 ? 5 : 64);
			ASSERT_RESULT(0, set_u32(fd, HANOI_IOC_SET_DISKS, want.tidy.disks));
		} else {
			ASSERT_RESULT(0, ioctl(fd, HANOI_IOC_SET_PUZZLE, &same));
		}
		want.skip = 0;
		want.position = 0;
		ASSERT_SAME(compare_state(&want, fd));
	}
}

TEST(a_skip_reaches_any_move)
{
	struct state want = classic(64);
	int fd = open_state(&want);
	__u64 random = seed();

	for (int i = 0; i < 100; i++) {
		want.skip = i < 3 ? UINT64_MAX - i : random_up_to(&random, UINT64_MAX);
		ASSERT_RESULT(9, lseek(fd, 9, SEEK_SET));
		ASSERT_RESULT(0, set_skip(fd, want.skip));
		ASSERT_SAME(compare_state(&want, fd));
	}
}

/*
 * Each reply is compared whole, over a pattern, and ends at a forbidden page: a
 * byte that leaks, is left unset or lies beyond it fails the test.
 */
#define ASSERT_REPLY(fd, request, want, input_size) do {		\
	static char *got;						\
									\
	got = got ?: before_bad_page(sizeof(want));			\
	memset(got, 0xaa, sizeof(want));				\
	memcpy(got, &(want), input_size);				\
	ASSERT_RESULT(0, ioctl(fd, request, got));			\
	ASSERT_SAME(compare_bytes(&(want), got, sizeof(want)));		\
} while (0)

TEST(every_byte_of_every_reply)
{
	__u64 random = seed();

	for (unsigned int round = 0; round < 128; round++) {
		struct state state = { random_tidy(&random, round % 64 + 1), round % 3, 0, 0,
				       NULL };
		struct hanoi_info info = {
			tidy_length(&state.tidy), 0, state.tidy.disks, state.tidy.goal
		};
		struct hanoi_snapshot snapshot = { .after = random_up_to(&random, info.moves) };
		struct oracle_move step = tidy_move(&state.tidy, snapshot.after);
		struct hanoi_move move = { snapshot.after, step.disk, step.from, step.to, { 0 } };
		int fd;

		state.skip = random_up_to(&random, info.moves);
		info.skip = state.skip;
		fd = open_state(&state);
		tidy_board(&state.tidy, snapshot.after, &snapshot.board);
		ASSERT_REPLY(fd, HANOI_IOC_GET_NUMBERING, state.numbering, 0);
		ASSERT_REPLY(fd, HANOI_IOC_GET_INFO, info, 0);
		ASSERT_REPLY(fd, HANOI_IOC_GET_BOARD, snapshot, sizeof(snapshot.after));
		if (move.number)
			ASSERT_REPLY(fd, HANOI_IOC_GET_MOVE, move, sizeof(move.number));
		close(fd);
	}
}

TEST(bad_values_change_nothing)
{
	static const __u64 beyond[] = { 32, 1ULL << 32 | 1, UINT64_MAX };
	struct state want = midway();
	int fd = open_state(&want);

	ASSERT_RESULT(-EINVAL, set_u32(fd, HANOI_IOC_SET_NUMBERING, 3));
	ASSERT_RESULT(-EINVAL, set_u32(fd, HANOI_IOC_SET_NUMBERING, UINT32_MAX));
	ASSERT_RESULT(-EINVAL, set_u32(fd, HANOI_IOC_SET_GOAL, 3));
	ASSERT_RESULT(-EINVAL, set_u32(fd, HANOI_IOC_SET_GOAL, 256));
	ASSERT_RESULT(-ERANGE, set_u32(fd, HANOI_IOC_SET_DISKS, 0));
	ASSERT_RESULT(-ERANGE, set_u32(fd, HANOI_IOC_SET_DISKS, 65));
	ASSERT_RESULT(-ERANGE, set_u32(fd, HANOI_IOC_SET_DISKS, 264));
	ASSERT_RESULT(-ERANGE, ioctl(fd, HANOI_IOC_GET_MOVE, &(struct hanoi_move) { .number = 0 }));
	for (size_t i = 0; i < ARRAY_SIZE(beyond); i++) {
		struct hanoi_snapshot snapshot = { .after = beyond[i] };
		struct hanoi_move move = { .number = beyond[i] };

		ASSERT_RESULT(-ERANGE, set_skip(fd, beyond[i]));
		ASSERT_RESULT(-ERANGE, ioctl(fd, HANOI_IOC_GET_MOVE, &move));
		ASSERT_RESULT(-ERANGE, ioctl(fd, HANOI_IOC_GET_BOARD, &snapshot));
	}
	ASSERT_SAME(compare_state(&want, fd));
}

TEST(bad_pointers_change_nothing)
{
	struct state want = midway();
	int fd = open_state(&want);

	for (int i = 0; i < request_count(); i++) {
		char *last_byte_bad = before_bad_page(_IOC_SIZE(requests[i]) - 1);

		*last_byte_bad = 1;
		ASSERT_RESULT(-EFAULT, ioctl(fd, requests[i], NULL));
		ASSERT_RESULT(-EFAULT, ioctl(fd, requests[i], -4096L));
		ASSERT_RESULT(-EFAULT, ioctl(fd, requests[i], last_byte_bad));
	}
	ASSERT_SAME(compare_state(&want, fd));
}

TEST(other_requests_are_enotty)
{
	int fd = open_classic(3, O_RDWR);
	char room[512] = { 1 };

	ASSERT_RESULT(0, ioctl(fd, HANOI_IOC_GET_INFO, room));
	ASSERT_RESULT(-ENOTTY, ioctl(fd, TCGETS, room));
	ASSERT_RESULT(-ENOTTY, ioctl(fd, _IOC(_IOC_NONE, 'h', 0x90 + request_count(), 1), room));
	ASSERT_RESULT(-ENOTTY, ioctl(fd, _IOW('h', 0x92, __u64), room));
	ASSERT_RESULT(-ENOTTY, ioctl(fd, _IOR('h', 0x92, __u32), room));
	ASSERT_RESULT(-ENOTTY, ioctl(fd, _IOW('H', 0x92, __u32), room));
}

TEST_HARNESS_MAIN
