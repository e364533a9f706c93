// SPDX-License-Identifier: GPL-2.0
/*
 * The driver's plain functions against the oracle. The input is taken as a puzzle,
 * and as the seed for random skips, offsets and numberings.
 */
#include <assert.h>
#include <stdio.h>

#include "oracle.h"
#include "stream.h"

#define ROUNDS	15
/* The oracle takes long to reach a move, so each time it is asked for many. */
#define WINDOW	128
#define READS_IN_A_WINDOW 300

static u64 operations;

static bool is_puzzle(const struct hanoi_puzzle *puzzle)
{
	static const u8 zeros[sizeof(puzzle->start.reserved)];
	const struct hanoi_board *board = &puzzle->start;
	int disks = board->height[0] + board->height[1] + board->height[2], copies[256] = { 0 };
	bool good = puzzle->goal < 3 && !puzzle->reserved && disks >= 1 && disks <= 64 &&
		    !memcmp(board->reserved, zeros, sizeof(zeros));

	for (int i = 0; i < 3 * 64; i++) {
		u8 disk = board->disk[i / 64][i % 64];

		good &= i % 64 < board->height[i / 64] ? disk && disk <= disks && !copies[disk]++ :
							 !disk;
	}
	return good;
}

/* Few strings of bytes are puzzles, so bytes can also say how to stack the disks. */
static struct hanoi_puzzle stacked_by(const u8 *data, size_t size)
{
	struct hanoi_puzzle puzzle = { .goal = size % 3 };

	for (size_t disk = 1; disk <= 64 && 2 * disk <= size; disk++, data += 2) {
		u8 *stack = puzzle.start.disk[data[0] % 3],
		   *height = &puzzle.start.height[data[0] % 3];
		int place = data[1] % (*height + 1);

		memmove(stack + place + 1, stack + place, (*height)++ - place);
		stack[place] = disk;
	}
	return puzzle;
}

/* A block is long, so compare its first and last lines. */
static void read_text(struct hanoi_stream *stream, const struct hanoi_puzzle *puzzle, u64 *offset)
{
	const char *text;
	size_t length = hanoi_stream_text(stream, *offset, &text);
	char want[2 * HANOI_LINE_SIZE];
	size_t size = min(length, sizeof(want));

	assert(length || !sweep_text(puzzle, stream->numbering, stream->skip, *offset, want, 1));
	for (int end = 0; length && end < 1 + (length > size); end++) {
		size_t at = end * (length - size);

		assert(sweep_text(puzzle, stream->numbering, stream->skip, *offset + at, want,
				  size) == size);
		assert(!memcmp(text + at, want, size));
	}
	*offset = (*offset + length) & INT64_MAX;
}

static void operate(struct hanoi_stream *stream, const struct hanoi_puzzle *puzzle, u64 *random,
		    u64 *offset)
{
	u64 moves = stream->plan->moves, number = random_up_to(random, moves);
	struct hanoi_board got, want;
	struct oracle_move move;

	switch (random_below(random, 8)) {
	case 0:
		hanoi_stream_set_numbering(stream, random_below(random, 3));
		break;
	case 1:
		stream->skip = number;
		*offset = 0;
		break;
	case 2:
		hanoi_plan_board(stream->plan, number, &got);
		sweep_board(puzzle, number, &want);
		assert(!memcmp(&got, &want, sizeof(got)));
		return;
	case 3:
		if (sweep_moves(puzzle, number, &move, 1)) {
			struct hanoi_step step = hanoi_plan_move(stream->plan, number + 1);

			assert(step.disk == move.disk && step.from == move.from &&
			       step.to == move.to);
		}
		return;
	case 4:
	case 5:
		*offset = number * HANOI_LINE_SIZE + random_below(random, HANOI_LINE_SIZE);
		*offset &= INT64_MAX;
		break;
	default:
		break;
	}
	read_text(stream, puzzle, offset);
}

/* Read to and fro among the moves after @first, by any skip and offset that lead there. */
static void read_nearby(struct hanoi_stream *stream, const struct hanoi_puzzle *puzzle,
			u64 *random, u64 first)
{
	struct oracle_move moves[WINDOW];
	size_t count = sweep_moves(puzzle, first, moves, WINDOW);

	for (int read = 0; count && read < READS_IN_A_WINDOW; read++, operations++) {
		size_t at = random_below(random, count);
		size_t cut = random_below(random, HANOI_LINE_SIZE);
		u64 lines = random_up_to(random, min(first + at, (u64)INT64_MAX / HANOI_LINE_SIZE));
		char want[HANOI_LINE_SIZE];
		const char *text;

		stream->skip = first + at - lines;
		oracle_line(moves[at], stream->numbering, want);
		assert(hanoi_stream_text(stream, lines * HANOI_LINE_SIZE + cut, &text) >=
		       HANOI_LINE_SIZE - cut);
		assert(!memcmp(text, want + cut, HANOI_LINE_SIZE - cut));
	}
}

static void try_puzzle(const struct hanoi_puzzle *puzzle, u64 random)
{
	struct hanoi_plan *plan = hanoi_plan_new(puzzle);
	struct hanoi_stream stream;
	u64 length, offset = 0;

	operations++;
	if (!is_puzzle(puzzle)) {
		assert(plan == ERR_PTR(-EINVAL));
		return;
	}
	if (!sweep_length(puzzle, &length)) {
		assert(plan == ERR_PTR(-EOVERFLOW));
		return;
	}
	assert(!IS_ERR(plan) && plan->moves == length);
	if (hanoi_stream_init(&stream))
		abort();
	hanoi_stream_set_plan(&stream, plan);
	hanoi_plan_put(plan);
	for (int round = 0; round < ROUNDS; round++, operations++)
		operate(&stream, puzzle, &random, &offset);
	for (int round = 0; round < ROUNDS / 3; round++)
		read_nearby(&stream, puzzle, &random, random_up_to(&random, length));
	hanoi_stream_destroy(&stream);
}

static void __attribute__((destructor)) report(void)
{
	printf("%llu operations\n", operations);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct hanoi_puzzle puzzle = { 0 };
	u64 seed = 0;

	for (size_t i = 0; i < size; i++)
		seed = seed * 1000003 + data[i];
	hanoi_generator = seed % 2 ? hanoi_rhoads : hanoi_moorhouse;
	memcpy(&puzzle, data, min(size, sizeof(puzzle)));
	try_puzzle(&puzzle, seed);

	puzzle = stacked_by(data, size);
	try_puzzle(&puzzle, seed);
	/* Spoil one byte of it. */
	((u8 *)&puzzle)[seed % sizeof(puzzle)] ^= 1 << size % 8;
	try_puzzle(&puzzle, seed);
	return 0;
}
