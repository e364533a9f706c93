// SPDX-License-Identifier: GPL-2.0
/* What has been seen of the module, for a test to ask for. */
#include <linux/uaccess.h>

#include "wrap.h"

struct watch_status seen;
struct module *student;
bool is_interfering;
unsigned long calls_until_failure;

static DEFINE_RAW_SPINLOCK(left_lock);
static char left[1024];
static size_t left_length;

void left_behind(const char *format, ...)
{
	char line[400];
	va_list args;

	va_start(args, format);
	vscnprintf(line, sizeof(line), format, args);
	va_end(args);
	guard(raw_spinlock_irqsave)(&left_lock);
	if (!strnstr(left, line, left_length))
		left_length +=
			scnprintf(left + left_length, sizeof(left) - left_length, "%s", line);
}

ssize_t copy_what_is_left(char __user *buffer, size_t size)
{
	size = min(size, xchg(&left_length, 0));
	return copy_to_user(buffer, left, size) ? -EFAULT : size;
}
