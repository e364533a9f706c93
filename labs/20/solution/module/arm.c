// SPDX-License-Identifier: GPL-2.0
/* /dev/hanoi sends moves to the arm of the Hanoi machine by DMA, and fetches them back. */
#include <linux/dma-mapping.h>
#include <linux/interrupt.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/pci.h>

#include "arm.h"

#define ARM_TIMEOUT_MS 1000

struct arm {
	struct kref ref;	/* one for the binding, and one for each open file */
	struct miscdevice misc;
	struct completion done;
	void __iomem *registers;
	struct mutex lock;	/* guards the rest, and is held for the whole of a transfer */
	struct device *dev;	/* NULL once the card has gone */
	void *inbox;		/* coherent memory, for what comes from the card */
	dma_addr_t inbox_address;
	size_t held;		/* how many bytes the card has for a reader */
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

static irqreturn_t arm_interrupt(int irq, void *cookie)
{
	struct arm *arm = cookie;
	u32 status = ioread32(arm->registers + EDU_IRQ_STATUS);

	if (!status)
		return IRQ_NONE;
	iowrite32(status, arm->registers + EDU_IRQ_ACK);
	complete(&arm->done);
	return IRQ_HANDLED;
}

static bool arm_is_running(struct arm *arm)
{
	return ioread32(arm->registers + EDU_DMA_COMMAND) & EDU_DMA_RUN;
}

/* No signal ends the wait, since nothing can stop the card. */
static int arm_transfer(struct arm *arm, u32 source, u32 destination, size_t size, u32 direction)
{
	unsigned long left = msecs_to_jiffies(ARM_TIMEOUT_MS);

	if (arm_is_running(arm))
		return -EBUSY;
	pci_set_master(to_pci_dev(arm->dev));
	reinit_completion(&arm->done);
	iowrite32(source, arm->registers + EDU_DMA_SOURCE);
	iowrite32(destination, arm->registers + EDU_DMA_DESTINATION);
	iowrite32(size, arm->registers + EDU_DMA_COUNT);
	iowrite32(EDU_DMA_RUN | EDU_DMA_INTERRUPT | direction, arm->registers + EDU_DMA_COMMAND);
	while (left) {
		left = wait_for_completion_timeout(&arm->done, left);
		if (!arm_is_running(arm))
			return 0;
	}

	/* The card is stuck, and must not reach a buffer that we give back. */
	pci_clear_master(to_pci_dev(arm->dev));
	return -ETIMEDOUT;
}

static ssize_t arm_send(struct arm *arm, void *moves, size_t size)
{
	dma_addr_t address;
	int err;

	if (!arm->dev)
		return -ENODEV;
	address = dma_map_single(arm->dev, moves, size, DMA_TO_DEVICE);
	if (dma_mapping_error(arm->dev, address))
		return -ENOMEM;
	err = arm_transfer(arm, address, EDU_BUFFER, size, 0);
	dma_unmap_single(arm->dev, address, size, DMA_TO_DEVICE);
	arm->held = err ? 0 : size;
	return err ?: size;
}

static ssize_t arm_fetch(struct arm *arm, char __user *buffer, size_t room)
{
	size_t size = arm->held;
	int err;

	if (!arm->dev)
		return -ENODEV;
	if (room < size)
		return -EINVAL;
	if (!size)
		return 0;
	err = arm_transfer(arm, EDU_BUFFER, arm->inbox_address, size, EDU_DMA_TO_MEMORY);
	if (err)
		return err;
	if (copy_to_user(buffer, arm->inbox, size))
		return -EFAULT;
	arm->held = 0;
	return size;
}

static ssize_t arm_read(struct file *file, char __user *buffer, size_t room, loff_t *position)
{
	struct arm *arm = arm_of(file);
	ssize_t ret;

	if (mutex_lock_interruptible(&arm->lock))
		return -ERESTARTSYS;
	ret = arm_fetch(arm, buffer, room);
	mutex_unlock(&arm->lock);
	return ret;
}

static ssize_t arm_write(struct file *file, const char __user *text, size_t size, loff_t *position)
{
	struct arm *arm = arm_of(file);
	ssize_t ret = -ERESTARTSYS;
	void *moves;

	if (!size || size > EDU_BUFFER_SIZE)
		return -EINVAL;
	moves = memdup_user(text, size);
	if (IS_ERR(moves))
		return PTR_ERR(moves);
	if (!mutex_lock_interruptible(&arm->lock)) {
		ret = arm_send(arm, moves, size);
		mutex_unlock(&arm->lock);
	}
	kfree(moves);
	return ret;
}

static const struct file_operations arm_fops = {
	.owner		= THIS_MODULE,
	.open		= arm_open,
	.release	= arm_release,
	.read		= arm_read,
	.write		= arm_write,
};

static int arm_take_card(struct arm *arm, struct pci_dev *pdev)
{
	struct device *dev = &pdev->dev;
	int err;

	err = pcim_enable_device(pdev);
	if (err)
		return err;
	arm->registers = pcim_iomap_region(pdev, 0, "hanoi");
	if (IS_ERR(arm->registers))
		return PTR_ERR(arm->registers);

	err = dma_set_mask_and_coherent(dev, DMA_BIT_MASK(EDU_DMA_BITS));
	if (err)
		return err;
	arm->inbox = dmam_alloc_coherent(dev, EDU_BUFFER_SIZE, &arm->inbox_address, GFP_KERNEL);
	if (!arm->inbox)
		return -ENOMEM;

	err = pci_alloc_irq_vectors(pdev, 1, 1, PCI_IRQ_MSI);
	if (err < 0)
		return err;
	return devm_request_irq(dev, pci_irq_vector(pdev, 0), arm_interrupt, 0, "hanoi", arm);
}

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

	arm->dev = &pdev->dev;
	init_completion(&arm->done);
	mutex_init(&arm->lock);
	err = arm_take_card(arm, pdev);
	if (err)
		return dev_err_probe(&pdev->dev, err, "cannot set the card up\n");
	return misc_register(&arm->misc);
}

/* To get the lock is to wait for the transfer that is under way. */
static void arm_remove(struct pci_dev *pdev)
{
	struct arm *arm = pci_get_drvdata(pdev);

	misc_deregister(&arm->misc);
	mutex_lock(&arm->lock);
	arm->dev = NULL;
	mutex_unlock(&arm->lock);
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
