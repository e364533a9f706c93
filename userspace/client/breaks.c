// SPDX-License-Identifier: GPL-2.0
/* Cutting a line into records. */
#include "reading.h"

/* The tokens from @start up to @end. */
struct record part_of(const struct record *record, int start, int end)
{
	struct token *first = record->tokens + start, *after = record->tokens + end;

	return (struct record) {
		.tokens = first,
		.count = end - start,
		.is_marked = first->marks & (COMMENT | CANCEL) || after->marks & CANCEL,
		.line = record->line,
		.text = first->text,
		.end = after[-1].end,
	};
}

/* Counts the tokens before a last board: three lists or pegs, which have each disk once. */
static int before_board(const struct record *line, int disks)
{
	int lists = line->tokens[line->count].lists, pegs = 0, missing = disks;
	bool seen[HANOI_MAX_DISKS + 1] = { false };

	for (int i = line->count - 1; i >= 0 && pegs < HANOI_PEGS; i--) {
		const struct token *token = &line->tokens[i];
		bool is_disk = token->kind == NUMBER && token->value >= 1 && token->value <= disks;

		if (token->peg == HANOI_PEGS - 1 - pegs && token[1].marks & (COLON | EQUALS)) {
			pegs++;
		} else if (is_disk && !seen[token->value]) {
			seen[token->value] = true;
			missing--;
		} else if (token->kind != PLACE) {
			break;
		}
		lists += token->lists;
		if (!missing && (pegs ?: lists) >= HANOI_PEGS)
			return i;
	}
	return line->count;
}

/* A pause parts two moves if it has two pegs on each side, up to the next pause as strong. */
static bool is_pause(const struct record *line, int at)
{
	const struct token *tokens = line->tokens;
	unsigned int pause = SEMICOLON;
	int start = at - 1, end = at + 1;

	if (end == line->count || (tokens[at].marks < COMMA && tokens[at].kind != THEN))
		return false;
	while (tokens[at].marks < pause && tokens[at].kind != THEN)
		pause /= 2;
	while (start && tokens[start].marks < pause)
		start--;
	/* The mark after the "2" of "2." or "2)" is part of that move. */
	if (tokens[at].kind == NUMBER && wcschr(L".)", *tokens[at].end))
		end++;
	while (end < line->count && tokens[end].marks < pause)
		end++;
	return count_pegs(&tokens[start], at - start) > 1 && count_pegs(&tokens[at], end - at) > 1;
}

/* No pause is needed if the line repeats its first move's words. Bare numbers could be one move. */
static bool repeats(const struct record *line, int at, const struct shape *shape)
{
	const struct token *tokens = line->tokens;
	bool is_clear = shape->is_given && at == shape->count;

	for (int i = 0; i < at; i++) {
		if (at + i == line->count || tokens[i].kind != tokens[at + i].kind)
			return false;
		is_clear |= tokens[i].kind != NUMBER || tokens[i].marks & ARROW;
	}
	return is_clear && count_pegs(tokens, at) >= 2;
}

static int first_break(const struct record *line, const struct shape *shape)
{
	for (int at = 1; at < line->count; at++) {
		if (line->tokens[at].marks & COMMENT || is_pause(line, at) ||
		    repeats(line, at, shape))
			return at;
	}
	return line->count;
}

/* Returns how many records the text has. It needs room for two more @tokens than characters. */
int cut_records(const wchar_t *text, __u64 line, const struct list *list, struct token *tokens,
		struct record *records)
{
	struct record rest = { .tokens = tokens + 1, .line = line };
	int count = 0;

	tokens[0] = (struct token) { .kind = END_OF_LINE, .end = text };
	for (next_token(rest.tokens, list); rest.tokens[rest.count].kind != END_OF_LINE;) {
		rest.count++;
		next_token(rest.tokens + rest.count, list);
	}
	rest.count = before_board(&rest, board_disks(&list->board));
	while (rest.count) {
		int length = first_break(&rest, &list->shape);

		for (; text < rest.tokens->text; text++)
			rest.line += *text == '\v';
		records[count++] = part_of(&rest, 0, length);
		rest.tokens += length;
		rest.count -= length;
	}
	return count;
}
