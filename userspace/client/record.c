// SPDX-License-Identifier: GPL-2.0
/* What a record shows by itself: its pegs, and whether it is a board, a title or a move. */
#include "reading.h"

/* The numbers in "disk 1", "step 2", "3 disks" and "2^3" are no pegs. */
bool is_peg(const struct token *token)
{
	const struct token *next = token + 1;

	if (token->kind != NUMBER || token->peg == NONE)
		return token->kind == PEG;
	if (token->label == DISK || token->label == STEP || (token->marks | next->marks) & POWER)
		return false;
	return next->marks || (next->kind != MANY && next->kind != LIST);
}

int count_pegs(const struct token *tokens, int count)
{
	int pegs = 0;

	for (int i = 0; i < count; i++)
		pegs += is_peg(&tokens[i]);
	return pegs;
}

/* Returns where it first has that kind of token, or NONE. */
int find_kind(const struct record *record, enum kind kind)
{
	for (int i = 0; i < record->count; i++) {
		if (record->tokens[i].kind == kind)
			return i;
	}
	return NONE;
}

bool is_lone_number(const struct record *record)
{
	return record->count == 1 && record->tokens->kind == NUMBER && !record->tokens->marks;
}

/* Whether all its words are known, and used as in a move: not as in "the tower" or "A and B". */
bool is_plain(const struct record *record)
{
	bool has_label = record->tokens->kind == LIST && record->tokens[1].marks & (COLON | EQUALS);

	for (int i = has_label; i < record->count; i++) {
		const struct token *token = &record->tokens[i];

		if (token->kind <= LETTER || token->kind > THEN)
			return false;
		if (token->kind == PLACE && token[1].peg == NONE)
			return false;
		if (token->kind == THEN && count_pegs(record->tokens, i))
			return false;
	}
	return true;
}

/* It has only pegs and their disks: one peg and a colon, or all three pegs in order. */
bool is_board(const struct record *record)
{
	bool has_colon = false, in_order = true;
	int pegs = 0;

	for (int i = 0; i < record->count; i++) {
		const struct token *token = &record->tokens[i];

		if (token->marks & ARROW || token->kind == FROM || token->kind == TO ||
		    token->kind == DISK)
			return false;
		if (token->kind == PEG || (token->peg != NONE && token->label == PLACE)) {
			has_colon = token[1].marks & (COLON | EQUALS);
			in_order &= token->peg == pegs;
			pegs++;
		}
	}
	if (pegs == HANOI_PEGS && in_order)
		return has_colon ||
		       (find_kind(record, UNKNOWN) == NONE && find_kind(record, LETTER) == NONE);
	return pegs == 1 && has_colon;
}

/* It is about the whole puzzle, as in "Move 3 disks from A to C". A prompt ends in a colon. */
bool is_title(const struct record *record)
{
	bool is_about_many = false;

	if (find_kind(record, DISK) != NONE || count_pegs(record->tokens, record->count) < 2)
		return false;
	for (const struct token *token = record->tokens;; token++) {
		if (token->marks & (COLON | CANCEL))
			is_about_many = false;
		if (is_peg(token))
			return is_about_many && token->label == FROM;
		is_about_many |= token->kind == MANY;
	}
}

/* Whether it can show how the moves are written. It cannot if it has a disk that is no number. */
bool can_be_a_model(const struct record *record)
{
	for (int i = 0; i < record->count; i++) {
		enum kind kind = record->tokens[i].kind;

		if (record->tokens[i].label == DISK && (kind == NUMERAL || kind == LETTER))
			return false;
	}
	return count_pegs(record->tokens, record->count) >= 2 && !record->is_marked &&
	       !is_board(record) && !is_title(record);
}

/* A small "a" before an unknown word is a word too. */
static bool names_a_peg(const struct token *token)
{
	return is_peg(token) && (*token->text != 'a' || token[1].marks || token[1].kind != UNKNOWN);
}

/* Whether it stands where a move would have a peg or its disk, whatever it is. */
static bool is_placed_as_in_a_move(const struct record *record, int at)
{
	const struct token *token = &record->tokens[at];
	unsigned int marks = (at ? token->marks : 0) | token[1].marks;
	bool has_arrow = marks & (ARROW | BACK_ARROW);

	if (token->kind == NUMBER && (has_arrow || (token->label == DISK &&
						    find_kind(record, TO) != NONE)))
		return true;
	if (!names_a_peg(token) && token->kind != LETTER)
		return false;
	return has_arrow || token[1].kind == TO || (token->label == FROM && !token->marks) ||
	       (token->kind == LETTER && class_of(*token->text) == DIGIT);
}

/* It names two pegs, or is written as a move with something else in place of a peg. */
bool could_be_a_move(const struct record *record, const struct shape *shape)
{
	const struct token *first = record->tokens, *last = first + record->count - 1;
	int pegs = 0, symbols = 0;

	if (is_board(record))
		return false;
	for (int i = 0; i < record->count; i++) {
		if (is_placed_as_in_a_move(record, i))
			return true;
		pegs += names_a_peg(&first[i]);
		symbols += first[i].kind >= LETTER && first[i].kind <= PEG;
	}
	if (pegs >= 2)
		return true;
	/* It starts as the moves do. */
	if (pegs && first->kind != PEG &&
	    !wcsncasecmp(first->text, shape->text, first->end - first->text))
		return true;
	/* A setting, such as "n = 2", is no move. */
	if (record->count == 2 && last->marks & (COLON | EQUALS))
		return false;
	if (pegs)
		return symbols == record->count || record->count == shape->count;
	return symbols == record->count && record->count > 1;
}
