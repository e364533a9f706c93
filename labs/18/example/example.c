// SPDX-License-Identifier: GPL-2.0
/* A switch that is pressed when the machine's lid is shut. */
#include <linux/gpio/consumer.h>
#include <linux/input.h>
#include <linux/interrupt.h>
#include <linux/mod_devicetable.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/property.h>

struct lid {
	struct gpio_desc *line;
	struct input_dev *input;
	u32 code;
};

static irqreturn_t lid_interrupt(int irq, void *cookie)
{
	struct lid *lid = cookie;
	int is_down = gpiod_get_value_cansleep(lid->line);

	if (is_down >= 0) {
		input_report_key(lid->input, lid->code, is_down);
		input_sync(lid->input);
	}
	return IRQ_HANDLED;
}

static int lid_probe(struct platform_device *pdev)
{
	struct device *dev = &pdev->dev;
	struct lid *lid;
	int err, irq;

	lid = devm_kzalloc(dev, sizeof(*lid), GFP_KERNEL);
	if (!lid)
		return -ENOMEM;

	if (device_property_read_u32(dev, "linux,code", &lid->code) || lid->code > KEY_MAX)
		return dev_err_probe(dev, -EINVAL, "linux,code is missing or too large\n");

	lid->line = devm_gpiod_get(dev, "switch", GPIOD_IN);
	if (IS_ERR(lid->line))
		return dev_err_probe(dev, PTR_ERR(lid->line), "cannot get the switch\n");

	lid->input = devm_input_allocate_device(dev);
	if (!lid->input)
		return -ENOMEM;
	lid->input->name = "The lid";
	input_set_capability(lid->input, EV_KEY, lid->code);

	irq = gpiod_to_irq(lid->line);
	if (irq < 0)
		return dev_err_probe(dev, irq, "the switch has no interrupt\n");
	err = devm_request_threaded_irq(dev, irq, NULL, lid_interrupt,
					IRQF_TRIGGER_RISING | IRQF_TRIGGER_FALLING | IRQF_ONESHOT,
					dev_name(dev), lid);
	if (err)
		return dev_err_probe(dev, err, "cannot get the interrupt\n");

	return input_register_device(lid->input);
}

static const struct of_device_id lid_ids[] = {
	{ .compatible = "example,lid" },
	{}
};
MODULE_DEVICE_TABLE(of, lid_ids);

static struct platform_driver lid_driver = {
	.driver	= { .name = "example", .of_match_table = lid_ids },
	.probe	= lid_probe,
};
module_platform_driver(lid_driver);

MODULE_DESCRIPTION("The switch of a lid");
MODULE_LICENSE("GPL");
