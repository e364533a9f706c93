/* SPDX-License-Identifier: GPL-2.0 */
/* What all the commands share: their options, the device, and messages. */
#ifndef CLIENT_H
#define CLIENT_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "board.h"

#define DEFAULT_DEVICE	"/dev/hanoi"
#define UNSET		(-1)
#define MAX_NAME	24
#define MAX_SENTENCE	1024
#define EXIT_WRONG	1	/* check's verdict on a list of moves */
#define EXIT_TROUBLE	2

enum {
	OPTION_FROM, OPTION_TO, OPTION_BOARD, OPTION_NUMBERING, OPTION_DEVICE, OPTION_HELP,
	OPTION_VERSION,
	/* Only some commands take these. */
	OPTION_SKIP, OPTION_COUNT, OPTION_AFTER, OPTION_SHORTEST, OPTION_PEGS, OPTION_FORMAT,
	OPTION_JSON, OPTION_AUTO, OPTIONS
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
	const char * const *files;	/* a NULL ends them */
	const char *format;
	int numbering;			/* or UNSET */
	int to;				/* or UNSET */
	enum { PUZZLE_OF_DEVICE, PUZZLE_TOWER, PUZZLE_BOARD } source;
	struct hanoi_puzzle puzzle;	/* unless it is the device's */
	__u64 skip, count, after;
	bool shortest, json, automatic;
	char *names[HANOI_PEGS];	/* from --pegs, or NULL */
};

extern const char * const numbering_names[];

struct command_line split_command_line(int argc, char **argv);
/* These are for the command of that @name, which @takes those options. */
void parse_options(const struct command_line *line, const char *name, unsigned int takes,
		   struct options *options);
void print_options(unsigned int takes);

/* The commands. Each returns the exit status. */
int run_solve(const struct options *options);
int run_set(const struct options *options);
int run_info(const struct options *options);
int run_show(const struct options *options);
int run_check(const struct options *options);
int run_play(const struct options *options);

/* An open file of the device, and what it holds. */
struct device {
	int fd, numbering;
	struct hanoi_puzzle puzzle;
	__u64 moves;
};

/* These return what is wrong, and the remedy, or NULL. */
const char *device_try_open(const char *path, int mode, int *fd);
const char *device_try_solve(int fd, const struct hanoi_puzzle *puzzle, __u64 *moves);

/* These die instead. */
void device_call(int fd, unsigned long request, void *argument);
void device_apply(int fd, const struct options *options);
int device_open(const char *path, int mode);
/* Opens read-only, which disturbs nobody, with the puzzle and numbering asked for. */
struct device device_borrow(const struct options *options);
void device_check_range(const struct device *device, const char *option, __u64 moves);

/* A sentence for a caller to pass on. It lasts until the next call, which may quote it. */
__attribute__((format(printf, 1, 2))) const char *sentence(const char *format, ...);
bool is_safe(wchar_t c);
/* The text with a space for all that is not safe to print. It lasts until the next call. */
const char *printable(const char *text);

/* Both write one line to standard error. */
#define note(...)	fprintf(stderr, "hanoi: %s\n", printable(sentence(__VA_ARGS__)))
#define die(...)	(note(__VA_ARGS__), exit(EXIT_TROUBLE))

static inline const char *plural(unsigned long long count)
{
	return count == 1 ? "" : "s";
}

#endif /* CLIENT_H */
