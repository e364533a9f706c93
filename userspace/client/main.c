// SPDX-License-Identifier: GPL-2.0
/* hanoi, the client of /dev/hanoi: its commands and its help. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "message.h"
#include "options.h"

const struct command commands[] = {
	{ "solve", run_solve, " [--skip K] [--count M]",
	  "print the solution, or M moves of it after the first K" },
	{ "set", run_set, "",
	  "change the device's puzzle or numbering, for later readers" },
	{ "info", run_info, "",
	  "describe the puzzle, and how long it takes" },
	{ "show", run_show, " [--after K]",
	  "draw the board, at the start or after K moves" },
	{ "check", run_check, " [--shortest] [FILE]",
	  "referee a list of moves; with --shortest, only the fewest will do" },
	{ "play", run_play, " [--auto]",
	  "play the game, or with --auto watch the device play it" },
	{ 0 }
};

void print_help(const struct command *command)
{
	puts("Usage:");
	for (const struct command *c = commands; c->name; c++) {
		if (!command || c == command)
			printf("  hanoi %s [PUZZLE]%s\n      %s\n",
			       c->name, c->arguments, c->summary);
	}
	puts("\nPUZZLE is the device's, unless it is one of:\n"
	     "  N [--from PEG] [--to PEG]  a tower of 1 to 64 disks\n"
	     "  --board BOARD [--to PEG]   any stacking: three pegs, bottom first, as 3,1/2/\n"
	     "\nOptions:\n"
	     "  --numbering letters|zero|one  call the pegs A B C, 0 1 2 or 1 2 3\n"
	     "  --device PATH                 use this in place of /dev/hanoi\n"
	     "  --help, --version\n"
	     "\nSee hanoi(1) for more.");
}

int main(int argc, char **argv)
{
	struct options options;
	int status = EXIT_SUCCESS;

	/* Let these come as errors from write(), which output_failed() explains. */
	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);

	parse_options(argc, argv, &options);
	if (options.command)
		status = options.command->run(&options);
	if (fflush(stdout) || ferror(stdout))
		output_failed();
	return status;
}
