/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What the labs' own tests have, on top of tests/device/common.h. As there, a
 * function that judges returns what is wrong, in words, or NULL.
 */
#ifndef GRADER_H
#define GRADER_H

#include <pthread.h>
#include <stdatomic.h>

#include "common.h"
#include "watch.h"

long watch(unsigned long request, unsigned long argument);
struct watch_status watch_status(void);

#define ASSERT_NO_REPORT() ASSERT_SAME(watch_status().tainted ? "the kernel made a report" : NULL)

/* With the module unloaded, what it has left behind. */
const char *left_behind(void);

/*
 * Load and unload the module. If that leaves something behind, a test that loads it again would
 * fail for a mistake that the check for leaks charges. Then this prints a note and returns false.
 */
bool loads_again(void);

/* Make the @nth allocation or registration of @call fail. Returns whether there were so many. */
bool fail_nth(int nth, long long (*call)(void), long long *got);
/* Says what happened, and to which call, after a fail_nth() that returned true. */
const char *after_failure(const char *wrong);
/* Loading, with each step failing in turn. */
const char *fail_each_step_of_loading(void);

/*
 * Give @try the numbers just outside 1 to @most, and those that come inside when they are cut to
 * 8, 16, 32 or 64 bits. Each must give @error. One that is negative may also give EINVAL, and one
 * that does not fit in 32 bits may also give ERANGE.
 */
const char *try_bad_numbers(const char *doing, long long (*try)(const char *number),
			    unsigned int most, int error);

/* A thread that makes one call, which may have to wait. */
struct caller {
	long long (*call)(void);
	long long got;
	pthread_t thread;
	atomic_int id;
	atomic_bool ended;
};

enum caller_state { RETURNED, SLEEPING, DEAF_TO_SIGNALS, SPINNING };

/* Starts the thread, whose @call has been set. */
void caller_launch(struct caller *caller);
/* Returns once the call has ended, or has settled down to wait. */
enum caller_state caller_start(struct caller *caller, long long (*call)(void));
enum caller_state caller_settle(struct caller *caller);
long long caller_result(struct caller *caller);
/* If @call waits, it must sleep, and a signal must end it with EINTR. */
const char *signal_ends_wait(const char *name, long long (*call)(void), bool must_wait);

/* Ends the call with a signal if it is still asleep. Returns what came of it, in words. */
const char *caller_finish(struct caller *caller);
/* A call's result in words, such as 16 or EAGAIN. That of a failure starts with an E. */
const char *outcome(long long got);

/* How many lines ftrace records during @action: for an event, or for calls of a function. */
long count_events(const char *event, void (*action)(void));
long count_calls(const char *function, void (*action)(void));
/* Whether some line of a file has @text in it. */
bool file_has(const char *path, const char *text);
/* Compares @size bytes with the lines of the 64-disk tower from move @first on. */
const char *compare_moves(__u64 first, size_t size, const char *text, long long got);

#endif /* GRADER_H */
