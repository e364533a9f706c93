// SPDX-License-Identifier: GPL-2.0
/* Any bytes can be read as a list of moves, and the oracle's referee agrees with ours. */
#include <assert.h>
#include <stdint.h>

#include "movelist.h"
#include "oracle.h"

static void replay(FILE *file, int numbering)
{
	struct reader reader = { .file = file };
	struct hanoi_board ours, theirs;

	board_set_tower(&ours, 4, 0);
	theirs = ours;
	while (read_line(&reader)) {
		struct line line = parse_line(reader.text, numbering);
		struct oracle_move move = { 0, line.move.from, line.move.to };
		bool legal;

		assert(strlen(reader.text) <= MAX_LINE && !strpbrk(reader.text, "\r\n"));
		if (line.kind != LINE_MOVE)
			continue;
		move.disk = board_top(&ours, line.move.from);
		legal = referee_move(&theirs, move);
		assert(legal == !board_objection(&ours, line.move, numbering));
		if (legal)
			board_move(&ours, line.move);
		assert(!memcmp(&ours, &theirs, sizeof(ours)));
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	for (int numbering = 0; size && numbering <= HANOI_NUMBERING_LETTERS; numbering++) {
		FILE *file = fmemopen((void *)data, size, "r");

		replay(file, numbering);
		fclose(file);
	}
	return 0;
}
