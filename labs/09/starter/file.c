// SPDX-License-Identifier: GPL-2.0

static int hanoi_open(struct inode *inode, struct file *file)
{
	struct hanoi_file *hf;
	int err;

	hf = kmalloc(sizeof(*hf), HANOI_GFP);
	if (!hf)
		return -ENOMEM;

	err = hanoi_stream_init(&hf->stream);
	if (err)
		return err;
	mutex_init(&hf->lock);
	mutex_init(&hf->settings_lock);
	hanoi_device_copy_to(&hf->stream);

	file->private_data = hf;
	file->f_mode &= ~FMODE_PWRITE;
	file->f_mode |= FMODE_NOWAIT;
	return 0;
}
