// SPDX-License-Identifier: GPL-2.0
/* From bytes to the lines of the answer, without colours. */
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
	wchar_t start[MAX_LINE + 1], *end;	/* the line; a line end inside brackets is a \v */
	__u64 first_line, line;			/* of its start, and of the next character */
	bool is_typed, in_fence, in_bracket;
	long depth, outer_depth;		/* in [ ]: now, and outside moves = [...] */
	enum mark mark, best_mark;
	struct list empty, outside, block, best;
	struct list *list;			/* @outside or @block, whichever is being read */
	__u64 moves_before_best;		/* of @outside */
	int blocks;				/* that count */
} text;

static int peek(void)
{
	return ungetc(getc_unlocked(text.file), text.file);
}

static int next_byte(void)
{
	return --text.allowance < 0 ? EOF : getc_unlocked(text.file);
}

/* Returns where a suffix of the line starts, spaces and letter case apart, or NULL. */
static wchar_t *suffix(const char *wanted)
{
	size_t left = strlen(wanted);
	wchar_t *at = text.end;

	while (left && at > text.start) {
		at--;
		if (*at != ' ' && lower(*at) != wanted[--left])
			return NULL;
	}
	return left ? NULL : at;
}

/* Passes on the line. If it is too long, its end stays for the next part. */
static void pass_on(void)
{
	__u64 legal = text.list->legal;
	const wchar_t *rest = text.start;

	*text.end = L'\0';
	rest += lines_take(text.list, text.start, (int)(text.end - text.start), text.first_line);
	if (text.is_typed)
		lines_release(text.list);
	if (text.list->legal != legal && text.mark >= text.best_mark)
		text.allowance = MAX_IDLE;

	text.first_line = text.line;
	text.end = text.start;
	for (; *rest; rest++) {
		text.first_line -= *rest == '\v';
		*text.end++ = *rest;
	}
}

static bool has_anything_like_a_move(const struct list *list)
{
	return list->moves || list->refusal.line;
}

/* A block counts if it has anything like a move, and an <answer> if it has anything at all. */
static void change_mark(enum mark mark)
{
	static const char * const names[] = { "", "fenced block", "moves = [...]", "<answer>" };

	pass_on();
	lines_release(text.list);
	if (has_anything_like_a_move(&text.block) || (text.mark == TAGGED && text.block.skips)) {
		text.blocks++;
		if (text.mark >= text.best_mark) {
			text.best = text.block;
			text.best_mark = text.mark;
			text.moves_before_best = text.outside.moves;
		}
	}
	text.mark = mark;
	text.list = mark ? &text.block : &text.outside;
	text.block = text.empty;
	set_remark(&text.block.notes[ANSWER], text.line,
		   sentence("read only the %s that starts here", names[mark]));
}

/* Neither "bad_moves = [" nor "# moves = [" is the answer. */
static bool starts_the_moves(void)
{
	const wchar_t *name = suffix("moves=[") ?: suffix("moves\":[") ?: suffix("moves}=[");

	if (!name || wmemchr(text.start, '#', name - text.start))
		return false;
	return name == text.start || (name[-1] != '_' && !class_of(name[-1]));
}

/* Whether another list is added to this one, with a plus. */
static bool goes_on(void)
{
	while (peek() == ' ' && text.allowance > 0)
		next_byte();
	return peek() == '+';
}

static void follow_brackets(wchar_t c)
{
	text.in_bracket = c == '[' || c == '{';
	text.depth += (c == '[') - (c == ']');
	if (text.mark < TAGGED && starts_the_moves()) {
		text.outer_depth = text.depth - 1;
		change_mark(ASSIGNED);
	} else if (text.mark == ASSIGNED && text.depth == text.outer_depth && !goes_on()) {
		change_mark(UNMARKED);
	}
}

/* Adds a character to the line, and acts on any mark that it completes. */
static void add(wchar_t c)
{
	if (c != ' ' || (text.end > text.start && text.end[-1] != ' '))
		*text.end++ = c;
	if (c == '>' && (suffix("<answer>") || suffix("</answer>"))) {
		enum mark mark = suffix("<answer>") ? TAGGED : UNMARKED;

		text.end = suffix("<answer>") ?: suffix("</answer>");
		change_mark(mark);
	} else if (c == '`' && suffix("```") && text.mark < TAGGED) {
		text.in_fence = !text.in_fence;
		change_mark(text.in_fence ? FENCED : UNMARKED);
	} else if (c == '[' || c == '{' || c == ']' || c == '}') {
		follow_brackets(c);
	} else if (c == '#' || suffix("//")) {
		/* A comment ends with its line. */
		text.in_bracket = false;
	}
}

static void end_line(void)
{
	text.line++;
	if (text.in_bracket && !suffix("[") && !suffix("{"))
		*text.end++ = '\v';
	else
		pass_on();
	/* Someone who types sees each line, so there is no doubt and no later answer. */
	if (text.is_typed && text.outside.fault.line) {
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

/* Whether some of the list may be outside the block that is taken for the answer. */
static bool may_be_only_a_part(void)
{
	if (text.best_mark == FENCED)
		return text.blocks > 1 || has_anything_like_a_move(&text.outside);
	return text.best_mark == ASSIGNED && text.outside.moves > text.moves_before_best;
}

/* Takes the moves of a text, or of the answer that it marks, into an empty list. */
void judge(FILE *file, struct list *list)
{
	const char *problem = NULL;
	int byte, error;

	text = (struct text) {
		.file = file, .allowance = MAX_IDLE, .end = text.start, .first_line = 1, .line = 1,
		.is_typed = isatty(fileno(file)), .empty = *list, .outside = *list,
		.list = &text.outside,
	};
	for (int last = 0; (byte = next_byte()) > 0; last = byte) {
		if (is_ordinary[byte] && byte != last)
			*text.end++ = byte;
		else
			decode(byte);
		if (text.end == text.start + MAX_LINE)
			pass_on();
	}
	error = ferror(file) ? errno : 0;
	change_mark(UNMARKED);

	*list = text.best_mark ? text.best : text.outside;
	if (may_be_only_a_part())
		set_remark(&list->doubt, list->notes[ANSWER].line,
			   "the list seems wrong, but this block may be only part of it; put all the moves between <answer> and </answer>");
	if (!byte)
		problem = "it is not plain text; save UTF-16 as UTF-8";
	else if (text.allowance < 0 && !list->fault.line)
		problem = "the 4 MiB before here have no legal move; leave them out";
	else if (error)
		problem = sentence("%s; give a file of moves", strerror(error));
	list_end(list, text.line, problem);
}
