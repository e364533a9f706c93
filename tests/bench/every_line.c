// SPDX-License-Identifier: GPL-2.0
/*
 * The control, which takes the place of module/stream.c. It gives the same text, in copies that
 * are as long, but it formats every line. A target that it meets would say nothing of the driver.
 */
#include "stream.h"

size_t unused_stream_text(struct hanoi_stream *stream, u64 offset, const char **text);

#define hanoi_stream_text unused_stream_text
#include "../../module/stream.c" /* NOLINT(bugprone-suspicious-include): for its format_line() */
#undef hanoi_stream_text

size_t hanoi_stream_text(struct hanoi_stream *stream, u64 offset, const char **text)
{
	u64 done = stream->skip + offset / HANOI_LINE_SIZE;
	size_t lines;

	if (offset / HANOI_LINE_SIZE >= hanoi_stream_lines(stream))
		return 0;

	stream->cached = hanoi_plan_find(stream->plan, done + 1);
	done -= stream->cached->before;
	lines = min_t(u64, hanoi_transfer_moves(stream->cached) - done, HANOI_BLOCK_LINES);
	for (size_t i = 0; i < lines; i++)
		format_line(stream, done + i + 1, 0, &stream->block[0][i]);
	*text = stream->block[0]->text + offset % HANOI_LINE_SIZE;
	return lines * HANOI_LINE_SIZE - offset % HANOI_LINE_SIZE;
}
