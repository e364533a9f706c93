// SPDX-License-Identifier: GPL-2.0
/* Lucas's recursion, which passes over whole towers to reach a far move. */
#include "oracle.h"

#define BATCH 128

/* The moves wanted, and the board as it is when they have been made. */
struct window {
	__u64 skip;
	size_t count;
	struct oracle_move *out;
	struct tidy now;
};

static void move_disk(struct window *w, unsigned int disk, unsigned int to)
{
	if (w->skip) {
		w->skip--;
	} else if (w->count) {
		*w->out++ = (struct oracle_move) { disk, w->now.peg[disk], to };
		w->count--;
	} else {
		return;
	}
	w->now.peg[disk] = to;
}

static void move_tower(struct window *w, unsigned int disks, unsigned int from, unsigned int to)
{
	__u64 length;

	if (!disks || (!w->skip && !w->count))
		return;
	length = (1ULL << (disks - 1)) * 2 - 1;
	if (w->skip >= length) {
		w->skip -= length;
		memset(&w->now.peg[1], (int)to, disks);
		return;
	}
	move_tower(w, disks - 1, from, 3 - from - to);
	move_disk(w, disks, to);
	move_tower(w, disks - 1, 3 - from - to, to);
}

static void gather(struct window *w, unsigned int disks, unsigned int to)
{
	unsigned int aside;

	while (disks && w->now.peg[disks] == to)
		disks--;
	if (!disks)
		return;
	aside = 3 - w->now.peg[disks] - to;
	gather(w, disks - 1, aside);
	move_disk(w, disks, to);
	move_tower(w, disks - 1, aside, to);
}

static struct window play(const struct tidy *tidy, __u64 skip, struct oracle_move *out,
			  size_t count)
{
	struct window w = { skip, count, out, *tidy };

	gather(&w, tidy->disks, tidy->goal);
	return w;
}

struct tidy tidy_classic(unsigned int disks)
{
	return (struct tidy) { .disks = disks, .goal = disks % 2 ? 2 : 1 };
}

/* As gather() has it: a disk that moves costs one move, and a tower of the smaller ones. */
__u64 tidy_length(const struct tidy *tidy)
{
	unsigned int to = tidy->goal;
	__u64 length = 0;

	for (unsigned int disk = tidy->disks; disk; disk--) {
		length *= 2;
		if (tidy->peg[disk] != to) {
			length++;
			to = 3 - tidy->peg[disk] - to;
		}
	}
	return length;
}

size_t tidy_moves(const struct tidy *tidy, __u64 skip, struct oracle_move *moves, size_t count)
{
	return count - play(tidy, skip, moves, count).count;
}

struct oracle_move tidy_move(const struct tidy *tidy, __u64 number)
{
	struct oracle_move move = { 0 };

	tidy_moves(tidy, number - 1, &move, 1);
	return move;
}

void tidy_board(const struct tidy *tidy, __u64 after, struct hanoi_board *board)
{
	struct tidy now = play(tidy, after, NULL, 0).now;

	memset(board, 0, sizeof(*board));
	for (unsigned int disk = now.disks; disk; disk--)
		board->disk[now.peg[disk]][board->height[now.peg[disk]]++] = disk;
}

struct hanoi_puzzle tidy_puzzle(const struct tidy *tidy)
{
	struct hanoi_puzzle puzzle = { .goal = tidy->goal };

	tidy_board(tidy, 0, &puzzle.start);
	return puzzle;
}

void oracle_line(struct oracle_move move, unsigned int numbering, char *line)
{
	static const char names[][4] = { "012", "123", "ABC" };
	const char text[HANOI_LINE_SIZE] = {
		'd', 'i', 's', 'k', ' ', " 123456"[move.disk / 10], "0123456789"[move.disk % 10],
		':', ' ', names[numbering][move.from], ' ', '-', '>', ' ',
		names[numbering][move.to], '\n'
	};

	memcpy(line, text, sizeof(text));
}

size_t oracle_text(oracle_moves_t some_moves, const void *puzzle, unsigned int numbering,
		   __u64 skip, __u64 offset, char *text, size_t size)
{
	size_t done = 0, cut = offset % HANOI_LINE_SIZE, count = BATCH;
	struct oracle_move moves[BATCH];

	if (offset / HANOI_LINE_SIZE >= ~skip)
		return 0;
	for (skip += offset / HANOI_LINE_SIZE; done < size && count == BATCH; skip += count) {
		size_t lines = (size - done) / HANOI_LINE_SIZE + 2;

		count = some_moves(puzzle, skip, moves, lines < BATCH ? lines : BATCH);
		for (size_t i = 0; i < count && done < size; i++) {
			size_t part = HANOI_LINE_SIZE - cut;
			char line[HANOI_LINE_SIZE];

			if (part > size - done)
				part = size - done;
			oracle_line(moves[i], numbering, line);
			memcpy(text + done, line + cut, part);
			done += part;
			cut = 0;
		}
	}
	return done;
}

static size_t some_tidy_moves(const void *tidy, __u64 skip, struct oracle_move *moves, size_t count)
{
	return tidy_moves(tidy, skip, moves, count);
}

size_t tidy_text(const struct tidy *tidy, unsigned int numbering, __u64 skip, __u64 offset,
		 char *text, size_t size)
{
	return oracle_text(some_tidy_moves, tidy, numbering, skip, offset, text, size);
}

bool referee_move(struct hanoi_board *board, struct oracle_move move)
{
	__u8 *height = board->height;

	if (move.from > 2 || move.to > 2 || move.from == move.to || !height[move.from] ||
	    board->disk[move.from][height[move.from] - 1] != move.disk ||
	    (height[move.to] && board->disk[move.to][height[move.to] - 1] < move.disk))
		return false;
	board->disk[move.from][--height[move.from]] = 0;
	board->disk[move.to][height[move.to]++] = move.disk;
	return true;
}

bool referee_solved(const struct hanoi_board *board, unsigned int goal)
{
	unsigned int disks = board->height[0] + board->height[1] + board->height[2];

	for (unsigned int i = 0; i < disks; i++) {
		if (board->disk[goal][i] != disks - i)
			return false;
	}
	return true;
}
