// SPDX-License-Identifier: GPL-2.0
/* Which holes of a shape are the pegs and the disk. The first moves of the list show that. */
#include <sys/param.h>

#include "reading.h"

/* Fewer rows than this can look like anything. */
#define ENOUGH_ROWS	3
#define BOTH_WAYS	(ARROW | BACK_ARROW)

/* The signs that a column has a peg, and that one has the disk. A later one is stronger. */
enum { CHANGES = 1, IS_LABELLED = 2, NAMES_PEGS = 8 };
enum { NOT_THE_DISK, CONSTANT_NUMBER, CHANGING_NUMBER, CALLED_DISK };

/* One row cannot show that anything stays the same. */
static bool may_change(const struct sample *sample, int at)
{
	for (int row = 1; row < sample->count; row++) {
		if (sample->rows[row][at].value != sample->rows[0][at].value ||
		    sample->rows[row][at].peg != sample->rows[0][at].peg)
			return true;
	}
	return sample->count == 1;
}

/* Counts the first rows that are legal. With a @disk, only those that have it right count. */
static int legal_rows(const struct sample *sample, struct move pegs, int disk)
{
	struct hanoi_board board = *sample->board;
	int legal = 0;

	for (int row = 0; row < sample->count; row++) {
		const struct token *tokens = sample->rows[row];
		struct move move = { tokens[pegs.from].peg, tokens[pegs.to].peg };

		if (move.from == NONE || move.to == NONE || board_objection(&board, move, 0))
			break;
		if (disk == NONE || tokens[disk].value == board_top(&board, move.from))
			legal++;
		board_move(&board, move);
	}
	return legal;
}

static int peg_signs(const struct sample *sample, int at)
{
	const struct token *token = &sample->rows[0][at];
	bool has_label = token->label == FROM || token->label == TO || token->label == PLACE;
	bool has_arrow = ((at ? token->marks : 0) | token[1].marks) & BOTH_WAYS;
	int pegs = 0, signs = NAMES_PEGS;

	for (int row = 0; row < sample->count; row++)
		pegs += is_peg(&sample->rows[row][at]);
	if (2 * pegs < sample->count)
		return 0;
	if (has_label || has_arrow)
		signs += IS_LABELLED;
	if (token->kind == PEG && may_change(sample, at))
		signs += CHANGES;
	return signs;
}

/* Of pairs with equal signs it is the last, unless another plays longer. */
static struct move find_pegs(const struct sample *sample)
{
	int best_signs = 0, best_legal = 0;
	struct move best = { 0, 1 };

	for (int to = 1; to < MIN(sample->model.count, MAX_SAMPLE); to++) {
		for (int from = 0; from < to; from++) {
			int signs = peg_signs(sample, from) + peg_signs(sample, to);
			int legal = legal_rows(sample, (struct move) { from, to }, NONE);

			if (signs < best_signs || (signs == best_signs && legal < best_legal))
				continue;
			best = (struct move) { from, to };
			best_signs = signs;
			if (sample->rows[0][to].kind == PEG)
				best_legal = legal + 1;
			else
				best_legal = legal >= ENOUGH_ROWS ? legal : 0;
		}
	}
	return best;
}

/* Returns ARROW if the first peg is the source, BACK_ARROW if the second is, both or neither. */
static unsigned int direction(const struct token *first, const struct token *second)
{
	unsigned int way = 0;

	for (const struct token *token = second; token > first; token--)
		way |= token->marks & BOTH_WAYS;
	if (way == BOTH_WAYS)
		way = 0;
	if (first->label == FROM || second->label == TO)
		way |= ARROW;
	if (first->label == TO || second->label == FROM)
		way |= BACK_ARROW;
	return way;
}

/* Unknown words may put the source last, if only that way gives a legal game. */
static bool seems_backwards(const struct sample *sample, struct move pegs)
{
	struct move reversed = { pegs.to, pegs.from };
	bool has_header = sample->header.count == sample->model.count;

	return (has_header || !is_plain(&sample->model)) &&
	       legal_rows(sample, reversed, NONE) > legal_rows(sample, pegs, NONE) + 1;
}

