/* SPDX-License-Identifier: GPL-2.0 */
#ifndef COUNT_H
#define COUNT_H

#include <linux/types.h>

u64 mine_count_moves(unsigned int disks);

#endif /* COUNT_H */
