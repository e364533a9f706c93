/* SPDX-License-Identifier: GPL-2.0 */
#ifndef STALL_H
#define STALL_H

#include <pthread.h>

#include "common.h"

#define STALL_SIZE (12 * PAGE)

/* A thread whose read of STALL_SIZE bytes at offset 0 waits, half done, for a page. */
struct stall {
	int fd;
	int faults;
	char *text;
	long long got;
	pthread_t reader;
};

/* Whoever touches the page waits, until the descriptor that this returns is closed. */
int withhold_page(char *page);

/* Both return what went wrong, or NULL. In the end the read must have got @want's text. */
const char *stall_begin(struct stall *stall, int fd);
const char *stall_end(struct stall *stall, const struct state *want);

#endif /* STALL_H */
