/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The compiler puts this before each of the student's files. The kernel's headers
 * then announce each atomic operation, seqlock and data_race(), as they would to
 * KCSAN. accesses.c receives the calls.
 */
#define CONFIG_KCSAN
#include <linux/kcsan-checks.h>
#undef CONFIG_KCSAN

/* Lockdep says that this function took RCU's read lock. Inlined, it is a line of the student's. */
struct lockdep_map;
static __always_inline __maybe_unused void rcu_lock_acquire(struct lockdep_map *map);
