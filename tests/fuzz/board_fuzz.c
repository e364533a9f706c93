// SPDX-License-Identifier: GPL-2.0
/* Whatever --board accepts holds each disk once, and survives being written out. */
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "board.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	char *text = strndup((const char *)data, size);
	int seen[256] = { 0 };
	struct hanoi_board board, again;
	const char *problem = board_parse(text, &board);

	free(text);
	if (problem)
		return 0;
	for (int peg = 0; peg < HANOI_PEGS; peg++) {
		for (int i = 0; i < HANOI_MAX_DISKS; i++) {
			assert(!board.disk[peg][i] == (i >= board.height[peg]));
			seen[board.disk[peg][i]]++;
		}
	}
	assert(seen[1]);
	for (int disk = 1; disk <= board_disks(&board); disk++)
		assert(seen[disk] == 1);
	problem = board_parse(board_format(&board), &again);
	assert(!problem && !memcmp(&board, &again, sizeof(board)));
	return 0;
}
