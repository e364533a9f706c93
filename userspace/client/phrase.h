/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PHRASE_H
#define PHRASE_H

#include "lexer.h"

#define NONE (-1)

/* What can stand between two names, as bits. */
enum {
	ARROW = 1, BACK_ARROW = 2, COMMA = 4, SEMICOLON = 8, BAR = 16, FULL_STOP = 32, COLON = 64,
	OPENING = 128, CLOSING = 256, ARITHMETIC = 512, HYPHEN = 1024, SAYS_FROM = 2048,
	SAYS_TO = 4096, SOME_WORD = 8192, SOME_NUMBER = 16384,
	SLASH = 32768,
	ONLY_HINTED = 65536,	/* SAYS_FROM or SAYS_TO comes from a word such as "source" */
};

#define SEPARATORS	(COMMA | SEMICOLON | BAR | FULL_STOP)
#define ROLES		(SAYS_FROM | SAYS_TO)
#define ROLE_BITS	(ROLES | ONLY_HINTED)
#define JOINERS		(ARROW | BACK_ARROW | SAYS_TO)

/* A peg's name; or, where the pegs are numbers, any number that could be one. */
struct name {
	int peg;		/* or NONE */
	long number;
	unsigned int gap;	/* what stands between it and the name before */
	bool article;		/* it may be the English word "a" */
	bool lower_case;
};

/* The part of a line that holds at most one move. */
struct phrase {
	bool numbered_pegs;
	bool named_pegs;
	enum kind last;		/* of the last word or number */
	unsigned int gap;	/* since the last name */
	unsigned int near;	/* the marks, and any from or to, since the last word or number */
	unsigned int marks;	/* all that it has had */
	int depth;		/* in brackets */

	int count;		/* of names; @names has the last four, the latest first */
	struct name names[4];
	int depth_of_move;
	int joins;		/* pairs of names with an arrow, or from and to, between them */
	int after_join;		/* names since the last such pair */
	bool peg_after_join;
	struct name joined[3];	/* that pair, the latest first, and the name before it */

	long disk;		/* the number after the word disk, or NONE */
	int disks;		/* how many of those */
	int numbers;		/* others, where the pegs are not numbers */
	long number;		/* the last of them */
	bool number_is_label;
	int trailers;		/* numbers after the two pegs */
	long trailer;		/* the last of them */
	int letters;		/* single letters that are no peg */
	int words;		/* those of no known meaning */
	long first_word;	/* a hash, or 0 */
	unsigned long form;	/* a hash of all its words */
	bool opens_like_prose;
	bool speaks_of_a_disk, speaks_of_many, run_together, is_sum, has_minus;
	bool pair_of_strangers;	/* an arrow or "to" joins a letter or number that is no peg */
	bool counts_disks;	/* as in "move 1 disk" */
	bool is_labelled;	/* a colon follows a word */
	bool arrow_to_a_word;	/* an arrow joins a peg and a word */
};

/* Returns false, and takes nothing, if the token belongs to what follows the phrase's move. */
bool phrase_add(struct phrase *phrase, const struct token *token);

#endif /* PHRASE_H */
