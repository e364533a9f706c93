// SPDX-License-Identifier: GPL-2.0
/*
 * The device's own puzzle and numbering, which each new open file starts with.
 * They are the only state that all users share.
 */
#include <linux/mutex.h>

#include "device.h"

/* Guards the two variables below. */
static DEFINE_MUTEX(device_lock);
static struct hanoi_plan *device_plan;
static u32 device_numbering;

/* Choose the puzzle for later opens. */
void hanoi_device_set_plan(struct hanoi_plan *plan)
{
	struct hanoi_plan *old;

	mutex_lock(&device_lock);
	old = device_plan;
	device_plan = hanoi_plan_get(plan);
	mutex_unlock(&device_lock);
	hanoi_plan_put(old);
}

/* Choose the numbering for later opens. */
void hanoi_device_set_numbering(u32 numbering)
{
	mutex_lock(&device_lock);
	device_numbering = numbering;
	mutex_unlock(&device_lock);
}

/* Give a new stream the device's puzzle and numbering. */
void hanoi_device_copy_to(struct hanoi_stream *stream)
{
	mutex_lock(&device_lock);
	hanoi_stream_set_plan(stream, device_plan);
	hanoi_stream_set_numbering(stream, device_numbering);
	mutex_unlock(&device_lock);
}

/* Keep the puzzle and the numbering from changing, until hanoi_device_thaw(). */
void hanoi_device_freeze(void)
{
	mutex_lock(&device_lock);
}

void hanoi_device_thaw(void)
{
	mutex_unlock(&device_lock);
}
