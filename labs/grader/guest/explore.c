// SPDX-License-Identifier: GPL-2.0
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "explore.h"

#define AFTERWARDS	2
#define WORDS		200
/* More than any driver of the course has seats. */
#define REPEATS		3

/* What each role's party gave, and then what the scene looked like. */
struct ending {
	char part[3][WORDS];
};

static const struct scene *scene;
static const struct party *pair[2];
static int variant, inner;
static struct ending now;
static volatile sig_atomic_t disturbed;

const char *outcome_with(long long got, const void *bytes, size_t size)
{
	__u32 sum = 0;

	for (size_t i = 0; i < size; i++)
		sum = sum * 31 + ((const __u8 *)bytes)[i];
	return got < 0 ? outcome(got) : words("%lld with bytes #%x", got, sum);
}

void unloaded(int variant, const struct party *pair[2])
{
	unload_module();
}

const char *load_it(int role, int unused)
{
	return outcome(result(load_module("")));
}

/* Whether a party is in the list that the grader gives in @variable. */
static bool is_listed(const char *variable, const struct party *party, bool by_default)
{
	const char *list = getenv(variable);
	char name[40];

	snprintf(name, sizeof(name), " %s ", party->name);
	return list && *list ? !!strstr(words(" %s ", list), name) : by_default;
}

bool is_chosen(const struct party *party)
{
	return is_listed("PARTIES", party, true);
}

static bool is_rival(const struct party *party)
{
	return is_listed("RIVALS", party, true) && !is_listed("WITHOUT", party, false);
}

static bool must_succeed(const struct party *party)
{
	return is_chosen(party) && (party->kind == CALL || party->kind == ONCE);
}

static void set_up(void)
{
	memset(&now, 0, sizeof(now));
	scene->set_up(variant, pair);
}

/* The work that a party queues is part of that party. */
static void act(int role, bool is_inner)
{
	snprintf(now.part[role], WORDS, "%s", pair[role]->act(role, pair[role]->argument));
	watch(WATCH_SETTLE, is_inner);
}

static struct ending observe(void)
{
	watch(WATCH_SETTLE, 0);
	snprintf(now.part[AFTERWARDS], WORDS, "%s", scene->observe());
	return now;
}

static void *be_the_inner_party(void *unused)
{
	for (;;) {
		if (!watch(WATCH_WAIT, 0))
			act(inner, true);
	}
	return unused;
}

/* A name in lab.toml that is no party's would leave its check with less to test, unnoticed. */
static void require_known_names(const char *variable)
{
	char names[400], known[400] = " ";
	size_t length = 1;

	for (const struct party *party = scene->parties; party->name; party++)
		length += snprintf(known + length, sizeof(known) - length, "%s ", party->name);
	snprintf(names, sizeof(names), "%s", getenv(variable) ?: "");
	for (char *name = strtok(names, " "); name; name = strtok(NULL, " ")) {
		if (!strstr(known, words(" %s ", name))) {
			printf("# BROKEN LAB: no party is called %s, only%s\n", name, known);
			exit(1);
		}
	}
}

/* On one processor, a real-time thread runs whenever it can, and the other never meanwhile. */
static void begin(const struct scene *new)
{
	static pthread_t thread;
	pthread_attr_t attributes;

	scene = new;
	if (!scene->is_partial) {
		require_known_names("PARTIES");
		require_known_names("RIVALS");
		require_known_names("WITHOUT");
	}
	if (thread)
		return;
	watch(WATCH_SCENE, 0);
	pthread_attr_init(&attributes);
	pthread_attr_setinheritsched(&attributes, PTHREAD_EXPLICIT_SCHED);
	pthread_attr_setschedpolicy(&attributes, SCHED_FIFO);
	pthread_attr_setschedparam(&attributes, &(struct sched_param) { .sched_priority = 10 });
	must(!pthread_create(&thread, &attributes, be_the_inner_party, NULL), "a real-time thread");
}

static struct ending one_after_the_other(int leader)
{
	set_up();
	for (int turn = 0; turn < 2; turn++) {
		watch(WATCH_RECORD, turn ^ leader);
		act(turn ^ leader, false);
	}
	watch(WATCH_END, 0);
	return observe();
}

static const char *describe(const struct ending orders[2])
{
	for (int i = 0; i <= AFTERWARDS; i++) {
		const char *first = orders[0].part[i], *second = orders[1].part[i];

		if (strcmp(now.part[i], first) != 0 && strcmp(now.part[i], second) != 0)
			return words("%s: expected \"%.70s\"%s, got \"%.70s\"",
				     i == AFTERWARDS ? "afterwards" : pair[i]->name, first,
				     strcmp(first, second) != 0 ? words(" or \"%.70s\"", second) : "",
				     now.part[i]);
	}
	return words("%s gave \"%.60s\", %s gave \"%.60s\", and afterwards \"%.70s\"; neither order gives all three",
		     pair[0]->name, now.part[0], pair[1]->name, now.part[1], now.part[AFTERWARDS]);
}

