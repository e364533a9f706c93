// SPDX-License-Identifier: GPL-2.0
/* /dev/hanoi sends moves to the arm of the Hanoi machine by DMA, and fetches them back. */
#include <linux/dma-mapping.h>
#include <linux/interrupt.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/pci.h>

#include "arm.h"

struct arm {
	struct kref ref;	/* one for the binding, and one for each open file */
	struct miscdevice misc;
	/* TODO: the rest of the state. */
};

static void arm_free(struct kref *ref)
{
	kfree(container_of(ref, struct arm, ref));
}

static void arm_put(void *cookie)
{
	struct arm *arm = cookie;

	kref_put(&arm->ref, arm_free);
}

static struct arm *arm_of(struct file *file)
{
	return container_of(file->private_data, struct arm, misc);
}

static int arm_open(struct inode *inode, struct file *file)
{
	kref_get(&arm_of(file)->ref);
	return stream_open(inode, file);
}

static int arm_release(struct inode *inode, struct file *file)
{
	arm_put(arm_of(file));
	return 0;
}

/* TODO: the handler, a transfer, read and write. */

static const struct file_operations arm_fops = {
	.owner		= THIS_MODULE,
	.open		= arm_open,
	.release	= arm_release,
};

static int arm_probe(struct pci_dev *pdev, const struct pci_device_id *id)
{
	struct arm *arm = kzalloc(sizeof(*arm), GFP_KERNEL);
	int err;

	if (!arm)
		return -ENOMEM;
	kref_init(&arm->ref);
	err = devm_add_action_or_reset(&pdev->dev, arm_put, arm);
	if (err)
		return err;
	arm->misc.minor = MISC_DYNAMIC_MINOR;
	arm->misc.name = "hanoi";
	arm->misc.fops = &arm_fops;
	pci_set_drvdata(pdev, arm);

	/* TODO: take the card, and last of all register arm->misc. */
	return -ENODEV;
}

static void arm_remove(struct pci_dev *pdev)
{
	/* TODO: stop all use of the card, although files may still be open. */
}

static const struct pci_device_id arm_ids[] = {
	{ PCI_DEVICE(EDU_VENDOR, EDU_DEVICE) },
	{}
};
MODULE_DEVICE_TABLE(pci, arm_ids);

static struct pci_driver arm_driver = {
	.name		= "hanoi",
	.id_table	= arm_ids,
	.probe		= arm_probe,
	.remove		= arm_remove,
};
module_pci_driver(arm_driver);

MODULE_DESCRIPTION("The arm of the Hanoi machine");
MODULE_LICENSE("GPL");
