/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Lemmas about hanoi_mod3(). A solver cannot reason through many 64-bit divisions,
 * so most proofs put any_mod3() in its place, and are given only these facts.
 * mod3_proof.c proves each of them of the real function, for all arguments.
 */
#ifndef MOD3_H
#define MOD3_H

#include "proof.h"

/* All that CBMC knows of this function is that equal arguments give equal results. */
unsigned char __CPROVER_uninterpreted_mod3(u64 x);

unsigned int any_mod3(u64 x)
{
	unsigned int remainder = __CPROVER_uninterpreted_mod3(x);

	given(remainder < 3);
	return remainder;
}

static inline bool lemma_ones(unsigned int count)
{
	return count > 64 || hanoi_mod3(ones(count)) == count % 2;
}

static inline bool lemma_next(u64 x)
{
	return x == U64_MAX || hanoi_mod3(x + 1) == (hanoi_mod3(x) + 1) % 3;
}

/* Numbers with no bit in common add without a carry. */
static inline bool lemma_sum(u64 a, u64 b)
{
	return (a & b) || hanoi_mod3(a | b) == (hanoi_mod3(a) + hanoi_mod3(b)) % 3;
}

static inline bool lemma_shift(u64 x, unsigned int bits)
{
	return bits > 63 || x << bits >> bits != x ||
	       hanoi_mod3(x << bits) == hanoi_mod3(x) * (1 + bits % 2) % 3;
}

#endif /* MOD3_H */
