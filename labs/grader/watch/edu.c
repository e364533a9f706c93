// SPDX-License-Identifier: GPL-2.0
/* QEMU's edu card: interrupts at the worst moments, or never. */
#include <linux/delay.h>
#include <linux/interrupt.h>
#include <linux/pci.h>

#include "wrap.h"

#define EDU_IRQ_STATUS	0x24
#define EDU_IRQ_RAISE	0x60
#define EDU_IRQ_ACK	0x64

struct pci_dev *edu_card;
void __iomem *edu_registers;
enum watch_card edu_behaviour;

static struct {
	irq_handler_t handler;
	bool has_thread;
	void *cookie;
	unsigned int irq;
} line;

/* Returns once the handler has run, unless the driver has turned the interrupt off. */
long edu_press(void)
{
	unsigned int before = READ_ONCE(seen.interrupts);

	if (!line.handler)
		return -ENODEV;
	writel(1, edu_registers + EDU_IRQ_RAISE);
	for (int i = 0; i < 1000 && line.handler && READ_ONCE(seen.interrupts) == before; i++)
		udelay(10);
	return 0;
}

/* An interrupt that stays raised would come again for ever, and fail every other check too. */
static irqreturn_t on_interrupt(int irq, void *cookie)
{
	irqreturn_t answer;
	u32 raised;

	if (!line.handler || edu_behaviour == LOSES_INTERRUPTS)
		return IRQ_HANDLED;
	answer = line.handler(irq, cookie);
	raised = readl(edu_registers + EDU_IRQ_STATUS);
	seen.interrupts++;
	if (raised && raised != ~0U && answer != IRQ_WAKE_THREAD) {
		seen.unacknowledged++;
		writel(raised, edu_registers + EDU_IRQ_ACK);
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
		return edu_press();
	disable_irq(line.irq);
	writel(1, edu_registers + EDU_IRQ_RAISE);
	callback_run(call_handler, NULL, true);
	callback_ended();
	return 0;
}

long edu_ioctl(unsigned int request)
{
	if (request == WATCH_FOREIGN)
		return call_for_another_card();
	return request == WATCH_PRESS ? edu_press() : press_and_call();
}

static irqreturn_t wake_the_thread(int irq, void *cookie)
{
	return IRQ_WAKE_THREAD;
}

/* Returns the handler to register. In a guest with the card, every interrupt is the card's. */
irq_handler_t edu_irq_requested(unsigned int irq, irq_handler_t handler, irq_handler_t thread,
				void *cookie)
{
	if (!edu_card)
		return handler;
	line = (typeof(line)) { handler ?: wake_the_thread, thread, cookie, irq };
	return on_interrupt;
}

void edu_irq_freed(unsigned int irq)
{
	if (irq == line.irq)
		line.handler = NULL;
}

void edu_init(void)
{
	edu_card = pci_get_device(0x1234, 0x11e8, NULL);
	if (edu_card)
		edu_registers = pci_ioremap_bar(edu_card, 0);
}
