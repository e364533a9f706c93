// SPDX-License-Identifier: GPL-2.0

static ssize_t hanoi_read_iter(struct kiocb *iocb, struct iov_iter *to)
{
	/* TODO: copy the text at iocb->ki_pos to the user. */
	return -EIO;
}

static loff_t hanoi_llseek(struct file *file, loff_t offset, int whence)
{
	/* TODO: move the position as a regular file would. */
	return -ESPIPE;
}
