/* SPDX-License-Identifier: GPL-2.0 */
#ifndef OPTIONS_H
#define OPTIONS_H

#include "board.h"

#define DEFAULT_DEVICE	"/dev/hanoi"
#define UNSET		(-1)

/* The command line, checked. */
struct options {
	const struct command *command;
	const char *device;
	const char *file;		/* NULL for standard input */
	int numbering;			/* or UNSET */
	int to;				/* or UNSET */
	enum { PUZZLE_OF_DEVICE, PUZZLE_TOWER, PUZZLE_BOARD } source;
	struct hanoi_puzzle puzzle;	/* unless it is the device's */
	__u64 skip;
	__u64 count;
	__u64 after;
	bool shortest;
	bool automatic;
};

struct command {
	const char *name;
	int (*run)(const struct options *options);
	const char *arguments;		/* after PUZZLE; it takes the options named here */
	const char *summary;
};

extern const struct command commands[];
extern const char * const numbering_names[];

void parse_options(int argc, char **argv, struct options *options);
void print_help(const struct command *command);

int run_solve(const struct options *options);
int run_set(const struct options *options);
int run_info(const struct options *options);
int run_show(const struct options *options);
int run_check(const struct options *options);
int run_play(const struct options *options);

#endif /* OPTIONS_H */
