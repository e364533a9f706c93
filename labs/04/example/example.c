// SPDX-License-Identifier: GPL-2.0
/* /dev/example adds up the numbers written to an open file, and logs the total at the end. */
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/fs.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/slab.h>
#include <linux/string.h>
#include <linux/uio.h>

#define MAX_TEXT 15

static bool shared;
module_param(shared, bool, 0444);
MODULE_PARM_DESC(shared, "A wrong way: keep one total for all open files");

static bool unterminated;
module_param(unterminated, bool, 0444);
MODULE_PARM_DESC(unterminated, "A wrong way: assume that the user's text ends with a NUL");

struct sum {
	struct mutex lock;	/* guards total */
	s64 total;
};

static struct sum shared_sum = { .lock = __MUTEX_INITIALIZER(shared_sum.lock) };

static struct sum *sum_of(struct file *file)
{
	return shared ? &shared_sum : file->private_data;
}

static int example_open(struct inode *inode, struct file *file)
{
	struct sum *sum = kzalloc(sizeof(*sum), GFP_KERNEL_ACCOUNT);

	if (!sum)
		return -ENOMEM;
	mutex_init(&sum->lock);
	file->private_data = sum;
	return stream_open(inode, file);
}

static int example_release(struct inode *inode, struct file *file)
{
	struct sum *sum = file->private_data;

	pr_info_ratelimited("the total is %lld\n", sum_of(file)->total);
	mutex_destroy(&sum->lock);
	kfree(sum);
	return 0;
}

static void add(struct sum *sum, int number)
{
	lockdep_assert_held(&sum->lock);
	sum->total += number;
}

static ssize_t example_write_iter(struct kiocb *iocb, struct iov_iter *from)
{
	struct sum *sum = sum_of(iocb->ki_filp);
	size_t len = iov_iter_count(from);
	char text[MAX_TEXT + 1];
	int number, err;

	if (len > MAX_TEXT)
		return -EINVAL;
	if (!copy_from_iter_full(text, len, from))
		return -EFAULT;
	if (unterminated)
		pr_info("got %s\n", text);
	else
		text[len] = '\0';

	err = kstrtoint(strim(text), 10, &number);
	if (err)
		return err;

	mutex_lock(&sum->lock);
	add(sum, number);
	mutex_unlock(&sum->lock);
	return len;
}

static const struct file_operations example_fops = {
	.owner		= THIS_MODULE,
	.open		= example_open,
	.release	= example_release,
	.write_iter	= example_write_iter,
};

static struct miscdevice example_misc = {
	.minor	= MISC_DYNAMIC_MINOR,
	.name	= "example",
	.fops	= &example_fops,
	.mode	= 0666,
};

static int __init example_init(void)
{
	return misc_register(&example_misc);
}

static void __exit example_exit(void)
{
	misc_deregister(&example_misc);
}

module_init(example_init);
module_exit(example_exit);

MODULE_DESCRIPTION("An adding machine, as /dev/example");
MODULE_LICENSE("GPL");
