// SPDX-License-Identifier: GPL-2.0
/* From text to words and numbers, each with the marks that stand before it. */
#include <limits.h>
#include <sys/param.h>

#include "reading.h"

static const wchar_t * const vocabulary[][10] = {
	[DISK] = { L"disk", L"disc", L"ring" },
	[FROM] = { L"from" },
	[TO] = { L"to", L"onto", L"into" },
	[FILLER] = { L"move", L"the", L"top", L"number", L"no", L"first", L"next", L"finally" },
	[STEP] = { L"step" },
	[PLACE] = { L"peg", L"pole", L"rod", L"post", L"tower", L"stack" },
	[THEN] = { L"then", L"and" },
	[SOURCE] = { L"source", L"src", L"origin", L"start" },
	[TARGET] = { L"target", L"destination", L"dest", L"dst", L"end" },
	[MANY] = { L"disks", L"discs", L"rings", L"solving", L"hanoi", L"puzzle" },
	[NUMERAL] = { L"one", L"two", L"three", L"four", L"five", L"six", L"seven", L"eight" },
	[LIST] = { L"moves", L"steps", L"pegs", L"solution", L"answer", L"output" },
};

static const unsigned short marks[128] = {
	['>'] = ARROW, ['<'] = BACK_ARROW, [':'] = COLON, ['?'] = COLON, ['='] = EQUALS,
	['^'] = POWER, [','] = COMMA, ['|'] = BAR, ['.'] = FULL_STOP, [';'] = SEMICOLON,
	['\v'] = NEW_LINE, ['('] = OPENING, ['['] = OPENING, ['{'] = OPENING,
	[')'] = CLOSING, [']'] = CLOSING, ['}'] = CLOSING,
	['~'] = CANCEL, ['#'] = CANCEL, ['/'] = CANCEL, ['%'] = CANCEL,
};

/* Arrows, crosses and full-width forms become their ASCII likes, and controls a space. */
wchar_t fold(wchar_t c)
{
	if (wcschr(L"←⇐⇦⟵⟸⬅◀↤", c))
		return '<';
	if (wcschr(L"→⇒⇨⟶⟹⮕▶►↦»", c) || (c >= L'➔' && c <= L'➾'))
		return '>';
	if (wcschr(L"✗✘❌", c))
		return '~';
	if (c == L'−')
		return '-';
	if (c < ' ' || c == 0xa0 || c == 0xfeff)
		return ' ';
	return c >= L'！' && c <= L'～' ? c - L'！' + '!' : c;
}

/* Whether a word goes on at this character. "disk1", "fromPeg" and "AC" are two words each. */
static inline bool goes_on(const wchar_t *at)
{
	enum class class = class_of(*at);

	if (class == OTHER || class == IDEOGRAPH ||
	    (class == CAPITAL && *at <= 'D' && at[-1] <= 'D' && !class_of(at[1])))
		return false;
	return class_of(at[-1]) == class || (class == SMALL && class_of(at[-1]) == CAPITAL);
}

/* These two return the end of what they read, or NULL if the text does not start with it. */
const wchar_t *read_peg(const wchar_t *text, const struct list *list, int *peg)
{
	const wchar_t *longest = text, first = lower(*text);

	for (int i = 0; i < HANOI_PEGS; i++) {
		const wchar_t *name = list->names[i], *end = text + 1;

		if (*name != first)
			continue;
		for (name++; *name && *name == lower(*end); name++)
			end++;
		if (!*name && end > longest && !goes_on(end)) {
			longest = end;
			*peg = i;
		}
	}
	return longest > text ? longest : NULL;
}

const wchar_t *read_number(const wchar_t *text, int *number)
{
	const wchar_t *end = text;

	for (*number = 0; *end >= '0' && *end <= '9'; end++)
		*number = 10 * MIN(*number, INT_MAX / 16) + *end - '0';
	return end > text ? end : NULL;
}

const wchar_t *skip_word(const wchar_t *text)
{
	while (goes_on(++text))
		;
	return text;
}

static enum kind meaning(const wchar_t *text, size_t length)
{
	for (enum kind kind = DISK; kind <= LIST; kind++) {
		for (const wchar_t * const *word = vocabulary[kind]; *word; word++) {
			if (**word == lower(*text) && !wcsncasecmp(text, *word, length) &&
			    !(*word)[length])
				return kind;
		}
	}
	return length == 1 && *text < 0x80 ? LETTER : UNKNOWN;
}

enum kind as_label(enum kind kind)
{
	return kind == SOURCE ? FROM : kind == TARGET ? TO : kind;
}

/* A label holds across other known words, as in "from the target peg A", but not across a pause. */
static enum kind label_of(const struct token *token)
{
	enum kind kind = token[-1].kind, label = token[-1].label;

	if (token->marks & (COMMA | BAR | CLOSING) || (kind == DISK && token->marks & OPENING) ||
	    kind == END_OF_LINE)
		return UNKNOWN;
	if (kind == FILLER || (kind >= PLACE && (label == FROM || label == TO)))
		return label;
	return as_label(kind);
}

/* Reads the marks before a token. Returns where they end. */
static const wchar_t *read_marks(struct token *token)
{
	const wchar_t *text = token[-1].end;
	bool starts_the_line = token[-1].kind == END_OF_LINE;
	unsigned int bracket = OPENING;

	for (; *text && class_of(*text) == OTHER; text++) {
		unsigned int mark = *text < 0x80 ? marks[*text] : 0;

		/* In some languages these start a comment too. */
		if ((*text == '-' && text[1] == '-') || (*text == ';' && starts_the_line))
			mark |= CANCEL;
		/* The # of "disk #2" starts none. */
		if ((*text == '#' && token[-1].kind != DISK && token[-1].kind != FILLER) ||
		    (*text == '/' && (text[1] == '/' || token->marks & COMMENT)))
			mark = COMMENT;
		token->marks |= mark;
		token->lists += mark == CLOSING && bracket == OPENING;
		bracket = mark & (OPENING | CLOSING) ?: bracket;
	}
	return text;
}

/* A dash that follows a word at once, as in "1-2", is no minus. */
static bool is_negative(const struct token *token)
{
	bool follows_a_word = token[-1].kind != END_OF_LINE && token->text - token[-1].end == 1;

	return token->text > token[-1].end && token->text[-1] == '-' && !follows_a_word;
}

/* Reads the token that follows token[-1]. */
void next_token(struct token *token, const struct list *list)
{
	const wchar_t *text;

	*token = (struct token) { .kind = END_OF_LINE, .peg = NONE };
	text = read_marks(token);
	if (!*text)
		return;
	token->text = text;
	token->end = read_peg(text, list, &token->peg) ?: skip_word(text);
	if (read_number(text, &token->value) == token->end)
		token->kind = NUMBER;
	else
		token->kind = token->peg != NONE ? PEG : meaning(text, token->end - text);
	if (token->kind == NUMBER && is_negative(token)) {
		token->kind = LETTER;
		token->marks |= CANCEL;
	}
	token->role = token->kind == PEG ? ANY_PEG : token->kind == NUMBER ? ANY_NUMBER : FIXED;
	token->label = label_of(token);
}
