// SPDX-License-Identifier: GPL-2.0
/*
 * Timers, work and RCU callbacks run later, perhaps on another processor. Before
 * the module frees one or unloads, it must have waited for it. To see the race
 * takes luck; to see that nothing waited takes none.
 */
#include <linux/hrtimer.h>
#include <linux/timer.h>
#include <linux/workqueue.h>

#include "wrap.h"

static DEFINE_RAW_SPINLOCK(running_lock);
static struct {
	const void *object;
	const struct workqueue_struct *queue;
	const char *advice;
} running[256];

/* Where the module's latest work went. */
static struct workqueue_struct *latest_queue;

/* Since the last rcu_barrier(): by the module, and by anyone. */
static bool called_rcu;
bool rcu_has_work;

static void may_be_running(const void *object, const struct workqueue_struct *queue,
			   const char *advice)
{
	int slot = -1;

	guard(raw_spinlock_irqsave)(&running_lock);
	for (int i = 0; i < ARRAY_SIZE(running); i++) {
		if (running[i].object == object || (!running[i].object && slot < 0))
			slot = i;
	}
	if (slot >= 0) {
		running[slot].object = object;
		running[slot].queue = queue;
		running[slot].advice = advice;
	}
}

/* Forget the objects in a range, or on a queue. Return the advice for one of them. */
static const char *forget(unsigned long start, size_t size, const struct workqueue_struct *queue)
{
	const char *advice = NULL;

	guard(raw_spinlock_irqsave)(&running_lock);
	for (int i = 0; i < ARRAY_SIZE(running); i++) {
		if (running[i].object && ((unsigned long)running[i].object - start < size ||
					  (queue && running[i].queue == queue))) {
			running[i].object = NULL;
			advice = running[i].advice;
		}
	}
	return advice;
}

void deferred_freed(const void *start, size_t size)
{
	const char *advice = forget((unsigned long)start, size, NULL);

	timers_forget(start, size);
	/* A callback may free the object that it belongs to. */
	if (advice && in_task() && !current_work())
		left_behind("memory was freed while %s\n", advice);
}

void deferred_unloaded(void)
{
	const char *advice = forget(0, ULONG_MAX, NULL);

	timers_forget(NULL, SIZE_MAX);
	latest_queue = NULL;
	if (advice)
		left_behind("the module was unloaded while %s\n", advice);
	if (called_rcu) {
		left_behind("the module was unloaded while its call_rcu() callback could still run; rcu_barrier() waits for that\n");
		rcu_barrier();
		called_rcu = false;
	}
}

void deferred_settle(bool grace_period)
{
	struct workqueue_struct *queue = READ_ONCE(latest_queue);

	if (queue)
		__flush_workqueue(queue);
	if (grace_period && xchg(&rcu_has_work, false)) {
		WRITE_ONCE(in_grace_period, true);
		rcu_barrier();
		kvfree_rcu_barrier();
		WRITE_ONCE(in_grace_period, false);
	}
}

#define TIMER	"its timer's function could be running on another processor; only the _sync functions wait for it"
#define HRTIMER	"its hrtimer's function could be running on another processor; hrtimer_cancel() waits for it"
#define WORK	"its work could be running; once nothing can queue it again, cancel_work_sync() waits for it"

#define WRAP_NO_WAIT(result, name, type, advice)		\
	WRAP(result, name, struct type *object)			\
	{							\
		may_be_running(object, NULL, advice);		\
		return name(object);				\
	}

#define WRAP_WAIT(result, name, type)				\
	WRAP(result, name, struct type *object)			\
	{							\
		point(_RET_IP_);				\
		callback_wait();				\
		forget((unsigned long)object, 1, NULL);		\
		return name(object);				\
	}

WRAP_NO_WAIT(int, timer_delete, timer_list, TIMER)
WRAP_NO_WAIT(int, timer_shutdown, timer_list, TIMER)
WRAP_NO_WAIT(int, hrtimer_try_to_cancel, hrtimer, HRTIMER)
WRAP_NO_WAIT(bool, cancel_delayed_work, delayed_work, WORK)
WRAP_WAIT(int, timer_delete_sync, timer_list)
WRAP_WAIT(int, timer_shutdown_sync, timer_list)
WRAP_WAIT(int, hrtimer_cancel, hrtimer)

/* All work is queued here. The caller may be a timer, for work that was delayed. */
HOOK(__queue_work, NULL, void, int cpu, struct workqueue_struct *queue, struct work_struct *work)
{
	if (student && within_module((unsigned long)work->func, student)) {
		seen.work_queued++;
		latest_queue = queue;
		may_be_running(work, queue, WORK);
	}
	ORIGINAL(__queue_work, cpu, queue, work);
}

/* Each way of waiting for one work item comes here. */
HOOK(__flush_work, NULL, bool, struct work_struct *work, bool from_cancel)
{
	forget((unsigned long)work, 1, NULL);
	return ORIGINAL(__flush_work, work, from_cancel);
}

/* And each way of waiting for a whole queue comes here, such as destroying it. */
HOOK(__flush_workqueue, NULL, void, struct workqueue_struct *queue)
{
	forget(0, 0, queue);
	if (queue == latest_queue)
		latest_queue = NULL;
	ORIGINAL(__flush_workqueue, queue);
}

int deferred_init(void)
{
	return hook_function(&hook___queue_work) ?: hook_function(&hook___flush_work) ?:
	       hook_function(&hook___flush_workqueue);
}

WRAP(void, call_rcu, struct rcu_head *head, rcu_callback_t callback)
{
	called_rcu = true;
	rcu_has_work = true;
	call_rcu(head, callback);
}

WRAP(void, synchronize_rcu, void)
{
	point(_RET_IP_);
	WRITE_ONCE(in_grace_period, true);
	synchronize_rcu();
	WRITE_ONCE(in_grace_period, false);
}

WRAP(void, rcu_barrier, void)
{
	called_rcu = false;
	rcu_barrier();
}
