/* SPDX-License-Identifier: GPL-2.0 */
/* The scene of the whole driver: every call that it takes, on one open file or on two. */
#ifndef DRIVER_H
#define DRIVER_H

#include "explore.h"

enum name {
	READ, SEEK, WRITE, OPEN,
	SET_NUMBERING, SET_DISKS, SET_GOAL, SET_PUZZLE, SET_SKIP,
	GET_NUMBERING, GET_INFO, GET_MOVE, GET_BOARD, BYTES_LEFT,
	READ_NOWAIT, WRITE_NOWAIT, SPLICE, FDINFO, NAMES
};

/* Indexed by enum name. A lab may copy them, and add parties of its own. */
extern const struct party driver_parties[NAMES + 1];
extern const unsigned long driver_requests[NAMES];

/* Each role's open file, and the argument and reply of its call. */
extern int driver_files[2];
extern union argument {
	char text[sizeof(struct hanoi_puzzle)];
	__u32 small;
	__u64 large;
	struct hanoi_puzzle puzzle;
} driver_arguments[2];

/* The arguments differ by @role, and suit a file of 14 or 15 disks. */
void prepare_call(enum name name, int role);
long long make_call(enum name name, int role, int fd);

/* Variant 0 has one open file for both roles, and variant 1 has two. */
void driver_set_up(int variant, const struct party *pair[2]);
/* One open file, with a skip that leaves one line. */
void driver_set_up_the_end(int variant, const struct party *pair[2]);
const char *driver_observe(void);

#endif /* DRIVER_H */
