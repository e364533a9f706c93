// SPDX-License-Identifier: GPL-2.0
/* The steps of a probe: each of them can fail, and each interrupt must be freed again. */
#include <linux/interrupt.h>
#include <linux/pci.h>
#include <linux/vmalloc.h>

#include "wrap.h"

/* How many of the kernel's functions may stand between a driver and a step of its probe. */
#define MOST_HELPERS	8

static struct {
	unsigned int irq;
	void *cookie;
} requested[32];

/* Whether the module, through whichever helpers, has come to the step that is to fail. */
bool step_fails(const char *step, unsigned long caller)
{
	struct origin origin;

	return find_origin(&origin, caller, 1, MOST_HELPERS) && must_fail(step, PLAIN, origin.ip);
}

static void forget_irq(unsigned int irq, void *cookie)
{
	edu_irq_freed(irq);
	for (int i = 0; i < seen.irqs; i++) {
		if (requested[i].irq == irq && requested[i].cookie == cookie)
			requested[i] = requested[--seen.irqs];
	}
}

/* Undone here, so that the one mistake does not crash every later test. */
void probe_unloaded(void)
{
	while (seen.irqs) {
		typeof(*requested) left = requested[seen.irqs - 1];

		left_behind("request_irq() was not undone by free_irq()\n");
		forget_irq(left.irq, left.cookie);
		free_irq(left.irq, left.cookie);
	}
}

/* Every way of asking for an interrupt comes here, and every way of freeing one to the next. */
HOOK(request_threaded_irq, NULL, int, unsigned int irq, irq_handler_t handler, irq_handler_t thread,
     unsigned long flags, const char *name, void *cookie)
{
	struct origin origin;
	int err;

	if (!find_origin(&origin, _RET_IP_, 1, MOST_HELPERS))
		return ORIGINAL(request_threaded_irq, irq, handler, thread, flags, name, cookie);
	if (must_fail("request_irq()", PLAIN, origin.ip))
		return -EBUSY;
	seen.irq_is_shared = !!(flags & IRQF_SHARED);
	handler = edu_irq_requested(irq, handler, thread, cookie);
	err = ORIGINAL(request_threaded_irq, irq, handler, thread, flags, name, cookie);
	if (err)
		edu_irq_freed(irq);
	else if (seen.irqs < ARRAY_SIZE(requested))
		requested[seen.irqs++] = (typeof(*requested)) { irq, cookie };
	point(origin.ip - 1);
	return err;
}

/* The managed ways call this when no code of the module is on the stack. */
HOOK(free_irq, NULL, const void *, unsigned int irq, void *cookie)
{
	const void *name;

	point(_RET_IP_);
	callback_wait();
	name = ORIGINAL(free_irq, irq, cookie);
	if (name)
		forget_irq(irq, cookie);
	return name;
}

WRAP(void, synchronize_irq, unsigned int irq)
{
	callback_wait();
	synchronize_irq(irq);
}

WRAP(void, disable_irq, unsigned int irq)
{
	callback_wait();
	disable_irq(irq);
}

HOOK(pci_enable_resources, &is_interfering, int, struct pci_dev *device, int bars)
{
	if (step_fails("enabling the card", _RET_IP_))
		return -EIO;
	return ORIGINAL(pci_enable_resources, device, bars);
}

HOOK(__request_region, &is_interfering, struct resource *, struct resource *parent,
     resource_size_t start, resource_size_t size, const char *name, int flags)
{
	if (step_fails("claiming the region", _RET_IP_))
		return NULL;
	return ORIGINAL(__request_region, parent, start, size, name, flags);
}

HOOK(ioremap_page_range, &is_interfering, int, unsigned long start, unsigned long end,
     phys_addr_t physical, pgprot_t protection)
{
	if (step_fails("mapping the registers", _RET_IP_))
		return -ENOMEM;
	return ORIGINAL(ioremap_page_range, start, end, physical, protection);
}

/*
 * The compiler does not announce a use of the registers, so to unmap them counts as a write
 * of all memory. The processor must then forget the mapping, or a late use would still work.
 */
HOOK(iounmap, NULL, void, volatile void __iomem *start)
{
	if (exploring)
		accessed(0, ULONG_MAX, WRITES | MARKED, _RET_IP_);
	ORIGINAL(iounmap, start);
	vm_unmap_aliases();
}

int probe_init(void)
{
	return hook_function(&hook_request_threaded_irq) ?: hook_function(&hook_free_irq) ?:
	       hook_function(&hook_pci_enable_resources) ?: hook_function(&hook___request_region) ?:
	       hook_function(&hook_ioremap_page_range) ?: hook_function(&hook_iounmap);
}
