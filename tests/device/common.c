// SPDX-License-Identifier: GPL-2.0
#include <ctype.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>

#include "common.h"

const unsigned long requests[REQUESTS] = {
	HANOI_IOC_SET_NUMBERING, HANOI_IOC_GET_NUMBERING, HANOI_IOC_SET_DISKS,
	HANOI_IOC_SET_GOAL, HANOI_IOC_SET_SKIP, HANOI_IOC_GET_INFO, HANOI_IOC_GET_MOVE,
	HANOI_IOC_SET_PUZZLE, HANOI_IOC_GET_BOARD,
};

int request_count(void)
{
	const char *given = getenv("REQUESTS");

	return given ? (int)strtol(given, NULL, 10) : REQUESTS;
}

const char *words(const char *format, ...)
{
	static __thread char text[512];
	char draft[sizeof(text)];
	va_list args;

	/* An argument may be the last call's result. */
	va_start(args, format);
	vsnprintf(draft, sizeof(draft), format, args);
	va_end(args);
	return memcpy(text, draft, sizeof(text));
}

long long result(long long value)
{
	return value == -1 ? -errno : value;
}

static const char *name_result(long long value, char text[static 32])
{
	if (value < 0 && value > -4096 && strerrorname_np((int)-value))
		return strerrorname_np((int)-value);
	snprintf(text, 32, "%lld", value);
	return text;
}

const char *compare_result(long long want, long long got)
{
	char a[32], b[32];

	if (want == got)
		return NULL;
	return words("expected %s, got %s", name_result(want, a), name_result(got, b));
}

const char *compare_bytes(const void *want, const void *got, size_t size)
{
	const __u8 *a = want, *b = got;

	for (size_t i = 0; i < size; i++) {
		if (a[i] != b[i])
			return words("byte %zu: expected 0x%02x, got 0x%02x", i, a[i], b[i]);
	}
	return NULL;
}

/* One line of @text, as it would be written in C. */
static const char *printable(const char *text, size_t size, char copy[static 4 * LINE + 1])
{
	char *end = copy;

	*end = '\0';
	for (size_t i = 0; i < size && i < LINE; i++) {
		unsigned char byte = text[i];

		if (byte == '\n')
			end += sprintf(end, "\\n");
		else if (isprint(byte))
			end += sprintf(end, "%c", byte);
		else
			end += sprintf(end, "\\%o", byte);
	}
	return copy;
}

struct hanoi_puzzle state_puzzle(const struct state *state)
{
	return state->stacking ? *state->stacking : tidy_puzzle(&state->tidy);
}

__u64 state_moves(const struct state *state)
{
	__u64 moves;

	if (!state->stacking)
		return tidy_length(&state->tidy);
	sweep_length(state->stacking, &moves);
	return moves;
}

static unsigned int state_disks(const struct state *state)
{
	struct hanoi_board board = state_puzzle(state).start;

	return board.height[0] + board.height[1] + board.height[2];
}

const char *compare_text(const struct state *state, off_t offset, size_t size,
			 const char *text, long long got)
{
	char *want = malloc(size + 1), a[4 * LINE + 1], b[4 * LINE + 1];
	const char *difference;
	size_t len, at = 0;

	must(want, "malloc");
	if (state->stacking)
		len = sweep_text(state->stacking, state->numbering, state->skip, offset, want,
				 size);
	else
		len = tidy_text(&state->tidy, state->numbering, state->skip, offset, want, size);
	difference = compare_result((long long)len, got);
	if (!difference && memcmp(want, text, len) != 0) {
		while (want[at] == text[at])
			at++;
		if (at >= (offset + at) % LINE)
			at -= (offset + at) % LINE;
		difference = words("%zu bytes in: expected \"%s\", got \"%s\"", at,
				   printable(want + at, len - at, a),
				   printable(text + at, len - at, b));
	}
	free(want);
	if (!difference)
		return NULL;
	return words("reading %zu bytes at offset %lld of %u disks: %s", size, (long long)offset,
		     state_disks(state), difference);
}

static const char *compare_field(const char *name, __u64 want, __u64 got)
{
	return want == got ? NULL : words("%s: expected %llu, got %llu", name, want, got);
}

static const char *compare_first_lines(const struct state *want, int fd)
{
	char text[4 * LINE];

	if ((fcntl(fd, F_GETFL) & O_ACCMODE) == O_WRONLY)
		return NULL;
	return compare_text(want, 0, sizeof(text), text, result(pread(fd, text, sizeof(text), 0)));
}

const char *compare_state(const struct state *want, int fd)
{
	struct hanoi_info info;
	__u32 numbering;

	if (ioctl(fd, HANOI_IOC_GET_INFO, &info) || ioctl(fd, HANOI_IOC_GET_NUMBERING, &numbering))
		return words("cannot ask for the state: %s", strerror(errno));
	return compare_field("disks", state_disks(want), info.disks) ?:
	       compare_field("goal", state_puzzle(want).goal, info.goal) ?:
	       compare_field("moves", state_moves(want), info.moves) ?:
	       compare_field("skip", want->skip, info.skip) ?:
	       compare_field("numbering", want->numbering, numbering) ?:
	       compare_field("position", want->position, lseek(fd, 0, SEEK_CUR)) ?:
	       compare_first_lines(want, fd);
}