/* Run the outer party, with the inner one at its @nth point. Returns whether it has so many. */
static bool run_inside(unsigned long nth, struct watch_status *status)
{
	bool is_timer = pair[inner]->kind == TIMER;

	watch(WATCH_STOP, nth | (inner ? WATCH_SECOND : 0) | (is_timer ? WATCH_TIMER : 0));
	act(!inner, false);
	watch(WATCH_END, 0);
	*status = watch_status();
	return status->stopped;
}

static const char *in_the_middle(const char *wrong, const char *place)
{
	return words("%s, %s ran in the middle of %s, at %s: %s", scene->variants[variant],
		     pair[inner]->name, pair[!inner]->name, place, wrong);
}

static const char *at_each_point(const struct ending orders[2])
{
	struct watch_status status;

	for (unsigned long nth = 1; set_up(), run_inside(nth, &status); nth++) {
		observe();
		if (*status.race)
			return words("%s, %s and %s have a data race: %s can touch the same memory at once; both need one lock, or an atomic operation",
				     scene->variants[variant], pair[!inner]->name,
				     pair[inner]->name, status.race);
		if (status.tainted)
			return in_the_middle("the kernel made a report", status.stop);
		if (memcmp(&now, &orders[0], sizeof(now)) != 0 &&
		    memcmp(&now, &orders[1], sizeof(now)) != 0)
			return in_the_middle(describe(orders), status.stop);
	}
	observe();
	return NULL;
}

static const char *does_not_work(const struct party *party, const char *got)
{
	return words("%s must work before it can be disturbed: expected success, got %s",
		     party->name, got);
}

static const char *race_the_pair(void)
{
	const char *wrong = NULL;
	struct ending both[2];

	/* What the first set-up allocates may last, and so must be older than the scene. */
	set_up();
	observe();
	watch(WATCH_SCENE, 0);
	for (int leader = 0; leader < 2; leader++)
		both[leader] = one_after_the_other(leader);
	for (int role = 0; role < 2; role++) {
		if (!variant && must_succeed(pair[role]) && *both[role].part[role] == 'E')
			return does_not_work(pair[role], both[role].part[role]);
	}
	/* A report that needs no race is charged as a report, and hides any later one. */
	if (watch_status().tainted)
		return NULL;
	for (inner = 1; inner >= 0 && !wrong; inner--)
		wrong = at_each_point(both);
	return wrong;
}

static bool can_race(const struct party *a, const struct party *b)
{
	return a->kind != IMPATIENT && b->kind != IMPATIENT && (a != b || a->kind < ONCE) &&
	       ((is_chosen(a) && is_rival(b)) || (is_chosen(b) && is_rival(a)));
}

const char *explore_races(const struct scene *new)
{
	const char *wrong = NULL;
	int pairs = 0;

	begin(new);
	for (pair[0] = scene->parties; pair[0]->name; pair[0]++) {
		for (pair[1] = pair[0]; pair[1]->name; pair[1]++) {
			if (!can_race(pair[0], pair[1]))
				continue;
			/* This tells the grader that we have not hung. */
			printf("# RUN while racing %s and %s\n", pair[0]->name, pair[1]->name);
			fflush(stdout);
			for (variant = 0; !wrong && scene->variants[variant]; variant++)
				wrong = race_the_pair();
			if (wrong)
				return wrong;
			pairs++;
		}
	}
	return pairs || scene->is_partial ? NULL : "lab.toml names no two parties of this scene";
}

/* How the scene ends if role 0 does nothing, and if it acts undisturbed. */
static struct ending untouched, normal;

static bool has_failed(const struct ending *ending)
{
	return *ending->part[0] == 'E';
}

static const char *compare_part(int part, const struct ending *want)
{
	if (!strcmp(now.part[part], want->part[part]))
		return NULL;
	if (part == AFTERWARDS)
		return words("%s gave %s; afterwards: expected \"%s\", got \"%s\"", pair[0]->name,
			     now.part[0], want->part[part], now.part[part]);
	return words("%s: expected \"%s\", got \"%s\"", pair[0]->name, want->part[part],
		     now.part[part]);
}

static const char *compare_with_normal(void)
{
	return compare_part(0, &normal) ?: compare_part(AFTERWARDS, &normal);
}

/* Role 0 fails. If role 1 is another party, it is the event that happens at the failure. */
static struct watch_status act_and_fail(unsigned long nth)
{
	struct watch_status status;

	inner = 1;
	watch(WATCH_FAIL, nth | WATCH_LOCKS);
	disturbed = true;
	run_inside(WATCH_AT_FAILURE | (pair[1] != pair[0]), &status);
	disturbed = false;
	watch(WATCH_FAIL, 0);
	return status;
}

static const char *fail_again_and_again(unsigned long nth)
{
	const char *wrong;

	set_up();
	for (int turn = 0; turn < REPEATS; turn++) {
		act_and_fail(nth);
		/* It may keep what it got before the failure, and then need no more. */
		if (!has_failed(&now))
			break;
	}
	if (has_failed(&now))
		act(0, false);
	observe();
	wrong = compare_with_normal();
	return wrong ? words("after %d such failures, %s", REPEATS, wrong) : NULL;
}

