// SPDX-License-Identifier: GPL-2.0
/* From bytes to the lines of the answer, without colours and comments, a batch at a time. */
#include <ctype.h>
#include <errno.h>
#include <unistd.h>

#include "reading.h"

#define MAX_IDLE	(4 << 20)	/* bytes that are read after the latest legal move */
#define ESCAPE		0x1b

/* The ways to mark an answer. A later way outranks an earlier one. */
enum mark { UNMARKED, FENCED, ASSIGNED, TAGGED };

/* These bytes need no decoding, and end no mark. */
static const bool is_ordinary[256] = {
	[' '] = true, ['(' ... '.'] = true, ['0' ... '='] = true, ['A' ... 'Z'] = true,
	['a' ... 'z'] = true,
};

static struct text {
	FILE *file;
	long allowance;				/* how many more bytes may be read */
	wchar_t batch[MAX_BATCH + 1], *end;	/* a line end inside a record is a \v */
	__u64 first_line, line;			/* of the batch, and of the next character */
	bool is_typed, in_fence, in_bracket;
	long depth, outer_depth;		/* in [ ]: now, and outside moves = [...] */
	enum mark mark, best_mark;
	struct list empty, outside, block, best;
	struct list *list;			/* @outside or @block, whichever is being read */
} text;

static int peek(void)
{
	return ungetc(getc_unlocked(text.file), text.file);
}

static int next_byte(void)
{
	return --text.allowance < 0 ? EOF : getc_unlocked(text.file);
}

/* Whether the batch ends with a suffix, spaces and letter case apart. */
static inline bool ends_with(const char *suffix)
{
	size_t left = strlen(suffix);

	for (const wchar_t *at = text.end; left && at > text.batch;) {
		if (*--at != ' ' && lower(*at) != suffix[--left])
			return false;
	}
	return !left;
}

/* Unless the batch @is_whole, its last record may go on, and stays for the next batch. */
static void end_batch(bool is_whole)
{
	__u64 legal = text.list->legal;
	const wchar_t *rest;

	*text.end = L'\0';
	rest = list_take(text.list, text.batch, text.end, text.first_line, is_whole);
	if (text.list->legal != legal && text.mark >= text.best_mark)
		text.allowance = MAX_IDLE;
	text.first_line = text.line;
	for (text.end = text.batch; *rest; *text.end++ = *rest++)
		text.first_line -= *rest == '\n' || *rest == '\v';
}

/* A block counts if it has anything like a move, and an <answer> if it has anything at all. */
static void change_mark(enum mark mark)
{
	static const char * const names[] = { "", "fenced block", "moves = [...]", "<answer>" };

	end_batch(true);
	if (text.mark == FENCED && (text.outside.moves || text.best_mark))
		set_remark(&text.block.doubt, text.block.notes[ANSWER].line,
			   "the list seems wrong, but this block may be only part of it; put all the moves between <answer> and </answer>");
	if (text.mark >= text.best_mark &&
	    (text.block.moves || (text.mark == TAGGED && text.block.skips))) {
		text.best = text.block;
		text.best_mark = text.mark;
	}
	text.mark = mark;
	text.list = mark ? &text.block : &text.outside;
	text.block = text.empty;
	set_remark(&text.block.notes[ANSWER], text.line,
		   sentence("read only the %s that starts here", names[mark]));
}

/* Adds a character to the batch, and acts on any mark that it completes. */
static void add(wchar_t c)
{
	if (c != ' ' || (text.end > text.batch && text.end[-1] != ' '))
		*text.end++ = c;
	if (c == '>' && ends_with("r>") && (ends_with("<answer>") || ends_with("</answer>"))) {
		enum mark mark = ends_with("<answer>") ? TAGGED : UNMARKED;

		text.end -= strlen(mark ? "<answer>" : "</answer>");
		change_mark(mark);
	} else if (c == '`' && ends_with("```") && text.mark < TAGGED) {
		text.in_fence = !text.in_fence;
		change_mark(text.in_fence ? FENCED : UNMARKED);
	} else if (c == '[' || c == '{' || c == ']' || c == '}') {
		text.in_bracket = c == '[' || c == '{';
		text.depth += (c == '[') - (c == ']');
		if (text.mark < TAGGED &&
		    (ends_with("moves=[") || ends_with("moves\":[") || ends_with("moves}=["))) {
			text.outer_depth = text.depth - 1;
			change_mark(ASSIGNED);
		} else if (text.mark == ASSIGNED && text.depth == text.outer_depth) {
			change_mark(UNMARKED);
		}
	} else if ((c == '/' && ends_with("//")) ||
		   (c == '#' && (peek() == ' ' || isalpha(peek())) && !ends_with("##") &&
		    !ends_with("|#") && !ends_with("disk#") && !ends_with("move#"))) {
		while (peek() != '\n' && peek() != '\r' && next_byte() != EOF)
			;
	}
}

/* Lines wait in the batch only so that their shape can be learnt. */
static void end_line(void)
{
	bool goes_on = text.in_bracket && !ends_with("[") && !ends_with("{");

	*text.end++ = goes_on ? '\v' : '\n';
	text.line++;
	if (!goes_on && (text.list->shape.count || text.end > text.batch + MAX_BATCH * 3 / 4 ||
			 text.is_typed))
		end_batch(true);
	/* Someone who types sees each line, so there is no doubt and no later answer. */
	if (text.is_typed && text.outside.verdict == ILLEGAL) {
		text.outside.doubt.line = 0;
		text.allowance = 0;
	}
}

/* A colour code goes on to its first letter. What is not UTF-8 becomes a space. */
static void decode(int byte)
{
	mbstate_t state = { 0 };
	wchar_t c = ' ';

	if (byte == ESCAPE) {
		while (peek() >= ' ' && byte != EOF && !isalpha(byte))
			byte = next_byte();
	} else if (byte == '\n' || (byte == '\r' && peek() != '\n')) {
		end_line();
	} else if (byte >= ' ' && byte < 0x80) {
		add(byte);
	} else {
		while (mbrtowc(&c, &(char) { byte }, 1, &state) == (size_t)-2 && peek() >= 0x80)
			byte = next_byte();
		add(fold(c));
	}
}

/* Takes the moves of a text, or of the answer that it marks, into an empty list. */
void judge(FILE *file, struct list *list)
{
	int byte, error;

	text = (struct text) {
		.file = file, .allowance = MAX_IDLE, .end = text.batch, .first_line = 1, .line = 1,
		.is_typed = isatty(fileno(file)), .empty = *list, .outside = *list,
		.list = &text.outside,
	};
	for (int last = 0; (byte = next_byte()) > 0; last = byte) {
		if (is_ordinary[byte] && byte != last)
			*text.end++ = byte;
		else
			decode(byte);
		if (text.end == text.batch + MAX_BATCH)
			end_batch(false);
	}
	error = ferror(file) ? errno : 0;
	change_mark(UNMARKED);
	*list = text.best_mark ? text.best : text.outside;
	list_end(list, text.line,
		 !byte ? "it is not plain text; save UTF-16 as UTF-8" :
		 text.allowance < 0 ? "the 4 MiB before here have no legal move; leave them out" :
		 error ? sentence("%s; give a file of moves", strerror(error)) : NULL);
}
