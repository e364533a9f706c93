// SPDX-License-Identifier: GPL-2.0
#include <stdio.h>

#include "driver.h"

int driver_files[2];
union argument driver_arguments[2];

static int opened[2];
static bool at_the_end;

const unsigned long driver_requests[NAMES] = {
	[SET_NUMBERING] = HANOI_IOC_SET_NUMBERING, [SET_DISKS] = HANOI_IOC_SET_DISKS,
	[SET_GOAL] = HANOI_IOC_SET_GOAL, [SET_PUZZLE] = HANOI_IOC_SET_PUZZLE,
	[SET_SKIP] = HANOI_IOC_SET_SKIP, [GET_NUMBERING] = HANOI_IOC_GET_NUMBERING,
	[GET_INFO] = HANOI_IOC_GET_INFO, [GET_MOVE] = HANOI_IOC_GET_MOVE,
	[GET_BOARD] = HANOI_IOC_GET_BOARD, [BYTES_LEFT] = FIONREAD,
};

/* The new puzzles are shorter than the skips and the moves. */
void prepare_call(enum name name, int role)
{
	union argument *argument = &driver_arguments[role];
	struct tidy tidy = tidy_classic(6 + role);

	memset(argument, 0, sizeof(*argument));
	if (name == WRITE || name == WRITE_NOWAIT || name == SPLICE)
		memcpy(argument->text, role ? "11" : "10", 2);
	else if (name == SET_NUMBERING || name == SET_GOAL)
		argument->small = role;
	else if (name == SET_DISKS)
		argument->small = 8 + role;
	else if (name == SET_PUZZLE)
		argument->puzzle = tidy_puzzle(&tidy);
	else if (name == SET_SKIP || name == GET_MOVE || name == GET_BOARD)
		argument->large = role ? 12344 : 9999;
}

static long long open_and_ask(void *info)
{
	int fd = open(DEVICE, O_RDONLY);
	long long got = result(fd < 0 ? fd : ioctl(fd, HANOI_IOC_GET_INFO, info));

	if (fd >= 0)
		close(fd);
	return got;
}

/* The kernel's own lines come first, and it reads the position in them without a lock. */
static long long read_fdinfo(int fd, char *text)
{
	int file = open(words("/proc/self/fdinfo/%d", fd), O_RDONLY);
	char all[400] = "";

	must(read(file, all, sizeof(all) - 1) > 0 && !close(file), "fdinfo");
	return snprintf(text, 200, "%.199s", strstr(all, "disks:") ?: "");
}

/* This way of writing does not take f_pos_lock, so only the driver's own locks keep it out. */
static long long splice_in(int fd, const char *text)
{
	long long got;
	int ends[2];

	must(!pipe(ends) && write(ends[1], text, 2) == 2, "a pipe");
	got = result(splice(ends[0], NULL, fd, NULL, 2, 0));
	close(ends[0]);
	close(ends[1]);
	return got;
}

/* After a short count, a program asks for the rest. */
static long long read_on(int fd, char *text, size_t size, off_t offset)
{
	long long got = result(pread(fd, text, size, offset)), more;

	if (got <= 0 || got == (long long)size || !may_be_short())
		return got;
	more = result(pread(fd, text + got, size - got, offset + got));
	return more < 0 ? more : got + more;
}

long long make_call(enum name name, int role, int fd)
{
	char *text = driver_arguments[role].text;
	/* Each read takes the ends of two blocks, which share a buffer with the other role's. */
	off_t offset = at_the_end ? role * 8 : (role ? 8 : 2) * 16384 - 100;

	switch (name) {
	case READ:
		return read_on(fd, text, 200, offset);
	case READ_NOWAIT:
		return result(preadv2(fd, &(struct iovec) { text, 50 }, 1, offset, RWF_NOWAIT));
	case SEEK:
		return result(lseek(fd, 0, SEEK_END));
	case WRITE:
		return result(write(fd, text, 2));
	case WRITE_NOWAIT:
		return result(pwritev2(fd, &(struct iovec) { text, 2 }, 1, -1, RWF_NOWAIT));
	case SPLICE:
		return splice_in(fd, text);
	case OPEN:
		return open_and_ask(text);
	case FDINFO:
		return read_fdinfo(fd, text);
	default:
		return result(ioctl(fd, driver_requests[name], text));
	}
}

