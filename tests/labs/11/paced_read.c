// SPDX-License-Identifier: GPL-2.0
/* What follows takes the place of hanoi_read_iter() in file.c. */

static bool at_end(struct hanoi_file *hf, loff_t pos)
{
	return (u64)pos / HANOI_LINE_SIZE >= hanoi_stream_lines(&hf->stream);
}

static ssize_t read_without_waiting(struct kiocb *iocb, struct iov_iter *to)
{
	struct hanoi_file *hf = iocb->ki_filp->private_data;
	size_t wanted = iov_iter_count(to), allowed;
	ssize_t ret = -EAGAIN;

	if (mutex_lock_interruptible(&hf->lock))
		return -ERESTARTSYS;
	allowed = min(wanted, hanoi_pace_allowance(&hf->pace));
	if (allowed || !wanted || at_end(hf, iocb->ki_pos)) {
		iov_iter_truncate(to, allowed);
		ret = copy_text(&hf->stream, &iocb->ki_pos, to);
		iov_iter_reexpand(to, iov_iter_count(to) + wanted - allowed);
	}
	if (ret > 0)
		hanoi_pace_spend(&hf->pace, ret);
	mutex_unlock(&hf->lock);
	return ret;
}

static ssize_t hanoi_read_iter(struct kiocb *iocb, struct iov_iter *to)
{
	struct hanoi_file *hf = iocb->ki_filp->private_data;

	/* Another thread may take the line that woke us, so look again. */
	for (;;) {
		ssize_t ret = read_without_waiting(iocb, to);

		if (ret != -EAGAIN || iocb->ki_filp->f_flags & O_NONBLOCK)
			return ret;
		if (wait_event_interruptible(hf->pace.wait, hanoi_pace_allowance(&hf->pace)))
			return -ERESTARTSYS;
	}
}

static __poll_t hanoi_poll(struct file *file, poll_table *table)
{
	struct hanoi_file *hf = file->private_data;
	__poll_t ready = EPOLLOUT | EPOLLWRNORM;

	poll_wait(file, &hf->pace.wait, table);
	mutex_lock(&hf->lock);
	if (hanoi_pace_allowance(&hf->pace) || at_end(hf, file->f_pos))
		ready |= EPOLLIN | EPOLLRDNORM;
	mutex_unlock(&hf->lock);
	return ready;
}
