// SPDX-License-Identifier: GPL-2.0
/*
 * Every access to memory by the student's code comes here first, because it is
 * compiled as for ThreadSanitizer. A file cannot have KASAN's checks as well, so
 * each function here ends by asking KASAN itself.
 */
#include <linux/fs.h>
#include <linux/kasan-checks.h>
#include <linux/kasan.h>
#include <linux/uaccess.h>
#include <linux/uio.h>

#include "wrap.h"

#define IN_SEQLOCK_READER BIT(16)

/* Most accesses are small and good, and to see that here is much quicker than to call KASAN. */
static __always_inline bool is_plainly_good(const volatile void *address, size_t size)
{
	const void *first = (const void *)address;

	return size <= 8 && (unsigned long)first >= PAGE_OFFSET &&
	       !*(u8 *)kasan_mem_to_shadow(first) && !*(u8 *)kasan_mem_to_shadow(first + size - 1);
}

static __always_inline void announce(const volatile void *address, size_t size, unsigned int kind,
				     unsigned long ip)
{
	if (exploring && size)
		accessed((unsigned long)address, size, kind, ip);
	if (is_plainly_good(address, size))
		return;
	if (kind & WRITES)
		__kasan_check_write(address, size);
	else
		__kasan_check_read(address, size);
}

