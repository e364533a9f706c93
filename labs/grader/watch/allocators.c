// SPDX-License-Identifier: GPL-2.0
/*
 * Which allocations are the module's, and making one of them fail.
 *
 * A block is the module's if the module called the allocator, or called the helper that did, as
 * with kasprintf(). What the kernel allocates deeper down may be its own, to keep.
 */
#include <linux/fault-inject.h>
#include <linux/kallsyms.h>
#include <linux/mm.h>
#include <linux/slab.h>
#include <linux/vmalloc.h>
#include <trace/events/kmem.h>
#include <trace/events/percpu.h>
#include <trace/events/vmalloc.h>

#include "wrap.h"

/* How many functions of a helper may stand between the module and an allocator. */
#define HELPERS		2
/* A large kmalloc() goes to the pages by one more. A slab that grows is further off still. */
#define PAGE_HELPERS	3
/* An area of addresses is always deep down, and the kernel keeps none for itself. */
#define ANY_HELPERS	12
/* Memory that was not asked to be zeroed gets this, as if it held someone's secrets. */
#define OLD_CONTENTS	0xfe

/* Every page comes from this function. */
#define PAGE_ALLOCATOR	((unsigned long)__alloc_pages_noprof)
static unsigned long page_allocator_size;

static enum watch_failure kind_of_failure(gfp_t gfp)
{
	return gfp & __GFP_NOFAIL ? FORBIDDEN : PLAIN;
}

static unsigned int flags_of(gfp_t gfp, bool by_a_helper)
{
	return (gfp & __GFP_ACCOUNT ? ACCOUNTED : 0) | (by_a_helper ? BY_A_HELPER : 0);
}

static void note(const void *start, size_t size, unsigned int flags)
{
	block_allocated(start, size, flags);
	footprints_allocated(start, size);
}

/* @caller is the allocator's caller, or else that of the helper which hands the block on. */
static bool note_if_ours(unsigned long caller, const void *start, size_t size, gfp_t gfp,
			 unsigned int flags)
{
	struct origin origin;

	if (ZERO_OR_NULL_PTR(start) || !find_origin(&origin, caller, 1, 0))
		return false;
	note(start, size, flags | flags_of(gfp, origin.ip != caller));
	return true;
}

static void on_kmalloc(void *unused, unsigned long caller, const void *start, size_t size,
		       size_t rounded, gfp_t gfp, int node)
{
	if (note_if_ours(caller, start, size, gfp, FROM_A_SLAB) && !(gfp & __GFP_ZERO))
		memset((void *)start, OLD_CONTENTS, min_t(size_t, size, PAGE_SIZE));
}

static void on_kmem_cache_alloc(void *unused, unsigned long caller, const void *start,
				struct kmem_cache *cache, gfp_t gfp, int node)
{
	/* A cache may charge for all of its objects. */
	note_if_ours(caller, start, kmem_cache_size(cache), gfp, FROM_A_SLAB | ACCOUNTED);
}

static void on_percpu_alloc_percpu(void *unused, unsigned long caller, bool reserved, bool atomic,
				   size_t size, size_t align, void *base, int offset,
				   void __percpu *start, size_t rounded, gfp_t gfp)
{
	note_if_ours(caller, (void __force *)start, size, gfp, 0);
}

/* Unless they are a compound page, each of the pages is freed by itself. */
static void on_mm_page_alloc(void *unused, struct page *page, unsigned int order, gfp_t gfp,
			     int type)
{
	size_t size = PAGE_SIZE << order, step = gfp & __GFP_COMP ? size : PAGE_SIZE;
	struct origin origin;

	if (!page || !find_origin(&origin, PAGE_ALLOCATOR, page_allocator_size, HELPERS))
		return;
	if (!(gfp & __GFP_ZERO))
		__memset(page_address(page), OLD_CONTENTS, size);
	for (size_t done = 0; done < size; done += step)
		block_allocated(page_address(page) + done, step, flags_of(gfp, false));
}

