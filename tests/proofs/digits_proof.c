// SPDX-License-Identifier: GPL-2.0
/*
 * hanoi_mod3(x) is the sum of the digits of x in base 4, modulo 3.
 *
 * Plant: moves.c hanoi_mod3 if (x == PLANTED) x++;
 * Quick: yes
 */
#include "digits.h"

int main(void)
{
	u64 x = nondet_u64();

	prove(hanoi_mod3(x) == by_digits(x));
	qed();
}
