// SPDX-License-Identifier: GPL-2.0
/* The console of the Hanoi machine: three buttons, and a lamp that shows that a program listens. */
#include <linux/gpio/consumer.h>
#include <linux/input.h>
#include <linux/interrupt.h>
#include <linux/mod_devicetable.h>
#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/platform_device.h>
#include <linux/property.h>

#define BUTTONS 3

struct hanoi_console {
	struct input_dev *input;
	struct gpio_descs *buttons;
	struct gpio_desc *lamp;
	u32 codes[BUTTONS];
	struct mutex lock;	/* keeps an old reading from being reported after a newer one */
};

static void console_report(struct hanoi_console *console)
{
	mutex_lock(&console->lock);
	for (int i = 0; i < BUTTONS; i++) {
		int is_down = gpiod_get_value_cansleep(console->buttons->desc[i]);

		if (is_down >= 0)
			input_report_key(console->input, console->codes[i], is_down);
	}
	input_sync(console->input);
	mutex_unlock(&console->lock);
}

static irqreturn_t console_interrupt(int irq, void *cookie)
{
	console_report(cookie);
	return IRQ_HANDLED;
}

static int console_open(struct input_dev *input)
{
	struct hanoi_console *console = input_get_drvdata(input);

	gpiod_set_value_cansleep(console->lamp, 1);
	console_report(console);
	return 0;
}

static void console_close(struct input_dev *input)
{
	struct hanoi_console *console = input_get_drvdata(input);

	gpiod_set_value_cansleep(console->lamp, 0);
}

static int console_read_node(struct device *dev, struct hanoi_console *console)
{
	console->buttons = devm_gpiod_get_array(dev, "button", GPIOD_IN);
	if (IS_ERR(console->buttons))
		return dev_err_probe(dev, PTR_ERR(console->buttons), "cannot get the buttons\n");
	if (console->buttons->ndescs != BUTTONS)
		return dev_err_probe(dev, -EINVAL, "there must be %d buttons\n", BUTTONS);

	console->lamp = devm_gpiod_get_optional(dev, "lamp", GPIOD_OUT_LOW);
	if (IS_ERR(console->lamp))
		return dev_err_probe(dev, PTR_ERR(console->lamp), "cannot get the lamp\n");

	if (device_property_count_u32(dev, "linux,keycodes") != BUTTONS)
		return dev_err_probe(dev, -EINVAL, "there must be %d key codes\n", BUTTONS);
	return device_property_read_u32_array(dev, "linux,keycodes", console->codes, BUTTONS);
}

static int console_add_button(struct device *dev, struct hanoi_console *console, int i)
{
	int irq = gpiod_to_irq(console->buttons->desc[i]);

	if (irq < 0)
		return irq;
	if (console->codes[i] > KEY_MAX)
		return -EINVAL;
	input_set_capability(console->input, EV_KEY, console->codes[i]);
	return devm_request_threaded_irq(dev, irq, NULL, console_interrupt,
					 IRQF_TRIGGER_RISING | IRQF_TRIGGER_FALLING | IRQF_ONESHOT,
					 dev_name(dev), console);
}

static int console_probe(struct platform_device *pdev)
{
	struct device *dev = &pdev->dev;
	struct hanoi_console *console;
	int err;

	console = devm_kzalloc(dev, sizeof(*console), GFP_KERNEL);
	if (!console)
		return -ENOMEM;
	mutex_init(&console->lock);

	err = console_read_node(dev, console);
	if (err)
		return err;

	console->input = devm_input_allocate_device(dev);
	if (!console->input)
		return -ENOMEM;
	console->input->name = "Hanoi console";
	console->input->open = console_open;
	console->input->close = console_close;
	input_set_drvdata(console->input, console);

	for (int i = 0; i < BUTTONS; i++) {
		err = console_add_button(dev, console, i);
		if (err)
			return dev_err_probe(dev, err, "cannot set up button %d\n", i);
	}
	return input_register_device(console->input);
}

static const struct of_device_id console_ids[] = {
	{ .compatible = "hanoi,console" },
	{}
};
MODULE_DEVICE_TABLE(of, console_ids);

static struct platform_driver console_driver = {
	.driver	= { .name = "hanoi-console", .of_match_table = console_ids },
	.probe	= console_probe,
};
module_platform_driver(console_driver);

MODULE_DESCRIPTION("The console of the Hanoi machine");
MODULE_LICENSE("GPL");
