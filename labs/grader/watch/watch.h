/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The ioctls of /dev/watch, by which a test makes the bad case happen on purpose.
 * To read the device gives, once, what the student's module has left behind.
 */
#ifndef WATCH_H
#define WATCH_H

#include <linux/ioctl.h>
#include <linux/types.h>

#define WATCH_PLACE	160
/* Blocks of text and pages are large; the structures that point to them are small. */
#define WATCH_LARGE	4096
/* How much of the edu card's buffer a driver may use. QEMU 7.2 aborts if it uses all. */
#define WATCH_CARD_BYTES 2048

enum watch_failure {
	PLAIN,
	FORBIDDEN,	/* it had __GFP_NOFAIL, and so did not fail */
	MAY_BE_HIDDEN,	/* inside one of the kernel's helpers, which may manage without */
	FATAL_SIGNAL,	/* a killable wait: nobody will see what the call returns */
};

/* How the edu card does its transfers. */
enum watch_card {
	WORKS,
	LOSES_INTERRUPTS,
	INTERRUPTS_EARLY,	/* late interrupts come at each step of setting one up */
	STUCK,			/* it says that it is running, until it is told otherwise */
};

struct watch_status {
	__u64 canary;		/* the address of some kernel memory, full of 32-bit 1s */
	__u32 canary_intact;
	__u32 tainted;		/* the kernel has made a report, as KASAN and WARN() do */

	__u32 failed;		/* the call that WATCH_FAIL chose was made, at @failure */
	__u32 kind_of_failure;
	__u32 stopped;		/* the point that WATCH_STOP chose was reached, at @stop */
	__u32 ran_inline;	/* there the timers ran, in place of the thread in WATCH_WAIT */
	__u32 global_locks;	/* the module's static locks taken since WATCH_COUNT */

	__u32 small, large;	/* blocks that the module holds now */
	__u32 kept;		/* those of them that are from after WATCH_MARK */
	__u32 unaccounted;	/* those of the kept that lack __GFP_ACCOUNT */
	__u32 irqs, irq_is_shared;
	__u32 mappings;		/* for DMA */
	/* The rest count events since watch.ko was loaded. */
	__u32 allocations;
	__u32 copies;		/* to user memory */
	__u32 work_queued;
	__u32 interrupts;	/* of the edu card */
	__u32 unacknowledged;	/* those that the handler left raised */

	char failure[WATCH_PLACE];
	char stop[WATCH_PLACE];
	char race[WATCH_PLACE];		/* the two accesses of a data race at that point */
	char newest[2][WATCH_PLACE];	/* where the newest small and large blocks came from */
};

/*
 * Two parties of a race have the roles 0 and 1. WATCH_RECORD notes what one of them
 * touches. WATCH_STOP then stops the other at the nth point where that matters, and
 * lets the thread in WATCH_WAIT run. These flags go with n.
 */
#define WATCH_SECOND	 0x10000	/* the inner party has role 1 */
#define WATCH_TIMER	 0x20000	/* it is the timers, which can run under a spinlock too */
#define WATCH_AT_FAILURE 0x40000	/* the only point is the call that WATCH_FAIL chose */
#define WATCH_SIGNAL	 0x80000	/* there is no inner party: the caller gets SIGUSR1 */
/* With WATCH_FAIL: taking a lock counts too, if it is in a way that can fail. */
#define WATCH_LOCKS	 0x10000

#define WATCH_STATUS	_IOR('w', 1, struct watch_status)
#define WATCH_FAIL	_IO('w', 2)	/* the nth allocation or registration; 0 for none */
#define WATCH_SCENE	_IO('w', 3)	/* forget what was recorded */
#define WATCH_RECORD	_IO('w', 4)	/* the role */
#define WATCH_STOP	_IO('w', 5)	/* n, and flags */
#define WATCH_END	_IO('w', 6)	/* ends either; waits for an inner party that has begun */
#define WATCH_WAIT	_IO('w', 7)	/* the inner party has ended; wait for its next turn */
#define WATCH_TICK	_IO('w', 8)	/* run the timers; returns how many were pending */
#define WATCH_SETTLE	_IO('w', 9)	/* wait for queued work; with 1, for what RCU frees too */
#define WATCH_FORGET	_IO('w', 10)	/* the blocks held now do not count as a leak */
#define WATCH_COUNT	_IO('w', 11)	/* count this thread's locks, which slows the guest */
#define WATCH_PRESS	_IO('w', 12)	/* make the edu card interrupt */
#define WATCH_HANDLER	_IO('w', 13)	/* the same, with a handler that can be paused */
#define WATCH_FOREIGN	_IO('w', 14)	/* call the handler for another card's interrupt */
#define WATCH_MARK	_IO('w', 15)
#define WATCH_CARD	_IO('w', 16)	/* an enum watch_card */
#define WATCH_FILL	_IO('w', 17)	/* copy WATCH_CARD_BYTES from this address to the card */

#endif /* WATCH_H */
