// SPDX-License-Identifier: GPL-2.0
/* What a whole phrase comes to: a move, no move, or a refusal with its cause. */
#include "reading.h"

#define OTHER_PEG	"it looks like a move, but does not name two of the three pegs; correct it, or give --pegs or --numbering"
#define TOO_MANY	"it is not clear which two pegs are the move; put a semicolon between moves, and leave out boards and sums"
#define MANY_DISKS	"it names two pegs, but speaks of more than one disk; end a heading with a colon, or remove it"
#define TWO_WAYS	"it does not say which peg is from and which is to; write it as A -> C"
#define TWO_DISKS	"it names two disks for one move; name only the one that moves"
#define NEGATIVE	"it has a negative number, which no disk or peg has; correct it"

static struct reading refuse(const char *problem)
{
	return (struct reading) { .kind = NOT_UNDERSTOOD, .problem = problem };
}

/* Whether a phrase with only @pegs pegs has the shape of a move, with some other peg in it. */
static bool looks_like_a_move(const struct phrase *p, int pegs, int strangers)
{
	bool arrow = p->marks & (ARROW | BACK_ARROW), both_roles = (p->marks & ROLES) == ROLES;

	/* D -> E, or A -> spare, or left -> right */
	if (p->pair_of_strangers || p->arrow_to_a_word ||
	    (arrow && p->marks & HYPHEN && !(p->marks & OPENING) && (pegs || p->words == 2)))
		return true;
	/* A D; but not n = 3 */
	if (!p->words && pegs + strangers >= 2 &&
	    (p->marks & (ARITHMETIC | ARROW | BACK_ARROW | ROLES)) != ARITHMETIC)
		return true;
	/* Move disk 1 from left to right; but not the heading disk,from,to */
	if (!pegs)
		return p->speaks_of_a_disk && both_roles &&
		       (p->disks || p->words + p->letters + p->count >= 2);
	/* Move disk 1 to A, or from A to the spare */
	if (both_roles || (p->speaks_of_a_disk && p->marks & SAYS_TO))
		return true;
	/* Target: C, or Start at A */
	if (p->marks & ONLY_HINTED && !p->speaks_of_a_disk)
		return false;
	/* A to spare, or left spare; but not Goal: C */
	return p->words <= 1 && (p->marks & ROLES ? !(p->words && p->is_labelled) :
				 p->named_pegs && !p->is_labelled && (p->words || !p->numbers));
}

/* It has @pegs pegs, which is fewer than two. */
static struct reading without_a_move(const struct phrase *p, int pegs, int strangers)
{
	struct reading reading = {
		.kind = NO_MOVE, .disk = p->disk, .has_peg = pegs, .first_word = p->first_word
	};

	if (p->run_together && p->words == 1)
		return refuse(TOO_MANY);
	if (pegs && strangers && p->pair_of_strangers && p->marks & (ARROW | SAYS_FROM))
		return (struct reading) {
			.kind = NOT_UNDERSTOOD, .problem = OTHER_PEG, .has_fourth_peg = true
		};
	if (p->speaks_of_many)
		return reading;
	if (looks_like_a_move(p, pegs, strangers))
		return refuse(OTHER_PEG);
	if (pegs && (strangers || p->named_pegs))
		reading.kind = NEARLY_A_MOVE;
	return reading;
}

/* From what stands before each peg: ARROW for forwards, BACK_ARROW, both or neither. */
static unsigned int direction(unsigned int first, unsigned int second)
{
	unsigned int arrows = second & (ARROW | BACK_ARROW);

	return (arrows == (ARROW | BACK_ARROW) ? 0 : arrows) |
	       (second & SAYS_TO || first & SAYS_FROM ? ARROW : 0) |
	       (second & SAYS_FROM || first & SAYS_TO ? BACK_ARROW : 0);
}

static unsigned int without_hint(unsigned int gap)
{
	return gap & ONLY_HINTED ? gap & ~ROLES : gap;
}

static struct reading as_move(const struct phrase *p, struct name first, struct name second)
{
	unsigned int way = direction(without_hint(first.gap), without_hint(second.gap)) ?:
			   direction(first.gap, second.gap);
	bool backwards = way & BACK_ARROW, forwards = way & ARROW;
	bool has_words = p->words || p->letters;
	bool is_prose = p->opens_like_prose || p->counts_disks || (has_words && !way);

