// SPDX-License-Identifier: GPL-2.0
/* QEMU's edu card: interrupts at the worst moments, and a probe in which each step fails. */
#include <linux/delay.h>
#include <linux/interrupt.h>
#include <linux/pci.h>
#include <linux/vmalloc.h>

#include "wrap.h"

#define EDU_IRQ_STATUS	0x24
#define EDU_IRQ_RAISE	0x60
#define EDU_IRQ_ACK	0x64
/* How many of the kernel's functions may stand between a driver and a step of its probe. */
#define MOST_HELPERS	8

static void __iomem *registers;

static struct {
	irq_handler_t handler;
	bool has_thread;
	void *cookie;
	unsigned int irq;
	unsigned int calls;
} line;

/* Returns once the handler has run, unless the driver has turned the interrupt off. */
static long press(void)
{
	unsigned int calls = READ_ONCE(line.calls);

	if (!line.handler || !registers)
		return -ENODEV;
	writel(1, registers + EDU_IRQ_RAISE);
	for (int i = 0; i < 1000 && line.handler && READ_ONCE(line.calls) == calls; i++)
		udelay(10);
	return 0;
}

/* An interrupt that stays raised would come again for ever, and fail every other check too. */
static irqreturn_t on_interrupt(int irq, void *cookie)
{
	irqreturn_t answer = line.handler(irq, cookie);
	u32 raised = registers ? readl(registers + EDU_IRQ_STATUS) : 0;

	line.calls++;
	if (raised && raised != ~0U && answer != IRQ_WAKE_THREAD) {
		seen.unacknowledged++;
		writel(raised, registers + EDU_IRQ_ACK);
		return IRQ_HANDLED;
	}
	return answer;
}

static long call_for_another_card(void)
{
	if (!line.handler)
		return -ENODEV;
	guard(irqsave)();
	return line.handler(line.irq, line.cookie);
}

/* The line is enabled again before the callback ends, since free_irq() may follow at once. */
static void call_handler(void *unused)
{
	on_interrupt(line.irq, line.cookie);
	enable_irq(line.irq);
}

/* Only the kernel can wake a handler's thread properly, so such a handler gets a real interrupt. */
static long press_and_call(void)
{
	if (!line.handler || line.has_thread)
		return press();
	disable_irq(line.irq);
	writel(1, registers + EDU_IRQ_RAISE);
	callback_run(call_handler, NULL, true);
	callback_ended();
	return 0;
}

long edu_ioctl(unsigned int request)
{
	if (request == WATCH_FOREIGN)
		return call_for_another_card();
	return request == WATCH_PRESS ? press() : press_and_call();
}

void edu_unloaded(void)
{
	if (line.handler) {
		left_behind("request_irq() was not undone by free_irq()\n");
		line.handler = (void *)no_action;
		free_irq(line.irq, line.cookie);
		line.handler = NULL;
	}
}

static irqreturn_t wake_the_thread(int irq, void *cookie)
{
	return IRQ_WAKE_THREAD;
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
	line.handler = handler ?: wake_the_thread;
	line.has_thread = thread;
	line.cookie = cookie;
	line.irq = irq;
	seen.irq_is_shared = !!(flags & IRQF_SHARED);
	err = ORIGINAL(request_threaded_irq, irq, on_interrupt, thread, flags, name, cookie);
	if (err)
		line.handler = NULL;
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
	if (name && irq == line.irq)
		line.handler = NULL;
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

/* Whether the module, through whichever helpers, has come to the step of probe that is to fail. */
static bool step_fails(const char *step, unsigned long caller)
{
	struct origin origin;

	return find_origin(&origin, caller, 1, MOST_HELPERS) && must_fail(step, PLAIN, origin.ip);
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

HOOK(ioremap, &is_interfering, void __iomem *, resource_size_t start, unsigned long size)
{
	if (step_fails("mapping the registers", _RET_IP_))
		return NULL;
	return ORIGINAL(ioremap, start, size);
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

int edu_init(void)
{
	struct pci_dev *card = pci_get_device(0x1234, 0x11e8, NULL);

	if (!card)
		return 0;
	registers = pci_ioremap_bar(card, 0);
	return hook_function(&hook_request_threaded_irq) ?: hook_function(&hook_free_irq) ?:
	       hook_function(&hook_pci_enable_resources) ?: hook_function(&hook___request_region) ?:
	       hook_function(&hook_ioremap) ?: hook_function(&hook_iounmap);
}
