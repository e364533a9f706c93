/* SPDX-License-Identifier: GPL-2.0 */
#ifndef MEASURE_H
#define MEASURE_H

#include "oracle.h"

#define KIB	1024LL
#define MIB	(KIB * KIB)
#define CHUNK	(128 * KIB)
#define BOARDS	5

/* One side of a comparison. @run does some work and returns how many bytes it made. */
struct side {
	long long (*run)(const struct side *side);
	struct hanoi_puzzle puzzle;
	__u64 skip;
	long long bytes;
	long long chunk;
	const char *command;
};

extern char buffer[CHUNK];

double now(void);
/* Ends the program if now() moves in steps that would show in the figures. */
void require_fine_clock(void);
double median(double *values, int count);
struct side tower(long long (*run)(const struct side *side), unsigned int disks, long long bytes);
/* Runs the two in turn and prints their ratio. Limits of 0 are none. */
void compare(const char *name, struct side a, struct side b, double least, double most);
/* The same for the slowest of some random boards of 64 disks; @length gives a puzzle's moves. */
void compare_boards(const char *name, struct side board, struct side b, double least,
		    __u64 (*length)(const struct hanoi_puzzle *puzzle));
void print_figure(const char *name, double value, double most);

#endif /* MEASURE_H */
