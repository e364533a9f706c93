/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LEXER_H
#define LEXER_H

#include <stdio.h>
#include <wchar.h>

#include "board.h"

#define MAX_WORD	24
#define MAX_EXCERPT	60

/* What the pegs are called in a list, in lower case. */
struct peg_names {
	wchar_t name[HANOI_PEGS][MAX_WORD + 1];
	bool numbers;		/* some name is a number, so any number could be a peg */
	bool words;		/* some name is longer than one character */
};

enum kind {
	/* Words with a meaning */
	DISK, FROM, TO, POLE, TOWER, FILLER, THEN,
	SOURCE, TARGET,		/* like from and to, but they may only describe a peg */
	LINK,			/* as in "disk number 2" and "1 of 7" */
	NUMERAL,		/* a number, spelled out */
	MANY,			/* it speaks of more than one disk or move */
	/* Other words */
	PEG, NUMBER, LETTER, WORD,
	MARK, END_OF_LINE, END_OF_LIST,
};

struct token {
	enum kind kind;
	int peg;		/* of a PEG, or of a NUMBER that names one; else -1 */
	long value;		/* of a NUMBER; a MARK's character; a hash of any word */
	int numeral;		/* of a NUMERAL */
	bool lower_case;
	bool after_space, before_digit;	/* of a MARK */
	bool is_two_pegs;	/* a WORD such as AC */
};

struct line_start {
	size_t length;
	char text[MAX_EXCERPT];
};

struct lexer {
	FILE *file;
	const struct peg_names *names;
	wint_t next;		/* the next character, or 0 if it has not been read */
	bool after_cr;
	__u64 line;
	const char *problem;	/* why the list ended early */
	struct line_start start;	/* of this line, read ahead */
	size_t used;		/* bytes of that */
	unsigned int hash;	/* of that */
};

struct peg_names peg_names_of(int numbering);
/* From "src,aux,dst". Returns what is wrong, or NULL. */
const char *peg_names_parse(const char *text, struct peg_names *names);
/* The peg with that name, in any letter case, or -1. */
int peg_names_find(const struct peg_names *names, const char *text);

struct token next_token(struct lexer *lexer);
/* Returns whether @lexer->start is the whole line. If so, its tokens need not be taken. */
bool lexer_start_line(struct lexer *lexer);
void lexer_excerpt(const struct lexer *lexer, char excerpt[static MAX_EXCERPT + 1]);

#endif /* LEXER_H */
