// SPDX-License-Identifier: GPL-2.0

int hanoi_stream_init(struct hanoi_stream *stream)
{
	*stream = (struct hanoi_stream) {};
	for (unsigned int i = 0; i < HANOI_PEGS; i++) {
		stream->block[i] = kvmalloc(HANOI_BLOCK_LINES * HANOI_LINE_SIZE, HANOI_GFP);
		if (!stream->block[i])
			return -ENOMEM;
	}
	return 0;
}
