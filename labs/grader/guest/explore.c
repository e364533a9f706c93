// SPDX-License-Identifier: GPL-2.0
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

#include "explore.h"

#define AFTERWARDS	2
#define WORDS		200

/* What each role's party gave, and then what the scene looked like. */
struct ending {
	char part[3][WORDS];
};

static const struct scene *scene;
static const struct party *pair[2];
static int variant, inner;
static struct ending now;

const char *outcome(long long got)
{
	return got >= 0 ? words("%lld", got) : strerrorname_np((int)-got) ?: "ERESTARTSYS";
}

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

/* On one processor, a real-time thread runs whenever it can, and the other never meanwhile. */
static void begin(const struct scene *new)
{
	static pthread_t thread;
	pthread_attr_t attributes;

	scene = new;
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
		if (must_succeed(pair[role]) && *both[role].part[role] == 'E')
			return words("%s must work before it can be raced, but it gave %s",
				     pair[role]->name, both[role].part[role]);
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
	return pairs ? NULL : "lab.toml names no two parties of this scene";
}

/* Role 0 fails. If role 1 is another party, it is the event that happens at the failure. */
static const char *fail_each_step(const struct ending *untouched, const struct ending *normal)
{
	bool has_event = pair[1] != pair[0], was_clean = !watch_status().tainted;
	struct watch_status status;

	inner = 1;
	for (unsigned long nth = 1;; nth++) {
		const struct ending *want;

		set_up();
		watch(WATCH_FAIL, nth | WATCH_LOCKS);
		run_inside(WATCH_AT_FAILURE | has_event, &status);
		watch(WATCH_FAIL, 0);
		observe();
		want = *now.part[0] == 'E' ? untouched : normal;
		if (!status.failed)
			return NULL;
		if (status.tainted && was_clean)
			return after_failure(words("the kernel made a report (in %s, with %s)",
						   pair[0]->name,
						   has_event ? pair[1]->name : "no event"));
		if (pair[0]->kind == ONCE && want == normal)
			return after_failure(words("%s went on all the same", pair[0]->name));
		if (!has_event && strcmp(now.part[AFTERWARDS], want->part[AFTERWARDS]) != 0)
			return after_failure(words("%s gave %s; afterwards: expected \"%s\", got \"%s\"",
						   pair[0]->name, now.part[0],
						   want->part[AFTERWARDS], now.part[AFTERWARDS]));
	}
}

const char *explore_failures(const struct scene *new)
{
	const char *wrong = NULL;

	begin(new);
	variant = 0;
	for (const struct party *party = scene->parties; party->name && !wrong; party++) {
		struct ending untouched, normal;

		if (!is_chosen(party) || party->kind >= TIMER)
			continue;
		pair[0] = party;
		pair[1] = party;
		set_up();
		untouched = observe();
		set_up();
		act(0, false);
		normal = observe();
		if (must_succeed(party) && *normal.part[0] == 'E')
			return words("%s must work before it can be made to fail, but it gave %s",
				     party->name, normal.part[0]);
		for (const struct party *other = scene->parties; other->name && !wrong; other++) {
			pair[1] = other;
			if (other == party || other->kind >= TIMER)
				wrong = fail_each_step(&untouched, &normal);
		}
	}
	return wrong;
}
