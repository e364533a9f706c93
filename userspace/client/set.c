// SPDX-License-Identifier: GPL-2.0
/* hanoi set: the one command that changes what other users see. */
#include <fcntl.h>
#include <stdlib.h>

#include "commands.h"
#include "device.h"
#include "message.h"

int run_set(const struct options *options)
{
	if (options->source == PUZZLE_OF_DEVICE && options->to == UNSET &&
	    options->numbering == UNSET)
		die("there is nothing to set; give a number of disks, --board, --to or --numbering");

	device_apply(device_open(options->device, O_WRONLY), options);
	return EXIT_SUCCESS;
}
