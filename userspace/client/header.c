// SPDX-License-Identifier: GPL-2.0
/* The header of a table names its columns, in any order. */
#include "reading.h"

#define SEPARATORS (COMMA | BAR | SEMICOLON)

/* Finds the cell, counted from 1, that has each kind of word. Returns how many cells there are. */
static int read_cells(const struct record *header, int cell_of[END_OF_LINE])
{
	/* A first cell of just # has no word. */
	int cells = header->is_marked ? 2 : 1;
	bool has_separators = false;

	for (int i = 1; i < header->count; i++)
		has_separators |= header->tokens[i].marks & SEPARATORS;
	for (int i = 0; i < header->count; i++) {
		const struct token *token = &header->tokens[i];
		bool is_a_name = token->kind != FILLER && token->kind != PLACE;

		if (i && (has_separators ? token->marks & SEPARATORS : is_a_name))
			cells++;
		cell_of[as_label(token->kind)] = cells;
	}
	return cells;
}

/* Labels the holes of the rows as the record before them says. Returns what is unclear, or NULL. */
const char *apply_header(const struct sample *sample)
{
	static const enum kind labels[] = { STEP, DISK, FROM, TO };
	const struct record *model = &sample->model;
	int cell_of[END_OF_LINE] = { 0 }, cells = read_cells(&sample->header, cell_of), holes = 0;

	if (cell_of[NUMBER] || cell_of[PEG] || cells > 3 * model->count ||
	    find_kind(model, FROM) != NONE || find_kind(model, DISK) != NONE ||
	    !(cell_of[DISK] || (cell_of[FROM] && cell_of[TO])))
		return NULL;
	for (int at = 0; at < model->count; at++) {
		if (model->tokens[at].role == FIXED)
			continue;
		holes++;
		for (size_t i = 0; i < sizeof(labels) / sizeof(*labels); i++) {
			for (int row = 0; cell_of[labels[i]] == holes && row < sample->count; row++)
				sample->rows[row][at].label = labels[i];
		}
	}
	return cells == holes ? NULL : "the line before it may be a header, but has other columns";
}
