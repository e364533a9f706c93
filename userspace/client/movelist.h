/* SPDX-License-Identifier: GPL-2.0 */
#ifndef MOVELIST_H
#define MOVELIST_H

#include "reading.h"

#define MAX_NOTES	5
#define MAX_GROUPS	64
#define KNOWN_LINES	251

/* A line to be named in a message. */
struct place {
	__u64 line;	/* 0 for none */
	char excerpt[MAX_EXCERPT + 1];
};

/* The lines that begin with the same word, or that have all the same words. */
struct group {
	long key;
	__u64 moves;
	struct place prose;	/* the first of its moves that could be prose instead */
	bool like_a_title;
	struct place near_miss;	/* the first that has only one peg */
};

/* What is known of a line, until its end tells whether it is a heading. */
struct line {
	struct reading latest;	/* its latest move, to which a disk may yet be added */
	__u64 moves;
	const char *problem;
	bool has_words, has_stray_peg, has_empty_brackets, has_bare_move, ends_in_colon;
	bool has_fourth_peg, speaks_of_a_disk;
	int numbers;
	/* For the heading of a table */
	int words, from_at, to_at;
};

struct movelist {
	struct lexer lexer;
	/* Called for each move, in order. */
	void (*take)(void *taker, const struct reading *move, __u64 line);
	void *taker;
	__u64 moves;

	/* Once there is a problem, no more moves are taken. */
	const char *problem;
	struct place place;

	/* A line that may have been misread, which matters only if the list seems wrong. */
	const char *doubt;
	struct place doubted;

	__u64 skipped;
	struct place notes[MAX_NOTES];
	bool skipped_numbers;

	/* What the earlier lines have shown of the list's style */
	enum { AS_USUAL, PERHAPS_ANOTHER, ANOTHER } column_order;
	bool has_disk_column;
	bool moves_end_in_colons;
	struct reading held;	/* a first line with a colon, until the next tells what it is */
	__u64 held_line;
	int shape;
	bool some_are_loose;
	bool some_are_joined;
	struct place first_bare;
	long step;
	struct group openings[MAX_GROUPS], forms[MAX_GROUPS];

	/* Most lists have only a few different lines, so what a short one came to is kept. */
	struct known_line {
		struct line_start text;
		struct line line;
	} known[KNOWN_LINES];
};

/* Returns false once the list has ended, or has a problem. */
bool movelist_read_line(struct movelist *list);
/* Whether later lines could yet show that some move so far was misread. */
bool movelist_is_unsure(const struct movelist *list);
/* Sets the problem, if the lines so far do not agree on what a move is. */
void movelist_conclude(struct movelist *list, bool seems_wrong);

#endif /* MOVELIST_H */
