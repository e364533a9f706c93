// SPDX-License-Identifier: GPL-2.0
/* The HS3 measures the voltages of three load cells, one under each peg. */
#include <linux/bitfield.h>
#include <linux/completion.h>
#include <linux/i2c.h>
#include <linux/iio/iio.h>
#include <linux/interrupt.h>
#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/pm_runtime.h>
#include <linux/regmap.h>

#define HS3_ID			0x00
#define HS3_ID_PART		GENMASK(7, 4)
#define HS3_CONFIG		0x01
#define HS3_CONFIG_AWAKE	BIT(0)
#define HS3_CONFIG_INT_ENABLE	BIT(1)
#define HS3_STATUS		0x02
#define HS3_STATUS_READY	BIT(0)
#define HS3_STATUS_DONE		BIT(1)
#define HS3_START		0x03
#define HS3_START_PEG		GENMASK(5, 4)
#define HS3_START_GO		BIT(7)
#define HS3_DATA		0x04
#define HS3_DATA_WEIGHT		GENMASK(13, 2)

#define HS3_PART		0xa
#define HS3_TIMEOUT_MS		200

struct hs3 {
	struct device *dev;
	struct regmap *regmap;
	struct completion pulsed;
	struct mutex lock;	/* the chip weighs one peg at a time */
};

static irqreturn_t hs3_interrupt(int irq, void *cookie)
{
	struct hs3 *hs3 = cookie;

	complete(&hs3->pulsed);
	return IRQ_HANDLED;
}

/* A knock on the table gives a pulse too, and so does a weighing that we gave up. */
static int hs3_wait_until_done(struct hs3 *hs3)
{
	unsigned long left = msecs_to_jiffies(HS3_TIMEOUT_MS);
	unsigned int status;
	int err;

	while (left) {
		left = wait_for_completion_timeout(&hs3->pulsed, left);
		err = regmap_read(hs3->regmap, HS3_STATUS, &status);
		if (err)
			return err;
		if (status & HS3_STATUS_DONE)
			return 0;
	}
	return -ETIMEDOUT;
}

static int hs3_weigh(struct hs3 *hs3, unsigned int peg, int *weight)
{
	__be16 data;
	int err;

	reinit_completion(&hs3->pulsed);
	err = regmap_write(hs3->regmap, HS3_START, HS3_START_GO | FIELD_PREP(HS3_START_PEG, peg));
	if (err)
		return err;
	err = hs3_wait_until_done(hs3);
	if (err)
		return err;
	err = regmap_bulk_read(hs3->regmap, HS3_DATA, &data, sizeof(data));
	if (err)
		return err;
	*weight = sign_extend32(FIELD_GET(HS3_DATA_WEIGHT, be16_to_cpu(data)), 11);
	return IIO_VAL_INT;
}

static int hs3_read_raw(struct iio_dev *iio, const struct iio_chan_spec *channel, int *val,
			int *val2, long what)
{
	struct hs3 *hs3 = iio_priv(iio);
	int ret;

	if (what == IIO_CHAN_INFO_SCALE) {
		*val = 0;
		*val2 = 5000;
		return IIO_VAL_INT_PLUS_MICRO;
	}

	ret = pm_runtime_resume_and_get(hs3->dev);
	if (ret)
		return ret;
	mutex_lock(&hs3->lock);
	ret = hs3_weigh(hs3, channel->channel, val);
	mutex_unlock(&hs3->lock);
	pm_runtime_mark_last_busy(hs3->dev);
	pm_runtime_put_autosuspend(hs3->dev);
	return ret;
}

static const struct iio_info hs3_info = { .read_raw = hs3_read_raw };

#define HS3_CHANNEL(peg) {						\
	.type = IIO_VOLTAGE,						\
	.indexed = 1,							\
	.channel = (peg),						\
	.info_mask_separate = BIT(IIO_CHAN_INFO_RAW),			\
	.info_mask_shared_by_type = BIT(IIO_CHAN_INFO_SCALE),		\
}

