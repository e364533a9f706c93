// SPDX-License-Identifier: GPL-2.0
/*
 * The method: two sides take turns, and the ratio is the median of the turns' ratios.
 * Each row is printed for scripts/harness/targets/bench.py, which judges several runs.
 */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "measure.h"

#define TURNS		7
#define COARSEST_STEP	0.00005	/* seconds */

_Alignas(4096) char buffer[CHUNK];

double now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void require_fine_clock(void)
{
	double step = 1;

	/* Another task can make a step look long, but nothing makes one look short. */
	for (int try = 0; try < 100; try++) {
		double start = now(), end;

		do {
			end = now();
		} while (end == start);
		if (end - start < step)
			step = end - start;
	}
	if (step > COARSEST_STEP)
		errx(2, "the clock moves in steps of %.0f us, and a benchmark needs %.0f us or less; "
		     "see /sys/devices/system/clocksource", step * 1e6, COARSEST_STEP * 1e6);
}

static int by_value(const void *a, const void *b)
{
	const double *x = a, *y = b;

	return (*x > *y) - (*x < *y);
}

double median(double *values, int count)
{
	qsort(values, count, sizeof(*values), by_value);
	return values[count / 2];
}

struct side tower(long long (*run)(const struct side *side), unsigned int disks, long long bytes)
{
	struct tidy tidy = tidy_classic(disks);

	return (struct side) { run, tidy_puzzle(&tidy), 0, bytes, CHUNK, NULL };
}

static double rate(const struct side *side)
{
	double start = now(), bytes = (double)side->run(side);

	return bytes / (now() - start) / 1e9;
}

struct outcome {
	double rate, ratio;	/* the rate is the first side's, in GB/s */
};

static struct outcome measure(const struct side *a, const struct side *b)
{
	double rates[TURNS], ratios[TURNS];

	rate(a);
	rate(b);
	for (int turn = 0; turn < TURNS; turn++) {
		rates[turn] = rate(a);
		ratios[turn] = rates[turn] / rate(b);
	}
	return (struct outcome) { median(rates, TURNS), median(ratios, TURNS) };
}

static void print_outcome(const char *name, struct outcome outcome, double least, double most)
{
	printf("%s\t%g\t%g\t%g\t%g\n", name, outcome.ratio, least, most, outcome.rate);
	fflush(stdout);
}

void compare(const char *name, struct side a, struct side b, double least, double most)
{
	print_outcome(name, measure(&a, &b), least, most);
}

void compare_boards(const char *name, struct side board, struct side b, double least,
		    __u64 (*length)(const struct hanoi_puzzle *puzzle))
{
	for (int skipping = 0; skipping < 2; skipping++) {
		struct outcome slowest = { .ratio = 1e9 };
		__u64 random = 1;

		for (int i = 0; i < BOARDS; i++) {
			struct outcome outcome;
			__u64 skip;

			board.puzzle = random_puzzle(&random, 64);
			skip = random_bits(&random) % (length(&board.puzzle) - board.bytes);
			board.skip = skipping ? skip : 0;
			outcome = measure(&board, &b);
			if (outcome.ratio < slowest.ratio)
				slowest = outcome;
		}
		printf("slowest board%s, ", skipping ? " after a skip" : "");
		print_outcome(name, slowest, least, 0);
	}
}

void print_figure(const char *name, double value, double most)
{
	print_outcome(name, (struct outcome) { .ratio = value }, 0, most);
}
