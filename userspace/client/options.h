/* SPDX-License-Identifier: GPL-2.0 */
#ifndef OPTIONS_H
#define OPTIONS_H

#include "lexer.h"

#define DEFAULT_DEVICE	"/dev/hanoi"
#define UNSET		(-1)

enum {
	OPTION_FROM, OPTION_TO, OPTION_BOARD, OPTION_NUMBERING, OPTION_DEVICE, OPTION_HELP,
	OPTION_VERSION,
	/* Only some commands take these. */
	OPTION_SKIP, OPTION_COUNT, OPTION_AFTER, OPTION_SHORTEST, OPTION_PEGS, OPTION_AUTO, OPTIONS
};

#define TAKES(option)	(1U << (option))
#define TAKES_FILE	TAKES(OPTIONS)

/* The command line as words, since what one means can depend on a later one. */
struct command_line {
	char *given[OPTIONS];
	char **operands;		/* the first is the command */
};

/* The command line, checked. */
struct options {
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
	bool has_pegs;
	struct peg_names pegs;
};

extern const char * const numbering_names[];

struct command_line split_command_line(int argc, char **argv);
/* These are for the command of that @name, which @takes those options. */
void parse_options(const struct command_line *line, const char *name, unsigned int takes,
		   struct options *options);
void print_options(unsigned int takes);

#endif /* OPTIONS_H */
