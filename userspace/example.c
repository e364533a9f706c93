// SPDX-License-Identifier: GPL-2.0
/*
 * Every ioctl of /dev/hanoi; hanoi(4) describes them.
 *
 * Build with "cc example.c", adding -Imodule/uapi if the header is not installed.
 */
#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <linux/hanoi.h>

static void call(int fd, unsigned long request, void *argument)
{
	if (ioctl(fd, request, argument))
		err(1, "ioctl %#lx", request);
}

int main(void)
{
	/* Disk 1 on disk 3, and disk 2 on the second peg. */
	struct hanoi_puzzle puzzle = {
		.start = { .height = { 2, 1, 0 }, .disk = { { 3, 1 }, { 2 } } },
		.goal = 2,
	};
	struct hanoi_move move = { .number = 1ULL << 63 };
	struct hanoi_snapshot snapshot = { .after = 2 };
	__u32 disks = 64, goal = 2, numbering = HANOI_NUMBERING_ONE;
	char line[HANOI_LINE_SIZE];
	struct hanoi_info info;
	__u64 skip;

	/* Read-only, so that these calls change nothing for anyone else. */
	int fd = open("/dev/hanoi", O_RDONLY);

	if (fd < 0)
		err(1, "/dev/hanoi");

	call(fd, HANOI_IOC_SET_DISKS, &disks);
	call(fd, HANOI_IOC_SET_GOAL, &goal);
	call(fd, HANOI_IOC_GET_INFO, &info);
	printf("%u disks reach peg %u in %llu moves\n", info.disks, info.goal, info.moves);

	call(fd, HANOI_IOC_GET_MOVE, &move);
	printf("half way, disk %u goes from peg %u to peg %u\n", move.disk, move.from, move.to);

	/* No file offset reaches the last move, but a skip does. */
	skip = info.moves - 1;
	call(fd, HANOI_IOC_SET_SKIP, &skip);
	call(fd, HANOI_IOC_SET_NUMBERING, &numbering);
	call(fd, HANOI_IOC_GET_NUMBERING, &numbering);
	if (read(fd, line, sizeof(line)) != sizeof(line))
		err(1, "read");
	printf("the last line, with pegs from %u: %.*s", numbering, HANOI_LINE_SIZE, line);

	call(fd, HANOI_IOC_SET_PUZZLE, &puzzle);
	call(fd, HANOI_IOC_GET_BOARD, &snapshot);
	printf("%llu moves into another puzzle, the pegs hold %u, %u and %u disks\n",
	       snapshot.after, snapshot.board.height[0], snapshot.board.height[1],
	       snapshot.board.height[2]);
	return close(fd);
}
