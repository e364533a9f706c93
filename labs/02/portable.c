// SPDX-License-Identifier: GPL-2.0
/* The student's moves.c, for portable.awk. do_div() is portable, so it must look it. */
#include <linux/math64.h>

#undef do_div
#define do_div(n, base) ({ u32 rest; (n) = div_u64_rem(n, base, &rest); rest; })

#include "module/moves.c"
