// SPDX-License-Identifier: GPL-2.0
/* QEMU's edu card computes factorials, and interrupts when the answer is ready. */
#include <linux/interrupt.h>
#include <linux/io.h>
#include <linux/jiffies.h>
#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/pci.h>
#include <linux/slab.h>
#include <linux/sysfs.h>
#include <linux/wait.h>
#include <linux/workqueue.h>

/* The registers, as offsets in BAR 0. */
#define REG_FACTORIAL	0x08	/* write n to start; later, read n! */
#define REG_CONTROL	0x20	/* write WANT_INTERRUPT to hear of each answer */
#define REG_IRQ_STATUS	0x24	/* the card interrupts while this is not 0 */
#define REG_IRQ_ACK	0x64	/* clears the bits of the status that you write */

#define WANT_INTERRUPT	0x80
#define LARGEST		12	/* 13! does not fit in a register */
#define TIMEOUT_MS	5000

static bool careless;
module_param(careless, bool, 0444);
MODULE_PARM_DESC(careless, "Take a mutex in the interrupt handler");

struct card {
	void __iomem *registers;
	struct work_struct work;
	wait_queue_head_t wait;
	struct mutex lock;	/* guards @busy and @answer */
	bool busy;
	u32 answer;
};

static void collect_answer(struct card *card)
{
	mutex_lock(&card->lock);
	card->answer = ioread32(card->registers + REG_FACTORIAL);
	WRITE_ONCE(card->busy, false);
	mutex_unlock(&card->lock);
	wake_up_interruptible(&card->wait);
}

static void card_work(struct work_struct *work)
{
	collect_answer(container_of(work, struct card, work));
}

static irqreturn_t card_interrupt(int irq, void *cookie)
{
	struct card *card = cookie;
	u32 status = ioread32(card->registers + REG_IRQ_STATUS);

	if (!status)
		return IRQ_NONE;
	iowrite32(status, card->registers + REG_IRQ_ACK);

	if (careless)
		collect_answer(card);
	else
		schedule_work(&card->work);
	return IRQ_HANDLED;
}

static ssize_t factorial_store(struct device *dev, struct device_attribute *attr,
			       const char *text, size_t size)
{
	struct card *card = dev_get_drvdata(dev);
	bool was_busy;
	int n;

	if (kstrtoint(text, 10, &n) || n < 0 || n > LARGEST)
		return -EINVAL;

	mutex_lock(&card->lock);
	was_busy = card->busy;
	WRITE_ONCE(card->busy, true);
	mutex_unlock(&card->lock);
	if (was_busy)
		return -EBUSY;

	iowrite32(n, card->registers + REG_FACTORIAL);
	return size;
}

static ssize_t factorial_show(struct device *dev, struct device_attribute *attr, char *text)
{
	struct card *card = dev_get_drvdata(dev);
	u32 answer;
	long left;

	/* Unbinding waits for this function, so do not wait for ever for a broken card. */
	left = wait_event_interruptible_timeout(card->wait, !READ_ONCE(card->busy),
						msecs_to_jiffies(TIMEOUT_MS));
	if (left < 0)
		return -ERESTARTSYS;
	if (!left)
		return -ETIMEDOUT;

	mutex_lock(&card->lock);
	answer = card->answer;
	mutex_unlock(&card->lock);
	return sysfs_emit(text, "%u\n", answer);
}
static DEVICE_ATTR_RW(factorial);

static struct attribute *card_attrs[] = { &dev_attr_factorial.attr, NULL };
ATTRIBUTE_GROUPS(card);

/* Ask for no more interrupts, and clear any that nobody has acknowledged. */
static void card_silence(struct card *card)
{
	iowrite32(0, card->registers + REG_CONTROL);
	iowrite32(U32_MAX, card->registers + REG_IRQ_ACK);
	/* A read returns only after the writes have reached the card. */
	ioread32(card->registers + REG_IRQ_STATUS);
}

static int card_probe(struct pci_dev *pdev, const struct pci_device_id *id)
{
	struct card *card = kzalloc(sizeof(*card), GFP_KERNEL);
	int err;

	if (!card)
		return -ENOMEM;
	mutex_init(&card->lock);
	init_waitqueue_head(&card->wait);
	INIT_WORK(&card->work, card_work);

	err = pci_enable_device(pdev);
	if (err)
		goto free;
	err = pci_request_regions(pdev, "example");
	if (err)
		goto disable;
	card->registers = pci_iomap(pdev, 0, 0);
	if (!card->registers) {
		err = -ENOMEM;
		goto release;
	}

	card_silence(card);
	err = request_irq(pdev->irq, card_interrupt, IRQF_SHARED, "example", card);
	if (err)
		goto unmap;
	iowrite32(WANT_INTERRUPT, card->registers + REG_CONTROL);
	pci_set_drvdata(pdev, card);
	return 0;

unmap:
	pci_iounmap(pdev, card->registers);
release:
	pci_release_regions(pdev);
disable:
	pci_disable_device(pdev);
free:
	kfree(card);
	return err;
}

static void card_remove(struct pci_dev *pdev)
{
	struct card *card = pci_get_drvdata(pdev);

	card_silence(card);
	free_irq(pdev->irq, card);
	cancel_work_sync(&card->work);
	pci_iounmap(pdev, card->registers);
	pci_release_regions(pdev);
	pci_disable_device(pdev);
	kfree(card);
}

static const struct pci_device_id card_ids[] = {
	{ PCI_DEVICE(0x1234, 0x11e8) },
	{}
};
MODULE_DEVICE_TABLE(pci, card_ids);

static struct pci_driver card_driver = {
	.name		= "example",
	.id_table	= card_ids,
	.probe		= card_probe,
	.remove		= card_remove,
	.dev_groups	= card_groups,
};
module_pci_driver(card_driver);

MODULE_DESCRIPTION("Factorials from QEMU's edu card");
MODULE_LICENSE("GPL");
