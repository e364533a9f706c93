// SPDX-License-Identifier: GPL-2.0
/*
 * The rest of what the compiler and the kernel's headers call in a watched file: atomic
 * operations, and marks round accesses that may race. The guest has one processor.
 */
#include <linux/irqflags.h>
#include <linux/kcsan-checks.h>
#include <linux/seqlock.h>

#include "wrap.h"

#define IN_SEQLOCK_READER BIT(16)

#define ATOMIC_HOOK(bits, name, new)							\
	WRAP(u##bits, __tsan_atomic##bits##_##name, u##bits *address, u##bits value)	\
	{										\
		u##bits old;								\
											\
		announce_access(address, bits / 8, WRITES | MARKED, _RET_IP_);		\
		guard(irqsave)();							\
		old = *address;								\
		*address = new;								\
		return old;								\
	}

#define EXCHANGE_HOOK(bits, name)							\
	WRAP(bool, __tsan_atomic##bits##_compare_exchange_##name, u##bits *address,	\
	     u##bits *expected, u##bits value)						\
	{										\
		bool same;								\
											\
		announce_access(address, bits / 8, WRITES | MARKED, _RET_IP_);		\
		guard(irqsave)();							\
		same = *address == *expected;						\
		if (same)								\
			*address = value;						\
		else									\
			*expected = *address;						\
		return same;								\
	}

#define ATOMIC_HOOKS(bits)							\
	WRAP(u##bits, __tsan_atomic##bits##_load, u##bits *address)		\
	{									\
		announce_access(address, bits / 8, MARKED, _RET_IP_);		\
		guard(irqsave)();						\
		return *address;						\
	}									\
	ATOMIC_HOOK(bits, store, value)						\
	ATOMIC_HOOK(bits, exchange, value)					\
	ATOMIC_HOOK(bits, fetch_add, old + value)				\
	ATOMIC_HOOK(bits, fetch_sub, old - value)				\
	ATOMIC_HOOK(bits, fetch_and, old & value)				\
	ATOMIC_HOOK(bits, fetch_or, old | value)				\
	ATOMIC_HOOK(bits, fetch_xor, old ^ value)				\
	ATOMIC_HOOK(bits, fetch_nand, ~(old & value))				\
	EXCHANGE_HOOK(bits, strong)						\
	EXCHANGE_HOOK(bits, weak)

ATOMIC_HOOKS(8)
ATOMIC_HOOKS(16)
ATOMIC_HOOKS(32)
ATOMIC_HOOKS(64)
ATOMIC_HOOKS(128)

/* An assertion about other tasks is no access. */
WRAP(void, __kcsan_check_access, const volatile void *address, size_t size, int type)
{
	if (!(type & KCSAN_ACCESS_ASSERT))
		announce_access(address, size, (type & KCSAN_ACCESS_WRITE ? WRITES : 0) |
				(type & KCSAN_ACCESS_ATOMIC ? MARKED : 0), _RET_IP_);
}

/* The kernel's headers mark the accesses between two of these calls. */
#define MARKING_HOOK(name, change)		\
	WRAP(void, name, void)			\
	{					\
		races_are_meant += change;	\
	}

MARKING_HOOK(kcsan_disable_current, 1)
MARKING_HOOK(kcsan_enable_current, -1)
MARKING_HOOK(kcsan_enable_current_nowarn, -1)

/* A seqlock's reader calls this as it begins, and with 0 as it checks whether to retry. */
WRAP(void, kcsan_atomic_next, int accesses)
{
	if (accesses == KCSAN_SEQLOCK_REGION_MAX)
		races_are_meant |= IN_SEQLOCK_READER;
	else if (!accesses)
		races_are_meant &= ~IN_SEQLOCK_READER;
}

/* These have nothing to tell us, and nobody uses what they return. */
#define EMPTY_HOOK(name) MARKING_HOOK(name, 0)

/* A seqlock's writer stays plain, so that it races with a reader that does not use the seqlock. */
EMPTY_HOOK(kcsan_nestable_atomic_begin)
EMPTY_HOOK(kcsan_nestable_atomic_end)
EMPTY_HOOK(kcsan_flat_atomic_begin)
EMPTY_HOOK(kcsan_flat_atomic_end)
EMPTY_HOOK(kcsan_set_access_mask)
EMPTY_HOOK(kcsan_begin_scoped_access)
EMPTY_HOOK(kcsan_end_scoped_access)
EMPTY_HOOK(__kcsan_mb)
EMPTY_HOOK(__kcsan_wmb)
EMPTY_HOOK(__kcsan_rmb)
EMPTY_HOOK(__kcsan_release)
EMPTY_HOOK(__tsan_atomic_thread_fence)
EMPTY_HOOK(__tsan_atomic_signal_fence)
EMPTY_HOOK(__tsan_init)
EMPTY_HOOK(__tsan_func_entry)
EMPTY_HOOK(__tsan_func_exit)
EMPTY_HOOK(__tsan_vptr_update)
