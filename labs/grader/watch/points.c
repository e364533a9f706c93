// SPDX-License-Identifier: GPL-2.0
/*
 * Races, on purpose. The outer party is stopped at one of its points, and the
 * inner party runs there, until it ends or must wait. If the inner one touches the
 * memory that the outer one was about to touch, that is a data race.
 */
#include <linux/fdtable.h>
#include <linux/hash.h>
#include <linux/sched.h>
#include <linux/sched/rt.h>
#include <linux/sched/signal.h>
#include <linux/sched/stat.h>
#include <linux/sched/task_stack.h>
#include <linux/wait.h>

#include "wrap.h"

/* A loop has no new places after its second turn. */
#define MOST_VISITS	2
#define PLACES		1024

bool exploring, in_grace_period;
/* Not 0 inside data_race(), and between the two calls of a seqlock's reader. */
int races_are_meant;

static enum { IDLE, RECORDING, ARMED, STOPPED } state;
/* Whose footprint is being recorded, or else the inner party's. */
static int role;
static unsigned long points_to_go, stop_flags;

static struct task_struct *armer;
static bool inner_may_go, inner_ended, has_begun;
static DECLARE_WAIT_QUEUE_HEAD(changes);

/* The access that the outer party was about to make. */
static struct access {
	unsigned long address, ip;
	size_t size;
	unsigned int kind;
} pending;

static struct {
	unsigned long ip;
	unsigned int visits;
} places[PLACES];

static void set_state(int new)
{
	state = new;
	exploring = new != IDLE;
	is_interfering = exploring || calls_until_failure;
}

static bool is_new_place(unsigned long ip)
{
	unsigned int i = hash_long(ip, ilog2(PLACES));

	for (int tries = 0; places[i].ip && places[i].ip != ip; i = (i + 1) % PLACES) {
		if (++tries == PLACES)
			return false;
	}
	places[i].ip = ip;
	return places[i].visits++ < MOST_VISITS;
}

/*
 * The inner thread has a real-time priority, so it runs at once if it can. If it sleeps
 * and nothing else can run, it may be waiting for us. That is unlikely if we hold no lock
 * and are no callback, so then it gets some more time. A reader under RCU must not sleep.
 */
static void let_inner_run(bool in_a_callback)
{
	unsigned long patience = jiffies + (in_a_callback || current->lockdep_depth ? 0 : HZ / 4);

	/* If accessed() has set the task's flag, tell the scheduler, or it would not preempt us. */
	preempt_fold_need_resched();
	WRITE_ONCE(inner_may_go, true);
	wake_up_all(&changes);
	while (!READ_ONCE(inner_ended) && !rcu_preempt_depth() &&
	       (!single_task_running() || READ_ONCE(in_grace_period) ||
		time_before(jiffies, patience)))
		yield();
}

/* Only a lock keeps a timer off another processor. To turn off interrupts does not. */
static bool timer_could_run(void)
{
	return stop_flags & WATCH_TIMER && !footprint_lock_is_held(role);
}

static void send_the_signal(unsigned long ip)
{
	if (current != armer || !preemptible() || --points_to_go)
		return;
	seen.stopped = true;
	seen.ran_inline = true;
	snprintf(seen.stop, WATCH_PLACE, "%pS", (void *)ip);
	set_state(IDLE);
	send_sig(SIGUSR1, current, 1);
}

static noinline void pass(struct access access)
{
	int meant = races_are_meant;
	bool can_switch = preemptible() || callback_can_pause();

	if (stop_flags & WATCH_SIGNAL) {
		send_the_signal(access.ip);
		return;
	}
	if (!(can_switch || timer_could_run()) || --points_to_go)
		return;
	seen.stopped = true;
	snprintf(seen.stop, WATCH_PLACE, "%pS", (void *)access.ip);
	pending = access;
	races_are_meant = 0;
	set_state(STOPPED);
	if (preemptible()) {
		let_inner_run(false);
	} else if (can_switch) {
		callback_pause(let_inner_run);
	} else {
		run_timers();
		seen.ran_inline = true;
	}
	set_state(IDLE);
	races_are_meant = meant;
}

