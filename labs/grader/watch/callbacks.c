// SPDX-License-Identifier: GPL-2.0
/*
 * Running a timer's function or an interrupt handler at a chosen moment. It runs
 * in the calling thread, so it can be paused, as if it were on another processor.
 */
#include <linux/hrtimer.h>
#include <linux/timer.h>
#include <linux/wait.h>
#include <linux/workqueue.h>

#include "wrap.h"

static struct {
	struct task_struct *task;
	bool irqs_off;
	int preempt_count, lock_depth;
} running;
static DECLARE_WAIT_QUEUE_HEAD(ends);

/* The newest of the module's timers. */
static struct {
	void *object;
	bool is_hrtimer;
} timers[16];

static void enter(bool irqs_off)
{
	if (irqs_off)
		local_irq_disable();
	else
		local_bh_disable();
}

static void leave(bool irqs_off)
{
	if (irqs_off)
		local_irq_enable();
	else
		local_bh_enable();
}

void callback_run(void (*function)(void *), void *argument, bool irqs_off)
{
	typeof(running) outer = running;

	/* In the middle of a party that has interrupts off, there is nothing more to turn off. */
	if (irqs_disabled()) {
		function(argument);
		return;
	}
	enter(irqs_off);
	running = (typeof(running)) { current, irqs_off, preempt_count(), current->lockdep_depth };
	function(argument);
	running = outer;
	leave(irqs_off);
}

/* Only where it holds no lock of its own. */
bool callback_can_pause(void)
{
	return running.task == current && running.preempt_count == preempt_count() &&
	       running.lock_depth == current->lockdep_depth && running.irqs_off == irqs_disabled();
}

void callback_pause(void (*meanwhile)(bool in_a_callback))
{
	bool irqs_off = running.irqs_off;

	leave(irqs_off);
	meanwhile(true);
	enter(irqs_off);
}

/* The kernel does not know that the callback runs, so it would not wait for it by itself. */
void callback_wait(void)
{
	if (preemptible() && running.task != current)
		wait_event(ends, !READ_ONCE(running.task));
}

void callback_ended(void)
{
	wake_up_all(&ends);
}

static void remember(void *object, bool is_hrtimer)
{
	guard(irqsave)();
	for (int i = 0; i < ARRAY_SIZE(timers); i++) {
		if (timers[i].object == object)
			return;
	}
	memmove(timers + 1, timers, sizeof(timers) - sizeof(*timers));
	timers[0] = (typeof(*timers)) { object, is_hrtimer };
}

void timers_forget(const void *start, size_t size)
{
	for (int i = 0; i < ARRAY_SIZE(timers); i++) {
		if ((unsigned long)timers[i].object - (unsigned long)start < size)
			timers[i].object = NULL;
	}
}

static void on_timer_start(void *unused, struct timer_list *timer)
{
	void *function = timer->function;

	if (function == delayed_work_timer_fn)
		function = container_of(timer, struct delayed_work, timer)->work.func;
	if (student && within_module((unsigned long)function, student))
		remember(timer, false);
}

static void on_hrtimer_start(void *unused, struct hrtimer *timer)
{
	if (student && within_module((unsigned long)timer->function, student))
		remember(timer, true);
}

/* The later arguments of these tracepoints differ from one release to the next. */
int callbacks_init(void)
{
	return hook_tracepoint("timer_start", on_timer_start) ?:
	       hook_tracepoint("hrtimer_start", on_hrtimer_start);
}

static void call_timer(void *object)
{
	struct timer_list *timer = object;

	timer->function(timer);
}

static void call_hrtimer(void *object)
{
	struct hrtimer *timer = object;

	hrtimer_set_expires(timer, hrtimer_cb_get_time(timer));
	if (timer->function(timer) == HRTIMER_RESTART)
		hrtimer_start_expires(timer, timer->is_soft ? HRTIMER_MODE_ABS_SOFT :
							      HRTIMER_MODE_ABS);
}

/* Run each timer that is pending. Returns how many there were. */
int run_timers(void)
{
	int count = 0;

	for (int i = 0; i < ARRAY_SIZE(timers); i++) {
		struct timer_list *timer = timers[i].object;

		if (timer && timers[i].is_hrtimer && hrtimer_try_to_cancel(timers[i].object) > 0) {
			callback_run(call_hrtimer, timers[i].object, true);
			count++;
		} else if (timer && !timers[i].is_hrtimer && timer_delete(timer)) {
			callback_run(call_timer, timer, timer->flags & TIMER_IRQSAFE);
			count++;
		}
	}
	callback_ended();
	return count;
}
