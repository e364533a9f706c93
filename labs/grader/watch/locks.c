// SPDX-License-Identifier: GPL-2.0
/* Taking a lock is a point. A way of taking one that can fail is made to, with WATCH_LOCKS. */
#include <linux/mutex.h>
#include <linux/rwsem.h>
#include <linux/sched.h>
#include <linux/spinlock.h>
#include <trace/events/lock.h>

#include "wrap.h"

static struct task_struct *counted;

#define WRAP_LOCK(result, name, type)				\
	WRAP(result, name, type *lock)				\
	{							\
		point_before_lock(&lock->dep_map, _RET_IP_);	\
		return name(lock);				\
	}

WRAP_LOCK(void, _raw_spin_lock, raw_spinlock_t)
WRAP_LOCK(void, _raw_spin_lock_bh, raw_spinlock_t)
WRAP_LOCK(void, _raw_spin_lock_irq, raw_spinlock_t)
WRAP_LOCK(unsigned long, _raw_spin_lock_irqsave, raw_spinlock_t)
WRAP_LOCK(void, _raw_read_lock, rwlock_t)
WRAP_LOCK(void, _raw_read_lock_bh, rwlock_t)
WRAP_LOCK(unsigned long, _raw_read_lock_irqsave, rwlock_t)
WRAP_LOCK(void, _raw_write_lock, rwlock_t)
WRAP_LOCK(void, _raw_write_lock_bh, rwlock_t)
WRAP_LOCK(unsigned long, _raw_write_lock_irqsave, rwlock_t)
WRAP_LOCK(void, down_read, struct rw_semaphore)
WRAP_LOCK(int, down_read_interruptible, struct rw_semaphore)
WRAP_LOCK(void, down_write, struct rw_semaphore)
WRAP_LOCK(int, down_write_killable, struct rw_semaphore)

WRAP(void, mutex_lock_nested, struct mutex *lock, unsigned int subclass)
{
	point_before_lock(&lock->dep_map, _RET_IP_);
	mutex_lock_nested(lock, subclass);
}

static bool refuse(struct mutex *lock, const char *call, enum watch_failure kind, unsigned long ip)
{
	point_before_lock(&lock->dep_map, ip);
	return locks_can_fail && is_chosen_to_fail(call, kind, ip);
}

WRAP(int, mutex_lock_interruptible_nested, struct mutex *lock, unsigned int subclass)
{
	if (refuse(lock, "mutex_lock_interruptible()", PLAIN, _RET_IP_))
		return -EINTR;
	return mutex_lock_interruptible_nested(lock, subclass);
}

WRAP(int, mutex_lock_killable_nested, struct mutex *lock, unsigned int subclass)
{
	if (refuse(lock, "mutex_lock_killable()", FATAL_SIGNAL, _RET_IP_))
		return -EINTR;
	return mutex_lock_killable_nested(lock, subclass);
}

WRAP(int, mutex_trylock, struct mutex *lock)
{
	return refuse(lock, "mutex_trylock()", PLAIN, _RET_IP_) ? 0 : mutex_trylock(lock);
}

/* Lockdep's tracepoint sees every kind of lock. */
static void on_lock_acquire(void *unused, struct lockdep_map *lock, unsigned int subclass,
			    int trylock, int read, int check, struct lockdep_map *next,
			    unsigned long ip)
{
	if (current == counted && in_task() && student && keeps_others_out(lock) &&
	    within_module((unsigned long)lock, student))
		seen.global_locks++;
}

void count_locks(void)
{
	if (!counted)
		FOLLOW(lock_acquire);
	counted = current;
	seen.global_locks = 0;
}
