// SPDX-License-Identifier: GPL-2.0
/*
 * A list of moves, line by line. phrase.c and reading.c read each move; this file decides
 * what is a heading, and refuses a list whose lines do not agree on what a move is.
 */
#include <limits.h>
#include <string.h>

#include "movelist.h"

#define STRAY_PEG	"a peg is left over beside its moves; put a semicolon between moves, and leave out boards"
#define STRAY_DISK	"a disk is left over beside its moves; name each disk before its pegs"
#define COLUMNS		"a heading puts the columns in another order; give from and then to, last"
#define MOVE_OR_HEADING	"it could be a move or a heading; remove the colon, or the line"
#define UNLIKE		"it could be a move, but is written unlike the others; write all alike, and leave out boards"
#define TITLE		"it could be a move or a title; end a title with a colon, or remove it"
#define NEAR_MISS	"it starts like a move, but does not name two of the three pegs; correct it, or give --pegs"
#define NO_MOVES	"no line has a move; if the pegs have other names, give --pegs or --numbering"
#define DIGITS		"no line has a move, and its pegs seem to be digits; give --numbering zero or --numbering one"
#define LETTERS		"no line has a move; give the --numbering that it uses, or --pegs"

static void mark(struct place *place, struct movelist *list)
{
	if (place->line)
		return;
	place->line = list->lexer.line;
	lexer_excerpt(&list->lexer, place->excerpt);
}

static void fail(struct movelist *list, const char *problem)
{
	if (!list->problem) {
		list->problem = problem;
		mark(&list->place, list);
	}
}

static void doubt(struct movelist *list, const char *problem)
{
	list->doubt = list->doubt ?: problem;
	mark(&list->doubted, list);
}

/* The last group is for all that do not fit. */
static struct group *group(struct group groups[static MAX_GROUPS], long key)
{
	int i = 0;

	while (i < MAX_GROUPS - 1 && groups[i].key && groups[i].key != (key | LONG_MIN))
		i++;
	groups[i].key = key | LONG_MIN;
	return &groups[i];
}

/* Where the pegs are numbers, a board can look like a bare move with numbers round it. */
static void check_shape(struct movelist *list, const struct reading *move)
{
	bool has_number = move->number != NONE || move->has_label;
	int shape = 1 + move->is_bare + 2 * (has_number + (move->step != NONE)) +
		    8 * move->is_bracketed;

	/* No board starts with a word such as "step". */
	if (move->is_bare && move->disk == NONE && (!move->first_word || move->has_words))
		list->some_are_loose |= has_number || move->is_bracketed || move->has_colon;
	list->some_are_joined |= !move->is_bare;
	if (move->is_bare && move->disk == NONE)
		mark(&list->first_bare, list);
	list->shape = !list->shape || list->shape == shape ? shape : NONE;
	if (list->shape == NONE && list->some_are_loose)
		fail(list, UNLIKE);
	/* Four numbers are "step disk from to" only if the steps count up from 1. */
	if (move->step != NONE && (list->moves ? move->step <= list->step : move->step != 1))
		fail(list, STRAY_PEG);
	list->step = move->step;
}

static void give(struct movelist *list, const struct reading *move, __u64 line)
{
	struct group *form = group(list->forms, move->form);

	if (list->lexer.names->numbers)
		check_shape(list, move);
	if (move->is_bare && list->column_order != AS_USUAL)
		(list->column_order == ANOTHER ? fail : doubt)(list, COLUMNS);
	if (list->problem)
		return;
	if (move->likeness != ONLY_A_MOVE)
		mark(&form->prose, list);
	form->like_a_title |= move->likeness == A_TITLE;
	form->moves++;
	group(list->openings, move->first_word)->moves++;
	list->moves++;
	list->take(list->taker, move, line);
}

static void end_phrase(struct movelist *list, struct line *line, const struct phrase *phrase)
{
	struct reading reading = phrase_read(phrase);

	if (reading.kind == NOT_UNDERSTOOD) {
		line->problem = line->problem ?: reading.problem;
		line->has_fourth_peg |= reading.has_fourth_peg;
	} else if (reading.kind == A_MOVE) {
		/* No title has two moves. */
		if (line->moves) {
			line->latest.likeness = ONLY_A_MOVE;
			reading.likeness = ONLY_A_MOVE;
		}
		if (line->moves++ && !line->problem)
			give(list, &line->latest, list->lexer.line);
		line->latest = reading;
		line->has_bare_move |= reading.is_bare;
	} else {
		line->has_stray_peg |= reading.has_peg;
		if (reading.kind == NEARLY_A_MOVE && reading.first_word)
			mark(&group(list->openings, reading.first_word)->near_miss, list);
		/* As in "A -> C, disk 1". */
		if (line->moves && reading.disk != NONE) {
			if (line->latest.disk != NONE && line->latest.disk != reading.disk)
				line->problem = line->problem ?: STRAY_DISK;
			line->latest.disk = reading.disk;
		}
	}
}

