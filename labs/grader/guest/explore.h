/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Exploring a driver. A test declares a scene: the parties that can act on the
 * driver, how to set it up, and how to look at it afterwards. It lists no races.
 * The check in lab.toml says which of the parties it is about.
 */
#ifndef EXPLORE_H
#define EXPLORE_H

#include "grader.h"

enum party_kind {
	CALL,		/* a system call that must succeed when it is made first */
	MAY_FAIL,	/* any other system call */
	ONCE,		/* one that cannot be made twice, such as loading or closing */
	IMPATIENT,	/* one that gives up if a lock is held, and so is never raced */
	TIMER,		/* the events, which also happen at each call that is made to fail */
	INTERRUPT,
};

struct party {
	const char *name;
	/* The two parties of a race have @role 0 and 1. Returns what came of it, in words. */
	const char *(*act)(int role, int argument);
	enum party_kind kind;
	int argument;
};

struct scene {
	const struct party *parties;	/* up to one with no name */
	/* Its states, in words. They should include each edge, such as empty, one left and full. */
	const char *variants[5];
	void (*set_up)(int variant, const struct party *pair[2]);
	const char *(*observe)(void);
	bool is_partial;	/* it has only some of the parties that lab.toml may name */
};

/* The outcome(), and a checksum of the bytes that the call gave. */
const char *outcome_with(long long got, const void *bytes, size_t size);

/* Whether the running party has met a signal or a failure, so that a short count is right. */
bool may_be_short(void);
/* Whether the check is about this party. */
bool is_chosen(const struct party *party);
/* The set_up() of a scene that starts with no module, and the act() of a party that loads it. */
void unloaded(int variant, const struct party *pair[2]);
const char *load_it(int role, int unused);

/*
 * Run each party inside each other, at every point where they could disturb each
 * other. There must be no data race, and what comes of it must be what comes of
 * running the two one after the other, in either order.
 */
const char *explore_races(const struct scene *scene);
/*
 * Make each allocation, registration and lock of each party fail in turn; and again
 * with each event pending. The party must fail and change nothing. Unless it is of
 * the kind ONCE, it may also find a way round the failure, and succeed. However often
 * it has failed, for that or for a reason of its own, it must then work as before.
 */
const char *explore_failures(const struct scene *scene);
/*
 * Give each party a signal as it starts, and at each point where it could notice one.
 * It must give its usual answer, or else EINTR and then that answer when it is repeated.
 */
const char *explore_signals(const struct scene *scene);
/* A @call that sleeps must be woken by the @waker, whichever of them runs inside the other. */
const char *explore_wait(const char *name, long long (*call)(void), const struct party *waker,
			 void (*set_up)(int variant, const struct party *pair[2]));

#endif /* EXPLORE_H */
