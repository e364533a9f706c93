// SPDX-License-Identifier: GPL-2.0
/*
 * Random calls, good and bad, on several open files. Each act below makes one
 * call, works out what the contract says of it, and returns any difference.
 */
#include "common.h"
#include "kselftest_harness.h"

#define OPERATIONS	10000
#define SLOTS		6
#define MOST		40000

struct file {
	int users;
	bool readable;
	bool writable;
	struct state state;
};

static struct slot {
	int fd;
	struct file *file;
} slots[SLOTS];

static struct file files[SLOTS];
static struct state device;
static __u64 random_state;
static char text[MOST], *bad_pointer;
static int pipe_ends[2];

static unsigned int below(unsigned int limit)
{
	return random_below(&random_state, limit);
}

static __u64 up_to(__u64 most)
{
	return random_up_to(&random_state, most);
}

static __u64 lines_of(const struct state *state)
{
	return tidy_length(&state->tidy) - state->skip;
}

/* Mostly up to @most, sometimes just beyond, sometimes anything. */
static __u64 about(__u64 most)
{
	return below(8) ? up_to(most) : below(2) ? most + 1 : up_to(UINT64_MAX);
}

static size_t any_size(void)
{
	return below(16) ? below(200) : below(MOST);
}

static off_t any_offset(const struct state *state)
{
	__u64 lines = lines_of(state);

	return (off_t)about(lines >> 59 ? INT64_MAX : lines * LINE);
}

static const char *act_close(struct slot *slot)
{
	slot->file->users--;
	slot->file = NULL;
	return compare_result(0, result(close(slot->fd)));
}

static const char *act_open(struct slot *slot)
{
	int mode = (int)below(3), extra = (int)below(2) * O_APPEND | (int)below(2) * O_TRUNC;
	struct file *file = files;

	if (slot->file)
		act_close(slot);
	while (file->users)
		file++;
	*file = (struct file) { 1, mode != O_WRONLY, mode != O_RDONLY, device };
	*slot = (struct slot) { open(DEVICE, mode | extra), file };
	return compare_state(&file->state, slot->fd);
}

static const char *act_dup(struct slot *slot)
{
	struct slot *other = &slots[below(SLOTS)];

	if (other == slot)
		other = &slots[(slot - slots + 1) % SLOTS];
	if (other->file)
		act_close(other);
	*other = (struct slot) { dup(slot->fd), slot->file };
	slot->file->users++;
	return compare_state(&slot->file->state, other->fd);
}

static bool passes_largest_offset(off_t offset, size_t size)
{
	return (off_t)size > INT64_MAX - offset;
}

static const char *judge_read(struct file *file, off_t *offset, size_t size, long long got)
{
	const char *difference;

	if (!file->readable)
		return compare_result(-EBADF, got);
	if (passes_largest_offset(*offset, size))
		return compare_result(-EINVAL, got);
	difference = compare_text(&file->state, *offset, size, text, got);
	*offset += got;
	return difference;
}

static const char *act_read(struct slot *slot)
{
	size_t size = any_size();

	return judge_read(slot->file, &slot->file->state.position, size,
			  result(read(slot->fd, text, size)));
}

static const char *act_read_to_bad_pointer(struct slot *slot)
{
	struct state *state = &slot->file->state;
	long long want = (__u64)state->position / LINE < lines_of(state) ? -EFAULT : 0;

	if (!slot->file->readable)
		want = -EBADF;
	else if (passes_largest_offset(state->position, 9))
		want = -EINVAL;
	return compare_result(want, result(read(slot->fd, bad_pointer, 9)));
}

static const char *act_pread(struct slot *slot)
{
	off_t offset = any_offset(&slot->file->state);
	size_t size = any_size();
	long long got = result(pread(slot->fd, text, size, offset));

	if (offset < 0)
		return compare_result(-EINVAL, got);
	return judge_read(slot->file, &offset, size, got);
}

