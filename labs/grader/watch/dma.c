// SPDX-License-Identifier: GPL-2.0
/*
 * DMA on the edu card. A transfer that breaks a rule gets a warning, and is not started,
 * since QEMU does not survive a wrong range. The guest must boot with swiotlb=force.
 */
#include <linux/iopoll.h>
#include <linux/pci.h>
#include <linux/swiotlb.h>

#include "wrap.h"

#define SOURCE		0x80
#define DESTINATION	0x88
#define COUNT		0x90
#define COMMAND		0x98
#define RUN		BIT(0)
#define TO_MEMORY	BIT(1)
#define BUFFER		0x40000

static struct mapping {
	dma_addr_t start;
	size_t size;
	enum dma_data_direction direction;
} mappings[64];

/* The command that a stuck card was given, which the real one never sees. */
static u64 stuck_command;

static u64 card_register(unsigned int offset)
{
	return offset == COMMAND && stuck_command ? stuck_command : readq(edu_registers + offset);
}

static bool is_master(void)
{
	u16 command;

	pci_read_config_word(edu_card, PCI_COMMAND, &command);
	return command & PCI_COMMAND_MASTER;
}

static struct mapping *mapping_at(dma_addr_t address)
{
	for (int i = 0; i < seen.mappings; i++) {
		if (address - mappings[i].start < mappings[i].size)
			return &mappings[i];
	}
	return NULL;
}

static void mapped(dma_addr_t start, size_t size, enum dma_data_direction direction)
{
	if (seen.mappings < ARRAY_SIZE(mappings))
		mappings[seen.mappings++] = (struct mapping) { start, size, direction };
}

static void check_the_running_transfer(void)
{
	u64 command = card_register(COMMAND);
	u64 in_use = card_register(command & TO_MEMORY ? DESTINATION : SOURCE);

	WARN(command & RUN && is_master() && !mapping_at(in_use),
	     "DMA: the card is still running, and can reach a buffer that was unmapped or freed\n");
}

static void unmapped(dma_addr_t start)
{
	struct mapping *mapping = mapping_at(start);

	if (mapping) {
		*mapping = mappings[--seen.mappings];
		check_the_running_transfer();
	}
}

static const char *what_is_wrong(bool to_memory)
{
	u64 in_memory = card_register(to_memory ? DESTINATION : SOURCE);
	u64 on_card = card_register(to_memory ? SOURCE : DESTINATION);
	u64 count = card_register(COUNT);
	struct mapping *mapping = mapping_at(in_memory);

	if (!count || count > WATCH_CARD_BYTES || on_card - BUFFER > WATCH_CARD_BYTES - count)
		return "the count is 0, or the range on the card is not inside the card's buffer";
	if (!mapping || in_memory + count > mapping->start + mapping->size)
		return "the range in memory is not one that the DMA functions gave you";
	if (mapping->direction == (to_memory ? DMA_TO_DEVICE : DMA_FROM_DEVICE))
		return "the buffer is mapped for the other direction";
	return is_master() ? NULL : "the card is not a bus master, so it cannot reach memory";
}

/* watched-dma.h sends each use of a register to these two. */
WRAP(u64, __watched_read, void __iomem *address, size_t size)
{
	if (offset_in_page((void __force *)address) == COMMAND)
		return card_register(COMMAND);
	return size == sizeof(u64) ? readq(address) : readl(address);
}

WRAP(void, __watched_write, u64 value, void __iomem *address, size_t size)
{
	unsigned int offset = offset_in_page((void __force *)address);
	bool starts = offset == COMMAND && value & RUN;
	const char *wrong = starts ? what_is_wrong(value & TO_MEMORY) : NULL;

	if ((starts || offset == SOURCE || offset == DESTINATION) && card_register(COMMAND) & RUN)
		wrong = "a transfer was set up while the card was still busy with the last one";
	if (WARN(wrong, "DMA: %s\n", wrong)) {
		/* The driver need not wait for its timeout. */
		edu_press();
		return;
	}
	if (starts && edu_behaviour == STUCK)
		stuck_command = value;
	else if (size == sizeof(u64))
		writeq(value, address);
	else
		writel(value, address);
	if (offset >= SOURCE && edu_behaviour == INTERRUPTS_EARLY)
		edu_press();
	if (starts)
		point(_RET_IP_);
}