/*
 * A work item that the outer party queued is part of that party. A real-time task is never
 * stopped: it is the inner party, or an interrupt's thread, which would yield to nobody.
 */
static bool is_outer(void)
{
	return state == ARMED && in_task() && !rt_prio(current->normal_prio) &&
	       !(stop_flags & WATCH_AT_FAILURE);
}

void point(unsigned long ip)
{
	if (is_outer() && is_new_place(ip))
		pass((struct access) { .ip = ip });
}

void point_of_failure(unsigned long ip)
{
	if (state == ARMED && stop_flags & WATCH_AT_FAILURE)
		pass((struct access) { .ip = ip });
}

void point_before_lock(const struct lockdep_map *lock, unsigned long ip)
{
	if (is_outer() && (stop_flags & WATCH_SIGNAL || footprint_has_lock(role, lock)))
		point(ip);
}

static int holds_address(const void *address, struct file *file, unsigned int fd)
{
	return (unsigned long)(address - (void *)file) < sizeof(*file);
}

/* A struct file is the kernel's, which itself reads the position without a lock. */
static void witness(struct access access)
{
	unsigned int kinds = access.kind | pending.kind;

	if (*seen.race || kinds & MARKED || !(kinds & WRITES) ||
	    access.address >= pending.address + pending.size ||
	    pending.address >= access.address + access.size ||
	    (in_task() && iterate_fd(current->files, 0, holds_address, (void *)access.address)))
		return;
	snprintf(seen.race, sizeof(seen.race), "a %s in %pS and a %s in %pS",
		 pending.kind & WRITES ? "write" : "read", (void *)pending.ip,
		 access.kind & WRITES ? "write" : "read", (void *)access.ip);
}

void accessed(unsigned long address, size_t size, unsigned int kind, unsigned long ip)
{
	struct access access = { address, ip, size, races_are_meant ? kind | MARKED : kind };
	bool asks_for_flags = address == (unsigned long)&current_thread_info()->flags && in_task();

	/* A signal matters at the start, at a call of the kernel, and where the module looks. */
	if (state == ARMED && stop_flags & WATCH_SIGNAL) {
		if (asks_for_flags || (current == armer && !xchg(&has_begun, true)))
			point(ip);
		return;
	}
	/* This kernel preempts by itself, so need_resched() would otherwise never be true. */
	if (asks_for_flags)
		set_tsk_need_resched(current);
	if (object_is_on_stack((void *)address))
		return;
	if (state == RECORDING)
		footprint_add(role, address, size, access.kind, ip);
	else if (state == STOPPED)
		witness(access);
	else if (is_outer() && is_new_place(ip) &&
		 footprint_conflicts(role, address, size, access.kind))
		pass(access);
}

/* To free a block is to write all of it. KASAN reports any later use. */
void freed(const void *start, size_t size)
{
	if (state == RECORDING)
		footprint_add(role, (unsigned long)start, size, WRITES, size);
	footprints_freed(start);
}

static void arm(unsigned long argument)
{
	memset(places, 0, sizeof(places));
	armer = current;
	has_begun = false;
	points_to_go = argument % WATCH_SECOND;
	stop_flags = argument;
	role = !!(argument & WATCH_SECOND);
	seen.stopped = false;
	seen.ran_inline = false;
	*seen.race = '\0';
	inner_ended = false;
	set_state(ARMED);
}

long points_ioctl(unsigned int request, unsigned long argument)
{
	switch (request) {
	case WATCH_SCENE:
		footprints_clear();
		set_state(IDLE);
		inner_may_go = false;
		races_are_meant = 0;
		return 0;
	case WATCH_RECORD:
		role = !!argument;
		set_state(RECORDING);
		return 0;
	case WATCH_STOP:
		arm(argument);
		return 0;
	case WATCH_END:
		set_state(IDLE);
		return seen.stopped && !seen.ran_inline &&
		       wait_event_killable(changes, READ_ONCE(inner_ended));
	case WATCH_WAIT:
		WRITE_ONCE(inner_ended, true);
		wake_up_all(&changes);
		return wait_event_interruptible(changes, xchg(&inner_may_go, false));
	default:
		return -ENOTTY;
	}
}
