// SPDX-License-Identifier: GPL-2.0
/* Lucas's variation, through the real device. */
/* Tags: 32-bit */
#include "common.h"
#include "kselftest_harness.h"

static struct oracle_move parse(const char *line)
{
	int tens = line[5] == ' ' ? 0 : line[5] - '0';

	return (struct oracle_move) { tens * 10 + line[6] - '0', line[9] - 'A', line[14] - 'A' };
}

static __u64 moves_of(int fd)
{
	struct hanoi_info info = { 0 };

	ioctl(fd, HANOI_IOC_GET_INFO, &info);
	return info.moves;
}

TEST(streams_replay_to_the_goal)
{
	int fd = open_classic(1, O_RDONLY);
	static char text[1000 * LINE];
	__u64 random = seed();

	for (unsigned int round = 0; round < 96; round++) {
		struct hanoi_puzzle puzzle = random_puzzle(&random, round % 16 + 1);
		__u64 moves = 0;
		ssize_t got;

		ASSERT_RESULT(0, ioctl(fd, HANOI_IOC_SET_PUZZLE, &puzzle));
		while ((got = read(fd, text, sizeof(text))) > 0) {
			for (ssize_t at = 0; at < got; at += LINE, moves++) {
				ASSERT_TRUE(referee_move(&puzzle.start, parse(text + at)))
					TH_LOG("move %llu: %.15s", moves + 1, text + at);
			}
		}
		ASSERT_TRUE(referee_solved(&puzzle.start, puzzle.goal));
		ASSERT_EQ(moves_of(fd), moves);
	}
}

TEST(all_views_agree_at_64_disks)
{
	int fd = open_classic(1, O_RDONLY), rest = open(DEVICE, O_RDONLY), solved = 0;
	__u64 random = seed();

	for (int round = 0; round < 60; round++) {
		struct hanoi_puzzle puzzle = random_puzzle(&random, 64);
		struct hanoi_snapshot before, after;
		struct hanoi_move move;
		char line[LINE], want[LINE];

		if (result(ioctl(fd, HANOI_IOC_SET_PUZZLE, &puzzle)) == -EOVERFLOW)
			continue;
		solved++;
		before.after = random_up_to(&random, moves_of(fd) - 1);
		move.number = before.after + 1;
		after.after = move.number;
		ASSERT_RESULT(0, ioctl(fd, HANOI_IOC_GET_BOARD, &before));
		ASSERT_RESULT(0, ioctl(fd, HANOI_IOC_GET_MOVE, &move));
		ASSERT_RESULT(0, ioctl(fd, HANOI_IOC_GET_BOARD, &after));
		ASSERT_RESULT(0, set_skip(fd, before.after));
		ASSERT_RESULT(LINE, read(fd, line, LINE));

		oracle_line((struct oracle_move) { move.disk, move.from, move.to }, LETTERS, want);
		ASSERT_SAME(compare_bytes(want, line, LINE));
		ASSERT_TRUE(referee_move(&before.board, parse(line)));
		ASSERT_SAME(compare_bytes(&before.board, &after.board, sizeof(after.board)));

		puzzle.start = after.board;
		ASSERT_RESULT(0, ioctl(rest, HANOI_IOC_SET_PUZZLE, &puzzle));
		ASSERT_EQ(moves_of(fd) - move.number, moves_of(rest));

		after.after = moves_of(fd);
		ASSERT_RESULT(0, ioctl(fd, HANOI_IOC_GET_BOARD, &after));
		ASSERT_TRUE(referee_solved(&after.board, puzzle.goal));
	}
	ASSERT_LT(50, solved);
}

TEST(a_solved_board_has_no_moves)
{
	struct hanoi_snapshot snapshot = { .after = 0 };
	struct hanoi_move move = { .number = 1 };
	int fd = open_classic(4, O_RDONLY);
	char line[LINE];

	ASSERT_RESULT(0, set_u32(fd, HANOI_IOC_SET_GOAL, 0));
	ASSERT_EQ(0, moves_of(fd));
	ASSERT_RESULT(0, read(fd, line, LINE));
	ASSERT_RESULT(0, lseek(fd, 0, SEEK_END));
	ASSERT_RESULT(0, set_skip(fd, 0));
	ASSERT_RESULT(-ERANGE, ioctl(fd, HANOI_IOC_GET_MOVE, &move));
	ASSERT_RESULT(0, ioctl(fd, HANOI_IOC_GET_BOARD, &snapshot));
	ASSERT_TRUE(referee_solved(&snapshot.board, 0));
}

TEST(bad_boards_change_nothing)
{
	static const struct hanoi_puzzle bad[] = {
		{ .goal = 0 },
		{ .start = { .height = { 1 }, .disk = { { 1 } } }, .goal = 3 },
		{ .start = { .height = { 1 }, .disk = { { 1 } } }, .reserved = 1 },
		{ .start = { .height = { 1 }, .disk = { { 1 } }, .reserved[4] = 1 } },
		{ .start = { .height = { 1 }, .disk = { { 1, 1 } } } },
		{ .start = { .height = { 1 }, .disk = { { 1 }, { 0 }, { [63] = 1 } } } },
		{ .start = { .height = { 1 }, .disk = { { 2 } } } },
		{ .start = { .height = { 1 }, .disk = { { 255 } } } },
		{ .start = { .height = { 2 }, .disk = { { 0, 1 } } } },
		{ .start = { .height = { 2 }, .disk = { { 1 }, { 2 } } } },
		{ .start = { .height = { 1, 1 }, .disk = { { 1 }, { 1 } } } },
		{ .start = { .height = { 255, 2 }, .disk = { { 1 } } } },
		{ .start = { .height = { 65 }, .disk = { { 1 } } } },
	};
	struct hanoi_puzzle too_tall = puzzle_of_most_transfers();
	int fd = open_classic(3, O_RDWR);
	struct state want = classic(3);

	ASSERT_RESULT(7, want.position = lseek(fd, 7, SEEK_SET));
	for (size_t i = 0; i < ARRAY_SIZE(bad); i++)
		ASSERT_RESULT(-EINVAL, ioctl(fd, HANOI_IOC_SET_PUZZLE, &bad[i]));
	too_tall.start.disk[2][too_tall.start.height[2]++] = 65;
	ASSERT_RESULT(-EINVAL, ioctl(fd, HANOI_IOC_SET_PUZZLE, &too_tall));
	ASSERT_SAME(compare_state(&want, fd));
	ASSERT_SAME(compare_device(&want));
}

TEST(too_long_a_solution_changes_nothing)
{
	struct hanoi_puzzle puzzle = puzzle_too_long();
	int fd = open_classic(3, O_RDWR);
	struct state want = classic(3);
	struct hanoi_info info;

	ASSERT_RESULT(-EOVERFLOW, ioctl(fd, HANOI_IOC_SET_PUZZLE, &puzzle));
	ASSERT_SAME(compare_state(&want, fd));
	ASSERT_SAME(compare_device(&want));

	puzzle.goal = 0;
	ASSERT_RESULT(0, ioctl(fd, HANOI_IOC_SET_PUZZLE, &puzzle));
	ASSERT_RESULT(-EOVERFLOW, set_u32(fd, HANOI_IOC_SET_GOAL, 2));
	ASSERT_RESULT(0, ioctl(fd, HANOI_IOC_GET_INFO, &info));
	ASSERT_EQ(0, info.goal);
}

TEST_HARNESS_MAIN
