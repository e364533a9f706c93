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

void announce_access(const volatile void *address, size_t size, unsigned int kind,
		     unsigned long ip)
{
	announce(address, size, kind, ip);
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
