// SPDX-License-Identifier: GPL-2.0
/* Which call is to fail. */
#include "wrap.h"

bool locks_can_fail;

void choose_failure(unsigned long argument)
{
	calls_until_failure = argument % WATCH_LOCKS;
	locks_can_fail = argument & WATCH_LOCKS;
	if (argument)
		seen.failed = false;
	is_interfering = exploring || calls_until_failure;
}

bool is_chosen_to_fail(const char *call, enum watch_failure kind, unsigned long ip)
{
	if (!calls_until_failure || --calls_until_failure)
		return false;
	seen.failed = true;
	seen.kind_of_failure = kind;
	snprintf(seen.failure, WATCH_PLACE, "%s in %pS", call, (void *)ip);
	point_of_failure(ip);
	return kind != FORBIDDEN;
}

/* Every allocation and registration asks this first. */
bool must_fail(const char *call, enum watch_failure kind, unsigned long ip)
{
	point(ip);
	return is_chosen_to_fail(call, kind, ip);
}
