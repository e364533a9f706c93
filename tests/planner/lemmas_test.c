// SPDX-License-Identifier: GPL-2.0
/* The lemmas of docs/shortest.md, on every position whose disks are among 1 to 5. */
#include "kselftest_harness.h"
#include "oracle.h"
#include "route.h"

#define DISKS		5
#define POSITIONS	5056	/* the sum, over each set of k disks, of (k + 2)! / 2 */
#define NO_PATH		1000

/* Each stack is a string, bottom first. */
struct position {
	char peg[3][8];
};

struct sweep {
	struct position end;
	struct oracle_move moves[1 << DISKS];
	int length;
};

static struct position all[POSITIONS];
static struct sweep sweeps[POSITIONS][3];
static int count;

#define each_position(x)	for (int (x) = 0; (x) < POSITIONS; (x)++)
#define each_peg(t)		for (int (t) = 0; (t) < 3; (t)++)

static int height(const char *stack)
{
	return (int)strlen(stack);
}

static int disks_in(const struct position *x)
{
	return height(x->peg[0]) + height(x->peg[1]) + height(x->peg[2]);
}

static int top(const char *stack)
{
	return *stack ? stack[height(stack) - 1] : 99;
}

/* How many disks lie beneath the run under @bound. */
static int beneath_run(const char *stack, int bound)
{
	int size = height(stack);

	while (size && stack[size - 1] < bound)
		size--;
	return size;
}

static int core(const char *stack)
{
	int size = height(stack);

	while (size > 1 && stack[size - 1] < stack[size - 2])
		size--;
	return size > 1 ? size : 0;
}

/* The relation that the page writes as Y' <= Y. */
static bool shuffles(const char *shuffled, const char *stack)
{
	return !strncmp(shuffled, stack, core(stack)) && !shuffled[strspn(shuffled, stack)];
}

static bool shuffles_each(const struct position *shuffled, const struct position *x)
{
	return shuffles(shuffled->peg[0], x->peg[0]) && shuffles(shuffled->peg[1], x->peg[1]) &&
	       shuffles(shuffled->peg[2], x->peg[2]);
}

static bool move(struct position *x, int from, int to)
{
	if (from == to || top(x->peg[from]) >= top(x->peg[to]))
		return false;
	x->peg[to][height(x->peg[to])] = (char)top(x->peg[from]);
	x->peg[from][height(x->peg[from]) - 1] = 0;
	return true;
}

static int largest_off(const struct position *x, int t, int bound, int *peg)
{
	int m = 0;

	each_peg(a) {
		for (int i = beneath_run(x->peg[a], bound); a != t && x->peg[a][i]; i++) {
			*peg = x->peg[a][i] > m ? a : *peg;
			m = x->peg[a][i] > m ? x->peg[a][i] : m;
		}
	}
	return m;
}

/* The sweep of the runs under @bound. An illegal move ends the test. */
static void sweep(struct sweep *s, int bound, int t)
{
	int a = 0, m = largest_off(&s->end, t, bound, &a);

	if (!m)
		return;
	sweep(s, m, 3 - a - t);
	if (top(s->end.peg[a]) != m || s->length == 1 << DISKS || !move(&s->end, a, t))
		abort();
	s->moves[s->length++] = (struct oracle_move) { m, a, t };
	sweep(s, m, t);
}

static void list_from(struct position x, int disk)
{
	if (disk > DISKS) {
		all[count++] = x;
		return;
	}
	list_from(x, disk + 1);
	each_peg(peg) {
		for (int i = 0; i <= height(x.peg[peg]); i++) {
			struct position with = x;

			memcpy(&with.peg[peg][i + 1], &x.peg[peg][i], DISKS - i);
			with.peg[peg][i] = (char)disk;
			list_from(with, disk + 1);
		}
	}
}

static int compare(const void *a, const void *b)
{
	return memcmp(a, b, sizeof(*all));
}

static void __attribute__((constructor)) list_positions(void)
{
	list_from((struct position) { 0 }, 1);
	if (count != POSITIONS)
		abort();
	qsort(all, POSITIONS, sizeof(*all), compare);
	each_position(x) {
		each_peg(t) {
			sweeps[x][t].end = all[x];
			sweep(&sweeps[x][t], DISKS + 1, t);
		}
	}
}

/* Breadth-first search. @queue gets all that can be reached from @x; returns how many. */
static int search(int x, int *queue, int *distance)
{
	int queued = 1;

	each_position(y)
		distance[y] = NO_PATH;
	queue[0] = x;
	distance[x] = 0;
	for (int done = 0; done < queued; done++) {
		for (int way = 0; way < 9; way++) {
			struct position next = all[queue[done]], *found;

			move(&next, way / 3, way % 3);
			found = bsearch(&next, all, POSITIONS, sizeof(*all), compare);
			if (distance[found - all] == NO_PATH) {
				distance[found - all] = distance[queue[done]] + 1;
				queue[queued++] = (int)(found - all);
			}
		}
	}
	return queued;
}

static bool gathered(const struct position *x, int t)
{
	return height(x->peg[t]) == disks_in(x);
}

