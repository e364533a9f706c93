/* SPDX-License-Identifier: GPL-2.0 */
#ifndef COMMANDS_H
#define COMMANDS_H

#include "options.h"

/* Each returns the exit status. */
int run_solve(const struct options *options);
int run_set(const struct options *options);
int run_info(const struct options *options);
int run_show(const struct options *options);
int run_check(const struct options *options);
int run_play(const struct options *options);

#endif /* COMMANDS_H */
