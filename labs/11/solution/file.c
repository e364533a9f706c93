// SPDX-License-Identifier: GPL-2.0

static int hanoi_open(struct inode *inode, struct file *file)
{
	struct hanoi_file *hf = kmalloc(sizeof(*hf), HANOI_GFP);

	if (!hf || hanoi_stream_init(&hf->stream)) {
		kfree(hf);
		return -ENOMEM;
	}
	mutex_init(&hf->lock);
	mutex_init(&hf->settings_lock);
	hanoi_device_copy_to(&hf->stream);
	hanoi_pace_start(&hf->pace);

	file->private_data = hf;
	file->f_mode = (file->f_mode & ~FMODE_PWRITE) | FMODE_NOWAIT;
	return 0;
}

static int hanoi_release(struct inode *inode, struct file *file)
{
	struct hanoi_file *hf = file->private_data;

	hanoi_pace_stop(&hf->pace);
	hanoi_stream_destroy(&hf->stream);
	kfree(hf);
	return 0;
}

static ssize_t hanoi_read_iter(struct kiocb *iocb, struct iov_iter *to)
{
	struct hanoi_file *hf = iocb->ki_filp->private_data;
	size_t wanted = iov_iter_count(to), allowed;
	bool nowait = iocb->ki_flags & IOCB_NOWAIT;
	ssize_t ret;

	/* Another thread may take the line that woke us, so look again. */
	for (;;) {
		ret = hanoi_file_lock(hf, nowait);
		if (ret)
			return ret;
		allowed = min(wanted, hanoi_pace_allowance(&hf->pace));
		if (allowed || !wanted || hanoi_at_end(&hf->stream, iocb->ki_pos))
			break;
		mutex_unlock(&hf->lock);

		if (nowait || iocb->ki_filp->f_flags & O_NONBLOCK)
			return -EAGAIN;
		if (wait_event_interruptible(hf->pace.wait, hanoi_pace_allowance(&hf->pace)))
			return -ERESTARTSYS;
	}

	iov_iter_truncate(to, allowed);
	ret = copy_text(&hf->stream, &iocb->ki_pos, to);
	iov_iter_reexpand(to, iov_iter_count(to) + wanted - allowed);
	if (ret > 0)
		hanoi_pace_spend(&hf->pace, ret);
	mutex_unlock(&hf->lock);
	return ret;
}

/* Readable when a read would not sleep. */
static __poll_t hanoi_poll(struct file *file, poll_table *table)
{
	struct hanoi_file *hf = file->private_data;
	__poll_t ready = EPOLLOUT | EPOLLWRNORM;

	poll_wait(file, &hf->pace.wait, table);
	mutex_lock(&hf->settings_lock);
	if (hanoi_pace_allowance(&hf->pace) || hanoi_at_end(&hf->stream, file->f_pos))
		ready |= EPOLLIN | EPOLLRDNORM;
	mutex_unlock(&hf->settings_lock);
	return ready;
}
