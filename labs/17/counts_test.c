// SPDX-License-Identifier: GPL-2.0
/* Lab 17. Nothing here looks at a clock. */
#include "grader.h"
#include "kselftest_harness.h"

#define BLOCK	16384
#define TRACE	"/sys/kernel/tracing/trace"

static char text[4 * BLOCK];
static int fd;

TEST(the_text_is_right)
{
	__u64 random = seed();

	for (int round = 0; round < 12; round++) {
		struct state state = { .tidy = random_tidy(&random, 12 + 4 * round),
				       .numbering = LETTERS };

		fd = open_state(&state);
		for (int i = 0; i < 6; i++) {
			off_t offset =
				(off_t)random_up_to(&random, tidy_length(&state.tidy)) * LINE;

			state.numbering = i / 2;
			if (i % 2 == 0)
				ASSERT_RESULT(0, set_u32(fd, HANOI_IOC_SET_NUMBERING,
							 state.numbering));
			ASSERT_SAME(compare_text(&state, offset, 300, text,
						 result(pread(fd, text, 300, offset))));
		}
	}
}

/* A new numbering empties the blocks, so each line is first read with no history. */
TEST(a_line_does_not_depend_on_earlier_reads)
{
	struct hanoi_puzzle most = puzzle_of_most_transfers();
	__u64 random = seed();
	char line[LINE];

	fd = open_classic(3, O_RDONLY);
	ASSERT_RESULT(0, ioctl(fd, HANOI_IOC_SET_PUZZLE, &most));
	for (off_t offset = 0; offset < 64 * LINE; offset += LINE) {
		ASSERT_RESULT(0, set_u32(fd, HANOI_IOC_SET_NUMBERING, LETTERS));
		ASSERT_RESULT(LINE, pread(fd, text + offset, LINE, offset));
	}
	for (int i = 0; i < 400; i++) {
		off_t offset = (off_t)random_up_to(&random, 63) * LINE;

		ASSERT_RESULT(LINE, pread(fd, line, LINE, offset));
		ASSERT_SAME(compare_bytes(text + offset, line, LINE));
	}
}

static void write_and_read(void)
{
	must(write_text(fd, "3") == 1 && read(fd, text, 100) == 100, "write and read");
}

TEST(the_tracepoints_still_fire)
{
	static const char * const events[] = { "hanoi_puzzle", "hanoi_refill", "hanoi_read" };

	fd = open_classic(3, O_RDWR);
	for (size_t i = 0; i < ARRAY_SIZE(events); i++) {
		ASSERT_EQ(1, count_events(events[i], write_and_read))
			TH_LOG("a write and a read should make one %s event", events[i]);
	}
}

static void read_here_and_there(void)
{
	for (off_t block = 0; block < 40; block++)
		must(pread(fd, text, LINE, block * 1000003 * BLOCK) == LINE, "pread");
}

/* A refill computes 33 lines, and a read at most one more. */
TEST(refills)
{
	long count;

	fd = open_classic(40, O_RDONLY);
	count = count_events("hanoi_refill", read_here_and_there);
	ASSERT_EQ(1, count)
		TH_LOG("40 reads of one transfer refilled the blocks %ld times; once is enough",
		       count);
	count = count_calls("hanoi_rhoads", read_here_and_there);
	ASSERT_GE(40, count)
		TH_LOG("40 more reads computed %ld lines; the blocks should have all but 40",
		       count);
}

TEST(copies)
{
	unsigned int before, count;

	fd = open_classic(12, O_RDONLY);
	before = watch_status().copies;
	ASSERT_RESULT(2 * BLOCK, read(fd, text, 2 * BLOCK));
	count = watch_status().copies - before;
	ASSERT_GE(4, count)
		TH_LOG("a read of two blocks took %u copies to user memory; one for each block is enough",
		       count);
}

static void open_ten_times(void)
{
	for (int i = 0; i < 10; i++)
		must(!close(open(DEVICE, O_RDONLY)), "open");
}

TEST(plans)
{
	long count;

	close(open_classic(12, O_RDONLY));
	count = count_calls("hanoi_route_*", open_ten_times);
	ASSERT_EQ(0, count)
		TH_LOG("ten opens called the planner %ld times; the device's plan is there to be shared",
		       count);
}

static void set_some_puzzles(void)
{
	struct hanoi_puzzle most = puzzle_of_most_transfers(), too_long = puzzle_too_long();

	must(write_text(fd, "12") == 2 && !ioctl(fd, HANOI_IOC_SET_PUZZLE, &most) &&
	     !set_u32(fd, HANOI_IOC_SET_DISKS, 7) && !set_u32(fd, HANOI_IOC_SET_GOAL, 0) &&
	     ioctl(fd, HANOI_IOC_SET_PUZZLE, &too_long), "set puzzles");
}

static long long set_a_puzzle(void)
{
	return result(write_text(fd, "9"));
}

static void set_one_without_memory(void)
{
	long long got;

	fail_nth(1, set_a_puzzle, &got);
}

TEST(the_new_tracepoint)
{
	static const char * const lines[] = {
		"hanoi_plan: disks=12 transfers=1\n", "hanoi_plan: disks=64 transfers=2049\n",
		"hanoi_plan: disks=7 transfers=0\n",
	};
	long count;

	fd = open_classic(3, O_RDWR);
	count = count_events("hanoi_plan", set_some_puzzles);
	ASSERT_LE(0, count)
		TH_LOG("there is no event hanoi:hanoi_plan");
	ASSERT_EQ(4, count)
		TH_LOG("four plans were made and one puzzle refused, but there were %ld events; fire it where every plan is made, after the last step that can fail",
		       count);
	for (size_t i = 0; i < ARRAY_SIZE(lines); i++) {
		ASSERT_TRUE(file_has(TRACE, lines[i]))
			TH_LOG("the trace lacks the line %s", lines[i]);
	}
	ASSERT_EQ(0, count_events("hanoi_plan", set_one_without_memory))
		TH_LOG("there was no memory for the plan of a write of 9, but the event fired");
	/* An event that points to a freed plan may still print the right numbers. */
	ASSERT_NO_REPORT();
}

TEST_HARNESS_MAIN