static const char *act_readv(struct slot *slot)
{
	size_t size = any_size(), cut = up_to(size);
	struct iovec parts[] = { { text, cut }, { NULL, 0 }, { text + cut, size - cut } };

	return judge_read(slot->file, &slot->file->state.position, size,
			  result(readv(slot->fd, parts, 3)));
}

static const char *act_splice(struct slot *slot)
{
	size_t size = any_size() + 1;
	long long got = result(splice(slot->fd, NULL, pipe_ends[1], NULL, size, 0));

	if (got > 0)
		got = result(read(pipe_ends[0], text, MOST));
	return judge_read(slot->file, &slot->file->state.position, size, got);
}

static const char *act_lseek(struct slot *slot)
{
	struct state *state = &slot->file->state;
	int whence = below(20) ? (int)below(3) : 77;
	off_t offset = any_offset(state);
	long long want;

	if (whence != SEEK_SET && below(2))
		offset = (off_t)-(__u64)offset;
	want = (long long)(offset + (whence == SEEK_CUR ? (__u64)state->position :
				     whence == SEEK_END ? lines_of(state) * LINE : 0));
	if (whence == SEEK_END && lines_of(state) > 1ULL << 58)
		want = -EOVERFLOW;
	else if (want < 0 || whence > SEEK_END)
		want = -EINVAL;
	else
		state->position = want;
	return compare_result(want, result(lseek(slot->fd, offset, whence)));
}

static int adopt(struct file *file, struct tidy tidy)
{
	file->state = (struct state) { tidy, file->state.numbering, 0, 0 };
	if (file->writable)
		device.tidy = tidy;
	return 0;
}

static int adopt_disks(struct file *file, long long disks)
{
	return disks < 1 || disks > 64 ? -ERANGE : adopt(file, tidy_classic(disks));
}

static const char *act_write(struct slot *slot)
{
	static const char * const before[] = { "", " ", "\t ", "x", "8 " };
	static const char * const after[] = { "", "\n", " \r\n", "x", ".0" };
	unsigned int head = below(below(4) ? 3 : 5), tail = below(below(4) ? 3 : 5);
	int disks = (int)below(70) - 2, width = below(10) ? 0 : (int)below(70);
	int size = snprintf(text, MOST, "%s%*d%s", before[head], width, disks, after[tail]);
	long long want;

	if (!below(20))
		size = snprintf(text, MOST, "%*s", width, "");
	want = size;
	if (!slot->file->writable)
		want = -EBADF;
	else if (size > 64 || passes_largest_offset(slot->file->state.position, size))
		want = -EINVAL;
	else if (text[strspn(text, " ")])
		want = head > 2 || tail > 2 ? -EINVAL : adopt_disks(slot->file, disks) ?: size;
	return compare_result(want, result(write(slot->fd, text, size)));
}

static const char *call(struct slot *slot, unsigned long request, void *argument, int want)
{
	return compare_result(want, result(ioctl(slot->fd, request, argument)));
}

static const char *act_set_numbering(struct slot *slot)
{
	__u32 numbering = about(2);

	if (numbering <= 2) {
		slot->file->state.numbering = numbering;
		if (slot->file->writable)
			device.numbering = numbering;
	}
	return call(slot, HANOI_IOC_SET_NUMBERING, &numbering, numbering > 2 ? -EINVAL : 0);
}

static const char *act_set_disks(struct slot *slot)
{
	__u32 disks = about(64);

	return call(slot, HANOI_IOC_SET_DISKS, &disks, adopt_disks(slot->file, disks));
}

static const char *act_set_goal(struct slot *slot)
{
	struct tidy tidy = slot->file->state.tidy;
	__u32 goal = about(2);

	tidy.goal = goal;
	return call(slot, HANOI_IOC_SET_GOAL, &goal, goal > 2 ? -EINVAL : adopt(slot->file, tidy));
}

