// SPDX-License-Identifier: GPL-2.0
/* From the command line to struct options. */
#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "message.h"
#include "options.h"

#define SPACE " \t\r\n"

enum {
	FROM, TO, BOARD, NUMBERING, DEVICE, HELP, SHOW_VERSION,
	/* Only some commands take these. */
	SKIP, COUNT, AFTER, SHORTEST, AUTO, OPTIONS
};

static const struct option long_options[] = {
	{ "from", required_argument, NULL, FROM },
	{ "to", required_argument, NULL, TO },
	{ "board", required_argument, NULL, BOARD },
	{ "numbering", required_argument, NULL, NUMBERING },
	{ "device", required_argument, NULL, DEVICE },
	{ "help", no_argument, NULL, HELP },
	{ "version", no_argument, NULL, SHOW_VERSION },
	{ "skip", required_argument, NULL, SKIP },
	{ "count", required_argument, NULL, COUNT },
	{ "after", required_argument, NULL, AFTER },
	{ "shortest", no_argument, NULL, SHORTEST },
	{ "auto", no_argument, NULL, AUTO },
	{ 0 }
};

const char * const numbering_names[] = {
	[HANOI_NUMBERING_ZERO] = "zero",
	[HANOI_NUMBERING_ONE] = "one",
	[HANOI_NUMBERING_LETTERS] = "letters",
};

static char *trim(char *text)
{
	char *end = text + strlen(text);

	while (end > text && strchr(SPACE, end[-1]))
		*--end = '\0';
	return text + strspn(text, SPACE);
}

static bool is_number(const char *text)
{
	text += strspn(text, SPACE);
	text += *text == '+' || *text == '-';
	return isdigit((unsigned char)*text) && !text[strspn(text, "0123456789" SPACE)];
}

static __u64 parse_number(const char *what, char *text, __u64 least, __u64 most)
{
	__u64 value;
	char *end;

	text = trim(text);
	errno = 0;
	value = strtoull(text, &end, 10);
	if (end == text || *end)
		die("%s must be a whole number, in digits alone, not '%s'", what, text);
	if (errno || *text == '-' || value < least || value > most)
		die("%s is out of range: give %llu to %llu, not %s", what, least, most, text);
	return value;
}

static int parse_numbering(char *text)
{
	text = trim(text);
	for (int numbering = 0; numbering <= HANOI_NUMBERING_LETTERS; numbering++) {
		if (!strcasecmp(text, numbering_names[numbering]))
			return numbering;
	}
	die("--numbering must be letters, zero or one, not '%s'", text);
}

static int parse_peg(const char *what, char *text, int numbering)
{
	bool digits = numbering == HANOI_NUMBERING_ZERO || numbering == HANOI_NUMBERING_ONE;
	int peg = -1;

	text = trim(text);
	if (!digits && is_number(text))
		die("%s %s is ambiguous: give A, B or C, or add --numbering zero or one",
		    what, text);
	if (strlen(text) == 1)
		peg = peg_named(is_number(text) ? numbering : HANOI_NUMBERING_LETTERS, *text);
	if (peg < 0 && digits)
		die("%s must be A, B or C, or %c to %c, not '%s'", what,
		    peg_name(numbering, 0), peg_name(numbering, 2), text);
	if (peg < 0)
		die("%s must be A, B or C, not '%s'", what, text);
	return peg;
}

static void parse_puzzle(char *disks, char *const given[], struct options *options)
{
	struct hanoi_puzzle *puzzle = &options->puzzle;

	if (disks && given[BOARD])
		die("a puzzle is a number of disks or a --board; give only one");
	if (given[FROM] && !disks)
		die("--from goes with a number of disks, as in: 8 --from B");

	if (disks) {
		int count = (int)parse_number("the number of disks", disks, 1, HANOI_MAX_DISKS);
		int from = given[FROM] ? parse_peg("--from", given[FROM], options->numbering) : 0;

		options->source = PUZZLE_TOWER;
		board_set_tower(&puzzle->start, count, from);
		puzzle->goal = classic_goal(count, from);
	} else if (given[BOARD]) {
		const char *problem = board_parse(given[BOARD], &puzzle->start);

		if (problem)
			die("%s", problem);
		options->source = PUZZLE_BOARD;
		puzzle->goal = HANOI_PEGS - 1;
	}
	if (given[TO]) {
		options->to = parse_peg("--to", given[TO], options->numbering);
		puzzle->goal = options->to;
	}
}

static void parse_operands(char **operands, char *const given[], struct options *options)
{
	bool takes_file = strstr(options->command->arguments, "FILE");
	char *disks = NULL;

	if (takes_file && *operands && operands[1] && !is_number(*operands))
		die("check takes one file, after the number of disks; see hanoi check --help");
	if (*operands && (!takes_file || is_number(*operands)))
		disks = *operands++;
	if (*operands && takes_file) {
		if (strcmp(*operands, "-") != 0)
			options->file = *operands;
		operands++;
	}
	if (*operands)
		die("'%s' is one argument too many; see hanoi %s --help",
		    *operands, options->command->name);
	parse_puzzle(disks, given, options);
}

static const struct command *find_command(const char *name)
{
	for (const struct command *command = commands; name && command->name; command++) {
		if (!strcasecmp(name, command->name))
			return command;
	}
	return NULL;
}

/* Only gathers the words, since what one means can depend on a later one. */
static void gather(int argc, char **argv, char *given[])
{
	int option;

	while ((option = getopt_long(argc, argv, ":h", long_options, NULL)) != -1) {
		if (option == ':')
			die("%s needs a value; see hanoi --help", argv[optind - 1]);
		if (option == '?' && isdigit(optopt))
			die("a negative number is out of range: give 1 to %d disks",
			    HANOI_MAX_DISKS);
		if (option == '?' && isgraph(optopt))
			die("there is no option -%c; see hanoi --help", optopt);
		if (option == '?')
			die("cannot tell what %s means; see hanoi --help", argv[optind - 1]);
		given[option == 'h' ? HELP : option] = optarg ?: argv[optind - 1];
	}
}

/* Leaves the command NULL if --help or --version has already been answered. */
void parse_options(int argc, char **argv, struct options *options)
{
	char *given[OPTIONS] = { NULL };
	const struct command *command;

	*options = (struct options) { .numbering = UNSET, .to = UNSET, .count = ULLONG_MAX };
	gather(argc, argv, given);
	command = find_command(argv[optind]);
	if (given[SHOW_VERSION]) {
		puts("hanoi " VERSION);
		return;
	}
	if (given[HELP]) {
		print_help(command);
		return;
	}
	if (!command)
		die("start with a command: solve, set, info, show, check or play; see hanoi --help");
	for (int option = SKIP; option < OPTIONS; option++) {
		if (given[option] && !strstr(command->arguments, long_options[option].name))
			die("%s does not take --%s; see hanoi %s --help",
			    command->name, long_options[option].name, command->name);
	}

	options->command = command;
	options->device = given[DEVICE] ?: DEFAULT_DEVICE;
	options->shortest = given[SHORTEST];
	options->automatic = given[AUTO];
	if (given[NUMBERING])
		options->numbering = parse_numbering(given[NUMBERING]);
	if (given[SKIP])
		options->skip = parse_number("--skip", given[SKIP], 0, ULLONG_MAX);
	if (given[COUNT])
		options->count = parse_number("--count", given[COUNT], 0, ULLONG_MAX);
	if (given[AFTER])
		options->after = parse_number("--after", given[AFTER], 0, ULLONG_MAX);
	parse_operands(&argv[optind + 1], given, options);
}
