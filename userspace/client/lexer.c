// SPDX-License-Identifier: GPL-2.0
/* A list of moves as words, numbers and marks. Colour codes and white space are dropped. */
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <wctype.h>

#include "lexer.h"
#include "message.h"

#define ESCAPE		0x1b
#define UNREADABLE	0xfffd
/* From here on are scripts that put no space between a word and a peg's name. */
#define FIRST_CJK	0x2e80

#define NUMERALS	L" one two three four five six seven eight nine ten "

static const struct {
	const wchar_t *words;
	enum kind kind;
} vocabulary[] = {
	{ L" disk disc ring plate ", DISK },
	{ L" from ", FROM },
	{ L" to onto into ", TO },
	{ L" src source origin start ", SOURCE },
	{ L" dst dest destination target end ", TARGET },
	{ L" of number num nr id size ", LINK },
	{ NUMERALS, NUMERAL },
	{ L" peg pole rod post pin needle column the ", POLE },
	{ L" tower stack pile ", TOWER },
	{ L" move step no top first next now finally ", FILLER },
	{ L" then ", THEN },
	{ L" disks discs rings plates pegs poles rods towers moves steps all every everything ",
	  MANY },
};

struct peg_names peg_names_of(int numbering)
{
	struct peg_names names = { .numbers = numbering != HANOI_NUMBERING_LETTERS };

	for (int peg = 0; peg < HANOI_PEGS; peg++)
		names.name[peg][0] = (wchar_t)towlower(peg_name(numbering, peg));
	return names;
}

static int find_peg(const struct peg_names *names, const wchar_t *word)
{
	for (int peg = 0; peg < HANOI_PEGS; peg++) {
		if (word[0] == names->name[peg][0] && !wcscmp(word, names->name[peg]))
			return peg;
	}
	return -1;
}

/* Whether @text is one word, which goes into @word without the spaces round it. */
static bool to_word(const char *text, size_t size, wchar_t word[static MAX_WORD + 1])
{
	size_t length;

	while (size && text[size - 1] == ' ')
		size--;
	for (; size && *text == ' '; size--)
		text++;
	length = mbsnrtowcs(word, &text, size, MAX_WORD, &(mbstate_t) { 0 });
	if (!length || length >= MAX_WORD || !iswalnum(word[0]))
		return false;
	word[length] = L'\0';
	for (; *word; word++) {
		*word = (wchar_t)towlower(*word);
		if (!iswalnum(*word) && *word != L'_' && *word != L'-')
			return false;
	}
	return true;
}

int peg_names_find(const struct peg_names *names, const char *text)
{
	wchar_t word[MAX_WORD + 1];

	return to_word(text, strlen(text), word) ? find_peg(names, word) : -1;
}

const char *peg_names_parse(const char *text, struct peg_names *names)
{
	*names = (struct peg_names) { 0 };
	for (int peg = 0; peg < HANOI_PEGS; peg++) {
		size_t size = strcspn(text, ",");
		wchar_t *name = names->name[peg];

		if (!to_word(text, size, name) || !text[size] != (peg == HANOI_PEGS - 1))
			return "--pegs takes three names of one word, as in left,middle,right";
		if (find_peg(names, name) != peg)
			return "--pegs gives two pegs the same name, letter case apart";
		names->numbers |= !name[wcsspn(name, L"0123456789")];
		names->words |= name[1] != L'\0';
		text += size + 1;
	}
	return NULL;
}

static int next_byte(struct lexer *lexer)
{
	if (lexer->used < lexer->start.length)
		return (unsigned char)lexer->start.text[lexer->used++];
	return getc_unlocked(lexer->file);
}

static int peek_byte(struct lexer *lexer)
{
	if (lexer->used < lexer->start.length)
		return (unsigned char)lexer->start.text[lexer->used];
	return ungetc(getc_unlocked(lexer->file), lexer->file);
}

