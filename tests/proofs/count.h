/* SPDX-License-Identifier: GPL-2.0 */
#ifndef COUNT_H
#define COUNT_H

#include "proof.h"

static inline u8 size_of(u64 set)
{
	return __builtin_popcountll(set);
}

/* A set grows by one if a new member is added, and otherwise stays as it is. */
static inline bool lemma_add(u64 set, u8 member)
{
	u64 bit = BIT_ULL(member % 64);

	return size_of(set | bit) == size_of(set) + !(set & bit);
}

#endif /* COUNT_H */
