// SPDX-License-Identifier: GPL-2.0
/* A module of two files, to copy and make your own. */
#include <linux/module.h>

#include "count.h"

static unsigned int disks = 8;
module_param(disks, uint, 0444);
MODULE_PARM_DESC(disks, "The height of the tower, at most 64 (default 8)");

static int __init mine_init(void)
{
	if (disks > 64)
		return -EINVAL;
	pr_info("Hello: %u disks take %llu moves\n", disks, mine_count_moves(disks));
	return 0;
}

static void __exit mine_exit(void)
{
}

module_init(mine_init);
module_exit(mine_exit);

MODULE_DESCRIPTION("Counts the moves of a tower");
MODULE_LICENSE("GPL");
