/* SPDX-License-Identifier: GPL-2.0 */
/* Reading a list of moves. hanoi(1) has the rules, and docs/client.md says where each one is. */
#ifndef READING_H
#define READING_H

#include <wchar.h>
#include <wctype.h>

#include "client.h"

#define NONE		(-1)
#define MAX_LINE	4096	/* characters that are looked at together */
#define MAX_SHAPE	256	/* characters */
#define MAX_SAMPLE	64	/* records, and tokens in each */
#define FIRST_CJK	0x2e80	/* from here on, each character is taken as a word */

/* The kinds from DISK to LIST are the words of the vocabulary in token.c. */
enum kind {
	UNKNOWN, LETTER, NUMBER, PEG, DISK, FROM, TO, FILLER, STEP, PLACE, SOURCE, TARGET, THEN,
	MANY, NUMERAL, LIST, END_OF_LINE,
};

/* Marks, as bits. The last six are pauses, which can separate moves; the weakest is first. */
enum {
	ARROW = 1, BACK_ARROW = 2, COLON = 4, EQUALS = 8, POWER = 16, OPENING = 32, CANCEL = 64,
	COMMENT = 128,
	COMMA = 256, BAR = 512, FULL_STOP = 1024, NEW_LINE = 2048, CLOSING = 4096, SEMICOLON = 8192,
};

/* In the text of a shape, each of these but FIXED is the character that stands for a hole. */
enum role { FIXED, ANY_PEG, ANY_NUMBER, THE_STEP, THE_DISK, FROM_PEG, TO_PEG, ANY_WORDS, ROLES };

/* A word, a number or the end of a line. */
struct token {
	const wchar_t *text, *end;
	enum kind kind;
	enum kind label;	/* the word that introduces it, as "from" does in "from peg A" */
	enum role role;
	int peg;		/* that it names, or NONE */
	int value;		/* of a number */
	unsigned short marks;	/* since the token before */
	unsigned short lists;	/* how many innermost brackets close among those */
};

/* A line, or the part of one that holds one move. One more token follows its last. */
struct record {
	struct token *tokens;
	int count;
	bool is_marked;			/* it is a comment, or has a CANCEL mark at an end */
	__u64 line;
	const wchar_t *text, *end;	/* from its first word to its last */
};

/* The text of a move, with a hole for each peg and number. */
struct shape {
	int count;		/* of its tokens; or of its holes, if it @is_given */
	bool is_given;		/* by --format */
	bool is_disk_guessed;	/* so a wrong disk is no proof of an illegal move */
	wchar_t text[MAX_SHAPE];
};

/* What a record has in the holes of a shape. */
struct found {
	int strangers;		/* how many of its pegs may still be something else */
	struct move move;
	int disk;		/* or NONE */
	bool has_loose_number;	/* that could be a disk, and is not known for anything else */
};

/* The first records of a list that have one shape. */
struct sample {
	const struct hanoi_board *board;	/* before them */
	struct record model, header;		/* the first of them, and the record before it */
	int count;
	struct token *rows[MAX_SAMPLE];
};

struct remark {
	__u64 line;		/* that it is about; 0 if there is no remark */
	char text[MAX_SENTENCE];
};

/* What was read, how it was read, and the first five records that were skipped */
enum { ANSWER, READING, SKIPPED, NOTES = SKIPPED + 5 };

struct list {
	/* The caller of judge() sets these. */
	struct hanoi_board board;	/* afterwards, as the legal moves leave it */
	int goal, other_goal;		/* the same, if there is only one */
	int numbering;			/* for the pegs in messages */
	wchar_t names[HANOI_PEGS][MAX_NAME + 1];	/* of the pegs, in lower case */
	bool knows_fewest;
	__u64 fewest;
	struct shape shape;		/* from --format; or else empty, until it is learnt */

	enum { UNFINISHED, SOLVED, ILLEGAL, UNREADABLE } verdict;
	__u64 legal, moves, skips;
	struct remark fault;		/* an illegal move; at the end, a refusal instead */
	struct remark refusal;		/* it stops any verdict */
	struct remark question;		/* the same, but about the shape, and --format may help */
	struct remark doubt;		/* these moves may not be one list, if they seem wrong */
	struct remark notes[NOTES];
	__u64 count, count_line;	/* of a lone number */
	struct move latest;
	__u64 latest_line;
	bool after_words;		/* some have come since that move */
};

enum class { OTHER, DIGIT, CAPITAL, SMALL, IDEOGRAPH };

static inline enum class class_of(wint_t c)
{
	if (c < 0x80)
		return c - 'a' < 26 ? SMALL : c - 'A' < 26 ? CAPITAL : c - '0' < 10 ? DIGIT : OTHER;
	return !iswalpha(c) ? OTHER : c >= FIRST_CJK ? IDEOGRAPH : iswupper(c) ? CAPITAL : SMALL;
}

static inline wchar_t lower(wint_t c)
{
	return c - 'A' < 26 ? c | 0x20 : c < 0x80 ? c : towlower(c);
}

/* token.c */
wchar_t fold(wchar_t c);
const wchar_t *read_peg(const wchar_t *text, const struct list *list, int *peg);
const wchar_t *read_number(const wchar_t *text, int *number);
const wchar_t *skip_word(const wchar_t *text);
enum kind as_label(enum kind kind);
void next_token(struct token *token, const struct list *list);

/* record.c and breaks.c */
bool is_peg(const struct token *token);
int count_pegs(const struct token *tokens, int count);
int find_kind(const struct record *record, enum kind kind);
bool is_lone_number(const struct record *record);
bool is_plain(const struct record *record);
bool is_board(const struct record *record);
bool is_title(const struct record *record);
bool can_be_a_model(const struct record *record);
bool could_be_a_move(const struct record *record, const struct shape *shape);
struct record part_of(const struct record *record, int start, int end);
int cut_records(const wchar_t *text, __u64 line, const struct list *list, struct token *tokens,
		struct record *records);

/* shape.c, header.c and columns.c */
struct shape shape_of(const struct record *record);
bool shape_fits(const struct shape *shape, const struct record *record, const struct list *list,
		struct found *found);
const wchar_t *shape_template(const struct shape *shape);
struct shape shape_parse(const char *template);
bool find_sample(struct list *list, const struct record *records, int count, struct sample *best);
const char *apply_header(const struct sample *sample);
const char *find_columns(const struct sample *sample, struct shape *shape);

/* list.c, lines.c and text.c */
void set_remark(struct remark *remark, __u64 line, const char *text);
void quote(struct remark *remark, const struct record *record, const char *text);
bool play(struct list *list, const struct record *record, const struct shape *shape);
void take(struct list *list, const struct record *record);
void list_end(struct list *list, __u64 line, const char *problem);
int lines_take(struct list *list, const wchar_t *text, int length, __u64 line);
void lines_release(struct list *list);
void judge(FILE *file, struct list *list);

#endif /* READING_H */