TEST(lemma_1_sweep)
{
	each_position(x) {
		each_peg(t) {
			const struct sweep *s = &sweeps[x][t];
			int a = 0, m = largest_off(&all[x], t, DISKS + 1, &a);
			int fixed = beneath_run(all[x].peg[t], m),
			    others = disks_in(&all[x]) - fixed;

			ASSERT_TRUE(gathered(&s->end, t));
			ASSERT_GT(1 << disks_in(&all[x]), s->length);
			ASSERT_EQ(0, strncmp(s->end.peg[t], all[x].peg[t], fixed));
			ASSERT_EQ(0, core(s->end.peg[t] + fixed));
			if (others == height(all[x].peg[a]) && !core(all[x].peg[a]))
				ASSERT_EQ((1 << others) - 1, s->length);
		}
	}
}

static struct position erase(struct position x, int disk)
{
	each_peg(peg) {
		char *at = strchr(x.peg[peg], disk);

		if (at)
			memmove(at, at + 1, height(at));
	}
	return x;
}

static bool is_good(const struct position *x, int disk)
{
	each_peg(peg) {
		const char *at = strchr(x->peg[peg], disk);

		if (at)
			return at == x->peg[peg] || at[-1] > disk;
	}
	return false;
}

/* One move at a time, from which whole paths follow. */
TEST(lemma_2_erasing)
{
	each_position(x) {
		for (int i = 0; i < 9 * DISKS; i++) {
			int disk = 1 + i / 9, from = i / 3 % 3, to = i % 3;
			struct position next = all[x], without = erase(next, disk);

			if (!is_good(&next, disk) || !move(&next, from, to))
				continue;
			ASSERT_TRUE(is_good(&next, disk));
			ASSERT_TRUE(top(next.peg[to]) == disk || move(&without, from, to));
			next = erase(next, disk);
			ASSERT_EQ(0, compare(&next, &without));
		}
	}
}

TEST(lemmas_3_ending_5_shuffling_and_6_gathering)
{
	static int queue[POSITIONS], distance[POSITIONS], ends[POSITIONS];
	long pairs = 0;

	each_position(x) {
		int reached = search(x, queue, distance), gatherings = 0;

		for (int i = 0; i < 3 * reached; i++) {
			if (gathered(&all[queue[i / 3]], i % 3)) {
				ASSERT_LE(sweeps[x][i % 3].length, distance[queue[i / 3]]);
				ends[gatherings++] = 3 * queue[i / 3] + i % 3;
			}
		}
		each_position(y) {
			for (int i = shuffles_each(&all[y], &all[x]) ? gatherings : 0; i--;
			     pairs++) {
				int t = ends[i] % 3;
				const char *end = all[ends[i] / 3].peg[t];

				ASSERT_TRUE(shuffles(sweeps[y][t].end.peg[t], end));
				ASSERT_LE(sweeps[y][t].length, sweeps[x][t].length);
			}
		}
	}
	ASSERT_LT(3 * POSITIONS, pairs);
}

/* The pegs are alike, so the stack is on peg 0. */
TEST(lemma_4_scattering)
{
	long pairs = 0;

	each_position(x) {
		const char *stack = all[x].peg[0];

		for (int y = gathered(&all[x], 0) ? POSITIONS : 0; y--;) {
			const struct position *other = &all[y];

			if (!shuffles(other->peg[0], stack) ||
			    other->peg[1][strspn(other->peg[1], stack)] ||
			    other->peg[2][strspn(other->peg[2], stack)])
				continue;
			ASSERT_LE(sweeps[y][1].length, sweeps[x][1].length);
			ASSERT_LE(sweeps[y][2].length, sweeps[x][2].length);
			pairs++;
		}
	}
	ASSERT_LT(POSITIONS, pairs);
}

/* Whether route.c, started in the state (@bound, @t), first makes the moves of that sweep. */
static bool walks_the_sweep(const struct position *x, int goal, int bound, int t)
{
	static struct hanoi_transfer transfers[HANOI_MAX_TRANSFERS];
	const struct hanoi_transfer *transfer = transfers;
	struct hanoi_puzzle puzzle = { .goal = goal };
	struct sweep s = { .end = *x };

	each_peg(peg) {
		puzzle.start.height[peg] = height(x->peg[peg]);
		memcpy(puzzle.start.disk[peg], x->peg[peg], DISKS);
	}
	sweep(&s, bound, t);
	if (hanoi_route_walk(&puzzle, (struct hanoi_sweep) { bound, t }, transfers).moves <
	    (u64)s.length)
		return false;
	for (int i = 0; i < s.length; i++) {
		struct hanoi_step step;

		transfer += i == (int)(transfer->before + hanoi_transfer_moves(transfer));
		step = hanoi_transfer_step(transfer, hanoi_rhoads(i + 1 - transfer->before));
		if (step.disk != s.moves[i].disk || step.from != s.moves[i].from ||
		    step.to != s.moves[i].to)
			return false;
	}
	return hanoi_route_shortest(&puzzle).transfers <= 2 * DISKS * (DISKS + 1);
}

TEST(lemma_7_walk)
{
	each_position(x) {
		for (int goal = 0; goal < 3 && disks_in(&all[x]) == DISKS; goal++) {
			int n = DISKS;

			while (n && all[x].peg[goal][DISKS - n] == n)
				n--;
			if (n && !strchr(all[x].peg[goal], n))
				ASSERT_TRUE(walks_the_sweep(&all[x], goal, n + 1, goal));
			for (int i = 0; i < 3 * n; i++)
				ASSERT_TRUE(walks_the_sweep(&all[x], goal, 1 + i / 3, i % 3));
		}
	}
}

TEST_HARNESS_MAIN
