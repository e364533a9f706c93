/* SPDX-License-Identifier: GPL-2.0 */
#ifndef HANOI_FILE_H
#define HANOI_FILE_H

#include <linux/fs.h>
#include <linux/mutex.h>

#include "stream.h"

/**
 * struct hanoi_file - the state of one open file
 * @lock: guards all of @stream. A read holds it while it copies to the user,
 *	which can take for ever, so wait for it only with hanoi_file_lock().
 * @settings_lock: lets others see the plan, numbering and skip of @stream during
 *	such a read. To change those three, hold both locks. To look at them, hold either.
 *	The kernel's f_pos_lock guards none of them: a write may come without it.
 * @stream: the file's own puzzle, numbering and skip
 */
struct hanoi_file {
	struct mutex lock;		/* never take f_pos_lock while holding this */
	struct mutex settings_lock;	/* never held during a user copy */
	struct hanoi_stream stream;
};

extern const struct file_operations hanoi_fops;

int hanoi_file_lock(struct hanoi_file *hf, bool nowait);
void hanoi_file_set_plan(struct file *file, struct hanoi_plan *plan);
int hanoi_file_set_puzzle(struct file *file, const struct hanoi_puzzle *puzzle,
			  bool nowait);
long hanoi_ioctl(struct file *file, unsigned int request, unsigned long arg);

#endif /* HANOI_FILE_H */
