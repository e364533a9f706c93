// SPDX-License-Identifier: GPL-2.0
/* Telling the user what went wrong. */
#include <limits.h>
#include <stdarg.h>
#include <wchar.h>
#include <wctype.h>

#include "client.h"

/* Controls could drive the terminal, and marks for right-to-left text could reorder the line. */
bool is_safe(wchar_t c)
{
	return iswprint(c) && c != 0x61c && c != 0xfeff && !(c >= 0x200b && c <= 0x200f) &&
	       !(c >= 0x2028 && c <= 0x202e) && !(c >= 0x2060 && c <= 0x2069);
}

const char *printable(const char *text)
{
	static char safe[PATH_MAX + MAX_SENTENCE];
	char *end = safe;

	while (*text && end < safe + sizeof(safe) - MB_LEN_MAX) {
		wchar_t c = 0;
		size_t size = mbrtowc(&c, text, strlen(text), &(mbstate_t) { 0 });

		end = is_safe(c) ? mempcpy(end, text, size) : mempcpy(end, " ", 1);
		text += c ? size : 1;
	}
	*end = '\0';
	return safe;
}

const char *sentence(const char *format, ...)
{
	static char text[MAX_SENTENCE];
	char draft[MAX_SENTENCE];
	va_list args;

	va_start(args, format);
	vsnprintf(draft, sizeof(draft), format, args);
	va_end(args);
	return memcpy(text, draft, strlen(draft) + 1);
}
