// SPDX-License-Identifier: GPL-2.0
/* Telling the user what went wrong. */
#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "message.h"

static void __printf(1, 0) say(const char *format, va_list args)
{
	char text[1024];

	vsnprintf(text, sizeof(text), format, args);
	/* The user's words may be quoted in it, and must not drive the terminal. */
	for (char *c = text; *c; c++) {
		if (iscntrl((unsigned char)*c))
			*c = ' ';
	}
	fprintf(stderr, "hanoi: %s\n", text);
}

void note(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	say(format, args);
	va_end(args);
}

void die(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	say(format, args);
	va_end(args);
	exit(EXIT_TROUBLE);
}

const char *sentence(const char *format, ...)
{
	static char text[256];
	va_list args;

	va_start(args, format);
	vsnprintf(text, sizeof(text), format, args);
	va_end(args);
	return text;
}

void output_failed(void)
{
	if (errno == ENOSPC || errno == EDQUOT || errno == EFBIG)
		die("cannot write the output: %s; make room, or write it somewhere else",
		    strerror(errno));
	if (errno != EPIPE)
		die("cannot write the output: %s; check where it is redirected", strerror(errno));
}