/* A colour code is ESC [, some digits and semicolons, and a letter. */
static void skip_escape(struct lexer *lexer)
{
	if (peek_byte(lexer) == '[' || peek_byte(lexer) == '(') {
		do {
			next_byte(lexer);
		} while (peek_byte(lexer) >= ' ' && peek_byte(lexer) < '@');
	}
	if (peek_byte(lexer) >= ' ')
		next_byte(lexer);
}

/* Arrows, dashes and full-width forms become their ASCII likes. */
static wint_t decode(struct lexer *lexer, int byte)
{
	mbstate_t state = { 0 };
	wchar_t c = UNREADABLE;

	while (mbrtowc(&c, &(char) { (char)byte }, 1, &state) == (size_t)-2) {
		if ((peek_byte(lexer) & 0xc0) != 0x80)
			return UNREADABLE;
		byte = next_byte(lexer);
	}
	if (wcschr(L"←⇐⇦⟵⟸⬅◀↤", c))
		return '<';
	if (wcschr(L"→⇒⇨⟶⟹⮕▶►↦»", c) || (c >= 0x2794 && c <= 0x27be))
		return '>';
	if ((c >= 0x2010 && c <= 0x2015) || c == 0x2212)
		return '-';
	if (c == 0xfeff || c == 0xa0)
		return ' ';
	return c >= 0xff01 && c <= 0xff5e ? c - 0xff01 + '!' : c;
}

static wint_t unusual_character(struct lexer *lexer, int byte)
{
	while (byte == ESCAPE) {
		skip_escape(lexer);
		byte = next_byte(lexer);
	}
	if (!byte)
		lexer->problem = "it is not plain text; save UTF-16 as UTF-8";
	else if (byte == EOF && ferror(lexer->file))
		lexer->problem = sentence("%s; give a file of moves", strerror(errno));
	return byte <= 0 ? WEOF : byte < 0x80 ? (wint_t)byte : decode(lexer, byte);
}

static inline wint_t peek(struct lexer *lexer)
{
	if (!lexer->next) {
		int byte = next_byte(lexer);

		lexer->next = (byte >= ' ' && byte < 0x80) || byte == '\n' ? (wint_t)byte :
			      unusual_character(lexer, byte);
	}
	return lexer->next;
}

enum class { OTHER, DIGITS, LETTERS, IDEOGRAPHS };

static inline enum class class_of(wint_t c)
{
	if (c < 0x80)
		return (c | 0x20) - 'a' < 26 ? LETTERS : c - '0' < 10 ? DIGITS : OTHER;
	return c == WEOF || !iswalpha(c) ? OTHER : c < FIRST_CJK ? LETTERS : IDEOGRAPHS;
}

static inline wchar_t lower(wint_t c)
{
	return (wchar_t)(c - 'A' < 26 ? c | 0x20 : c < 0x80 ? c : towlower(c));
}

/* A name such as peg_1 is one word, though disk1 is two. */
static bool continues_a_name(const struct peg_names *names, const wchar_t *word, size_t length,
			     wint_t c)
{
	for (int peg = 0; names->words && peg < HANOI_PEGS && length < MAX_WORD; peg++) {
		if (names->name[peg][length] == lower(c) &&
		    !wcsncmp(names->name[peg], word, length))
			return true;
	}
	return false;
}

/* Lists repeat their words, so the last answer for each hash is kept. */
static enum kind meaning(const wchar_t *word, long hash)
{
	static struct {
		long hash;
		enum kind kind;
	} known[64];
	wchar_t spaced[MAX_WORD + 3];
	size_t slot = (size_t)hash % 64;

	if (known[slot].hash != hash) {
		swprintf(spaced, MAX_WORD + 3, L" %ls ", word);
		known[slot].hash = hash;
		known[slot].kind = WORD;
		for (size_t i = 0; i < sizeof(vocabulary) / sizeof(*vocabulary); i++) {
			if (wcsstr(vocabulary[i].words, spaced))
				known[slot].kind = vocabulary[i].kind;
		}
	}
	return known[slot].kind;
}

