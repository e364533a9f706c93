// SPDX-License-Identifier: GPL-2.0
/* In probe, this sends a greeting to QEMU's edu card by DMA, and fetches it back. */
#include <linux/dma-mapping.h>
#include <linux/interrupt.h>
#include <linux/module.h>
#include <linux/pci.h>

#define REG_IRQ_STATUS	0x24
#define REG_IRQ_ACK	0x64
#define REG_SOURCE	0x80
#define REG_DESTINATION	0x88
#define REG_COUNT	0x90
#define REG_COMMAND	0x98
#define RUN		BIT(0)
#define TO_MEMORY	BIT(1)
#define INTERRUPT	BIT(2)
#define CARD_BUFFER	0x40000
#define SIZE		32

static bool careless;
module_param(careless, bool, 0444);
MODULE_PARM_DESC(careless, "Fill the buffer after it has been mapped");

struct card {
	struct pci_dev *pdev;
	void __iomem *registers;
	struct completion done;
};

static irqreturn_t card_interrupt(int irq, void *cookie)
{
	struct card *card = cookie;
	u32 status = ioread32(card->registers + REG_IRQ_STATUS);

	if (!status)
		return IRQ_NONE;
	iowrite32(status, card->registers + REG_IRQ_ACK);
	complete(&card->done);
	return IRQ_HANDLED;
}

static int transfer(struct card *card, u32 source, u32 destination, u32 direction)
{
	unsigned long left = HZ;

	reinit_completion(&card->done);
	iowrite32(source, card->registers + REG_SOURCE);
	iowrite32(destination, card->registers + REG_DESTINATION);
	iowrite32(SIZE, card->registers + REG_COUNT);
	iowrite32(RUN | INTERRUPT | direction, card->registers + REG_COMMAND);
	while (left) {
		left = wait_for_completion_timeout(&card->done, left);
		if (!(ioread32(card->registers + REG_COMMAND) & RUN))
			return 0;
	}
	pci_clear_master(card->pdev);
	return -ETIMEDOUT;
}

static int send(struct device *dev, struct card *card, char *text)
{
	dma_addr_t address;
	int err;

	strscpy(text, careless ? "old contents" : "Hello, card", SIZE);
	address = dma_map_single(dev, text, SIZE, DMA_TO_DEVICE);
	if (dma_mapping_error(dev, address))
		return -ENOMEM;
	if (careless)
		strscpy(text, "Hello, card", SIZE);
	err = transfer(card, address, CARD_BUFFER, 0);
	dma_unmap_single(dev, address, SIZE, DMA_TO_DEVICE);
	return err;
}

static int fetch(struct device *dev, struct card *card)
{
	dma_addr_t address;
	char *text;
	int err;

	text = dmam_alloc_coherent(dev, SIZE, &address, GFP_KERNEL);
	if (!text)
		return -ENOMEM;
	err = transfer(card, CARD_BUFFER, address, TO_MEMORY);
	if (!err)
		dev_info(dev, "the card has \"%.*s\"\n", SIZE, text);
	return err;
}

static int card_probe(struct pci_dev *pdev, const struct pci_device_id *id)
{
	struct device *dev = &pdev->dev;
	struct card *card = devm_kzalloc(dev, sizeof(*card), GFP_KERNEL);
	char *text;
	int err;

	if (!card)
		return -ENOMEM;
	card->pdev = pdev;
	init_completion(&card->done);

	err = pcim_enable_device(pdev);
	if (err)
		return err;
	card->registers = pcim_iomap_region(pdev, 0, "example");
	if (IS_ERR(card->registers))
		return PTR_ERR(card->registers);

	err = dma_set_mask_and_coherent(dev, DMA_BIT_MASK(31));
	if (err)
		return err;
	pci_set_master(pdev);

	err = pci_alloc_irq_vectors(pdev, 1, 1, PCI_IRQ_MSI);
	if (err < 0)
		return err;
	err = devm_request_irq(dev, pci_irq_vector(pdev, 0), card_interrupt, 0, "example", card);
	if (err)
		return err;

	text = kzalloc(SIZE, GFP_KERNEL);
	if (!text)
		return -ENOMEM;
	err = send(dev, card, text);
	kfree(text);
	if (err)
		return err;
	return fetch(dev, card);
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
};
module_pci_driver(card_driver);

MODULE_DESCRIPTION("A round trip by DMA, on QEMU's edu card");
MODULE_LICENSE("GPL");