static const struct iio_chan_spec hs3_channels[] = {
	HS3_CHANNEL(0), HS3_CHANNEL(1), HS3_CHANNEL(2),
};

static int hs3_suspend(struct device *dev)
{
	struct hs3 *hs3 = dev_get_drvdata(dev);

	return regmap_write(hs3->regmap, HS3_CONFIG, 0);
}

static int hs3_resume(struct device *dev)
{
	struct hs3 *hs3 = dev_get_drvdata(dev);
	unsigned int status;
	int err;

	err = regmap_write(hs3->regmap, HS3_CONFIG, HS3_CONFIG_AWAKE | HS3_CONFIG_INT_ENABLE);
	if (err)
		return err;
	err = regmap_read_poll_timeout(hs3->regmap, HS3_STATUS, status, status & HS3_STATUS_READY,
				       5 * USEC_PER_MSEC, HS3_TIMEOUT_MS * USEC_PER_MSEC);
	if (err)
		hs3_suspend(dev);
	return err;
}

static DEFINE_RUNTIME_DEV_PM_OPS(hs3_pm, hs3_suspend, hs3_resume, NULL);

static void hs3_power_off(void *dev)
{
	hs3_suspend(dev);
}

static const struct regmap_config hs3_regmap = { .reg_bits = 8, .val_bits = 8 };

static int hs3_probe(struct i2c_client *client)
{
	struct device *dev = &client->dev;
	struct iio_dev *iio;
	struct hs3 *hs3;
	unsigned int id;
	int err;

	iio = devm_iio_device_alloc(dev, sizeof(*hs3));
	if (!iio)
		return -ENOMEM;
	iio->name = "hs3";
	iio->info = &hs3_info;
	iio->channels = hs3_channels;
	iio->num_channels = ARRAY_SIZE(hs3_channels);
	iio->modes = INDIO_DIRECT_MODE;

	hs3 = iio_priv(iio);
	hs3->dev = dev;
	init_completion(&hs3->pulsed);
	mutex_init(&hs3->lock);
	dev_set_drvdata(dev, hs3);
	hs3->regmap = devm_regmap_init_i2c(client, &hs3_regmap);
	if (IS_ERR(hs3->regmap))
		return dev_err_probe(dev, PTR_ERR(hs3->regmap), "cannot make a regmap\n");

	err = regmap_read(hs3->regmap, HS3_ID, &id);
	if (err)
		return dev_err_probe(dev, err, "cannot read the id\n");
	if (FIELD_GET(HS3_ID_PART, id) != HS3_PART)
		return dev_err_probe(dev, -ENODEV, "id %#x is not an HS3's\n", id);

	err = devm_request_threaded_irq(dev, client->irq, NULL, hs3_interrupt, IRQF_ONESHOT, "hs3",
					hs3);
	if (err)
		return dev_err_probe(dev, err, "cannot get the interrupt\n");

	err = devm_add_action_or_reset(dev, hs3_power_off, dev);
	if (err)
		return err;
	pm_runtime_set_autosuspend_delay(dev, 500);
	pm_runtime_use_autosuspend(dev);
	err = devm_pm_runtime_enable(dev);
	if (err)
		return err;

	return devm_iio_device_register(dev, iio);
}

static const struct of_device_id hs3_ids[] = {
	{ .compatible = "hanoi,hs3" },
	{}
};
MODULE_DEVICE_TABLE(of, hs3_ids);

static struct i2c_driver hs3_driver = {
	.driver	= { .name = "hs3", .of_match_table = hs3_ids, .pm = pm_ptr(&hs3_pm) },
	.probe	= hs3_probe,
};
module_i2c_driver(hs3_driver);

MODULE_DESCRIPTION("The HS3, the scales of the Hanoi machine");
MODULE_LICENSE("GPL");
