/* SPDX-License-Identifier: GPL-2.0 */
#ifndef DEVICE_H
#define DEVICE_H

#include "options.h"

/* An open file of the device, and what it holds. */
struct device {
	int fd;
	int numbering;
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

/* The numbering for a command that prints or reads pegs; UNSET means the device's. */
int wanted_numbering(const struct options *options);

#endif /* DEVICE_H */
