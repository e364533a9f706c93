// SPDX-License-Identifier: GPL-2.0
/*
 * A party's footprint is the memory that it touches when it runs alone, and the
 * locks that it holds meanwhile. To stop the other party is worth the time only
 * where it is about to touch the same memory with none of those locks, or to take
 * one of them. That leaves a few points of the hundreds in a call.
 */
#include <linux/hash.h>
#include <linux/sched.h>
#include <linux/sizes.h>

#include "wrap.h"

#define MOST_RANGES	512
#define MOST_LOCKS	64
/* Accesses by one instruction that lie this near make one range. */
#define NEAR		SZ_16K

/* Bit n stands for lock n of a footprint. */
struct lockset {
	u64 exclusive, any;
};

static struct footprint {
	struct {
		unsigned long ip, start, end;
		unsigned int kind;
		struct lockset held;
	} ranges[MOST_RANGES];
	unsigned long locks[MOST_LOCKS];
	int range_count, lock_count;
} footprints[2];

/* The blocks that were allocated in this scene. Each turn finds them at other addresses. */
static struct {
	unsigned long start;
	size_t size;
} fresh[64];
static int fresh_count;

void footprints_clear(void)
{
	guard(irqsave)();
	for (int role = 0; role < 2; role++) {
		footprints[role].range_count = 0;
		footprints[role].lock_count = 0;
	}
	fresh_count = 0;
}

void footprints_allocated(const void *start, size_t size)
{
	guard(irqsave)();
	/* The oldest make room. */
	if (fresh_count == ARRAY_SIZE(fresh))
		memmove(fresh, fresh + 1, --fresh_count * sizeof(*fresh));
	fresh[fresh_count++] = (typeof(*fresh)) { (unsigned long)start, size };
}

void footprints_freed(const void *start)
{
	guard(irqsave)();
	for (int i = 0; i < fresh_count; i++) {
		if (fresh[i].start == (unsigned long)start) {
			memmove(fresh + i, fresh + i + 1, (--fresh_count - i) * sizeof(*fresh));
			return;
		}
	}
}

/* An address as it is in every turn. A fresh block goes by its size, which suggests its type. */
static unsigned long stable(unsigned long address)
{
	for (int i = fresh_count - 1; i >= 0; i--) {
		if (address - fresh[i].start < fresh[i].size)
			return hash_32(fresh[i].size, 12) * SZ_1M + address - fresh[i].start;
	}
	/* A scene may load the module afresh for each turn. */
	if (student && within_module_mem_type(address, student, MOD_DATA))
		return SZ_4G + address - (unsigned long)student->mem[MOD_DATA].base;
	return address;
}

static int lock_number(const struct footprint *footprint, const struct lockdep_map *lock)
{
	unsigned long key = stable((unsigned long)lock);
	int number = 0;

	while (number < footprint->lock_count && footprint->locks[number] != key)
		number++;
	return number;
}

/* Lockdep also follows things that are not locks, such as work items and the readers of SRCU. */
bool keeps_others_out(const struct lockdep_map *lock)
{
	return lock->wait_type_inner != LD_WAIT_INV;
}

/* The locks that this context holds, of those in @footprint. With @adding, all are put in it. */
static struct lockset held_now(struct footprint *footprint, bool adding)
{
	struct lockset held = {};

	for (int i = current->lockdep_depth - 1; i >= 0; i--) {
		const struct held_lock *lock = &current->held_locks[i];
		int number = lock_number(footprint, lock->instance);

		/* An interrupt does not hold the locks of the task that it interrupted. */
		if (!in_task() && !lock->irq_context)
			break;
		if (!keeps_others_out(lock->instance))
			continue;
		if (adding && number == footprint->lock_count && number < MOST_LOCKS)
			footprint->locks[footprint->lock_count++] =
				stable((unsigned long)lock->instance);
		if (number < footprint->lock_count) {
			held.any |= BIT_ULL(number);
			held.exclusive |= lock->read ? 0 : BIT_ULL(number);
		}
	}
	return held;
}

void footprint_add(int role, unsigned long address, size_t size, unsigned int kind,
		   unsigned long ip)
{
	struct footprint *footprint = &footprints[role];
	typeof(&footprint->ranges[0]) range;
	unsigned long start;
	struct lockset held;

	guard(irqsave)();
	start = stable(address);
	held = held_now(footprint, true);
	for (int i = footprint->range_count - 1; i >= 0; i--) {
		range = &footprint->ranges[i];
		if (range->ip == ip && range->held.any == held.any &&
		    start - range->start + NEAR < 2 * NEAR) {
			range->start = min(range->start, start);
			range->end = max(range->end, start + size);
			return;
		}
	}
	if (footprint->range_count < MOST_RANGES)
		footprint->ranges[footprint->range_count++] =
			(typeof(*range)) { ip, start, start + size, kind, held };
}

bool footprint_conflicts(int role, unsigned long address, size_t size, unsigned int kind)
{
	struct footprint *footprint = &footprints[role];
	struct lockset held = held_now(footprint, false);
	unsigned long start = stable(address);

	for (int i = 0; i < footprint->range_count; i++) {
		typeof(&footprint->ranges[0]) range = &footprint->ranges[i];

		if (start < range->end && range->start < start + size &&
		    (kind | range->kind) & WRITES && !(held.exclusive & range->held.any) &&
		    !(held.any & range->held.exclusive))
			return true;
	}
	return false;
}

bool footprint_has_lock(int role, const struct lockdep_map *lock)
{
	return lock_number(&footprints[role], lock) < footprints[role].lock_count;
}

bool footprint_lock_is_held(int role)
{
	return held_now(&footprints[role], false).any;
}
