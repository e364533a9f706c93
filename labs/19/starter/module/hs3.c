// SPDX-License-Identifier: GPL-2.0
/* TODO: an I2C driver for the HS3, which weighs three pegs. */
#include <linux/module.h>

MODULE_DESCRIPTION("The HS3, the scales of the Hanoi machine");
MODULE_LICENSE("GPL");
