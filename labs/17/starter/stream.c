// SPDX-License-Identifier: GPL-2.0

size_t hanoi_stream_text(struct hanoi_stream *stream, u64 offset,
			 const char **text)
{
	const struct hanoi_transfer *transfer = stream->cached;
	size_t lines, first_byte;
	unsigned int rotation;
	u64 done, start;

	if (offset / HANOI_LINE_SIZE >= hanoi_stream_lines(stream))
		return 0;

	/* The number of moves before the line that @offset is in. */
	done = stream->skip + offset / HANOI_LINE_SIZE;
	if (!transfer || done - transfer->before >=
				 min_t(u64, hanoi_transfer_moves(transfer), HANOI_BLOCK_LINES)) {
		transfer = hanoi_plan_find(stream->plan, done + 1);
		cache_transfer(stream, transfer);
	}

	/* From here on, moves count from the start of the transfer. */
	done -= transfer->before;
	start = done - done % HANOI_BLOCK_LINES;
	rotation = hanoi_mod3(start);
	lines = min_t(u64, hanoi_transfer_moves(transfer) - start, HANOI_BLOCK_LINES);
	if (lines == HANOI_BLOCK_LINES)
		end_block(stream, start, rotation);

	first_byte = (done - start) * HANOI_LINE_SIZE + offset % HANOI_LINE_SIZE;
	*text = (const char *)stream->block[rotation] + first_byte;
	return lines * HANOI_LINE_SIZE - first_byte;
}