static const char *call(int role, int name)
{
	prepare_call(name, role);
	return outcome_with(make_call(name, role, driver_files[role]), &driver_arguments[role],
			    sizeof(union argument));
}

#define REQUEST(name) { #name, call, CALL, name }

const struct party driver_parties[NAMES + 1] = {
	[READ] = { "read", call, CALL, READ },
	[SEEK] = { "lseek", call, CALL, SEEK },
	[WRITE] = { "write", call, CALL, WRITE },
	[OPEN] = { "open", call, CALL, OPEN },
	[SET_NUMBERING] = REQUEST(SET_NUMBERING),
	[SET_DISKS] = REQUEST(SET_DISKS),
	[SET_GOAL] = REQUEST(SET_GOAL),
	[SET_PUZZLE] = REQUEST(SET_PUZZLE),
	[SET_SKIP] = REQUEST(SET_SKIP),
	[GET_NUMBERING] = REQUEST(GET_NUMBERING),
	[GET_INFO] = REQUEST(GET_INFO),
	[GET_MOVE] = REQUEST(GET_MOVE),
	[GET_BOARD] = REQUEST(GET_BOARD),
	[BYTES_LEFT] = { "FIONREAD", call, MAY_FAIL, BYTES_LEFT },
	[READ_NOWAIT] = { "read-nowait", call, IMPATIENT, READ_NOWAIT },
	[WRITE_NOWAIT] = { "write-nowait", call, IMPATIENT, WRITE_NOWAIT },
	[SPLICE] = { "write-by-splice", call, CALL, SPLICE },
	[FDINFO] = { "fdinfo", call, MAY_FAIL, FDINFO },
};

void driver_set_up(int variant, const struct party *pair[2])
{
	at_the_end = false;
	for (int i = variant; i >= 0; i--) {
		opened[i] = opened[i] ?: open_classic(1, O_RDWR);
		must(write_text(opened[i], i ? "14" : "15") == 2, "write a disk count");
		set_u32(opened[i], HANOI_IOC_SET_NUMBERING, i ? HANOI_NUMBERING_ONE : LETTERS);
	}
	for (int role = 0; role < 2; role++) {
		driver_files[role] = opened[role && variant];
		if (pair[role]->argument == BYTES_LEFT)
			lseek(driver_files[role], 21, SEEK_SET);
	}
}

void driver_set_up_the_end(int variant, const struct party *pair[2])
{
	driver_set_up(0, pair);
	must(!set_skip(opened[0], (1 << 15) - 2), "SET_SKIP");
	at_the_end = true;
}

static const char *look_at(int fd, bool with_text)
{
	struct hanoi_info info = { 0 };
	char line[LINE] = "";
	__u32 numbering = 0;

	ioctl(fd, HANOI_IOC_GET_INFO, &info);
	ioctl(fd, HANOI_IOC_GET_NUMBERING, &numbering);
	if (with_text && pread(fd, line, LINE - 1, 0) < 0)
		line[0] = '?';
	return words("%u disks, goal %u, skip %llu, numbering %u [%s]", info.disks, info.goal,
		     info.skip, numbering, line);
}

const char *driver_observe(void)
{
	static char text[200];
	int length = 0, later = open(DEVICE, O_RDONLY);

	for (int role = 0; role <= (driver_files[0] != driver_files[1]); role++)
		length += snprintf(text + length, 66, "%.63s; ", look_at(driver_files[role], true));
	snprintf(text + length, 66, "the device: %.52s", look_at(later, false));
	close(later);
	return text;
}
