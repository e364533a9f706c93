/* SPDX-License-Identifier: GPL-2.0 */
#ifndef HANOI_TEST_SUITES_H
#define HANOI_TEST_SUITES_H

#include <kunit/test.h>

#include "moves.h"
#include "oracle.h"

extern __u64 hanoi_test_seed;

static inline struct oracle_move as_move(struct hanoi_step step)
{
	return (struct oracle_move) { step.disk, step.from, step.to };
}

/* Compares first, since an assertion is too slow to make a million times. */
static inline void assert_move(struct kunit *test, u64 number, struct oracle_move want,
			       struct hanoi_step got)
{
	bool same = got.disk == want.disk && got.from == want.from && got.to == want.to;

	if (!same)
		KUNIT_ASSERT_TRUE_MSG(test, same,
				      "move %llu (%#llx): expected disk %u: %u -> %u, got disk %u: %u -> %u",
				      number, number, want.disk, want.from, want.to,
				      got.disk, got.from, got.to);
}

#endif /* HANOI_TEST_SUITES_H */
