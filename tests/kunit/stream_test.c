// SPDX-License-Identifier: GPL-2.0
/* From offsets to text, above all where one block ends and the next begins. */
#include "stream.h"
#include "suites.h"

#define BLOCK	(HANOI_BLOCK_LINES * HANOI_LINE_SIZE)
#define MOST	(4 * BLOCK)

struct fixture {
	struct hanoi_stream stream;
	struct tidy tidy;
	char want[MOST];
	char got[MOST];
};

static int set_up(struct kunit *test)
{
	struct fixture *f = kunit_kzalloc(test, sizeof(*f), GFP_KERNEL);

	if (!f || hanoi_stream_init(&f->stream))
		return -ENOMEM;
	test->priv = f;
	hanoi_stream_set_numbering(&f->stream, HANOI_NUMBERING_LETTERS);
	return 0;
}

static void tear_down(struct kunit *test)
{
	struct fixture *f = test->priv;

	if (f)
		hanoi_stream_destroy(&f->stream);
}

static struct hanoi_stream *play(struct kunit *test, struct tidy tidy)
{
	struct hanoi_puzzle puzzle = tidy_puzzle(&tidy);
	struct hanoi_plan *plan = hanoi_plan_new(&puzzle);
	struct fixture *f = test->priv;

	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, plan);
	f->tidy = tidy;
	hanoi_stream_set_plan(&f->stream, plan);
	hanoi_plan_put(plan);
	return &f->stream;
}

static void check_text(struct kunit *test, u64 offset, size_t size)
{
	struct fixture *f = test->priv;
	size_t done = 0, len;
	const char *text;

	while (done < size && (len = hanoi_stream_text(&f->stream, offset + done, &text))) {
		len = min(len, size - done);
		memcpy(f->got + done, text, len);
		done += len;
	}
	len = tidy_text(&f->tidy, f->stream.numbering, f->stream.skip, offset, f->want, size);
	KUNIT_ASSERT_EQ(test, done, len);
	KUNIT_ASSERT_EQ_MSG(test, memcmp(f->got, f->want, len), 0,
			    "%u disks, skip %llu, offset %llu, size %zu",
			    f->tidy.disks, f->stream.skip, offset, size);
}

static void lines_are_as_printf_writes_them(struct kunit *test)
{
	static const char * const names[] = { "012", "123", "ABC" };
	struct hanoi_stream *stream = play(test, tidy_classic(64));
	struct fixture *f = test->priv;

	for (unsigned int numbering = 0; numbering < 3; numbering++) {
		hanoi_stream_set_numbering(stream, numbering);
		for (unsigned int disk = 1; disk <= 64; disk++) {
			struct oracle_move move = tidy_move(&f->tidy, BIT_ULL(disk - 1));
			const char *text;

			stream->skip = BIT_ULL(disk - 1) - 1;
			KUNIT_ASSERT_GE(test, hanoi_stream_text(stream, 0, &text), 16);
			memcpy(f->got, text, 16);
			snprintf(f->want, MOST, "disk %2u: %c -> %c\n", disk,
				 names[numbering][move.from], names[numbering][move.to]);
			KUNIT_ASSERT_STREQ(test, &f->got[0], &f->want[0]);
		}
	}
}

static void every_alignment_round_an_edge(struct kunit *test)
{
	struct hanoi_stream *stream = play(test, tidy_classic(64));

	/* Three edges in a row meet all three rotations, here and past move 2^63. */
	for (int far = 0; far < 2; far++) {
		stream->skip = far ? BIT_ULL(63) - 2 * HANOI_BLOCK_LINES : 0;
		for (u64 edge = BLOCK; edge <= 3 * BLOCK; edge += BLOCK) {
			for (u64 offset = edge - 33; offset <= edge + 17; offset++) {
				check_text(test, offset, 1);
				check_text(test, offset, 51);
			}
		}
	}
}

static void every_height_at_both_ends(struct kunit *test)
{
	for (unsigned int disks = 1; disks <= 64; disks++) {
		struct hanoi_stream *stream = play(test, tidy_classic(disks));

		check_text(test, 0, disks <= 13 ? MOST : 100);
		stream->skip = stream->plan->moves - min(stream->plan->moves, 1100ULL);
		check_text(test, 0, MOST);
		check_text(test, S64_MAX, 16);
	}
}

static void across_transfers(struct kunit *test)
{
	u64 random = hanoi_test_seed;

	for (unsigned int round = 0; round < 64; round++) {
		struct hanoi_stream *stream = play(test, random_tidy(&random, round + 1));

		hanoi_stream_set_numbering(stream, random_below(&random, 3));
		check_text(test, 0, 4000);
		for (unsigned int i = 0; i < stream->plan->count; i += 5) {
			stream->skip = max(stream->plan->transfers[i].before, 3ULL) - 3;
			check_text(test, random_below(&random, 16), 100);
		}
		stream->skip = random_up_to(&random, stream->plan->moves);
		check_text(test, random_below(&random, MOST), random_below(&random, 2 * BLOCK));
	}
}

static struct kunit_case hanoi_stream_cases[] = {
	KUNIT_CASE(lines_are_as_printf_writes_them),
	KUNIT_CASE(every_alignment_round_an_edge),
	KUNIT_CASE(every_height_at_both_ends),
	KUNIT_CASE(across_transfers),
	{}
};

static struct kunit_suite hanoi_stream_suite = {
	.name = "hanoi_stream",
	.init = set_up,
	.exit = tear_down,
	.test_cases = hanoi_stream_cases,
};

kunit_test_suite(hanoi_stream_suite);
