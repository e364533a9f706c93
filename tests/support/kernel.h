/* SPDX-License-Identifier: GPL-2.0 */
/* As much of the kernel as the driver's plain functions need, to run unchanged on the host. */
#ifndef NATIVE_KERNEL_H
#define NATIVE_KERNEL_H

#include <errno.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <linux/types.h>

typedef __u8 u8;
typedef __u32 u32;
typedef __u64 u64;

#define __aligned(bytes)	__attribute__((aligned(bytes)))
#define __ro_after_init
#define U64_MAX			(~0ULL)
#define BIT_ULL(bit)		(1ULL << (bit))
#define __ffs64(x)		__builtin_ctzll(x)
#define hweight64(x)		__builtin_popcountll(x)
#define check_add_overflow	__builtin_add_overflow
#define min(a, b)		({ __auto_type _a = (a); __auto_type _b = (b); _a < _b ? _a : _b; })
#define min_t(type, a, b)	min((type)(a), (type)(b))
#define swap(a, b)		do { __auto_type _t = (a); (a) = (b); (b) = _t; } while (0)
#define container_of(p, type, member)	((type *)((char *)(p) - offsetof(type, member)))
#define struct_size(p, member, count)	(sizeof(*(p)) + (count) * sizeof(*(p)->member))

#define ERR_PTR(error)		((void *)(long)(error))
#define IS_ERR(p)		((unsigned long)(p) >= -4095UL)

/* As in the kernel, a block of whole pages starts on a page. */
#define kvmalloc(size, gfp)	((size) % 4096 ? malloc(size) : aligned_alloc(4096, size))
#define kvfree			free

#define TP_PROTO(...)		__VA_ARGS__
#define TRACE_EVENT(name, parameters, ...) \
	_Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wunused-parameter\"") \
	static inline void trace_##name(parameters) {} _Pragma("GCC diagnostic pop")

struct kref {
	int count;
};

static inline void kref_init(struct kref *ref)
{
	ref->count = 1;
}

static inline void kref_get(struct kref *ref)
{
	ref->count++;
}

static inline void kref_put(struct kref *ref, void (*release)(struct kref *))
{
	if (!--ref->count)
		release(ref);
}

static inline int fls64(u64 x)
{
	return x ? 64 - __builtin_clzll(x) : 0;
}

static inline u64 div_u64_rem(u64 dividend, u32 divisor, u32 *remainder)
{
	*remainder = dividend % divisor;
	return dividend / divisor;
}

static inline const void *memchr_inv(const void *start, int c, size_t size)
{
	for (const u8 *byte = start; size--; byte++) {
		if (*byte != c)
			return byte;
	}
	return NULL;
}

#endif /* NATIVE_KERNEL_H */
