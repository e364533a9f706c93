// SPDX-License-Identifier: GPL-2.0
/* One move: "Lists of moves" in hanoi(1) gives the grammar. */
#include <string.h>

#include "phrase.h"

#define SEPARATORS	(COMMA | SEMICOLON | BAR | FULL_STOP)
#define ROLES		(SAYS_FROM | SAYS_TO)
#define JOINERS		(ARROW | BACK_ARROW | SAYS_TO)

#define OTHER_PEG	"it looks like a move, but does not name two of the three pegs; correct it, or give --pegs or --numbering"
#define TOO_MANY	"it is not clear which two pegs are the move; put a semicolon between moves, and leave out boards and sums"
#define MANY_DISKS	"it names two pegs, but speaks of more than one disk; end a heading with a colon, or remove it"
#define TWO_WAYS	"it does not say which peg is from and which is to; write it as A -> C"
#define TWO_DISKS	"it names two disks for one move; name only the one that moves"

static unsigned int mark_of(long c)
{
	static const unsigned short marks[128] = {
		['>'] = ARROW, ['<'] = BACK_ARROW, [','] = COMMA, [';'] = SEMICOLON, ['|'] = BAR,
		['.'] = FULL_STOP, [':'] = COLON, ['-'] = HYPHEN,
		['('] = OPENING, ['['] = OPENING, ['{'] = OPENING,
		[')'] = CLOSING, [']'] = CLOSING, ['}'] = CLOSING,
		['='] = ARITHMETIC, ['^'] = ARITHMETIC, ['+'] = ARITHMETIC,
	};

	return c < 128 ? marks[c] : 0;
}

/* Whether an arrow or the words from and to tie @second to the name before it. */
static bool is_joined(const struct name *first, const struct name *second)
{
	/* Both arrows are brackets, as in <A> <C>. */
	if ((second->gap & (ARROW | BACK_ARROW)) == (ARROW | BACK_ARROW))
		return second->gap & (HYPHEN | SAYS_TO);
	return second->gap & JOINERS || (second->gap & SAYS_FROM && first->gap & SAYS_TO);
}

/* Whether the last two names are a move that the mark @separator would end. */
static bool is_complete(const struct phrase *p, unsigned int separator)
{
	const struct name *last = &p->names[0];

	if (p->count < 2 || last->gap & separator & SEPARATORS)
		return false;
	if (p->joins || !p->numbered_pegs)
		return p->count > 2 || !p->names[1].article || p->joins;
	/* In "1: 2,3" and "move 1 from 2, to 3" the first number is no peg. */
	return !(last->gap & (COLON | FULL_STOP | OPENING | CLOSING | SAYS_FROM));
}

static void add_name(struct phrase *p, const struct token *token)
{
	struct name name = {
		token->peg, token->kind == NUMBER ? token->value : NONE,
		(p->gap & ~ROLES) | (p->near & ROLES), false, token->lower_case
	};

	memmove(&p->names[1], &p->names[0], 3 * sizeof(name));
	p->names[0] = name;
	p->gap = 0;
	if (p->count < 1000)
		p->count++;
	if (p->count > 1 && is_joined(&p->names[1], &name)) {
		p->joins += p->joins < 2;
		p->after_join = 0;
		p->peg_after_join = false;
		memcpy(p->joined, p->names, sizeof(p->joined));
	} else if (p->joins) {
		p->after_join += p->after_join < 1000;
		p->peg_after_join |= name.peg != NONE;
	}
	if (!p->after_join)
		p->depth_of_move = p->depth;
}

static void add_number(struct phrase *p, const struct token *token)
{
	p->is_sum |= p->last == NUMBER &&
		     (p->near & (ARITHMETIC | JOINERS | ROLES)) == ARITHMETIC;
	p->pair_of_strangers |= p->last >= PEG && p->last <= LETTER &&
				p->near & (ARROW | SAYS_TO) && !(p->near & OPENING);
	if (p->last == DISK && !(p->near & (SEPARATORS | ROLES))) {
		p->disks += p->disks < 2 && token->value != p->disk;
		p->disk = token->value;
	} else if (p->numbered_pegs) {
		add_name(p, token);
	} else {
		/* After the move, a number in brackets or words is a remark, or a board. */
		if (p->count < 2 || !(p->gap & (OPENING | SOME_WORD))) {
			p->numbers += p->numbers < 1000;
			p->number = token->value;
			p->number_is_label = false;
		}
		p->gap |= SOME_NUMBER;
	}
}