static const char *judge_failure(unsigned long nth, enum watch_failure kind)
{
	if (has_failed(&now))
		return compare_part(AFTERWARDS, &untouched) ?: fail_again_and_again(nth);
	return kind == FATAL_SIGNAL ? NULL : compare_with_normal();
}

static const char *fail_each_step(void)
{
	bool has_event = pair[1] != pair[0], was_clean = !watch_status().tainted;
	const char *wrong = NULL;

	for (unsigned long nth = 1; !wrong; nth++) {
		struct watch_status status;

		set_up();
		status = act_and_fail(nth);
		observe();
		if (!status.failed)
			return NULL;
		if (status.tainted && was_clean)
			wrong = words("the kernel made a report (in %s, with %s)", pair[0]->name,
				      has_event ? pair[1]->name : "no event");
		else if (status.kind_of_failure == FORBIDDEN)
			wrong = "it did not fail";
		else if (pair[0]->kind == ONCE && *now.part[0] && !has_failed(&now) &&
			 status.kind_of_failure != MAY_BE_HIDDEN)
			wrong = words("%s went on all the same", pair[0]->name);
		else if (!has_event)
			wrong = judge_failure(nth, status.kind_of_failure);
	}
	return after_failure(wrong);
}

static const char *refuse_again_and_again(void)
{
	const char *wrong;

	set_up();
	for (int turn = 0; turn < REPEATS; turn++)
		act(0, false);
	observe();
	wrong = compare_part(0, &normal) ?: compare_part(AFTERWARDS, &untouched);
	return wrong ? words("%s, %d times over: %s", scene->variants[variant], REPEATS, wrong) :
		       NULL;
}

static const char *fail_the_party(void)
{
	const char *wrong = has_failed(&normal) ? refuse_again_and_again() : NULL;

	for (const struct party *other = scene->parties; other->name && !wrong; other++) {
		pair[1] = other;
		if (other == pair[0] || other->kind >= TIMER)
			wrong = fail_each_step();
	}
	return wrong;
}

static void note_the_signal(int number)
{
	disturbed = true;
}

bool may_be_short(void)
{
	return disturbed;
}

static const char *signal_the_party(void)
{
	const char *wrong = NULL;
	struct watch_status status;

	if (pair[0]->kind == ONCE)
		return NULL;
	sigaction(SIGUSR1, &(struct sigaction) { .sa_handler = note_the_signal }, NULL);
	for (unsigned long nth = 1; !wrong; nth++) {
		set_up();
		watch(WATCH_STOP, nth | WATCH_SIGNAL);
		errno = 0;
		act(0, false);
		if (errno == EINTR)
			act(0, false);
		watch(WATCH_END, 0);
		disturbed = false;
		status = watch_status();
		observe();
		if (!status.stopped)
			return NULL;
		wrong = compare_with_normal();
	}
	return words("%s, a signal came at %s: %s", scene->variants[variant], status.stop, wrong);
}

static const char *disturb_each_party(const struct scene *new, const char *(*disturb)(void))
{
	const char *wrong = NULL;

	begin(new);
	for (const struct party *party = scene->parties; party->name && !wrong; party++) {
		if (!is_chosen(party) || party->kind >= TIMER)
			continue;
		printf("# RUN while disturbing %s\n", party->name);
		fflush(stdout);
		for (variant = 0; !wrong && scene->variants[variant]; variant++) {
			pair[0] = party;
			pair[1] = party;
			set_up();
			untouched = observe();
			set_up();
			act(0, false);
			normal = observe();
			if (!variant && must_succeed(party) && has_failed(&normal))
				return does_not_work(party, normal.part[0]);
			wrong = disturb();
		}
	}
	return wrong;
}

const char *explore_failures(const struct scene *new)
{
	return disturb_each_party(new, fail_the_party);
}

const char *explore_signals(const struct scene *new)
{
	return disturb_each_party(new, signal_the_party);
}

static struct caller waiter;
static bool is_waiting;

static const char *begin_to_wait(int role, int unused)
{
	is_waiting = true;
	caller_start(&waiter, waiter.call);
	return "";
}

static const char *end_of_the_wait(void)
{
	if (!is_waiting)
		return "";
	is_waiting = false;
	return caller_finish(&waiter);
}

const char *explore_wait(const char *name, long long (*call)(void), const struct party *waker,
			 void (*prepare)(int variant, const struct party *pair[2]))
{
	const struct party parties[] = { { name, begin_to_wait, ONCE, 0 }, *waker, {} };
	const struct scene waiting = {
		parties, { "with nothing to read" }, prepare, end_of_the_wait, true
	};

	begin(&waiting);
	waiter.call = call;
	variant = 0;
	pair[0] = &parties[0];
	pair[1] = &parties[1];
	return race_the_pair();
}
