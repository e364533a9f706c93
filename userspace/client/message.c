// SPDX-License-Identifier: GPL-2.0
/* Telling the user what went wrong. */
#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

#include "message.h"

/* Controls could drive the terminal, and marks for right-to-left text could reorder the line. */
static bool is_safe(wchar_t c)
{
	return iswprint(c) && c != 0x61c && c != 0xfeff && !(c >= 0x200b && c <= 0x200f) &&
	       !(c >= 0x2028 && c <= 0x202e) && !(c >= 0x2060 && c <= 0x2069);
}

/* The user's words may be quoted in it, and may have been cut in the middle of a character. */
static void __printf(1, 0) say(const char *format, va_list args)
{
	char text[1024], safe[sizeof(text)], *end = safe;

	vsnprintf(text, sizeof(text), format, args);
	for (const char *next = text; *next;) {
		wchar_t c = 0;
		size_t size = mbrtowc(&c, next, strlen(next), &(mbstate_t) { 0 });

		if (size > MB_LEN_MAX) {
			next++;
			continue;
		}
		if (is_safe(c))
			end = mempcpy(end, next, size);
		else
			*end++ = ' ';
		next += size;
	}
	fprintf(stderr, "hanoi: %.*s\n", (int)(end - safe), safe);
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
