/* SPDX-License-Identifier: GPL-2.0 */
#ifndef DIGITS_H
#define DIGITS_H

#include "proof.h"

/* The sum of the digits of @x in base 4, modulo 3. A solver finds this easier than a division. */
unsigned int by_digits(u64 x)
{
	u8 sum = 0;

	for (int bit = 0; bit < 64; bit += 2)
		sum = (u8)(sum + (x >> bit & 3)) % (u8)3;
	return sum;
}

#endif /* DIGITS_H */
