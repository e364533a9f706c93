// SPDX-License-Identifier: GPL-2.0
/*
 * watch.ko stands between a student's module and the kernel while it is graded.
 * This file has /dev/watch and the module's log. wrap.h lists the other files.
 */
#include <linux/fs.h>
#include <linux/miscdevice.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "wrap.h"

#define MOST_LOG_LINES 100

static u32 canary[64];
static int log_lines;

/* A line of debugging must not look like a report or a result, nor slow a test into a hang. */
WRAP(__printf(1, 2) int, _printk, const char *format, ...)
{
	char line[200];
	va_list args;

	if (log_lines >= MOST_LOG_LINES)
		return 0;
	va_start(args, format);
	vsnprintf(line, sizeof(line), printk_skip_headers(format), args);
	va_end(args);
	pr_info("your module: %s\n", strim(strreplace(line, '\n', ' ')));
	if (++log_lines == MOST_LOG_LINES)
		pr_info("your module's later lines are left out\n");
	return 0;
}

static int module_changed(struct notifier_block *block, unsigned long state, void *data)
{
	struct module *module = data;

	if (state == MODULE_STATE_COMING)
		log_lines = 0;
	if (state == MODULE_STATE_COMING && !strcmp(module->name, "hanoi")) {
		blocks_forget(true);
		student = module;
	}
	/* This comes after the exit function, or after an init function that failed. */
	if (state == MODULE_STATE_GOING && module == student) {
		devices_unloaded();
		probe_unloaded();
		dma_set_card(WORKS);
		deferred_unloaded();
		blocks_name_places();
		student = NULL;
	}
	return NOTIFY_OK;
}

static long report_status(struct watch_status __user *status)
{
	seen.canary = (unsigned long)canary;
	seen.canary_intact = true;
	for (size_t i = 0; i < ARRAY_SIZE(canary); i++) {
		seen.canary_intact &= canary[i] == 1;
		canary[i] = 1;
	}
	seen.tainted = test_taint(TAINT_BAD_PAGE) || test_taint(TAINT_WARN);
	blocks_count();
	return copy_to_user(status, &seen, sizeof(seen)) ? -EFAULT : 0;
}

static long watch_ioctl(struct file *file, unsigned int request, unsigned long argument)
{
	switch (request) {
	case WATCH_STATUS:
		return report_status((void __user *)argument);
	case WATCH_FAIL:
		choose_failure(argument);
		return 0;
	case WATCH_FORGET:
		blocks_forget(false);
		return 0;
	case WATCH_MARK:
		blocks_mark();
		return 0;
	case WATCH_COUNT:
		count_locks();
		return 0;
	case WATCH_TICK:
		return run_timers();
	case WATCH_SETTLE:
		deferred_settle(argument);
		return 0;
	case WATCH_PRESS:
	case WATCH_HANDLER:
	case WATCH_FOREIGN:
		return edu_ioctl(request);
	case WATCH_CARD:
		dma_set_card(argument);
		return 0;
	case WATCH_FILL:
		return dma_fill_card((void __user *)argument);
	default:
		return points_ioctl(request, argument);
	}
}

/* The kernel frees a module's parameters last of all, so leaks are judged only now. */
static ssize_t read_what_is_left(struct file *file, char __user *buffer, size_t size,
				 loff_t *position)
{
	if (!student)
		blocks_forget(true);
	return copy_what_is_left(buffer, size);
}

static const struct file_operations watch_fops = {
	.owner		= THIS_MODULE,
	.read		= read_what_is_left,
	.unlocked_ioctl	= watch_ioctl,
	.compat_ioctl	= compat_ptr_ioctl,
};

static struct miscdevice watch_misc = {
	.minor	= MISC_DYNAMIC_MINOR,
	.name	= "watch",
	.fops	= &watch_fops,
};

static struct notifier_block watch_notifier = { .notifier_call = module_changed };

/* It is never unloaded, and its guest is thrown away if this fails. */
static int __init watch_init(void)
{
	stuck_init();
	edu_init();
	return allocators_init() ?: callbacks_init() ?: deferred_init() ?: probe_init() ?:
	       dma_init() ?: hooks_start() ?: register_module_notifier(&watch_notifier) ?:
	       misc_register(&watch_misc);
}

module_init(watch_init);

MODULE_DESCRIPTION("Watches a student's hanoi.ko for the grader");
MODULE_LICENSE("GPL");