static void on_alloc_vmap_area(void *unused, unsigned long start, unsigned long size,
			       unsigned long align, unsigned long low, unsigned long high,
			       int failed)
{
	struct origin origin;

	if (!failed && in_task() && find_origin(&origin, _RET_IP_, 1, ANY_HELPERS))
		note((void *)start, size - PAGE_SIZE, A_MAPPING | ACCOUNTED);
}

static void on_kfree(void *unused, unsigned long caller, const void *start)
{
	block_freed(start, student && within_module(caller, student));
}

static void on_kmem_cache_free(void *unused, unsigned long caller, const void *start,
			       const struct kmem_cache *cache)
{
	block_freed(start, false);
}

static void on_percpu_free_percpu(void *unused, void *base, int offset, void __percpu *start)
{
	block_freed((void __force *)start, false);
}

static void on_mm_page_free(void *unused, struct page *page, unsigned int order)
{
	for (unsigned long i = 0; i < BIT(order); i++)
		block_freed(page_address(page + i), false);
}

static void on_free_vmap_area_noflush(void *unused, unsigned long start, unsigned long lazy,
				      unsigned long most)
{
	block_freed((void *)start, false);
}

/* The module has let go of the block now, though the kernel frees it later. */
WRAP(void, kvfree_call_rcu, struct rcu_head *head, void *start)
{
	rcu_has_work = true;
	block_freed(start, false);
	kvfree_call_rcu(head, start);
}

/* Inside a call that is wrapped, the wrapper has already decided. */
static bool refuse(unsigned long start, size_t size, gfp_t gfp, int helpers)
{
	struct origin origin;

	if (!find_origin(&origin, start, size, gfpflags_allow_blocking(gfp) ? helpers : 0) ||
	    origin.is_wrapped)
		return false;
	return must_fail("the allocation", origin.between ? MAY_BE_HIDDEN : kind_of_failure(gfp),
			 origin.ip);
}

HOOK(should_failslab, &is_interfering, int, struct kmem_cache *cache, gfp_t gfp)
{
	return refuse(_RET_IP_, 1, gfp, HELPERS) ? -ENOMEM : 0;
}

HOOK(should_fail_alloc_page, &is_interfering, bool, gfp_t gfp, unsigned int order)
{
	return refuse(PAGE_ALLOCATOR, page_allocator_size, gfp, PAGE_HELPERS);
}

/* These try again, or warn, when one of their own allocations fails. So they fail as a whole. */
WRAP(void *, __kvmalloc_node_noprof, size_t size, gfp_t gfp, int node)
{
	void *start;

	if (must_fail("the allocation", kind_of_failure(gfp), _RET_IP_))
		return NULL;
	start = __kvmalloc_node_noprof(size, gfp, node);
	if (!ZERO_OR_NULL_PTR(start))
		block_allocated(start, size,
				flags_of(gfp, false) | (size > PAGE_SIZE ? MAY_BE_VIRTUAL : 0));
	return start;
}

#define WRAP_VMALLOC(name)							\
	WRAP(void *, name, unsigned long size)					\
	{									\
		return must_fail("vmalloc()", PLAIN, _RET_IP_) ? NULL : name(size);	\
	}

WRAP_VMALLOC(vmalloc_noprof)
WRAP_VMALLOC(vzalloc_noprof)
WRAP_VMALLOC(vmalloc_user_noprof)

int allocators_init(void)
{
	char symbol[KSYM_SYMBOL_LEN];

	/* That gives "name+offset/size". */
	sprint_symbol(symbol, PAGE_ALLOCATOR);
	if (kstrtoul(strchr(symbol, '/') + 1, 0, &page_allocator_size))
		return -EINVAL;
	return FOLLOW(kmalloc) ?: FOLLOW(kmem_cache_alloc) ?: FOLLOW(percpu_alloc_percpu) ?:
	       FOLLOW(mm_page_alloc) ?: FOLLOW(alloc_vmap_area) ?: FOLLOW(kfree) ?:
	       FOLLOW(kmem_cache_free) ?: FOLLOW(percpu_free_percpu) ?: FOLLOW(mm_page_free) ?:
	       FOLLOW(free_vmap_area_noflush) ?: hook_function(&hook_should_failslab) ?:
	       hook_function(&hook_should_fail_alloc_page);
}
