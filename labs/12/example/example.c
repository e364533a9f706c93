// SPDX-License-Identifier: GPL-2.0
/* A character driver with no short cuts. /dev/example says yes; /proc/example lists squares. */
#include <linux/cdev.h>
#include <linux/device.h>
#include <linux/fs.h>
#include <linux/module.h>
#include <linux/proc_fs.h>
#include <linux/seq_file.h>
#include <linux/uaccess.h>

#define SQUARES 1000

static bool fail;
module_param(fail, bool, 0444);
MODULE_PARM_DESC(fail, "Act as if proc_create_seq() had found no memory");

static bool no_undo;
module_param(no_undo, bool, 0444);
MODULE_PARM_DESC(no_undo, "A bug: undo nothing when proc_create_seq() fails");

static dev_t example_number;
static struct class *example_class;
static struct cdev example_cdev;

static ssize_t yes_read(struct file *file, char __user *buffer, size_t size, loff_t *position)
{
	if (size < 4)
		return -EINVAL;
	return copy_to_user(buffer, "yes\n", 4) ? -EFAULT : 4;
}

static const struct file_operations yes_fops = {
	.owner	= THIS_MODULE,
	.read	= yes_read,
};

static void *squares_start(struct seq_file *m, loff_t *position)
{
	return *position < SQUARES ? position : NULL;
}

static void *squares_next(struct seq_file *m, void *item, loff_t *position)
{
	++*position;
	return squares_start(m, position);
}

static void squares_stop(struct seq_file *m, void *item)
{
}

static int squares_show(struct seq_file *m, void *item)
{
	loff_t n = *(loff_t *)item;

	seq_printf(m, "%lld squared is %lld\n", n, n * n);
	return 0;
}

static const struct seq_operations squares_operations = {
	.start	= squares_start,
	.next	= squares_next,
	.stop	= squares_stop,
	.show	= squares_show,
};

static int __init example_init(void)
{
	struct device *device;
	int err;

	err = alloc_chrdev_region(&example_number, 0, 1, "example");
	if (err)
		return err;

	example_class = class_create("example");
	if (IS_ERR(example_class)) {
		err = PTR_ERR(example_class);
		goto unregister_region;
	}

	if (fail || !proc_create_seq("example", 0444, NULL, &squares_operations)) {
		err = -ENOMEM;
		if (no_undo)
			return err;
		goto destroy_class;
	}

	cdev_init(&example_cdev, &yes_fops);
	example_cdev.owner = THIS_MODULE;
	err = cdev_add(&example_cdev, example_number, 1);
	if (err)
		goto remove_proc;

	device = device_create(example_class, NULL, example_number, NULL, "example");
	if (IS_ERR(device)) {
		err = PTR_ERR(device);
		goto delete_cdev;
	}
	return 0;

delete_cdev:
	cdev_del(&example_cdev);
remove_proc:
	remove_proc_entry("example", NULL);
destroy_class:
	class_destroy(example_class);
unregister_region:
	unregister_chrdev_region(example_number, 1);
	return err;
}

static void __exit example_exit(void)
{
	device_destroy(example_class, example_number);
	cdev_del(&example_cdev);
	remove_proc_entry("example", NULL);
	class_destroy(example_class);
	unregister_chrdev_region(example_number, 1);
}

module_init(example_init);
module_exit(example_exit);

MODULE_DESCRIPTION("A character driver that says yes");
MODULE_LICENSE("GPL");
