// SPDX-License-Identifier: GPL-2.0
/*
 * hanoi_stream_text() stays in bounds at any offset and skip, in any plan of one to
 * three transfers. The text that it gives can be read, and is empty only at the end.
 *
 * Replace: hanoi_mod3:any_mod3 hanoi_transfer_step:any_step memcpy:checked_memcpy
 * Needs: mod3 agree
 * Plant: stream.c hanoi_stream_text if (offset == PLANTED) stream->block[0]++;
 */
#include "mod3.h"
#include "plan.c"
#include "stream.c"
#include "transfer.c"

#define MOST_TRANSFERS 3

struct hanoi_step nondet_step(void);

/* The real tricks have no undefined behaviour for any move number but 0. */
static struct hanoi_step any_move(u64 x)
{
	prove(x != 0);
	return nondet_step();
}

/* Whatever move this gives, no index depends on it. */
struct hanoi_step any_step(const struct hanoi_transfer *transfer, struct hanoi_step classic)
{
	prove(__CPROVER_r_ok(transfer, sizeof(*transfer)));
	return nondet_step();
}

/* Nor does any index depend on the text, so it need not be copied. */
void *checked_memcpy(void *to, const void *from, size_t size)
{
	prove(__CPROVER_w_ok(to, size) && __CPROVER_r_ok(from, size));
	prove(!__CPROVER_same_object(to, from));
	return to;
}

void *bsearch(const void *key, const void *base, size_t count, size_t size,
	      int (*compare)(const void *, const void *))
{
	for (size_t i = 0; i < MOST_TRANSFERS && i < count; i++) {
		if (!compare(key, (const char *)base + i * size))
			return (char *)base + i * size;
	}
	return NULL;
}

static struct hanoi_plan *any_plan(void)
{
	unsigned int count = any_from(1, MOST_TRANSFERS);
	struct hanoi_plan *plan = malloc(struct_size(plan, transfers, MOST_TRANSFERS));
	u64 moves = 0;

	given(plan);
	for (unsigned int i = 0; i < MOST_TRANSFERS && i < count; i++) {
		unsigned int height = any_from(1, 64);

		given(moves <= U64_MAX - ones(height));
		plan->transfers[i].height = height;
		plan->transfers[i].before = moves;
		moves += ones(height);
	}
	plan->count = count;
	plan->moves = moves;
	return plan;
}

int main(void)
{
	struct hanoi_stream stream = { .plan = any_plan(), .numbering = any_from(0, 2) };
	u64 offset = nondet_u64(), cached = any_from(0, stream.plan->count);
	const char *text;
	size_t length;

	hanoi_generator = any_move;
	stream.skip = any_from(0, stream.plan->moves);
	stream.cached = cached < stream.plan->count ? &stream.plan->transfers[cached] : NULL;
	for (int i = 0; i < HANOI_PEGS; i++) {
		stream.block[i] = malloc(HANOI_BLOCK_LINES * HANOI_LINE_SIZE);
		given(stream.block[i]);
	}

	length = hanoi_stream_text(&stream, offset, &text);
	if (offset / HANOI_LINE_SIZE < stream.plan->moves - stream.skip) {
		prove(length > 0 && __CPROVER_r_ok(text, length));
		qed();
	} else {
		prove(length == 0);
		qed();
	}
}