void dma_set_card(enum watch_card behaviour)
{
	if (stuck_command)
		check_the_running_transfer();
	edu_behaviour = behaviour;
	if (behaviour != STUCK)
		stuck_command = 0;
}

/* Change what the card holds, behind the driver's back. */
long dma_fill_card(const void __user *text)
{
	void *copy __free(kfree) = memdup_user(text, WATCH_CARD_BYTES);
	bool was_master = is_master();
	u64 command;
	int err;

	if (IS_ERR(copy))
		return PTR_ERR(copy);
	pci_set_master(edu_card);
	writeq(virt_to_phys(copy), edu_registers + SOURCE);
	writeq(BUFFER, edu_registers + DESTINATION);
	writeq(WATCH_CARD_BYTES, edu_registers + COUNT);
	writeq(RUN, edu_registers + COMMAND);
	err = readq_poll_timeout(edu_registers + COMMAND, command, !(command & RUN), 10000, 0);
	if (!was_master)
		pci_clear_master(edu_card);
	return err;
}

/* Every streaming mapping is bounced, and so comes to these two. */
HOOK(swiotlb_map, NULL, dma_addr_t, struct device *dev, phys_addr_t memory, size_t size,
     enum dma_data_direction direction, unsigned long attrs)
{
	dma_addr_t start = DMA_MAPPING_ERROR;

	if (!step_fails("the mapping", _RET_IP_))
		start = ORIGINAL(swiotlb_map, dev, memory, size, direction, attrs);
	if (start != DMA_MAPPING_ERROR)
		mapped(start, size, direction);
	return start;
}

HOOK(__swiotlb_tbl_unmap_single, NULL, void, struct device *dev, phys_addr_t start, size_t size,
     enum dma_data_direction direction, unsigned long attrs, struct io_tlb_pool *pool)
{
	unmapped(start);
	ORIGINAL(__swiotlb_tbl_unmap_single, dev, start, size, direction, attrs, pool);
}

HOOK(dma_direct_alloc, NULL, void *, struct device *dev, size_t size, dma_addr_t *start, gfp_t gfp,
     unsigned long attrs)
{
	void *memory = NULL;

	if (!step_fails("the coherent allocation", _RET_IP_))
		memory = ORIGINAL(dma_direct_alloc, dev, size, start, gfp, attrs);
	if (memory)
		mapped(*start, size, DMA_BIDIRECTIONAL);
	return memory;
}

HOOK(dma_direct_free, NULL, void, struct device *dev, size_t size, void *memory, dma_addr_t start,
     unsigned long attrs)
{
	unmapped(start);
	ORIGINAL(dma_direct_free, dev, size, memory, start, attrs);
}

HOOK(dma_direct_alloc_pages, NULL, struct page *, struct device *dev, size_t size,
     dma_addr_t *start, enum dma_data_direction direction, gfp_t gfp)
{
	struct page *page = ORIGINAL(dma_direct_alloc_pages, dev, size, start, direction, gfp);

	if (page)
		mapped(*start, size, direction);
	return page;
}

HOOK(dma_direct_free_pages, NULL, void, struct device *dev, size_t size, struct page *page,
     dma_addr_t start, enum dma_data_direction direction)
{
	unmapped(start);
	ORIGINAL(dma_direct_free_pages, dev, size, page, start, direction);
}

int dma_init(void)
{
	if (!edu_card)
		return 0;
	return hook_function(&hook_swiotlb_map) ?:
	       hook_function(&hook___swiotlb_tbl_unmap_single) ?:
	       hook_function(&hook_dma_direct_alloc) ?: hook_function(&hook_dma_direct_free) ?:
	       hook_function(&hook_dma_direct_alloc_pages) ?:
	       hook_function(&hook_dma_direct_free_pages);
}