static void note_token(struct line *line, const struct token *token, const struct phrase *phrase)
{
	if (token->kind == MARK) {
		/* Markdown may close its emphasis after the colon. */
		if (token->value != '*' && token->value != '_')
			line->ends_in_colon = token->value == ':';
		line->has_empty_brackets |= (token->value == ']' || token->value == ')') &&
					    phrase->near & OPENING;
		return;
	}
	line->ends_in_colon = false;
	line->has_words = true;
	line->numbers += token->kind == NUMBER && line->numbers < 2;
	if (token->kind == POLE || token->kind == LINK || line->words == 1000)
		return;
	line->words++;
	line->speaks_of_a_disk |= token->kind == DISK;
	if (token->kind == FROM || token->kind == SOURCE)
		line->from_at = line->words;
	if (token->kind == TO || token->kind == TARGET)
		line->to_at = line->words;
}

/* A table's heading has the words from and to. A long one may be only a sentence. */
static void read_columns(struct movelist *list, const struct line *line)
{
	int from = line->from_at, to = line->to_at;
	bool come_last = to == from + 1 && to == line->words;

	if (line->words > 6) {
		list->column_order = to < from ? PERHAPS_ANOTHER : list->column_order;
		return;
	}
	list->column_order = (list->lexer.names->numbers ? come_last : from < to) ? AS_USUAL :
										    ANOTHER;
	list->has_disk_column = line->speaks_of_a_disk;
}

static void skip_line(struct movelist *list, const struct line *line)
{
	if (line->from_at && line->to_at && !line->moves && !line->has_stray_peg && !line->numbers)
		read_columns(list, line);
	/* A heading among the moves, or one that speaks of a single disk, may be a move. */
	if (line->moves && !line->problem &&
	    (list->moves || !(line->latest.is_wordy || line->latest.counts_disks)))
		doubt(list, MOVE_OR_HEADING);
	if (!line->has_words)
		return;
	list->skipped_numbers |= line->numbers >= 2 && !line->ends_in_colon;
	if (list->skipped < MAX_NOTES)
		mark(&list->notes[list->skipped], list);
	list->skipped++;
}

/* "A -> C:" is a move if the other moves end so too, and a heading if it is the first line. */
static void end_plain_move_with_colon(struct movelist *list, const struct line *line)
{
	if (!list->moves && !list->held_line) {
		list->held = line->latest;
		list->held_line = list->lexer.line;
		mark(&list->place, list);
		return;
	}
	if (list->held_line) {
		list->moves_end_in_colons = true;
		list->place.line = 0;
		give(list, &list->held, list->held_line);
		list->held_line = 0;
	}
	if (list->moves_end_in_colons)
		give(list, &line->latest, list->lexer.line);
	else
		fail(list, MOVE_OR_HEADING);
}

static void end_line(struct movelist *list, struct line *line)
{
	if (line->moves &&
	    (line->has_stray_peg ||
	     (line->has_empty_brackets && line->has_bare_move && list->lexer.names->numbers)))
		line->problem = line->problem ?: STRAY_PEG;

	if (line->has_fourth_peg) {
		list->place.line = 0;
		fail(list, line->problem);
	} else if (line->ends_in_colon && line->moves > 1) {
		fail(list, MOVE_OR_HEADING);
	} else if (line->ends_in_colon && line->moves && !line->problem &&
		   !line->latest.has_words) {
		end_plain_move_with_colon(list, line);
	} else if (line->ends_in_colon || (!line->moves && !line->problem)) {
		skip_line(list, line);
	} else {
		/* So the held line was a heading; unless it named a disk, as no heading would. */
		if (list->held_line && list->held.disk != NONE)
			fail(list, MOVE_OR_HEADING);
		if (list->held_line && !list->problem)
			list->place.line = 0;
		list->held_line = 0;
		if (line->problem)
			fail(list, line->problem);
		if (line->moves == 1 && line->latest.is_wordy)
			mark(&group(list->openings, line->latest.first_word)->prose, list);
		if (line->moves)
			give(list, &line->latest, list->lexer.line);
	}
}