/* Whether a number seems to count the moves. Each of its values is checked later. */
static bool is_step(const struct sample *sample, int at)
{
	const struct token *token = &sample->rows[0][at];
	bool is_first = !at || (at == 1 && token[-1].role == FIXED);

	if (token->label == STEP)
		return true;
	if (at && !may_change(sample, at) && token->value > board_disks(sample->board))
		return true;
	for (int row = 1; row < sample->count; row++) {
		if (sample->rows[row][at].value <= sample->rows[row - 1][at].value)
			return false;
	}
	if (sample->count > ENOUGH_ROWS)
		return true;
	if (token[1].marks & (FULL_STOP | CLOSING | COLON))
		return is_first;
	return !at && sample->count > 1 && !(token->marks & OPENING);
}

static int disk_signs(const struct sample *sample, int at)
{
	if (sample->model.tokens[at].role != ANY_NUMBER)
		return NOT_THE_DISK;
	if (sample->model.tokens[at].label == DISK)
		return CALLED_DISK;
	if (is_step(sample, at))
		return NOT_THE_DISK;
	return may_change(sample, at) ? CHANGING_NUMBER : CONSTANT_NUMBER;
}

/* Whether a column with no label is surely the disk: not "1." or a constant among words. */
static bool fits_as_the_disk(const struct sample *sample, struct move pegs, int at)
{
	if (sample->count < ENOUGH_ROWS || sample->model.tokens[at + 1].marks & FULL_STOP ||
	    (sample->model.count > 3 && !may_change(sample, at)))
		return false;
	return 2 * legal_rows(sample, pegs, at) > legal_rows(sample, pegs, NONE);
}

static const char *find_disk(const struct sample *sample, struct move pegs, bool *is_guessed)
{
	int disk = NONE, best = NOT_THE_DISK;
	bool has_rival = false;

	for (int at = 0; at < sample->model.count; at++) {
		int signs = disk_signs(sample, at);

		if (signs != NOT_THE_DISK && signs >= best) {
			has_rival = signs == best;
			best = signs;
			disk = at;
		}
	}
	if (has_rival)
		return "it is not clear which number is the disk";
	if (disk != NONE) {
		sample->model.tokens[disk].role = THE_DISK;
		*is_guessed = best != CALLED_DISK && !fits_as_the_disk(sample, pegs, disk);
	}
	return NULL;
}

/* Settles the holes that are not pegs of the move, where a word or their sameness explains them. */
static const char *settle_the_rest(const struct sample *sample)
{
	const char *problem = NULL;

	for (int at = 0; at < sample->model.count; at++) {
		struct token *token = &sample->model.tokens[at];

		/* As the Spanish "a", and as in "move 1 disk" */
		if ((token->role == ANY_PEG && !may_change(sample, at)) ||
		    (token->role == ANY_NUMBER && token->value == 1 && token[1].kind == DISK &&
		     !token[1].marks && at && sample->count > 1 && !may_change(sample, at)))
			token->role = FIXED;
		if (token->role == ANY_NUMBER && token->label == STEP)
			token->role = THE_STEP;
		if (token->role == ANY_PEG) {
			token->role = ANY_WORDS;
			problem = "it is not clear which two pegs are the move";
		}
	}
	return problem;
}

/* Sets the roles of the model's tokens, and so the shape. Returns what is not clear, or NULL. */
const char *find_columns(const struct sample *sample, struct shape *shape)
{
	struct token *model = sample->model.tokens;
	const char *problem = apply_header(sample);
	struct move pegs = find_pegs(sample);
	unsigned int way = direction(&model[pegs.from], &model[pegs.to]);
	bool is_guessed = false;

	if (way == BOTH_WAYS || (!way && seems_backwards(sample, pegs))) {
		problem = "it is not clear which peg is the source";
		way = way ?: BACK_ARROW;
	}
	if (way == BACK_ARROW)
		pegs = (struct move) { pegs.to, pegs.from };
	model[pegs.from].role = FROM_PEG;
	model[pegs.to].role = TO_PEG;

	problem = settle_the_rest(sample) ?: problem;
	problem = find_disk(sample, pegs, &is_guessed) ?: problem;
	*shape = shape_of(&sample->model);
	shape->is_disk_guessed = is_guessed;
	return problem;
}
