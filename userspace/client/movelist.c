// SPDX-License-Identifier: GPL-2.0
/*
 * Moves as programs and people write them. There is one rule: the last two peg
 * names on a line are from and to, and a number after "disk" names the disk.
 */
#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "message.h"
#include "movelist.h"

/* A line ends with LF, CRLF, CR or the file. */
bool read_line(struct reader *reader)
{
	int c = getc_unlocked(reader->file);
	size_t len = 0;

	if (c == '\n' && reader->after_cr)
		c = getc_unlocked(reader->file);
	reader->number++;
	for (; c != EOF && c != '\n' && c != '\r'; c = getc_unlocked(reader->file)) {
		if (!c)
			reader->problem = "it is not plain text; save UTF-16 as UTF-8";
		else if (len == MAX_LINE)
			reader->problem = "the line is longer than 4 KiB; write one move a line";
		if (reader->problem)
			return false;
		reader->text[len++] = (char)c;
	}
	if (ferror(reader->file)) {
		reader->problem = sentence("%s; give a file of moves", strerror(errno));
		return false;
	}
	reader->text[len] = '\0';
	reader->after_cr = c == '\r';
	return len || c != EOF;
}

/* A word is a run of letters or a run of digits; all else only parts words. */
static size_t next_word(const char **text)
{
	const unsigned char *start = (const unsigned char *)*text, *end;

	while (*start && !isalnum(*start))
		start++;
	for (end = start; isdigit(*start) ? isdigit(*end) : isalpha(*end);)
		end++;
	*text = (const char *)start;
	return end - start;
}

static bool is_blank(const char *text)
{
	static const char byte_order_mark[] = "\xef\xbb\xbf";

	if (!strncmp(text, byte_order_mark, 3))
		text += 3;
	return !text[strspn(text, " \t\f\v")];
}

struct line parse_line(const char *text, int numbering)
{
	struct line line = { .kind = is_blank(text) ? LINE_BLANK : LINE_OTHER, .disk = -1 };
	int names[HANOI_NUMBERING_LETTERS + 1] = { 0 };
	bool after_disk = false;

	for (size_t len; (len = next_word(&text)); text += len) {
		if (after_disk && isdigit((unsigned char)*text)) {
			line.disk = strtol(text, NULL, 10);
		} else if (len == 1) {
			int peg = peg_named(numbering, *text);

			for (int other = 0; other <= HANOI_NUMBERING_LETTERS; other++)
				names[other] += peg_named(other, *text) >= 0;
			if (peg >= 0)
				line.move = (struct move) { line.move.to, peg };
		}
		after_disk = len == 4 && !strncasecmp(text, "disk", 4);
	}

	if (names[numbering] >= 2)
		line.kind = LINE_MOVE;
	else if (names[0] >= 2 || names[1] >= 2 || names[2] >= 2)
		line.kind = LINE_OTHER_NUMBERING;
	return line;
}
