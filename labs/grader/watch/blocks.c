// SPDX-License-Identifier: GPL-2.0
/* The blocks of memory that the module holds. allocators.c says when one comes or goes. */
#include <linux/delay.h>
#include <linux/hashtable.h>
#include <linux/kasan.h>
#include <linux/mm.h>
#include <linux/slab.h>

#include "wrap.h"

#define MOST_BLOCKS 2048

struct block {
	struct hlist_node node;
	unsigned long hidden;	/* its address, inverted, so that kmemleak sees no pointer */
	size_t size;
	unsigned int flags, serial;
	unsigned long callers[2];	/* in the module */
	char place[WATCH_PLACE];
};

/* They are not allocated, since they are needed inside the allocators. */
static struct block pool[MOST_BLOCKS];
static unsigned int never_used, marked;
static HLIST_HEAD(spare);

static DEFINE_RAW_SPINLOCK(blocks_lock);
static DEFINE_HASHTABLE(blocks, 10);
static unsigned int count;

/* Looking up names is slow, so it waits until they are needed or about to vanish. */
static const char *place_of(struct block *block)
{
	if (!block->place[0])
		snprintf(block->place, WATCH_PLACE, block->callers[1] ? "%pS, called by %pS" : "%pS",
			 (void *)block->callers[0], (void *)block->callers[1]);
	return block->place;
}

static struct block *find(unsigned long start)
{
	struct block *block;

	hash_for_each_possible(blocks, block, node, start) {
		if (block->hidden == ~start)
			return block;
	}
	return NULL;
}

static void drop(struct block *block)
{
	hash_del(&block->node);
	hlist_add_head(&block->node, &spare);
	count--;
}

/* With the pool used up, a leak has been seen often enough. */
static struct block *new_block(unsigned long start)
{
	struct block *block = find(start);

	if (block)
		drop(block);
	block = hlist_entry_safe(spare.first, struct block, node);
	if (block)
		hlist_del(&block->node);
	else if (never_used < MOST_BLOCKS)
		block = &pool[never_used++];
	return block;
}

void block_allocated(const void *start, size_t size, unsigned int flags)
{
	struct block *block;

	guard(raw_spinlock_irqsave)(&blocks_lock);
	block = new_block((unsigned long)start);
	if (!block)
		return;
	*block = (struct block) {
		.hidden = ~(unsigned long)start,
		.size = size,
		.flags = flags,
		.serial = ++seen.allocations,
	};
	find_callers(block->callers, ARRAY_SIZE(block->callers));
	if (student->state == MODULE_STATE_COMING)
		place_of(block);
	hash_add(blocks, &block->node, (unsigned long)start);
	count++;
}

void block_freed(const void *start, bool by_kfree)
{
	struct block *block;
	size_t size;

	if (hlist_empty(&blocks[hash_min((unsigned long)start, HASH_BITS(blocks))]))
		return;
	scoped_guard(raw_spinlock_irqsave, &blocks_lock) {
		block = find((unsigned long)start);
		if (!block)
			return;
		if (by_kfree && block->flags & MAY_BE_VIRTUAL)
			left_behind("kfree() was given memory from kvmalloc() in %s; that crashes once memory is fragmented, so use kvfree()\n",
				    place_of(block));
		size = block->size;
		drop(block);
	}
	freed(start, size);
	deferred_freed(start, size);
}

/* A free in bulk has no tracepoint, but KASAN knows of it. */
static bool is_held(const struct block *block)
{
	return !(block->flags & FROM_A_SLAB) ||
	       *(s8 *)kasan_mem_to_shadow((void *)~block->hidden) >= 0;
}

void blocks_mark(void)
{
	marked = seen.allocations;
}

void blocks_count(void)
{
	struct block *block, *newest[2] = {};
	u32 counts[2] = {};
	int bucket;

	guard(raw_spinlock_irqsave)(&blocks_lock);
	seen.kept = 0;
	seen.unaccounted = 0;
	hash_for_each(blocks, bucket, block, node) {
		bool large = block->size >= WATCH_LARGE;

		if (block->flags & BY_A_HELPER || !is_held(block))
			continue;
		counts[large]++;
		seen.kept += block->serial > marked;
		seen.unaccounted += block->serial > marked && !(block->flags & ACCOUNTED);
		if (!newest[large] || block->serial > newest[large]->serial)
			newest[large] = block;
	}
	seen.small = counts[0];
	seen.large = counts[1];
	for (int i = 0; i < 2; i++)
		strscpy(seen.newest[i], newest[i] ? place_of(newest[i]) : "", WATCH_PLACE);
}

/* The module is about to go, and the names of its functions with it. */
void blocks_name_places(void)
{
	struct block *block;
	int bucket;

	guard(raw_spinlock_irqsave)(&blocks_lock);
	hash_for_each(blocks, bucket, block, node)
		place_of(block);
}

void blocks_forget(bool as_leaks)
{
	struct block *block, *oldest = NULL;
	struct hlist_node *next;
	unsigned int leaks = 0;
	int bucket;

	/* The kernel frees some things only in its own time. */
	for (int turn = 0; as_leaks && READ_ONCE(count) && turn < 3; turn++) {
		msleep(20 * turn);
		rcu_barrier();
		kvfree_rcu_barrier();
	}
	guard(raw_spinlock_irqsave)(&blocks_lock);
	hash_for_each_safe(blocks, bucket, next, block, node) {
		leaks += is_held(block);
		if (is_held(block) && (!oldest || block->serial < oldest->serial))
			oldest = block;
		drop(block);
	}
	if (as_leaks && oldest)
		left_behind("a leak: nothing undid the %s of %zu bytes in %s (%u in all)\n",
			    oldest->flags & A_MAPPING ? "mapping" : "allocation", oldest->size,
			    oldest->place, leaks);
}
