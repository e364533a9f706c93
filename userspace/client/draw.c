// SPDX-License-Identifier: GPL-2.0
/* What a board looks like, for plain output and for the game alike. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <unistd.h>

#include "draw.h"

struct picture picture_fit(const struct hanoi_board *board, int disks, int numbering,
			   int columns, int height)
{
	/* An odd width has a middle for the peg. */
	int room = (MAX(columns, DRAW_MIN_COLUMNS) / HANOI_PEGS - 1) | 1;

	return (struct picture) {
		.board = board,
		.numbering = numbering,
		.disks = disks,
		.width = MIN(2 * disks + 3, room),
		.rows = height + 3,
	};
}

static struct cell centred(const struct picture *picture, int width, char fill, const char *label)
{
	struct cell cell = { .indent = (picture->width - width) / 2 };
	int len = (int)strlen(label);

	memset(cell.text, fill, width);
	memcpy(cell.text + (width - len + 1) / 2, label, len);
	return cell;
}

/* Where there is no room for a width each, disks share widths; their numbers tell them apart. */
struct cell picture_disk(const struct picture *picture, int disk)
{
	int widest = (picture->width - 3) / 2;
	int half = (disk * widest + picture->disks - 1) / picture->disks;
	struct cell cell;
	char label[12];

	snprintf(label, sizeof(label), "%d", disk);
	cell = centred(picture, 2 * half + 1, '=', label);
	cell.colour = (disk - 1) % DRAW_COLOURS + 1;
	return cell;
}

struct cell picture_cell(const struct picture *picture, int row, int peg)
{
	int level = picture->rows - 3 - row;
	int height = picture->board->height[peg];
	int hidden = MAX(height - (picture->rows - 3), 0);
	char label[12] = { peg_name(picture->numbering, peg) };

	if (level == -2)
		return centred(picture, 1, ' ', label);
	if (level == -1)
		return centred(picture, picture->width, '-', "+");
	if (level + hidden >= height)
		return centred(picture, 1, '|', "");
	if (level == 0 && hidden) {
		snprintf(label, sizeof(label), "+%d", hidden + 1);
		return centred(picture, picture->width - 2, ':', label);
	}
	return picture_disk(picture, picture->board->disk[peg][level + hidden]);
}

bool colour_wanted(void)
{
	return isatty(STDOUT_FILENO) && !*(getenv("NO_COLOR") ?: "") &&
	       strcmp(getenv("TERM") ?: "", "dumb") != 0;
}

void print_board(const struct hanoi_board *board, int numbering)
{
	int tallest = MAX(board->height[0], MAX(board->height[1], board->height[2]));
	bool colour = colour_wanted();
	struct picture picture;
	struct winsize window;

	if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) || !window.ws_col)
		window.ws_col = 80;
	picture = picture_fit(board, board_disks(board), numbering, window.ws_col, tallest);

	for (int row = 0; row < picture.rows; row++) {
		int column = 0;

		for (int peg = 0; peg < HANOI_PEGS; peg++) {
			struct cell cell = picture_cell(&picture, row, peg);
			int start = peg * picture.width + cell.indent;

			printf("%*s", start - column, "");
			if (colour && cell.colour)
				printf("\033[1;3%dm%s\033[m", cell.colour, cell.text);
			else
				fputs(cell.text, stdout);
			column = start + (int)strlen(cell.text);
		}
		putchar('\n');
	}
}
