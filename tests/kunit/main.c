// SPDX-License-Identifier: GPL-2.0
#include <linux/module.h>

#include "suites.h"

__u64 hanoi_test_seed = 1;
module_param_named(seed, hanoi_test_seed, ullong, 0444);
MODULE_PARM_DESC(seed, "Where the random samples start");

MODULE_DESCRIPTION("KUnit tests for hanoi");
MODULE_LICENSE("GPL");
