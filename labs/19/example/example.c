// SPDX-License-Identifier: GPL-2.0
/* The thermometer in the HS3. A real driver would check the chip's id too. */
#include <linux/bitfield.h>
#include <linux/i2c.h>
#include <linux/iio/iio.h>
#include <linux/module.h>
#include <linux/pm_runtime.h>
#include <linux/regmap.h>

#define REG_CONFIG	0x01
#define AWAKE		BIT(0)
#define REG_STATUS	0x02
#define READY		BIT(0)
#define REG_TEMP	0x06
#define TEMP_VALUE	GENMASK(15, 4)

struct sensor {
	struct device *dev;
	struct regmap *regmap;
};

static int read_temperature(struct sensor *sensor, int *value)
{
	__be16 bytes;
	int err = regmap_bulk_read(sensor->regmap, REG_TEMP, &bytes, sizeof(bytes));

	if (err)
		return err;
	*value = sign_extend32(FIELD_GET(TEMP_VALUE, be16_to_cpu(bytes)), 11);
	return IIO_VAL_INT;
}

static int sensor_read_raw(struct iio_dev *iio, const struct iio_chan_spec *channel, int *val,
			   int *val2, long what)
{
	struct sensor *sensor = iio_priv(iio);
	int ret;

	if (what == IIO_CHAN_INFO_SCALE) {
		*val = 62;
		*val2 = 500000;
		return IIO_VAL_INT_PLUS_MICRO;
	}

	ret = pm_runtime_resume_and_get(sensor->dev);
	if (ret)
		return ret;
	ret = read_temperature(sensor, val);
	pm_runtime_mark_last_busy(sensor->dev);
	pm_runtime_put_autosuspend(sensor->dev);
	return ret;
}

static const struct iio_info sensor_info = { .read_raw = sensor_read_raw };

static const struct iio_chan_spec sensor_channels[] = {
	{
		.type = IIO_TEMP,
		.info_mask_separate = BIT(IIO_CHAN_INFO_RAW),
		.info_mask_shared_by_type = BIT(IIO_CHAN_INFO_SCALE),
	},
};

static int sensor_suspend(struct device *dev)
{
	struct sensor *sensor = dev_get_drvdata(dev);

	return regmap_write(sensor->regmap, REG_CONFIG, 0);
}

static int sensor_resume(struct device *dev)
{
	struct sensor *sensor = dev_get_drvdata(dev);
	unsigned int status;
	int err = regmap_write(sensor->regmap, REG_CONFIG, AWAKE);

	if (err)
		return err;
	err = regmap_read_poll_timeout(sensor->regmap, REG_STATUS, status, status & READY,
				       5 * USEC_PER_MSEC, 200 * USEC_PER_MSEC);
	if (err)
		sensor_suspend(dev);
	return err;
}

static DEFINE_RUNTIME_DEV_PM_OPS(sensor_pm, sensor_suspend, sensor_resume, NULL);

static const struct regmap_config sensor_regmap = { .reg_bits = 8, .val_bits = 8 };

static int sensor_probe(struct i2c_client *client)
{
	struct device *dev = &client->dev;
	struct sensor *sensor;
	struct iio_dev *iio;
	int err;

	iio = devm_iio_device_alloc(dev, sizeof(*sensor));
	if (!iio)
		return -ENOMEM;
	iio->name = "example";
	iio->info = &sensor_info;
	iio->channels = sensor_channels;
	iio->num_channels = ARRAY_SIZE(sensor_channels);
	iio->modes = INDIO_DIRECT_MODE;

	sensor = iio_priv(iio);
	sensor->dev = dev;
	dev_set_drvdata(dev, sensor);
	sensor->regmap = devm_regmap_init_i2c(client, &sensor_regmap);
	if (IS_ERR(sensor->regmap))
		return dev_err_probe(dev, PTR_ERR(sensor->regmap), "cannot make a regmap\n");

	pm_runtime_set_autosuspend_delay(dev, 500);
	pm_runtime_use_autosuspend(dev);
	err = devm_pm_runtime_enable(dev);
	if (err)
		return err;

	return devm_iio_device_register(dev, iio);
}

static const struct of_device_id sensor_ids[] = {
	{ .compatible = "hanoi,hs3" },
	{}
};
MODULE_DEVICE_TABLE(of, sensor_ids);

static struct i2c_driver sensor_driver = {
	.driver	= { .name = "example", .of_match_table = sensor_ids, .pm = pm_ptr(&sensor_pm) },
	.probe	= sensor_probe,
};
module_i2c_driver(sensor_driver);

MODULE_DESCRIPTION("The thermometer in the HS3");
MODULE_LICENSE("GPL");
