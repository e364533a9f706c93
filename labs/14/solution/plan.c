// SPDX-License-Identifier: GPL-2.0

/* A reader may have found the plan under RCU, and be about to look at its count. */
static void plan_free(struct kref *ref)
{
	struct hanoi_plan *plan = container_of(ref, struct hanoi_plan, ref);

	kvfree_rcu(plan, rcu);
}