const char *compare_fdinfo(const struct state *want, int fd)
{
	int file = open(words("/proc/self/fdinfo/%d", fd), O_RDONLY);
	char got[400] = "";
	const char *lines;

	must(file >= 0 && read(file, got, sizeof(got) - 1) > 0 && !close(file), "fdinfo");
	lines = words("\ndisks:\t%u\ngoal:\t%u\nnumbering:\t%u\nskip:\t%llu\nmoves:\t%llu\n",
		      state_disks(want), state_puzzle(want).goal, want->numbering, want->skip,
		      state_moves(want));
	return strstr(got, lines) ? NULL : words("fdinfo: expected%sin\n%s", lines, got);
}

const char *compare_device(const struct state *want)
{
	struct state fresh = { want->tidy, want->numbering, 0, 0, want->stacking };
	int fd = open(DEVICE, O_RDONLY);
	const char *difference;

	if (fd < 0)
		return words("cannot open " DEVICE ": %s", strerror(errno));
	difference = compare_state(&fresh, fd);
	close(fd);
	return difference;
}

struct state classic(unsigned int disks)
{
	return (struct state) { .tidy = tidy_classic(disks), .numbering = LETTERS };
}

int set_u32(int fd, unsigned long request, __u32 value)
{
	return ioctl(fd, request, &value);
}

int set_skip(int fd, __u64 skip)
{
	return ioctl(fd, HANOI_IOC_SET_SKIP, &skip);
}

ssize_t write_text(int fd, const char *text)
{
	return write(fd, text, strlen(text));
}

int open_classic(unsigned int disks, int flags)
{
	int fd = open(DEVICE, O_WRONLY);
	__u32 numbering = LETTERS;
	bool written;

	must(fd >= 0, "open " DEVICE);
	written = write_text(fd, words("%u", disks)) > 0;
	must(written, words("write the disk count %u", disks));
	ioctl(fd, HANOI_IOC_GET_NUMBERING, &numbering);
	must(numbering == LETTERS || !set_u32(fd, HANOI_IOC_SET_NUMBERING, LETTERS),
	     "SET_NUMBERING");
	close(fd);
	fd = open(DEVICE, flags);
	must(fd >= 0, "open " DEVICE);
	return fd;
}

int open_state(const struct state *state)
{
	struct hanoi_puzzle puzzle = state_puzzle(state);
	int fd = open(DEVICE, O_RDONLY);

	must(fd >= 0, "open " DEVICE);
	must(!ioctl(fd, HANOI_IOC_SET_PUZZLE, &puzzle), "SET_PUZZLE");
	must(!set_u32(fd, HANOI_IOC_SET_NUMBERING, state->numbering), "SET_NUMBERING");
	must(!set_skip(fd, state->skip), "SET_SKIP");
	must(!state->position || lseek(fd, state->position, SEEK_SET) >= 0, "lseek");
	return fd;
}

char *before_bad_page(size_t size)
{
	size_t good = (size + PAGE - 1) / PAGE * PAGE;
	char *pages = mmap(NULL, good + PAGE, PROT_READ | PROT_WRITE,
			   MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);

	must(pages != MAP_FAILED && !mprotect(pages + good, PAGE, PROT_NONE), "mmap");
	return pages + good - size;
}

int load_module(const char *parameters)
{
	static int fd = -1;

	if (fd < 0)
		fd = open("/run/job/hanoi.ko", O_RDONLY);
	return (int)syscall(SYS_finit_module, fd, parameters, 0);
}

int unload_module(void)
{
	return (int)syscall(SYS_delete_module, "hanoi", O_NONBLOCK);
}

void reload_module(const char *parameters)
{
	must(!unload_module() || errno == ENOENT, "unload the module");
	must(!load_module(parameters), "load the module");
}

void write_file(const char *path, const char *text)
{
	int fd = open(path, O_WRONLY);

	must(fd >= 0 && write_text(fd, text) > 0, path);
	close(fd);
}

const char *read_file(const char *path)
{
	FILE *file = fopen(path, "r");
	static char text[256];

	must(file && fgets(text, sizeof(text), file), path);
	fclose(file);
	text[strcspn(text, "\n")] = '\0';
	return text;
}

static void ignore(int signal)
{
	(void)signal;
}

void interrupt_every(long microseconds)
{
	struct itimerval timer = { { 0, microseconds }, { 0, microseconds } };
	struct sigaction action = { .sa_handler = ignore };

	must(!sigaction(SIGALRM, &action, NULL) && !setitimer(ITIMER_REAL, &timer, NULL),
	     "a timer");
}

int wait_for(pid_t child)
{
	int status = 0;

	must(child > 0 && waitpid(child, &status, 0) == child, "a child");
	return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

__u64 seed(void)
{
	return strtoull(getenv("SEED") ?: "1", NULL, 10);
}
