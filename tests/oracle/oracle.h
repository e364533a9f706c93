/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Where the tests get their expected values: Lucas's recursion, the sweep, and the
 * rules. It shares no code with the driver, and builds in the kernel and outside it.
 */
#ifndef ORACLE_H
#define ORACLE_H

#ifdef __KERNEL__
#include <linux/string.h>
#else
#include <stdbool.h>
#include <string.h>
#endif

#include "../../module/uapi/linux/hanoi.h"

struct oracle_move {
	__u8 disk;
	__u8 from;
	__u8 to;
};

/* A puzzle with no disk on a smaller one, which has just one shortest solution. */
struct tidy {
	__u8 disks;
	__u8 goal;
	__u8 peg[HANOI_MAX_DISKS + 1];	/* of each disk */
};

struct tidy tidy_classic(unsigned int disks);
struct hanoi_puzzle tidy_puzzle(const struct tidy *tidy);
__u64 tidy_length(const struct tidy *tidy);
void tidy_board(const struct tidy *tidy, __u64 after, struct hanoi_board *board);
/* These return how much there was, which is less than was asked only at the end. */
size_t tidy_moves(const struct tidy *tidy, __u64 skip, struct oracle_move *moves, size_t count);
size_t tidy_text(const struct tidy *tidy, unsigned int numbering, __u64 skip, __u64 offset,
		 char *text, size_t size);
struct oracle_move tidy_move(const struct tidy *tidy, __u64 number);

/* The same for any valid puzzle. sweep_length() returns whether the length fits. */
bool sweep_length(const struct hanoi_puzzle *puzzle, __u64 *length);
void sweep_board(const struct hanoi_puzzle *puzzle, __u64 after, struct hanoi_board *board);
size_t sweep_moves(const struct hanoi_puzzle *puzzle, __u64 skip, struct oracle_move *moves,
		   size_t count);
size_t sweep_text(const struct hanoi_puzzle *puzzle, unsigned int numbering, __u64 skip,
		  __u64 offset, char *text, size_t size);

typedef size_t (*oracle_moves_t)(const void *puzzle, __u64 skip, struct oracle_move *moves,
				 size_t count);
size_t oracle_text(oracle_moves_t some_moves, const void *puzzle, unsigned int numbering,
		   __u64 skip, __u64 offset, char *text, size_t size);
void oracle_line(struct oracle_move move, unsigned int numbering, char *line);
/* Makes the move if it is legal. */
bool referee_move(struct hanoi_board *board, struct oracle_move move);
bool referee_solved(const struct hanoi_board *board, unsigned int goal);

/* Boards of 64 disks with known properties when the goal is peg 2. */
struct hanoi_puzzle puzzle_of_most_transfers(void);
struct hanoi_puzzle puzzle_too_long(void);

/* Seeded: the same state gives the same values on every machine. */
__u64 random_bits(__u64 *state);
unsigned int random_below(__u64 *state, unsigned int limit);
/* 0 to @most, favouring the ends, small numbers and long runs of 0 or 1 bits. */
__u64 random_up_to(__u64 *state, __u64 most);
struct tidy random_tidy(__u64 *state, unsigned int disks);
struct hanoi_puzzle random_puzzle(__u64 *state, unsigned int disks);

#endif /* ORACLE_H */