static void add_word(struct phrase *p, const struct token *token)
{
	bool adjacent = !(p->near & ~HYPHEN);

	/* In "3 disks" and "7 moves" the number is no peg. */
	if (token->kind == MANY && p->last == NUMBER && adjacent && p->numbered_pegs && p->count &&
	    !p->gap && !p->joins) {
		memmove(&p->names[0], &p->names[1], 3 * sizeof(*p->names));
		p->count--;
	}
	if (p->last == PEG && !p->near && !p->named_pegs && p->names[0].peg == 0 &&
	    (token->kind == WORD || token->kind == DISK || token->kind == TOWER))
		p->names[0].article = true;
	p->pair_of_strangers |= token->kind == LETTER && p->last >= PEG && p->last <= LETTER &&
				p->near & (ARROW | BACK_ARROW | SAYS_TO);
	p->arrow_to_a_word |= p->last == PEG && p->near & (ARROW | BACK_ARROW);
	/* As in moves = [...] and "Moves: A B", it may only introduce them. */
	p->speaks_of_many |= token->kind == MANY && p->count < 2;
	p->speaks_of_a_disk |= token->kind == DISK && !(p->last == NUMBER && p->near == HYPHEN);
	p->counts_disks |= token->kind == DISK && p->last == NUMBER && !p->near;
	p->run_together |= token->is_two_pegs;
	p->letters += token->kind == LETTER && p->letters < 1000;
	p->words += (token->kind == WORD || token->kind == MANY) && p->words < 1000;
	if (!p->first_word && !p->count && token->kind != LETTER)
		p->first_word = token->value;
	p->gap |= SOME_WORD;
}

static bool add_mark(struct phrase *p, unsigned int mark)
{
	if (mark == CLOSING ? p->depth == p->depth_of_move && p->depth && is_complete(p, mark) :
	    mark & SEPARATORS && p->depth <= p->depth_of_move && is_complete(p, mark))
		return false;
	if (p->last == NUMBER && !p->near && (mark == FULL_STOP || (mark == CLOSING && !p->depth)))
		p->number_is_label = true;
	if (p->last == MANY && !p->count && mark & (COLON | ARITHMETIC | OPENING))
		p->speaks_of_many = false;
	p->is_labelled |= mark == COLON && p->last != NUMBER;
	p->depth += (mark == OPENING && p->depth < 1000) - (mark == CLOSING && p->depth);
	p->gap |= mark;
	p->near |= mark;
	p->marks |= mark;
	return true;
}

bool phrase_add(struct phrase *p, const struct token *token)
{
	/* "Tower A" is a peg, but "the tower from A" is many disks. */
	if (p->last == TOWER && token->kind != MARK && token->peg == NONE &&
	    token->kind != LETTER && token->kind != NUMBER && p->count < 2)
		p->speaks_of_many = true;

	switch (token->kind) {
	case MARK:
		return add_mark(p, mark_of(token->value));
	case THEN:
		return !is_complete(p, 0);
	case FROM:
	case TO:
		p->near = (p->near & ~ROLES) | (token->kind == FROM ? SAYS_FROM : SAYS_TO);
		p->marks |= p->near;
		p->first_word = p->first_word ?: p->count ? 0 : token->value;
		p->last = p->last == DISK || p->last == TOWER ? FILLER : p->last;
		return true;
	case POLE:
	case TOWER:
		p->last = token->kind == TOWER ? TOWER : p->last == DISK ? FILLER : p->last;
		return true;
	case PEG:
		p->pair_of_strangers |= (p->last == LETTER || p->last == NUMBER) &&
					p->near & SAYS_TO && !p->disks;
		p->arrow_to_a_word |= p->last == WORD && p->near & (ARROW | BACK_ARROW);
		add_name(p, token);
		break;
	case NUMBER:
		add_number(p, token);
		break;
	case FILLER:
		/* "Disk no. 1" */
		if (p->last == DISK && !p->near)
			return true;
		add_word(p, token);
		break;
	default:
		add_word(p, token);
	}
	p->last = token->kind;
	p->near = 0;
	return true;
}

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
	    (p->marks & (ARITHMETIC | JOINERS | ROLES)) != ARITHMETIC)
		return true;
	/* Move disk 1 from left to right; but not the heading disk,from,to */
	if (!pegs)
		return p->speaks_of_a_disk && both_roles &&
		       (p->disks || p->words + p->letters + p->count >= 2);
	/* Move disk 1 to A, or from A to the spare */
	if (both_roles || (p->speaks_of_a_disk && p->marks & SAYS_TO))
		return true;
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
	if (p->speaks_of_many)
		return reading;
	if (looks_like_a_move(p, pegs, strangers))
		return refuse(OTHER_PEG);
	if (pegs && (strangers || p->named_pegs))
		reading.kind = NEARLY_A_MOVE;
	return reading;
}

static struct reading as_move(const struct phrase *p, struct name first, struct name second)
{
	bool backwards = (second.gap & (ARROW | BACK_ARROW)) == BACK_ARROW ||
			 second.gap & SAYS_FROM || first.gap & SAYS_TO;
	bool forwards = (second.gap & (ARROW | BACK_ARROW)) == ARROW ||
			second.gap & SAYS_TO || first.gap & SAYS_FROM;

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
		.is_bare = !backwards && !forwards, .first_word = p->first_word,
		.counts_disks = p->counts_disks,
		.is_bracketed = p->depth_of_move, .has_words = p->words || p->letters,
		.is_wordy = (p->words || p->letters) && !p->speaks_of_a_disk,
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
		bool stands_out = name->lower_case && (p->count == 1 || !p->names[!i].lower_case);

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
	if (p->disk == NONE && (p->numbers == 1 || p->numbers == 2) && !p->number_is_label) {
		reading.number = p->numbers == 2 && p->gap & SOME_NUMBER ? NONE : p->number;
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