#define ACCESS_HOOK(name, size, kind)				\
	WRAP(void, __tsan_##name##size, void *address)		\
	{							\
		announce(address, size, kind, _RET_IP_);	\
	}

/* READ_ONCE() and WRITE_ONCE() are volatile. */
#define ACCESS_HOOKS(size)					\
	ACCESS_HOOK(read, size, 0)				\
	ACCESS_HOOK(write, size, WRITES)			\
	ACCESS_HOOK(volatile_read, size, MARKED)		\
	ACCESS_HOOK(volatile_write, size, WRITES | MARKED)

ACCESS_HOOKS(1)
ACCESS_HOOKS(2)
ACCESS_HOOKS(4)
ACCESS_HOOKS(8)
ACCESS_HOOKS(16)

WRAP(void, __tsan_read_range, void *address, size_t size)
{
	announce(address, size, 0, _RET_IP_);
}

WRAP(void, __tsan_write_range, void *address, size_t size)
{
	announce(address, size, WRITES, _RET_IP_);
}

WRAP(void, __tsan_init, void)
{
}

WRAP(void, __kcsan_check_access, const volatile void *address, size_t size, int type)
{
	announce(address, size, (type & KCSAN_ACCESS_WRITE ? WRITES : 0) |
				(type & KCSAN_ACCESS_ATOMIC ? MARKED : 0), _RET_IP_);
}

/* The compiler's own atomic operations, which a driver seldom uses. It has one processor here. */
#define ATOMIC_HOOK(bits, name, new)							\
	WRAP(u##bits, __tsan_atomic##bits##_##name, u##bits *address, u##bits value)	\
	{										\
		u##bits old;								\
											\
		announce(address, bits / 8, WRITES | MARKED, _RET_IP_);			\
		guard(irqsave)();							\
		old = *address;								\
		*address = new;								\
		return old;								\
	}

#define EXCHANGE_HOOK(bits, name)							\
	WRAP(bool, __tsan_atomic##bits##_compare_exchange_##name, u##bits *address,	\
	     u##bits *expected, u##bits value)						\
	{										\
		announce(address, bits / 8, WRITES | MARKED, _RET_IP_);			\
		return try_cmpxchg(address, expected, value);				\
	}

#define ATOMIC_HOOKS(bits)							\
	WRAP(u##bits, __tsan_atomic##bits##_load, u##bits *address)		\
	{									\
		announce(address, bits / 8, MARKED, _RET_IP_);			\
		return READ_ONCE(*address);					\
	}									\
	ATOMIC_HOOK(bits, store, value)						\
	ATOMIC_HOOK(bits, exchange, value)					\
	ATOMIC_HOOK(bits, fetch_add, old + value)				\
	ATOMIC_HOOK(bits, fetch_sub, old - value)				\
	ATOMIC_HOOK(bits, fetch_and, old & value)				\
	ATOMIC_HOOK(bits, fetch_or, old | value)				\
	EXCHANGE_HOOK(bits, strong)						\
	EXCHANGE_HOOK(bits, weak)

ATOMIC_HOOKS(8)
ATOMIC_HOOKS(32)
ATOMIC_HOOKS(64)

/* The kernel's headers mark the accesses between two of these calls. */
#define MARKING_HOOK(name, change)		\
	WRAP(void, name, void)			\
	{					\
		races_are_meant += change;	\
	}

MARKING_HOOK(kcsan_disable_current, 1)
MARKING_HOOK(kcsan_enable_current, -1)
MARKING_HOOK(kcsan_enable_current_nowarn, -1)
/* A seqlock's writer stays plain, so that it races with a reader that does not use the seqlock. */
MARKING_HOOK(kcsan_nestable_atomic_begin, 0)
MARKING_HOOK(kcsan_nestable_atomic_end, 0)

/* A seqlock's reader calls this as it begins, and with 0 as it checks whether to retry. */
WRAP(void, kcsan_atomic_next, int accesses)
{
	races_are_meant = accesses ? races_are_meant | IN_SEQLOCK_READER :
				     races_are_meant & ~IN_SEQLOCK_READER;
}

/* In place of KASAN's guards round the variables on the stack. */
extern unsigned long watch___stack_chk_guard;
unsigned long watch___stack_chk_guard = 0x2f8f1c5a;
EXPORT_SYMBOL(watch___stack_chk_guard);

WRAP(void __noreturn, __stack_chk_fail, void)
{
	panic("%pS wrote past the end of a variable on its stack", (void *)_RET_IP_);
}

/* The kernel's functions that read or write the module's memory for it. */
#define WRAP_COPY(name)								\
	WRAP(void *, name, void *to, const void *from, size_t size)		\
	{									\
		announce(from, size, 0, _RET_IP_);				\
		announce(to, size, WRITES, _RET_IP_ - 1);			\
		return __memmove(to, from, size);				\
	}

#define WRAP_FILL(name)								\
	WRAP(void *, name, void *to, int byte, size_t size)			\
	{									\
		announce(to, size, WRITES, _RET_IP_);				\
		return __memset(to, byte, size);				\
	}

/* On arm64 these three are macros for the three after them. */
#undef memcpy
#undef memmove
#undef memset
WRAP_COPY(memcpy)
WRAP_COPY(memmove)
WRAP_FILL(memset)
WRAP_COPY(__memcpy)
WRAP_COPY(__memmove)
WRAP_FILL(__memset)

static __printf(3, 0) int print(char *to, size_t size, const char *format, va_list args,
				unsigned long ip)
{
	if (exploring)
		accessed((unsigned long)to, 1, WRITES, ip);
	return vsnprintf(to, size, format, args);
}

#define WRAP_PRINT(name, at, size, result, ...)					\
	WRAP(__printf(at, at + 1) int, name, char *to, ##__VA_ARGS__,		\
	     const char *format, ...)						\
	{									\
		va_list args;							\
		int length;							\
										\
		va_start(args, format);						\
		length = print(to, size, format, args, _RET_IP_);		\
		va_end(args);							\
		return result;							\
	}

WRAP_PRINT(sprintf, 2, INT_MAX, length)
WRAP_PRINT(snprintf, 3, size, length, size_t size)
WRAP_PRINT(scnprintf, 3, size, size ? min_t(size_t, length, size - 1) : 0, size_t size)

/* A copy to or from a user is always a point, since another thread may change the user's side. */
static __always_inline void copying(const void *address, size_t size, unsigned int kind,
				    unsigned long ip)
{
	seen.copies += !kind;
	if (exploring)
		accessed((unsigned long)address, size, kind, ip);
	if (kind)
		point(ip - 1);
}

WRAP(ssize_t, simple_read_from_buffer, void __user *to, size_t size, loff_t *position,
     const void *from, size_t available)
{
	copying(from, available, 0, _RET_IP_);
	return simple_read_from_buffer(to, size, position, from, available);
}

/* get_user() and put_user() call this first. */
WRAP(void, __might_fault, const char *file, int line)
{
	point(_RET_IP_);
	__might_fault(file, line);
}

WRAP(size_t, _copy_to_iter, const void *from, size_t size, struct iov_iter *to)
{
	copying(from, size, 0, _RET_IP_);
	return _copy_to_iter(from, size, to);
}

WRAP(size_t, _copy_from_iter, void *to, size_t size, struct iov_iter *from)
{
	copying(to, size, WRITES, _RET_IP_);
	return _copy_from_iter(to, size, from);
}

#ifndef INLINE_COPY_TO_USER
WRAP(unsigned long, _copy_to_user, void __user *to, const void *from, unsigned long size)
{
	copying(from, size, 0, _RET_IP_);
	return _copy_to_user(to, from, size);
}

WRAP(unsigned long, _copy_from_user, void *to, const void __user *from, unsigned long size)
{
	copying(to, size, WRITES, _RET_IP_);
	return _copy_from_user(to, from, size);
}
#endif
