// SPDX-License-Identifier: GPL-2.0
/* The real device, in a guest. An argument ends it after the rows that the control must miss. */
#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "measure.h"

#define DEVICE	"/dev/hanoi"
#define SAVED	"/dev/shm/saved"
#define CGROUP	"/sys/fs/cgroup"

static void must(bool worked, const char *what)
{
	if (!worked)
		err(2, "%s", what);
}

static void shell(const char *command)
{
	must(!system(command), command);
}

static int open_puzzle(const struct hanoi_puzzle *puzzle)
{
	int fd = open(DEVICE, O_RDONLY);

	must(fd >= 0 && !ioctl(fd, HANOI_IOC_SET_PUZZLE, puzzle), DEVICE);
	return fd;
}

static __u64 length_of(const struct hanoi_puzzle *puzzle)
{
	int fd = open_puzzle(puzzle);
	struct hanoi_info info;

	must(!ioctl(fd, HANOI_IOC_GET_INFO, &info), "GET_INFO");
	close(fd);
	return info.moves;
}

/* A source that is too short is read again from its start. */
static long long drain(int fd, const struct side *side)
{
	long long done = 0;

	must(fd >= 0, "open");
	while (done < side->bytes) {
		ssize_t got = read(fd, buffer, side->chunk);

		must(got > 0 || (!got && done && !lseek(fd, 0, SEEK_SET)), "read");
		done += got;
	}
	close(fd);
	return done;
}

static long long run_stream(const struct side *side)
{
	int fd = open_puzzle(&side->puzzle);

	must(!ioctl(fd, HANOI_IOC_SET_SKIP, &side->skip), "SET_SKIP");
	return drain(fd, side);
}

static long long run_saved(const struct side *side)
{
	return drain(open(SAVED, O_RDONLY), side);
}

static long long run_zero(const struct side *side)
{
	return drain(open("/dev/zero", O_RDONLY), side);
}

/* Rhoads's loop, printing the device's line, with stdio's buffer as large as a read. */
static long long run_printf(const struct side *side)
{
	FILE *out = fopen("/dev/null", "w");

	must(out && !setvbuf(out, buffer, _IOFBF, CHUNK), "/dev/null");
	for (long long x = 1; x <= side->bytes / HANOI_LINE_SIZE; x++)
		fprintf(out, "disk %2u: %c -> %c\n", __builtin_ctzll(x) + 1,
			(int)('A' + (x & (x - 1)) % 3), (int)('A' + ((x | (x - 1)) + 1) % 3));
	fclose(out);
	return side->bytes;
}

static long long run_command(const struct side *side)
{
	shell(side->command);
	return side->bytes;
}

static struct side command(const char *text, long long bytes)
{
	return (struct side) { .run = run_command, .command = text, .bytes = bytes };
}

static double one_line_microseconds(void)
{
	double times[21];

	shell("echo 64 > " DEVICE);
	for (int turn = 0; turn < 21; turn++) {
		double start = now();

		for (off_t i = 0; i < 500; i++) {
			int fd = open(DEVICE, O_RDONLY);

			must(pread(fd, buffer, 16, i << 53) == 16, "pread");
			close(fd);
		}
		times[turn] = (now() - start) / 500 * 1e6;
	}
	return median(times, 21);
}

static double charged_kib(void)
{
	FILE *file = fopen(CGROUP "/bench/memory.current", "r");
	char text[32];

	must(file && fgets(text, sizeof(text), file), "memory.current");
	fclose(file);
	return strtod(text, NULL) / KIB;
}

static double kib_per_open(const struct hanoi_puzzle *puzzle)
{
	double before = charged_kib();

	for (int i = 0; i < 400; i++)
		must(read(open_puzzle(puzzle), buffer, CHUNK) > 0, "read");
	return (charged_kib() - before) / 400;
}

static void measure_memory(void)
{
	struct hanoi_puzzle small = tower(NULL, 1, 0).puzzle, tall = tower(NULL, 64, 0).puzzle;
	struct hanoi_puzzle worst = puzzle_of_most_transfers();
	struct rlimit files = { 4096, 4096 };

	must(!setrlimit(RLIMIT_NOFILE, &files), "setrlimit");
	must(!mount("cgroup2", CGROUP, "cgroup2", 0, NULL), CGROUP);
	shell("cd " CGROUP " && echo +memory > cgroup.subtree_control && mkdir bench");
	must(dprintf(open(CGROUP "/bench/cgroup.procs", O_WRONLY), "0") > 0, "cgroup.procs");
	print_figure("an open file, 1 disk, in KiB", kib_per_open(&small), 128);
	print_figure("an open file, 64 disks, in KiB", kib_per_open(&tall), 128);
	print_figure("an open file, largest known plan, in KiB", kib_per_open(&worst), 128);
}

int main(int argc, __attribute__((unused)) char **argv)
{
	struct side stream = tower(run_stream, 22, 64 * MIB);
	struct side saved = tower(run_saved, 22, 64 * MIB);
	struct side first = tower(run_stream, 64, 128 * MIB), far = first;

	require_fine_clock();
	shell("echo 16 > " DEVICE " && cat " DEVICE " > " SAVED);
	compare("stream : a saved answer of 1 MiB in tmpfs", tower(run_stream, 16, 64 * MIB),
		saved, 1, 0);
	shell("echo 22 > " DEVICE " && cat " DEVICE " > " SAVED);
	compare("stream : a saved answer of 64 MiB in tmpfs", stream, saved, 1.1, 0);
	compare("stream : Rhoads's loop with printf", stream, tower(run_printf, 22, MIB), 100, 0);
	if (argc > 1)
		return 0;
	far.skip = 1ULL << 63;
	compare("past move 2^63 : from move 1", far, first, 0.85, 1.15);
	compare("24 disks : 20 disks", tower(run_stream, 24, 256 * MIB),
		tower(run_stream, 20, 256 * MIB), 0.85, 1.15);
	compare_boards("128 MiB : a tower", first, first, 0.6, length_of);
	compare("stream : /dev/zero", stream, tower(run_zero, 22, 64 * MIB), 0, 0);
	stream.chunk = 4 * KIB;
	saved.chunk = 4 * KIB;
	compare("4 KiB reads, stream : tmpfs", stream, saved, 0, 0);
	compare("through a pipe, stream : tmpfs",
		command("cat " DEVICE " | cat > /dev/null", 64 * MIB),
		command("cat " SAVED " | cat > /dev/null", 64 * MIB), 0, 0);
	shell("echo 26 > " DEVICE);
	compare("hanoi solve : cat", command("hanoi solve > /dev/null", 1024 * MIB),
		command("cat " DEVICE " > /dev/null", 1024 * MIB), 0.8, 0);
	print_figure("open, pread one line, close, in us", one_line_microseconds(), 0);
	measure_memory();
	return 0;
}