	if (p->has_minus)
		return refuse(NEGATIVE);
	if (p->speaks_of_many)
		return refuse(MANY_DISKS);
	if (p->disks > 1)
		return refuse(TWO_DISKS);
	if (backwards && forwards)
		return refuse(TWO_WAYS);
	if (p->run_together)
		return refuse(TOO_MANY);
	return (struct reading) {
		.kind = A_MOVE, .disk = p->disk, .number = NONE, .step = NONE,
		.move = { backwards ? second.peg : first.peg, backwards ? first.peg : second.peg },
		.is_bare = !way, .first_word = p->first_word,
		.form = (long)(p->form + p->counts_disks),
		.counts_disks = p->counts_disks, .has_colon = second.gap & COLON,
		.is_bracketed = p->depth_of_move, .has_words = has_words,
		.is_wordy = has_words && !p->speaks_of_a_disk,
		.likeness = is_prose && !p->disks ? A_TITLE : has_words ? A_REMARK : ONLY_A_MOVE,
	};
}

static struct reading read_named_pegs(const struct phrase *p)
{
	struct name pegs[4];
	struct reading reading;
	int count = 0;

	/* An "a" before a word is an article, if it is a peg too many or the only small one. */
	for (int i = p->count < 4 ? p->count - 1 : 3, spare = p->count - 2; i >= 0; i--) {
		const struct name *name = &p->names[i];
		bool joins = p->words == 1 && !p->speaks_of_a_disk;	/* a nach C */
		bool stands_out = name->lower_case &&
				  (p->count == 1 || (!p->names[!i].lower_case && !joins));

		if (name->article && (spare > 0 || stands_out))
			spare--;
		else
			pegs[count++] = *name;
	}
	if (count < 2)
		return without_a_move(p, count, p->letters);
	if (count > 2 || p->count > 4 || (p->pair_of_strangers && !p->joins) ||
	    (p->letters && p->pair_of_strangers && !p->words))
		return refuse(TOO_MANY);

	reading = as_move(p, pegs[0], pegs[1]);
	/* "A: 2 B: 1" and "A [] B [1]" are boards. */
	if (reading.is_bare && p->gap & (SOME_NUMBER | OPENING) &&
	    pegs[1].gap & (SOME_NUMBER | OPENING))
		return refuse(TOO_MANY);
	if (p->disk != NONE)
		return reading;
	/* After the move, several numbers are a board, and one among words is a remark. */
	if (p->trailers == 1 && !(p->gap & SOME_WORD)) {
		reading.number = p->trailer;
	} else if ((p->numbers == 1 || p->numbers == 2) && !p->number_is_label) {
		reading.number = p->number;
		reading.is_triple = p->numbers == 1 && p->depth_of_move &&
				    pegs[0].gap & SOME_NUMBER && reading.is_bare &&
				    pegs[0].gap & COMMA;
	}
	return reading;
}

static struct reading read_numbered_pegs(const struct phrase *p)
{
	const struct name *pair = p->joins ? p->joined : p->names;
	int before = p->count - p->after_join - 2, pegs = 0, strangers = 0;
	struct reading reading;

	for (int i = 0; i < 2 && i < p->count; i++) {
		pegs += pair[i].peg != NONE;
		strangers += pair[i].peg == NONE &&
			     (pair[i].number < 10 || (p->count > 1 && pair[!i].peg != NONE));
	}
	if (pegs < 2)
		return without_a_move(p, pegs, strangers + p->letters);
	if (p->joins > 1 || p->peg_after_join || p->is_sum ||
	    (!p->joins && (before > 2 || pair[0].gap & (OPENING | CLOSING | ARITHMETIC))))
		return refuse(TOO_MANY);

	reading = as_move(p, pair[1], pair[0]);
	if (before && before <= 2 && p->disk == NONE && !(pair[1].gap & (FULL_STOP | CLOSING))) {
		reading.number = pair[2].number;
		reading.is_triple = before == 1 && p->depth_of_move && reading.is_bare &&
				    !(pair[1].gap & OPENING);
	}
	reading.has_label = before && reading.number == NONE;
	if (before == 2 && reading.is_bare)
		reading.step = p->names[3].number;
	return reading;
}

struct reading phrase_read(const struct phrase *p)
{
	return p->numbered_pegs ? read_numbered_pegs(p) : read_named_pegs(p);
}
