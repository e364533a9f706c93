// SPDX-License-Identifier: GPL-2.0

struct hanoi_plan *hanoi_plan_new(const struct hanoi_puzzle *puzzle)
{
	struct hanoi_route route;
	struct hanoi_plan *plan;

	if (!hanoi_puzzle_valid(puzzle))
		return ERR_PTR(-EINVAL);

	/* The route is walked twice: first to count its transfers, then to store them. */
	route = hanoi_route_shortest(puzzle);
	if (route.too_long)
		return ERR_PTR(-EOVERFLOW);

	plan = kvmalloc(struct_size(plan, transfers, route.transfers), HANOI_GFP);
	if (!plan)
		return ERR_PTR(-ENOMEM);

	kref_init(&plan->ref);
	plan->puzzle = *puzzle;
	plan->moves = route.moves;
	plan->count = route.transfers;
	hanoi_route_walk(puzzle, route.first, plan->transfers);
	trace_hanoi_plan(plan);
	return plan;
}
