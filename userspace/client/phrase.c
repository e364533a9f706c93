// SPDX-License-Identifier: GPL-2.0
/* Collecting the words of one move. "Lists of moves" in hanoi(1) gives the grammar. */
#include <string.h>

#include "phrase.h"

static unsigned int mark_of(long c)
{
	static const unsigned short marks[128] = {
		['>'] = ARROW, ['<'] = BACK_ARROW, [','] = COMMA, [';'] = SEMICOLON, ['|'] = BAR,
		['.'] = FULL_STOP, [':'] = COLON, ['-'] = HYPHEN, ['/'] = SLASH,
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
		(p->gap & ~ROLE_BITS) | (p->near & ROLE_BITS), false, token->lower_case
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
		     (p->near & (ARITHMETIC | ARROW | BACK_ARROW | ROLES)) == ARITHMETIC;
	p->pair_of_strangers |= p->last >= PEG && p->last <= LETTER &&
				p->near & (ARROW | SAYS_TO) && !(p->near & OPENING);
	if (p->last == DISK && !(p->near & (SEPARATORS | ROLES))) {
		p->disks += p->disks < 2 && token->value != p->disk;
		p->disk = token->value;
	} else if (p->numbered_pegs) {
		add_name(p, token);
	} else {
		if (p->count >= 2) {
			p->trailers += p->trailers < 2;
			p->trailer = token->value;
		} else if (p->last != NUMBER || p->near != SLASH) {	/* not the 7 of "1/7" */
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
	/* In "disk 1 moves" and "A moves" it is a verb. */
	p->speaks_of_many |= token->kind == MANY && p->count < 2 &&
			     (p->near || !(p->last == DISK || (p->last == NUMBER && p->disks) ||
					   (p->last == PEG && !p->names[0].lower_case)));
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
	/* In "a) A C" the first letter counts the moves. */
	if ((p->last == PEG || p->last == LETTER) && p->count + p->letters == 1 && !p->marks &&
	    mark == CLOSING && !p->depth) {
		p->count = 0;
		p->letters = 0;
		p->last = MARK;
	}
	/* In "A (source)" the word is about the peg before it. */
	if (mark == CLOSING && p->near & ONLY_HINTED)
		p->near &= ~ROLE_BITS;
	/* As in moves = [...] and "Moves: A B", the word only introduces them. */
	if (p->last == MANY && !p->count && mark & (COLON | ARITHMETIC | OPENING)) {
		p->speaks_of_many = false;
		p->opens_like_prose = false;
		p->form = 0;
	}
	p->is_labelled |= mark == COLON && p->last != NUMBER;
	p->depth += (mark == OPENING && p->depth < 1000) - (mark == CLOSING && p->depth);
	p->gap |= mark;
	p->near |= mark;
	p->marks |= mark;
	return true;
}

/* The words from and to outrank "source" and "target", as in "from the target peg". */
static void add_role(struct phrase *p, const struct token *token)
{
	unsigned int role = token->kind == FROM || token->kind == SOURCE ? SAYS_FROM : SAYS_TO;
	bool is_hint = token->kind == SOURCE || token->kind == TARGET;

	if (is_hint && p->near & ROLES && !(p->near & ONLY_HINTED))
		return;
	p->near = (p->near & ~ROLE_BITS) | role | (is_hint ? ONLY_HINTED : 0);
	p->marks |= p->near;
	p->first_word = p->first_word ?: p->count ? 0 : token->value;
	p->last = p->last == DISK || p->last == TOWER ? FILLER : p->last;
}

/* A move's form is its words, without its pegs and numbers. */
static void add_to_form(struct phrase *p, const struct token *token)
{
	enum kind kind = token->kind;

	if (kind == MARK ? token->value != '#' : kind >= PEG && kind <= LETTER)
		return;
	if (!p->form && !p->count)
		p->opens_like_prose = kind != FILLER && kind != THEN && kind != DISK;
	p->form = 31 * p->form + (unsigned long)token->value;
}

/* These words mean something only after the word disk, or after a number. */
static bool add_to_number(struct phrase *p, const struct token *token)
{
	bool after_disk = p->last == DISK && !(p->near & (SEPARATORS | ROLES));

	if (token->kind == NUMERAL && after_disk)
		return phrase_add(p, &(struct token) {
			.kind = NUMBER, .peg = NONE, .value = token->numeral
		});
	if (token->kind == LINK && p->last == NUMBER && !p->near && !p->numbered_pegs) {
		p->near = SLASH;
		return true;
	}
	if (token->kind == LINK && after_disk)
		return true;
	add_word(p, &(struct token) { .kind = WORD, .peg = NONE, .value = token->value });
	p->last = WORD;
	p->near = 0;
	return true;
}

bool phrase_add(struct phrase *p, const struct token *token)
{
	add_to_form(p, token);
	/* "Tower A" is a peg, but "the tower from A" is many disks. */
	if (p->last == TOWER && token->kind != MARK && token->peg == NONE &&
	    token->kind != LETTER && token->kind != NUMBER && p->count < 2)
		p->speaks_of_many = true;

	switch (token->kind) {
	case MARK:
		/* In "A C 0.25 s" the point ends nothing. */
		if (token->value == '.' && token->before_digit && p->last == NUMBER && p->trailers)
			return true;
		p->has_minus |= token->value == '-' && token->before_digit &&
				(token->after_space || p->near) && !(p->near & HYPHEN) &&
				(p->numbered_pegs || p->last == DISK || p->depth);
		return add_mark(p, mark_of(token->value));
	case THEN:
		return !is_complete(p, 0);
	case FROM:
	case TO:
	case SOURCE:
	case TARGET:
		add_role(p, token);
		return true;
	case LINK:
	case NUMERAL:
		return add_to_number(p, token);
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
