// SPDX-License-Identifier: GPL-2.0
/*
 * board.ko gives the guest a device tree, and /dev/overlay. That holds one overlay:
 * opening it removes the old one, and a write applies a new one.
 */
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/of.h>
#include <linux/platform_device.h>
#include <linux/sizes.h>

#include "board.h"

static DEFINE_MUTEX(overlay_lock);
static int overlay_id;

static int overlay_open(struct inode *inode, struct file *file)
{
	guard(mutex)(&overlay_lock);
	return overlay_id ? of_overlay_remove(&overlay_id) : 0;
}

static ssize_t overlay_write(struct file *file, const char __user *data, size_t size, loff_t *pos)
{
	void *blob __free(kfree) = size > SZ_64K ? ERR_PTR(-EFBIG) : memdup_user(data, size);
	int err;

	if (IS_ERR(blob))
		return PTR_ERR(blob);
	guard(mutex)(&overlay_lock);
	if (overlay_id)
		return -EBUSY;
	err = of_overlay_fdt_apply(blob, size, &overlay_id, NULL);
	if (err && overlay_id)
		of_overlay_remove(&overlay_id);
	return err ?: size;
}

static const struct file_operations overlay_fops = {
	.owner	= THIS_MODULE,
	.open	= overlay_open,
	.write	= overlay_write,
};

static struct miscdevice overlay_misc = {
	.minor	= MISC_DYNAMIC_MINOR,
	.name	= "overlay",
	.fops	= &overlay_fops,
};

/* It is never unloaded, and its guest stops if this fails. */
static int __init board_init(void)
{
	int id;

	return of_overlay_fdt_apply(__dtbo_board_begin, __dtbo_board_end - __dtbo_board_begin,
				    &id, NULL) ?:
	       platform_driver_register(&scales_bus_driver) ?: misc_register(&overlay_misc);
}
module_init(board_init);

MODULE_DESCRIPTION("The simulated board of the hanoi course");
MODULE_LICENSE("GPL");
