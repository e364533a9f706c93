// SPDX-License-Identifier: GPL-2.0
/* hanoi show: the board after any move. */
#include <stdio.h>
#include <stdlib.h>

#include "commands.h"
#include "device.h"
#include "draw.h"
#include "message.h"

int run_show(const struct options *options)
{
	struct hanoi_snapshot snapshot = { .after = options->after };
	struct device device = device_borrow(options);

	device_check_range(&device, "--after", snapshot.after);
	device_call(device.fd, HANOI_IOC_GET_BOARD, &snapshot);
	print_board(&snapshot.board, device.numbering);
	printf("after %llu of %llu move%s; the goal is %c\n", snapshot.after, device.moves,
	       plural(device.moves), peg_name(device.numbering, (int)device.puzzle.goal));
	return EXIT_SUCCESS;
}
