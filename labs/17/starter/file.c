// SPDX-License-Identifier: GPL-2.0

static int hanoi_open(struct inode *inode, struct file *file)
{
	struct hanoi_file *hf = kmalloc(sizeof(*hf), HANOI_GFP);
	struct hanoi_plan *plan;

	if (!hf || hanoi_stream_init(&hf->stream)) {
		kfree(hf);
		return -ENOMEM;
	}
	mutex_init(&hf->lock);
	mutex_init(&hf->settings_lock);
	hanoi_device_copy_to(&hf->stream);

	/* Nothing done through another open file may change this one's puzzle. */
	plan = hanoi_plan_new(&hf->stream.plan->puzzle);
	if (!IS_ERR(plan)) {
		hanoi_stream_set_plan(&hf->stream, plan);
		hanoi_plan_put(plan);
	}

	file->private_data = hf;
	file->f_mode = (file->f_mode & ~FMODE_PWRITE) | FMODE_NOWAIT;
	return 0;
}

static ssize_t copy_text(struct hanoi_stream *stream, loff_t *pos,
			 struct iov_iter *to)
{
	ssize_t total = 0;

	while (iov_iter_count(to)) {
		const char *text;
		size_t len, copied;

		len = hanoi_stream_text(stream, *pos, &text);
		if (!len)
			break;

		len = min3(len, iov_iter_count(to), sizeof(struct hanoi_line));
		copied = copy_to_iter(text, len, to);
		*pos += copied;
		total += copied;
		/* A short copy means a bad buffer. Report any bytes that the user has. */
		if (copied < len)
			return total ?: -EFAULT;

		/* One read can be gigabytes long, so let signals and other tasks in. */
		if (signal_pending(current))
			break;
		cond_resched();
	}
	return total;
}