static const char *act_set_puzzle(struct slot *slot)
{
	struct tidy tidy = random_tidy(&random_state, 1 + up_to(63));
	struct hanoi_puzzle puzzle = tidy_puzzle(&tidy);
	size_t at = below(sizeof(puzzle));

	/* No valid puzzle is one byte away from another, but for its goal. */
	if (below(4) || (__u8 *)&puzzle + at == (__u8 *)&puzzle.goal)
		return call(slot, HANOI_IOC_SET_PUZZLE, &puzzle, adopt(slot->file, tidy));
	((__u8 *)&puzzle)[at] += 1 + up_to(254);
	return call(slot, HANOI_IOC_SET_PUZZLE, &puzzle, -EINVAL);
}

static const char *act_set_skip(struct slot *slot)
{
	struct state *state = &slot->file->state;
	__u64 moves = tidy_length(&state->tidy), skip = about(moves);

	if (skip <= moves) {
		state->skip = skip;
		state->position = 0;
	}
	return call(slot, HANOI_IOC_SET_SKIP, &skip, skip > moves ? -ERANGE : 0);
}

static const char *act_get_state(struct slot *slot)
{
	return compare_state(&slot->file->state, slot->fd);
}

static const char *act_get_move(struct slot *slot)
{
	const struct tidy *tidy = &slot->file->state.tidy;
	__u64 moves = tidy_length(tidy), number = about(moves);
	struct oracle_move step = tidy_move(tidy, number);
	struct hanoi_move want = { number, step.disk, step.from, step.to, { 0 } };
	struct hanoi_move got = { number, 9, 9, 9, { 9, 9, 9, 9, 9 } };

	if (number < 1 || number > moves)
		return call(slot, HANOI_IOC_GET_MOVE, &got, -ERANGE);
	return call(slot, HANOI_IOC_GET_MOVE, &got, 0) ?: compare_bytes(&want, &got, sizeof(got));
}

static const char *act_get_board(struct slot *slot)
{
	const struct tidy *tidy = &slot->file->state.tidy;
	struct hanoi_snapshot want = { .after = about(tidy_length(tidy)) }, got = want;

	memset(&got.board, 9, sizeof(got.board));
	if (want.after > tidy_length(tidy))
		return call(slot, HANOI_IOC_GET_BOARD, &got, -ERANGE);
	tidy_board(tidy, want.after, &want.board);
	return call(slot, HANOI_IOC_GET_BOARD, &got, 0) ?: compare_bytes(&want, &got, sizeof(got));
}

static const char *act_bad_ioctl(struct slot *slot)
{
	unsigned long request = requests[below(REQUESTS)];

	if (below(2))
		return call(slot, request, bad_pointer, -EFAULT);
	/* The right number, with another size or direction. */
	return call(slot, request ^ 1UL << (_IOC_SIZESHIFT + below(16)), text, -ENOTTY);
}

#define ACT(name) { #name, act_##name }

static const struct act {
	const char *name;
	const char *(*run)(struct slot *slot);
} acts[] = {
	ACT(open), ACT(dup), ACT(close), ACT(write), ACT(write), ACT(lseek), ACT(lseek),
	ACT(read), ACT(read), ACT(read), ACT(read_to_bad_pointer), ACT(pread), ACT(readv),
	ACT(splice), ACT(set_numbering), ACT(set_disks), ACT(set_goal), ACT(set_puzzle),
	ACT(set_skip), ACT(get_state), ACT(get_move), ACT(get_board), ACT(bad_ioctl),
};

TEST(random_calls_match_the_model)
{
	random_state = seed();
	device = classic(8);
	bad_pointer = before_bad_page(0);
	close(open_classic(8, O_RDONLY));
	ASSERT_RESULT(0, pipe(pipe_ends));

	for (int done = 0; done < OPERATIONS; done++) {
		struct slot *slot = &slots[below(SLOTS)];
		const struct act *act = &acts[slot->file ? below(ARRAY_SIZE(acts)) : 0];
		const char *difference = act->run(slot);

		ASSERT_TRUE(!difference)
			TH_LOG("SEED=%llu, operation %d, %s: %s", seed(), done + 1, act->name,
			       difference);
	}
	ksft_print_msg("%d operations\n", OPERATIONS);
	fflush(stdout);
}

TEST_HARNESS_MAIN
