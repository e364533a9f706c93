// SPDX-License-Identifier: GPL-2.0
/* The first lines of a list wait here, until enough of them show the shape of its moves. */
#include "reading.h"

/* Each line has a block of memory, with its tokens and its text. The records point into those. */
static struct {
	struct record *records;
	void **blocks;
	int count, lines, models;
} held;

static void *resize(void *old, size_t count, size_t size)
{
	void *new = reallocarray(old, count, size);

	if (!new)
		die("there is no memory for the text before the moves");
	return new;
}

static void learn_the_shape(struct list *list)
{
	struct sample sample;
	const char *problem;

	if (!find_sample(list, held.records, held.count, &sample))
		return;
	problem = find_columns(&sample, &list->shape);
	if (sample.count == 1 && !is_plain(&sample.model))
		problem = "one move in unknown words does not show what they mean";
	/* The list is then read as with --format, to see whether that would help. */
	list->shape.is_given = problem;
	if (problem)
		quote(&list->question, &sample.model, problem);
	else if (!is_plain(&sample.model))
		set_remark(&list->notes[READING], sample.model.line,
			   sentence("read each move as '%ls', and checked only what is in braces",
				    shape_template(&list->shape)));
}

void lines_release(struct list *list)
{
	if (!list->shape.count)
		learn_the_shape(list);
	for (int i = 0; i < held.count; i++)
		take(list, &held.records[i]);
	while (held.lines)
		free(held.blocks[--held.lines]);
	held.count = 0;
	held.models = 0;
}

/* Most lines are just the shape, between brackets or the like, and need no tokens. */
static bool play_whole(struct list *list, const wchar_t *text, int length, __u64 line)
{
	struct record whole = { .line = line, .text = text, .end = text + length };

	while (whole.text < whole.end && !class_of(*whole.text) && wcschr(L" ([{|", *whole.text))
		whole.text++;
	while (whole.text < whole.end && !class_of(whole.end[-1]) &&
	       wcschr(L" )]}|,;.", whole.end[-1]))
		whole.end--;
	return !list->shape.is_given && play(list, &whole, &list->shape);
}

/* The last record of a full line may go on. Returns where the part that must wait starts. */
static const wchar_t *cut_off_the_end(const wchar_t *end)
{
	struct record *last = &held.records[held.count - 1];
	int kept = 0;

	while (kept + 1 < last->count && last->tokens[kept].text < end - 2 * MAX_SHAPE)
		kept++;
	if (last->tokens[kept - 1].end < end - MAX_LINE / 2)
		return end;
	end = last->tokens[kept - 1].end;
	if (kept)
		*last = part_of(last, 0, kept);
	else
		held.count--;
	/* At the start of a line, it would begin a comment. */
	return end + (*end == ';');
}

/* Returns how much of the line it took: all, unless the line has MAX_LINE characters. */
int lines_take(struct list *list, const wchar_t *text, int length, __u64 line)
{
	int before = held.count;
	struct token *tokens;
	wchar_t *copy;

	if (!length || (length < MAX_LINE && play_whole(list, text, length, line)))
		return length;
	tokens = resize(NULL, length + 2, sizeof(*tokens) + sizeof(*copy));
	copy = wcscpy((wchar_t *)(tokens + length + 2), text);
	held.blocks = resize(held.blocks, held.lines + 1, sizeof(*held.blocks));
	held.blocks[held.lines++] = tokens;
	held.records = resize(held.records, held.count + length, sizeof(*held.records));
	held.count += cut_records(copy, line, list, tokens, held.records + held.count);

	if (length == MAX_LINE && held.count > before)
		length = (int)(cut_off_the_end(copy + length) - copy);
	for (int i = before; i < held.count; i++)
		held.models += can_be_a_model(&held.records[i]);
	if (list->shape.count || held.models >= MAX_SAMPLE)
		lines_release(list);
	return length;
}
