// SPDX-License-Identifier: GPL-2.0
/* The student's moves.c, for portable.awk. do_div() is portable, so it must look it. */
#include <linux/bitops.h>
#include <linux/log2.h>
#include <linux/math64.h>

#undef do_div
#define do_div(n, base) ({ u32 rest; (n) = div_u64_rem(n, base, &rest); rest; })

/* These take a long, which has only 32 bits in a 32-bit kernel. */
unsigned long given_a_u64(void);
#define TAKES_A_LONG(x) (__same_type(x, 0ULL) ? given_a_u64() : (unsigned long)(x))

#undef __ffs
#undef __fls
#undef ffz
#define __ffs			TAKES_A_LONG
#define __fls			TAKES_A_LONG
#define ffz			TAKES_A_LONG
#define hweight_long		TAKES_A_LONG
#define __builtin_ctzl		TAKES_A_LONG
#define __builtin_clzl		TAKES_A_LONG

#include "module/moves.c"