static void start_phrase(struct phrase *phrase, const struct peg_names *names, int depth)
{
	static const struct phrase empty = { .last = MARK, .disk = NONE };

	*phrase = empty;
	phrase->numbered_pegs = names->numbers;
	phrase->named_pegs = names->words;
	phrase->depth = depth;
}

/* Returns whether another line follows. */
static bool parse_line(struct movelist *list, struct line *line)
{
	struct phrase phrase;
	struct token token;

	start_phrase(&phrase, list->lexer.names, 0);
	while ((token = next_token(&list->lexer)).kind < END_OF_LINE) {
		note_token(line, &token, &phrase);
		if (!phrase_add(&phrase, &token)) {
			end_phrase(list, line, &phrase);
			start_phrase(&phrase, list->lexer.names, phrase.depth);
			phrase_add(&phrase, &token);
		}
	}
	/* If the line is not text, whatever else seemed wrong with it is beside the point. */
	if (list->lexer.problem) {
		list->problem = list->lexer.problem;
		list->place = (struct place) { .line = list->lexer.line };
	}
	end_phrase(list, line, &phrase);
	return token.kind == END_OF_LINE;
}

bool movelist_read_line(struct movelist *list)
{
	bool is_short = lexer_start_line(&list->lexer), more = true;
	struct known_line *known = &list->known[list->lexer.hash % KNOWN_LINES];
	const struct line_start *text = &list->lexer.start;
	struct line line = known->line;

	if (!is_short || known->text.length != text->length ||
	    memcmp(known->text.text, text->text, text->length) != 0) {
		line = (struct line) { 0 };
		more = parse_line(list, &line);
		/* Of several moves, all but the last were given while the line was parsed. */
		if (is_short && line.moves <= 1)
			*known = (struct known_line) { *text, line };
	}
	if (!list->problem)
		end_line(list, &line);
	return more && !list->problem;
}

/* A title and a footer may be written alike, so two lines are still few. */
static bool is_rare_prose(const struct group *group)
{
	return group->prose.line && group->moves <= 2;
}

bool movelist_is_unsure(const struct movelist *list)
{
	for (int i = 0; i < MAX_GROUPS; i++) {
		if (is_rare_prose(&list->openings[i]) || is_rare_prose(&list->forms[i]))
			return true;
	}
	return list->some_are_loose || list->first_bare.line;
}

static void fail_at(struct movelist *list, const char *problem, const struct place *place)
{
	if (!list->problem) {
		list->problem = problem;
		list->place = *place;
	}
}

/* Where most moves have the same words, a line in other words may be no move. */
static void check_forms(struct movelist *list, bool seems_wrong)
{
	const struct group *usual = list->forms, *end = list->forms + MAX_GROUPS;

	while (usual < end && 2 * usual->moves <= list->moves)
		usual++;
	for (const struct group *form = list->forms; form < end; form++) {
		bool stands_out = usual < end && form != usual;

		if (!is_rare_prose(form))
			continue;
		if (form->like_a_title ? stands_out || list->skipped > 2 :
					 stands_out && seems_wrong)
			fail_at(list, TITLE, &form->prose);
	}
}

void movelist_conclude(struct movelist *list, bool seems_wrong)
{
	for (int i = 0; i < MAX_GROUPS; i++) {
		const struct group *opening = &list->openings[i];
		bool has_others = list->moves > opening->moves || list->skipped > 2;

		if ((is_rare_prose(opening) && has_others) ||
		    (opening->prose.line && i == MAX_GROUPS - 1))
			fail_at(list, TITLE, &opening->prose);
		if (opening->near_miss.line && opening->moves)
			fail_at(list, NEAR_MISS, &opening->near_miss);
	}
	check_forms(list, seems_wrong);
	if (seems_wrong && list->doubt)
		fail_at(list, list->doubt, &list->doubted);
	if (seems_wrong && list->first_bare.line && list->some_are_joined)
		fail_at(list, UNLIKE, &list->first_bare);
	if (list->held_line)
		fail_at(list, MOVE_OR_HEADING, &list->place);
	if (!list->moves && list->skipped)
		fail_at(list,
			list->lexer.names->numbers ? LETTERS :
			list->skipped_numbers	   ? DIGITS :
						     NO_MOVES,
			&list->notes[0]);
}
