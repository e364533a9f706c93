// SPDX-License-Identifier: GPL-2.0
/* The driver's own stream and planner, compiled for the host. An argument ends it early. */
#include <err.h>

#include "measure.h"
#include "stream.h"

static struct hanoi_plan *plan_of(const struct hanoi_puzzle *puzzle)
{
	struct hanoi_plan *plan = hanoi_plan_new(puzzle);

	if (IS_ERR(plan))
		errx(2, "cannot plan");
	return plan;
}

static __u64 length_of(const struct hanoi_puzzle *puzzle)
{
	struct hanoi_plan *plan = plan_of(puzzle);
	__u64 moves = plan->moves;

	hanoi_plan_put(plan);
	return moves;
}

/* Through a pointer, so that the compiler can neither drop nor inline a copy. */
static void *(*volatile copy)(void *to, const void *from, size_t size) = memcpy;

/* The driver's read loop, with memcpy() for copy_to_iter(). */
static long long run_stream(const struct side *side)
{
	struct hanoi_plan *plan = plan_of(&side->puzzle);
	struct hanoi_stream stream;

	if (hanoi_stream_init(&stream))
		errx(2, "no memory");
	hanoi_stream_set_plan(&stream, plan);
	stream.skip = side->skip;
	for (long long done = 0; done < side->bytes;) {
		const char *text = NULL;
		size_t len = hanoi_stream_text(&stream, done, &text);

		len = min_t(size_t, len, CHUNK - done % CHUNK);
		copy(buffer + done % CHUNK, text, len);
		done += (long long)len;
	}
	hanoi_stream_destroy(&stream);
	hanoi_plan_put(plan);
	return side->bytes;
}

static long long run_memcpy(const struct side *side)
{
	static _Alignas(4096) char source[CHUNK];

	memset(source, 'x', CHUNK);
	for (long long done = 0; done < side->bytes; done += CHUNK)
		copy(buffer, source, CHUNK);
	return side->bytes;
}

/* With the goal on its first peg, this board's largest disk is buried: three walks. */
static double slowest_planning(void)
{
	struct hanoi_puzzle puzzle = puzzle_of_most_transfers();
	double slowest = 0, times[101];

	for (puzzle.goal = 0; puzzle.goal < 3; puzzle.goal++) {
		for (int i = 0; i < 101; i++) {
			double start = now();

			length_of(&puzzle);
			times[i] = now() - start;
		}
		if (median(times, 101) > slowest)
			slowest = median(times, 101);
	}
	return slowest;
}

int main(int argc, __attribute__((unused)) char **argv)
{
	struct side stream = tower(run_stream, 64, 1024 * MIB);
	struct side plain = tower(run_memcpy, 64, 1024 * MIB);

	require_fine_clock();
	compare("a tower, 1 GiB : memcpy", stream, plain, 0.7, 0);
	if (argc > 1)
		return 0;
	compare_boards("1 GiB : memcpy", stream, plain, 0.6, length_of);
	stream.bytes = 128 * MIB;
	compare_boards("128 MiB : a tower", stream, stream, 0.6, length_of);
	print_figure("planning the worst known board, in ms", slowest_planning() * 1e3, 2);
	return 0;
}
