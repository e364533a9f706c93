// SPDX-License-Identifier: GPL-2.0
/* The shape that the moves of a list share, and its text as a template for --format. */
#include "reading.h"

static const wchar_t * const holes[ROLES] = {
	[ANY_PEG] = L"*", [ANY_NUMBER] = L"{step}", [THE_STEP] = L"{step}",
	[THE_DISK] = L"{disk}", [FROM_PEG] = L"{from}", [TO_PEG] = L"{to}", [ANY_WORDS] = L"*",
};

/* A shape that is too long is cut short, and then nothing fits it. */
struct shape shape_of(const struct record *record)
{
	struct shape shape = { .count = record->count };
	const struct token *token = record->tokens;
	int length = 0;

	for (const wchar_t *at = record->text; at < record->end && length < MAX_SHAPE - 1;) {
		bool is_hole = at == token->text && token->role;

		shape.text[length++] = is_hole ? (wchar_t)token->role : *at == '\v' ? L' ' : *at;
		at = is_hole ? token->end : at + 1;
		token += at == token->end;
	}
	return shape;
}

/* The shape of a list is the commonest one. If no two records share one, a plain one is best. */
bool find_sample(struct list *list, const struct record *records, int count, struct sample *best)
{
	struct found found = { 0 };

	best->count = 0;
	for (int i = 0; i < count && best->count < MAX_SAMPLE; i++) {
		const struct record *model = &records[i];
		struct sample sample = { &list->board, *model, .count = 0 };
		struct shape shape;
		bool is_plainer;

		if (!can_be_a_model(model))
			continue;
		shape = shape_of(model);
		if (i)
			sample.header = records[i - 1];
		for (const struct record *row = model; row < records + count; row++) {
			if (sample.count < MAX_SAMPLE && row->count == model->count &&
			    shape_fits(&shape, row, list, &found))
				sample.rows[sample.count++] = row->tokens;
		}
		is_plainer = best->count == 1 && !is_plain(&best->model) && is_plain(model);
		if (sample.count > best->count || (sample.count && is_plainer))
			*best = sample;
	}
	return best->count;
}

/* Returns the end of what fills a hole, or NULL if the text does not start with such a thing. */
static const wchar_t *fill(enum role hole, const wchar_t *text, const struct list *list,
			   struct found *found)
{
	const wchar_t *end;
	int value;

	if (hole == FROM_PEG || hole == TO_PEG) {
		end = read_peg(text, list, hole == FROM_PEG ? &found->move.from : &found->move.to);
		/* One of the two may be any word, if the caller asks for that. */
		if (!end && class_of(*text) && found->strangers) {
			found->strangers--;
			end = skip_word(text);
		}
		return end;
	}
	if (hole == ANY_PEG)
		return read_peg(text, list, &value);
	end = read_number(text, &value);
	if (end && hole == THE_DISK)
		found->disk = value;
	/* The steps are counted from 0 or from 1. */
	if (end && hole == ANY_NUMBER && value <= board_disks(&list->board) &&
	    (__u64)value != list->moves && (__u64)value != list->moves + 1)
		found->has_loose_number = true;
	return end;
}

/* A star takes one more word. Returns its end, or NULL if the stars would then have two pegs. */
static const wchar_t *stretch(const wchar_t *text, const struct list *list, struct found *found,
			      int *pegs)
{
	int value;

	if (read_number(text, &value) && value <= board_disks(&list->board))
		found->has_loose_number = true;
	else if (*text != 'a' && read_peg(text, list, &value))
		++*pegs;
	return *pegs < 2 ? skip_word(text) : NULL;
}

/* Spaces and letter case do not count. */
bool shape_fits(const struct shape *shape, const struct record *record, const struct list *list,
		struct found *found)
{
	const wchar_t *want = shape->text, *text = record->text, *end = record->end;
	const wchar_t *after_star = NULL, *star_end = NULL, *next;
	int pegs_in_stars = 0;

	if (!shape->count || record->is_marked)
		return false;
	found->disk = NONE;
	found->has_loose_number = false;
	for (;;) {
		for (; text < end && (*want == *text || *text == ' '); text++)
			want += *want == *text;
		if (text < end && *text <= ' ') {
			text++;
			continue;
		}
		if (*want == ' ' || *want == ANY_WORDS) {
			if (*want++ == ANY_WORDS) {
				after_star = want;
				star_end = text;
			}
			continue;
		}
		if (text >= end)
			return !*want;

		if (*want && *want < ANY_WORDS)
			next = fill(*want, text, list, found);
		else
			next = lower(*want) == lower(*text) ? text + 1 : NULL;
		if (next) {
			want++;
			text = next;
			continue;
		}
		if (after_star)
			star_end = stretch(star_end, list, found, &pegs_in_stars);
		if (!star_end)
			return false;
		text = star_end;
		want = after_star;
	}
}

/* An apostrophe would end the shell's quotes, so it is a star. */
const wchar_t *shape_template(const struct shape *shape)
{
	static wchar_t text[MAX_SHAPE * sizeof("{step}")];
	wchar_t *end = text;

	for (const wchar_t *at = shape->text; *at; at++) {
		wchar_t c = *at == '\'' ? ANY_WORDS : *at;

		end = wcpcpy(end, c < ROLES ? holes[c] : (wchar_t[]) { c, 0 });
	}
	return text;
}

/* Marks before the first word and after the last are left out, as they are from a record. */
struct shape shape_parse(const char *template)
{
	wchar_t text[MAX_SHAPE] = { 0 };
	struct shape shape = { .is_given = true };
	int uses[ROLES] = { 0 }, length = 0, end = 0;
	bool fits = mbstowcs(text, template, MAX_SHAPE - 1) < MAX_SHAPE - 1;

	for (const wchar_t *at = text; *at;) {
		enum role role = ANY_WORDS;

		while (role && wcsncasecmp(at, holes[role], wcslen(holes[role])))
			role--;
		if (role || length || class_of(*at))
			shape.text[length++] = role ? (wchar_t)role : fold(*at);
		if (role || class_of(*at))
			end = length;
		uses[role]++;
		at += role ? wcslen(holes[role]) : 1;
	}
	shape.text[end] = L'\0';
	shape.count = 2 + uses[THE_DISK] + uses[THE_STEP];
	if (!fits || uses[FROM_PEG] != 1 || uses[TO_PEG] != 1 || uses[THE_DISK] > 1)
		die("--format takes up to 254 characters with one {from} and one {to}, as in '{step}. {disk}: {from} -> {to}'");
	return shape;
}
