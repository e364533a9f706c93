// SPDX-License-Identifier: GPL-2.0
/* Any stacking, by the recursive sweep just as docs/shortest.md defines it. */
#include "oracle.h"

/* A solution being played: pass over @skip moves, note @count, and stop. */
struct player {
	struct hanoi_board board;
	__u64 skip;
	size_t count;
	struct oracle_move *out;
	bool measuring;		/* pass over all, and add them up in @length */
	bool too_long;
	__u64 length;
};

/* How many disks from the top of a peg are smaller than @bound. */
static int run_length(const struct hanoi_board *board, int peg, int bound)
{
	int height = board->height[peg], count = 0;

	while (count < height && board->disk[peg][height - 1 - count] < bound)
		count++;
	return count;
}

static const __u8 *top_disks(const struct hanoi_board *board, int peg, int count)
{
	return &board->disk[peg][board->height[peg] - count];
}

static void lift(struct hanoi_board *board, int count, int from, int to)
{
	board->height[from] -= count;
	memcpy(&board->disk[to][board->height[to]], &board->disk[from][board->height[from]], count);
	memset(&board->disk[from][board->height[from]], 0, count);
	board->height[to] += count;
}

static bool pass_over(struct player *p, __u64 moves)
{
	if (p->measuring)
		p->too_long |= __builtin_add_overflow(p->length, moves, &p->length);
	else if (p->skip >= moves)
		p->skip -= moves;
	else
		return false;
	return true;
}

static bool stopped(const struct player *p)
{
	return !p->measuring && !p->skip && !p->count;
}

static void move_top(struct player *p, int from, int to)
{
	if (stopped(p))
		return;
	if (!pass_over(p, 1)) {
		*p->out++ = (struct oracle_move) { *top_disks(&p->board, from, 1), from, to };
		p->count--;
	}
	lift(&p->board, 1, from, to);
}

static void sweep(struct player *p, int bound, int to)
{
	int largest = 0, from = 0, taken = 0, count;
	bool tower = true;

	for (int peg = 0; peg < HANOI_PEGS; peg++) {
		count = peg == to ? 0 : run_length(&p->board, peg, bound);
		taken += count;
		for (const __u8 *disk = top_disks(&p->board, peg, count); count--; disk++) {
			tower &= !count || disk[0] > disk[1];
			if (*disk > largest) {
				largest = *disk;
				from = peg;
			}
		}
	}
	if (!largest || stopped(p))
		return;

	/* Lemma 1 gives the length of a sweep that is one tower, so it can be passed over. */
	if (tower && taken == run_length(&p->board, from, bound) &&
	    !run_length(&p->board, to, largest) && pass_over(p, (1ULL << (taken - 1)) * 2 - 1)) {
		lift(&p->board, taken, from, to);
		return;
	}
	sweep(p, largest, 3 - from - to);
	move_top(p, from, to);
	sweep(p, largest, to);
}

static int largest_unsettled(const struct hanoi_puzzle *puzzle)
{
	const __u8 *height = puzzle->start.height;
	int disks = height[0] + height[1] + height[2], settled = 0;

	while (settled < disks && puzzle->start.disk[puzzle->goal][settled] == disks - settled)
		settled++;
	return disks - settled;
}

/* The largest unsettled disk goes to @parking first, unless that is the goal. */
static struct player play(const struct hanoi_puzzle *puzzle, int parking, struct player p)
{
	int largest = largest_unsettled(puzzle), goal = (int)puzzle->goal;

	p.board = puzzle->start;
	if (parking != goal) {
		sweep(&p, largest, 3 - goal - parking);
		move_top(&p, goal, parking);
	}
	sweep(&p, largest + 1, goal);
	return p;
}

static struct player measure(const struct hanoi_puzzle *puzzle, int parking)
{
	return play(puzzle, parking, (struct player) { .measuring = true });
}

static int best_parking(const struct hanoi_puzzle *puzzle)
{
	int goal = (int)puzzle->goal, first = !goal, second = 3 - goal - first;
	struct player a, b;

	if (!memchr(puzzle->start.disk[goal], largest_unsettled(puzzle),
		    puzzle->start.height[goal]))
		return goal;
	a = measure(puzzle, first);
	b = measure(puzzle, second);
	return !b.too_long && (a.too_long || b.length < a.length) ? second : first;
}

bool sweep_length(const struct hanoi_puzzle *puzzle, __u64 *length)
{
	struct player p = measure(puzzle, best_parking(puzzle));

	*length = p.length;
	return !p.too_long;
}

size_t sweep_moves(const struct hanoi_puzzle *puzzle, __u64 skip, struct oracle_move *moves,
		   size_t count)
{
	struct player p = { .skip = skip, .count = count, .out = moves };

	return count - play(puzzle, best_parking(puzzle), p).count;
}

void sweep_board(const struct hanoi_puzzle *puzzle, __u64 after, struct hanoi_board *board)
{
	*board = play(puzzle, best_parking(puzzle), (struct player) { .skip = after }).board;
}

static size_t some_moves(const void *puzzle, __u64 skip, struct oracle_move *moves, size_t count)
{
	return sweep_moves(puzzle, skip, moves, count);
}

size_t sweep_text(const struct hanoi_puzzle *puzzle, unsigned int numbering, __u64 skip,
		  __u64 offset, char *text, size_t size)
{
	return oracle_text(some_moves, puzzle, numbering, skip, offset, text, size);
}