static bool is_two_pegs(const struct peg_names *names, const wchar_t *word)
{
	for (int peg = 0; peg < HANOI_PEGS; peg++) {
		size_t length = wcslen(names->name[peg]);
		int other = wcsncmp(word, names->name[peg], length) ? -1 :
			    find_peg(names, word + length);

		if (other >= 0 && other != peg)
			return true;
	}
	return false;
}

static int numeral(const wchar_t *word)
{
	static const wchar_t numerals[] = NUMERALS;
	int number = 0;

	for (const wchar_t *at = wcsstr(numerals, word); at > numerals; at--)
		number += at[-1] == L' ';
	return number;
}

/* In fromPeg and toPeg, the capital starts a new word. */
static bool ends_a_role(wchar_t *word, size_t length, unsigned long hash, wint_t c)
{
	enum kind kind;

	if (c - 'A' >= 26)
		return false;
	word[length] = L'\0';
	kind = meaning(word, (long)(hash | 1));
	return kind == FROM || kind == TO || kind == SOURCE || kind == TARGET;
}

static struct token read_word(struct lexer *lexer, enum class class)
{
	struct token token = { .lower_case = (wchar_t)lexer->next == lower(lexer->next) };
	unsigned long hash = 0, number = 0;
	wchar_t word[MAX_WORD + 1];
	bool digits = true;
	size_t length = 0;
	wint_t c = lexer->next;
	bool small;

	do {
		small = c - 'a' < 26;
		if (length < MAX_WORD)
			word[length++] = lower(c);
		hash = (hash + lower(c)) * 1000003;
		digits = digits && c - '0' < 10;
		number = number > INT_MAX / 16 ? number : 10 * number + (c - '0');
		lexer->next = 0;
		c = peek(lexer);
	} while ((class_of(c) == class && !(small && ends_a_role(word, length, hash, c))) ||
		 continues_a_name(lexer->names, word, length, c));
	word[length] = L'\0';

	token.peg = find_peg(lexer->names, word);
	token.value = (long)(digits ? number : hash | 1);
	if (digits)
		token.kind = NUMBER;
	else if (token.peg >= 0)
		token.kind = PEG;
	else
		token.kind = length == 1 && class == LETTERS ? LETTER : meaning(word, token.value);
	token.numeral = token.kind == NUMERAL ? numeral(word) : 0;
	token.is_two_pegs = token.kind == WORD && is_two_pegs(lexer->names, word);
	return token;
}

/* A line ends with LF, CRLF, CR or the file. */
struct token next_token(struct lexer *lexer)
{
	for (bool after_space = false;; after_space = true) {
		wint_t c = peek(lexer);

		lexer->after_cr = c == '\r';
		if (c == WEOF)
			return (struct token) { .kind = END_OF_LIST };
		if (class_of(c) != OTHER)
			return read_word(lexer, class_of(c));
		lexer->next = 0;
		if (c == '\n' || c == '\r')
			return (struct token) { .kind = END_OF_LINE };
		if (c > ' ')
			return (struct token) {
				.kind = MARK, .peg = -1, .value = c, .after_space = after_space,
				.before_digit = class_of(peek(lexer)) == DIGITS
			};
	}
}

bool lexer_start_line(struct lexer *lexer)
{
	struct line_start *start = &lexer->start;
	unsigned int hash = 0, length = 0;
	int byte = getc_unlocked(lexer->file);

	if (byte == '\n' && lexer->after_cr)
		byte = getc_unlocked(lexer->file);
	for (; byte != EOF; byte = getc_unlocked(lexer->file)) {
		start->text[length++] = (char)byte;
		hash = 31 * hash + byte;
		if (byte == '\n' || byte == '\r' || length == MAX_EXCERPT)
			break;
	}
	start->length = length;
	lexer->hash = hash;
	lexer->used = 0;
	lexer->line++;
	lexer->after_cr = byte == '\r';
	return byte == '\n' || byte == '\r';
}

void lexer_excerpt(const struct lexer *lexer, char excerpt[static MAX_EXCERPT + 1])
{
	*(char *)mempcpy(excerpt, lexer->start.text, lexer->start.length) = '\0';
	excerpt[strcspn(excerpt, "\r\n")] = '\0';
}
