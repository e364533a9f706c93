// SPDX-License-Identifier: GPL-2.0

static int hanoi_open(struct inode *inode, struct file *file)
{
	/* TODO: give the file a struct hanoi_file of its own. */
	return -EIO;
}

static int hanoi_release(struct inode *inode, struct file *file)
{
	/* TODO: undo hanoi_open(). */
	return 0;
}

void hanoi_file_set_plan(struct file *file, struct hanoi_plan *plan)
{
	/* TODO: do what the comment above says. */
}

int hanoi_file_set_puzzle(struct file *file, const struct hanoi_puzzle *puzzle,
			  bool nowait)
{
	/* TODO: do what the comment above says. */
	return -EIO;
}

static ssize_t hanoi_write_iter(struct kiocb *iocb, struct iov_iter *from)
{
	/* TODO: one write is one disk count. */
	return -EIO;
}
