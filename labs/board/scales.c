// SPDX-License-Identifier: GPL-2.0
/*
 * An I2C bus with a model of the HS3 on it; labs/19/hs3.md is its data sheet.
 * To bind the bus's driver again gives a new chip, and a new device for it.
 */
#include <linux/hrtimer.h>
#include <linux/i2c.h>
#include <linux/interrupt.h>
#include <linux/irq_sim.h>
#include <linux/irqdomain.h>
#include <linux/module.h>
#include <linux/platform_device.h>

#include "board.h"

#define ADDRESS		0x2a
#define AWAKE		BIT(0)
#define INT_ENABLE	BIT(1)

enum { ID, CONFIG, STATUS, START, DATA_HIGH, DATA_LOW, TEMP_HIGH, TEMP_LOW };

/* The world round the chip. The data sheet's last section explains these. */
static int weights[3] = { 600, 0, -4 }, temperature = 21 * 16 + 8;
static unsigned int id = 0xa1, wake_ms = 5, weigh_ms = 10, fail_nth;
static bool knocks, wobbles;
module_param_array(weights, int, NULL, 0644);
module_param(temperature, int, 0644);
module_param(id, uint, 0644);
module_param(wake_ms, uint, 0644);
module_param(weigh_ms, uint, 0644);
module_param(fail_nth, uint, 0644);
module_param(knocks, bool, 0644);
module_param(wobbles, bool, 0644);

static DEFINE_SPINLOCK(chip_lock);
static struct {
	u8 config, pointer, peg;
	bool is_weighing, is_done;
	u16 data;
	ktime_t ready_at;
	unsigned int transfers, writes;
} chip;
module_param_named(config, chip.config, byte, 0444);
module_param_named(transfers, chip.transfers, uint, 0444);
module_param_named(writes, chip.writes, uint, 0444);

static struct hrtimer weighing;
static int irq;

static bool is_ready(void)
{
	return chip.config & AWAKE && ktime_after(ktime_get(), chip.ready_at);
}

static void pulse(void)
{
	if (chip.config & INT_ENABLE)
		irq_set_irqchip_state(irq, IRQCHIP_STATE_PENDING, true);
}

static void measure(void)
{
	int weight = weights[chip.peg] + (wobbles && chip.transfers % 2);

	chip.data = chip.peg << 14 | (weight & 0xfff) << 2 | 3;
}

static enum hrtimer_restart finish_weighing(struct hrtimer *timer)
{
	guard(spinlock_irqsave)(&chip_lock);
	if (chip.is_weighing) {
		chip.is_weighing = false;
		chip.is_done = true;
		measure();
		pulse();
	}
	return HRTIMER_NORESTART;
}

static bool write_register(u8 number, u8 value)
{
	chip.writes++;
	if (number == CONFIG) {
		if (!(chip.config & AWAKE))
			chip.ready_at = ktime_add_ms(ktime_get(), wake_ms);
		chip.config = value;
		if (!(value & AWAKE)) {
			chip.is_weighing = false;
			chip.is_done = false;
		}
		return true;
	}
	if (number != START || !is_ready() || (value & ~0x30) != 0x80 || value == 0xb0)
		return false;
	chip.peg = value >> 4 & 3;
	chip.is_weighing = true;
	chip.is_done = false;
	hrtimer_start(&weighing, ms_to_ktime(weigh_ms), HRTIMER_MODE_REL);
	if (knocks)
		pulse();
	return true;
}

static bool read_register(u8 number, u8 *value)
{
	const u8 registers[] = {
		[ID] = id,
		[CONFIG] = chip.config,
		[STATUS] = is_ready() | chip.is_done << 1,
		[DATA_HIGH] = chip.data >> 8,
		[DATA_LOW] = chip.data,
		[TEMP_HIGH] = temperature >> 4,
		[TEMP_LOW] = temperature * 16,
	};

	if (number > (is_ready() ? TEMP_LOW : chip.config & AWAKE ? STATUS : CONFIG))
		return false;
	*value = registers[number];
	return true;
}

static int exchange(struct i2c_msg *message)
{
	bool is_answered = true;

	if (message->addr != ADDRESS)
		return -ENXIO;
	for (int i = 0; i < message->len && is_answered; i++) {
		if (message->flags & I2C_M_RD)
			is_answered = read_register(chip.pointer++, &message->buf[i]);
		else if (i)
			is_answered = write_register(chip.pointer++, message->buf[i]);
		else
			chip.pointer = message->buf[0];
	}
	return is_answered ? 0 : -EREMOTEIO;
}

static int transfer(struct i2c_adapter *adapter, struct i2c_msg *messages, int count)
{
	char line[100];
	int length = 0, err = 0;

	guard(spinlock_irqsave)(&chip_lock);
	chip.transfers++;
	if (chip.is_done)
		measure();
	if (fail_nth && !--fail_nth)
		err = -EIO;
	for (struct i2c_msg *each = messages; each < messages + count; each++) {
		bool is_read = each->flags & I2C_M_RD;

		err = err ?: exchange(each);
		length += scnprintf(line + length, sizeof(line) - length, " %s %*ph",
				    is_read ? "read" : "write", is_read && err ? 0 : each->len,
				    each->buf);
	}
	if (err != -ENXIO)
		pr_info("hs3:%s%s\n", line, err == -EIO ? " (failed)" : err ? " (refused)" : "");
	return err ?: count;
}

static u32 functionality(struct i2c_adapter *adapter)
{
	return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL;
}

static const struct i2c_algorithm algorithm = { .xfer = transfer, .functionality = functionality };

static void stop_chip(void *unused)
{
	hrtimer_cancel(&weighing);
	memset(&chip, 0, sizeof(chip));
}

static int bus_probe(struct platform_device *pdev)
{
	struct device *dev = &pdev->dev;
	struct i2c_adapter *adapter = devm_kzalloc(dev, sizeof(*adapter), GFP_KERNEL);

	if (!adapter)
		return -ENOMEM;
	if (!irq) {
		struct irq_domain *domain = irq_domain_create_sim(dev_fwnode(dev), 1);

		if (IS_ERR(domain))
			return PTR_ERR(domain);
		irq = irq_create_mapping(domain, 0);
	}
	hrtimer_init(&weighing, CLOCK_MONOTONIC, HRTIMER_MODE_REL);
	weighing.function = finish_weighing;
	adapter->algo = &algorithm;
	adapter->dev.parent = dev;
	adapter->dev.of_node = dev->of_node;
	strscpy(adapter->name, "The board's bus");
	return devm_add_action(dev, stop_chip, NULL) ?: devm_i2c_add_adapter(dev, adapter);
}

static const struct of_device_id bus_ids[] = { { .compatible = "hanoi,i2c" }, {} };

struct platform_driver scales_bus_driver = {
	.driver	= { .name = "board-i2c", .of_match_table = bus_ids },
	.probe	= bus_probe,
};
