// SPDX-License-Identifier: GPL-2.0

static ssize_t hanoi_read_iter(struct kiocb *iocb, struct iov_iter *to)
{
	struct hanoi_file *hf = iocb->ki_filp->private_data;
	ssize_t ret;

	/* The bytes of one read must all belong to one puzzle. */
	hanoi_device_freeze();
	ret = hanoi_file_lock(hf, iocb->ki_flags & IOCB_NOWAIT);
	if (!ret) {
		ret = copy_text(&hf->stream, &iocb->ki_pos, to);
		mutex_unlock(&hf->lock);
	}
	hanoi_device_thaw();
	return ret;
}
