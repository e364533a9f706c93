// SPDX-License-Identifier: GPL-2.0
/*
 * Making each registration fail. Just after one that works is a point, since a
 * user can then come in. What else is left registered, user space can see.
 */
#include <linux/cdev.h>
#include <linux/device.h>
#include <linux/fs.h>
#include <linux/iio/iio.h>
#include <linux/input.h>
#include <linux/miscdevice.h>
#include <linux/proc_fs.h>
#include <linux/regmap.h>

#include "wrap.h"

static struct miscdevice *misc;
static struct cdev *cdev;

#define REGISTER(name, failure, ...) ({						\
	typeof(name(__VA_ARGS__)) outcome = failure;				\
										\
	if (!must_fail(#name "()", PLAIN, _RET_IP_))				\
		outcome = name(__VA_ARGS__);					\
	point(_RET_IP_ - 1);							\
	outcome;								\
})

/* Undone here, so that the one mistake does not crash every later test. */
void devices_unloaded(void)
{
	if (misc) {
		left_behind("misc_register() was not undone by misc_deregister()\n");
		misc_deregister(xchg(&misc, NULL));
	}
	if (xchg(&cdev, NULL))
		left_behind("cdev_add() was not undone by cdev_del()\n");
}

WRAP(int, misc_register, struct miscdevice *new)
{
	int err = REGISTER(misc_register, -EBUSY, new);

	if (!err)
		misc = new;
	return err;
}

WRAP(void, misc_deregister, struct miscdevice *old)
{
	misc = NULL;
	point(_RET_IP_);
	misc_deregister(old);
	point(_RET_IP_ - 1);
}

WRAP(int, cdev_add, struct cdev *new, dev_t first, unsigned int count)
{
	int err = REGISTER(cdev_add, -ENOMEM, new, first, count);

	if (!err)
		cdev = new;
	return err;
}

WRAP(void, cdev_del, struct cdev *old)
{
	cdev = NULL;
	cdev_del(old);
}

WRAP(struct cdev *, cdev_alloc, void)
{
	return REGISTER(cdev_alloc, NULL);
}

WRAP(int, alloc_chrdev_region, dev_t *first, unsigned int minor, unsigned int count,
     const char *name)
{
	return REGISTER(alloc_chrdev_region, -EBUSY, first, minor, count, name);
}

WRAP(int, register_chrdev_region, dev_t first, unsigned int count, const char *name)
{
	return REGISTER(register_chrdev_region, -EBUSY, first, count, name);
}

WRAP(int, __register_chrdev, unsigned int major, unsigned int minor, unsigned int count,
     const char *name, const struct file_operations *fops)
{
	return REGISTER(__register_chrdev, -EBUSY, major, minor, count, name, fops);
}

WRAP(int, cdev_device_add, struct cdev *new, struct device *device)
{
	return REGISTER(cdev_device_add, -ENOMEM, new, device);
}

WRAP(int, device_add, struct device *device)
{
	return REGISTER(device_add, -ENOMEM, device);
}

WRAP(int, input_register_device, struct input_dev *input)
{
	return REGISTER(input_register_device, -ENOMEM, input);
}

WRAP(void, input_unregister_device, struct input_dev *input)
{
	point(_RET_IP_);
	input_unregister_device(input);
}

WRAP(void, iio_device_unregister, struct iio_dev *iio)
{
	point(_RET_IP_);
	iio_device_unregister(iio);
}

WRAP(int, __iio_device_register, struct iio_dev *iio, struct module *owner)
{
	return REGISTER(__iio_device_register, -ENOMEM, iio, owner);
}

WRAP(int, __devm_iio_device_register, struct device *dev, struct iio_dev *iio, struct module *owner)
{
	return REGISTER(__devm_iio_device_register, -ENOMEM, dev, iio, owner);
}

WRAP(struct regmap *, __devm_regmap_init_i2c, struct i2c_client *client,
     const struct regmap_config *config, struct lock_class_key *key, const char *name)
{
	return REGISTER(__devm_regmap_init_i2c, ERR_PTR(-ENOMEM), client, config, key, name);
}

WRAP(struct class *, class_create, const char *name)
{
	return REGISTER(class_create, ERR_PTR(-ENOMEM), name);
}

WRAP(int, class_register, const struct class *class)
{
	return REGISTER(class_register, -ENOMEM, class);
}

WRAP(__printf(5, 6) struct device *, device_create, const struct class *class,
     struct device *parent, dev_t number, void *data, const char *format, ...)
{
	char name[64];
	va_list args;

	va_start(args, format);
	vsnprintf(name, sizeof(name), format, args);
	va_end(args);
	return REGISTER(device_create, ERR_PTR(-ENOMEM), class, parent, number, data, "%s", name);
}

WRAP(struct proc_dir_entry *, proc_create, const char *name, umode_t mode,
     struct proc_dir_entry *parent, const struct proc_ops *ops)
{
	return REGISTER(proc_create, NULL, name, mode, parent, ops);
}

WRAP(struct proc_dir_entry *, proc_create_data, const char *name, umode_t mode,
     struct proc_dir_entry *parent, const struct proc_ops *ops, void *data)
{
	return REGISTER(proc_create_data, NULL, name, mode, parent, ops, data);
}

WRAP(struct proc_dir_entry *, proc_create_seq_private, const char *name, umode_t mode,
     struct proc_dir_entry *parent, const struct seq_operations *ops, unsigned int size, void *data)
{
	return REGISTER(proc_create_seq_private, NULL, name, mode, parent, ops, size, data);
}

WRAP(struct proc_dir_entry *, proc_create_single_data, const char *name, umode_t mode,
     struct proc_dir_entry *parent, int (*show)(struct seq_file *, void *), void *data)
{
	return REGISTER(proc_create_single_data, NULL, name, mode, parent, show, data);
}
