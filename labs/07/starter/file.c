// SPDX-License-Identifier: GPL-2.0

int hanoi_file_set_puzzle(struct file *file, const struct hanoi_puzzle *puzzle,
			  bool nowait)
{
	struct hanoi_file *hf = file->private_data;
	struct hanoi_plan *plan;
	int err;

	plan = hanoi_plan_new(puzzle);
	if (IS_ERR(plan))
		return PTR_ERR(plan);

	err = hanoi_file_lock(hf, nowait);
	if (!err) {
		hanoi_file_set_plan(file, plan);
		if (file->f_mode & FMODE_WRITE)
			hanoi_plan_put(plan);
		mutex_unlock(&hf->lock);
	}
	hanoi_plan_put(plan);
	return err;
}
