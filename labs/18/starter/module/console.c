// SPDX-License-Identifier: GPL-2.0
/* TODO: a platform driver for the console of the Hanoi machine. */
#include <linux/module.h>

MODULE_DESCRIPTION("The console of the Hanoi machine");
MODULE_LICENSE("GPL");
