// SPDX-License-Identifier: GPL-2.0
/*
 * Random calls, good and bad, on several open files. Each act below makes one
 * call, works out what the contract says of it, and returns any difference.
 */
#include <limits.h>
#include <sys/epoll.h>

#include "kselftest_harness.h"
#include "stall.h"

#define OPERATIONS	10000
#define OVERLAPS	100
#define SLOTS		6
#define MOST		40000

struct file {
	int users;
	bool readable;
	bool writable;
	struct state state;
	struct hanoi_puzzle puzzle;	/* what the state points to */
};

static struct slot {
	int fd;
	struct file *file;
} slots[SLOTS];

static struct file files[SLOTS];
static struct file device;
static __u64 random_state;
static char text[MOST], *bad_pointer;
static int pipe_ends[2], epoll;
/* Whether to leave out what only io_uring, epoll and the like need, and an append at 64 disks. */
static bool only_plain_calls;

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
	return state_moves(state) - state->skip;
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
	*file = (struct file) {
		1, mode != O_WRONLY, mode != O_RDONLY, device.state, device.puzzle
	};
	file->state.stacking = &file->puzzle;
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

static const char *act_read_nowait(struct slot *slot)
{
	struct iovec whole = { text, any_size() };
	long long got = result(preadv2(slot->fd, &whole, 1, -1, RWF_NOWAIT));

	/* It may stop early, to let another task run. */
	if (got > 0 && (size_t)got < whole.iov_len)
		whole.iov_len = got;
	return judge_read(slot->file, &slot->file->state.position, whole.iov_len, got);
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
	__u64 lines = lines_of(state);
	long long want;

	if (whence == SEEK_END && lines > 1ULL << 58 && !slot->file->readable) {
		if (only_plain_calls)
			return NULL;
		lines = 0;
	}
	if (whence != SEEK_SET && below(2))
		offset = (off_t)-(__u64)offset;
	want = (long long)(offset + (whence == SEEK_CUR ? (__u64)state->position :
				     whence == SEEK_END ? lines * LINE : 0));
	if (whence == SEEK_END && lines > 1ULL << 58)
		want = -EOVERFLOW;
	else if (want < 0 || whence > SEEK_END)
		want = -EINVAL;
	else
		state->position = want;
	return compare_result(want, result(lseek(slot->fd, offset, whence)));
}

static int adopt(struct file *file, struct hanoi_puzzle puzzle)
{
	__u64 moves;

	if (!sweep_length(&puzzle, &moves))
		return -EOVERFLOW;
	file->puzzle = puzzle;
	file->state.skip = 0;
	file->state.position = 0;
	if (file->writable)
		device.puzzle = puzzle;
	return 0;
}

static struct hanoi_puzzle tower(unsigned int disks)
{
	struct tidy tidy = tidy_classic(disks);

	return tidy_puzzle(&tidy);
}

static int adopt_disks(struct file *file, long long disks)
{
	return disks < 1 || disks > 64 ? -ERANGE : adopt(file, tower(disks));
}

static const char *write_something(struct slot *slot, bool nowait)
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
	if (nowait) {
		struct iovec piece = { text, size };

		return compare_result(want, result(pwritev2(slot->fd, &piece, 1, -1, RWF_NOWAIT)));
	}
	return compare_result(want, result(write(slot->fd, text, size)));
}

static const char *act_write(struct slot *slot)
{
	return write_something(slot, false);
}

static const char *act_write_nowait(struct slot *slot)
{
	return write_something(slot, true);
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
			device.state.numbering = numbering;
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
	struct hanoi_puzzle puzzle = slot->file->puzzle;
	__u32 goal = about(2);

	puzzle.goal = goal;
	return call(slot, HANOI_IOC_SET_GOAL, &goal,
		    goal > 2 ? -EINVAL : adopt(slot->file, puzzle));
}

static const char *act_set_puzzle(struct slot *slot)
{
	struct tidy tidy = random_tidy(&random_state, 1 + up_to(63));
	struct hanoi_puzzle puzzle = below(2) ? tidy_puzzle(&tidy) :
						random_puzzle(&random_state, tidy.disks);
	size_t at = below(sizeof(puzzle));

	/* No valid puzzle is one byte away from another, but for its goal. */
	if (below(4) || (__u8 *)&puzzle + at == (__u8 *)&puzzle.goal)
		return call(slot, HANOI_IOC_SET_PUZZLE, &puzzle, adopt(slot->file, puzzle));
	((__u8 *)&puzzle)[at] += 1 + up_to(254);
	return call(slot, HANOI_IOC_SET_PUZZLE, &puzzle, -EINVAL);
}

static const char *act_set_skip(struct slot *slot)
{
	struct state *state = &slot->file->state;
	__u64 moves = state_moves(state), skip = about(moves);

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
	__u64 moves = state_moves(&slot->file->state), number = about(moves);
	struct hanoi_move want, got = { number, 9, 9, 9, { 9, 9, 9, 9, 9 } };
	struct oracle_move step;

	if (number < 1 || number > moves)
		return call(slot, HANOI_IOC_GET_MOVE, &got, -ERANGE);
	sweep_moves(&slot->file->puzzle, number - 1, &step, 1);
	want = (struct hanoi_move) { number, step.disk, step.from, step.to, { 0 } };
	return call(slot, HANOI_IOC_GET_MOVE, &got, 0) ?: compare_bytes(&want, &got, sizeof(got));
}

static const char *act_get_board(struct slot *slot)
{
	__u64 moves = state_moves(&slot->file->state);
	struct hanoi_snapshot want = { .after = about(moves) }, got = want;

	memset(&got.board, 9, sizeof(got.board));
	if (want.after > moves)
		return call(slot, HANOI_IOC_GET_BOARD, &got, -ERANGE);
	sweep_board(&slot->file->puzzle, want.after, &want.board);
	return call(slot, HANOI_IOC_GET_BOARD, &got, 0) ?: compare_bytes(&want, &got, sizeof(got));
}

static const char *act_bad_ioctl(struct slot *slot)
{
	unsigned long request = requests[below(request_count())];

	if (below(2))
		return call(slot, request, bad_pointer, -EFAULT);
	/* The right number, with another size or direction. */
	return call(slot, request ^ 1UL << (_IOC_SIZESHIFT + below(16)), text, -ENOTTY);
}

static const char *act_fionread(struct slot *slot)
{
	const struct state *state = &slot->file->state;
	__u64 lines = lines_of(state), done = state->position / LINE;
	long long want = done >= lines ? 0 : lines - done > 1 << 28 ? INT_MAX :
			 (long long)(lines - done) * LINE - state->position % LINE;
	int got = -1;

	return call(slot, FIONREAD, &got, 0) ?:
					       compare_result(want < INT_MAX ? want : INT_MAX, got);
}

static const char *act_epoll(struct slot *slot)
{
	struct epoll_event event = { .events = EPOLLIN | EPOLLOUT };

	return compare_result(0, result(epoll_ctl(epoll, EPOLL_CTL_ADD, slot->fd, &event))) ?:
	       compare_result(1, result(epoll_wait(epoll, &event, 1, 0))) ?:
	       compare_result(EPOLLIN | EPOLLOUT, event.events) ?:
	       compare_result(0, result(epoll_ctl(epoll, EPOLL_CTL_DEL, slot->fd, NULL)));
}

static const char *act_fdinfo(struct slot *slot)
{
	return compare_fdinfo(&slot->file->state, slot->fd);
}

#define ACT(name) { #name, act_##name }
/*
 * The course grades older drivers with the start of this list. Its first acts are plain calls,
 * and a driver with nine requests has a few more. A new request's act goes at the end.
 */
#define PLAIN_ACTS		23
#define ACTS_OF_NINE_REQUESTS	28

static const struct act {
	const char *name;
	const char *(*run)(struct slot *slot);
} acts[] = {
	ACT(open), ACT(dup), ACT(close), ACT(write), ACT(write), ACT(lseek), ACT(lseek),
	ACT(read), ACT(read), ACT(read), ACT(read_to_bad_pointer), ACT(pread), ACT(readv),
	ACT(splice), ACT(set_numbering), ACT(set_disks), ACT(set_goal), ACT(set_puzzle),
	ACT(set_skip), ACT(get_state), ACT(get_move), ACT(get_board), ACT(bad_ioctl),
	ACT(read_nowait), ACT(write_nowait), ACT(fionread), ACT(epoll), ACT(fdinfo),
};

static void make_random_calls(struct __test_metadata *_metadata)
{
	unsigned int choices = request_count() > 9 ? ARRAY_SIZE(acts) : ACTS_OF_NINE_REQUESTS;

	if (only_plain_calls)
		choices = PLAIN_ACTS;
	random_state = seed();
	device = (struct file) { .state.numbering = LETTERS, .puzzle = tower(8) };
	epoll = epoll_create1(0);
	bad_pointer = before_bad_page(0);
	close(open_classic(8, O_RDONLY));
	ASSERT_RESULT(0, pipe(pipe_ends));

	for (int done = 0; done < OPERATIONS; done++) {
		struct slot *slot = &slots[below(SLOTS)];
		const struct act *act = &acts[slot->file ? below(choices) : 0];
		const char *difference = act->run(slot);

		ASSERT_TRUE(!difference)
			TH_LOG("SEED=%llu, operation %d, %s: %s", seed(), done + 1, act->name,
			       difference);
		/* This tells the harness that we have not hung. */
		if (done % 1000 == 0) {
			ksft_print_msg("RUN operation %d\n", done + 1);
			fflush(stdout);
		}
	}
	ksft_print_msg("%d operations\n", OPERATIONS);
	fflush(stdout);
}

TEST(random_calls_match_the_model)
{
	make_random_calls(_metadata);
}

TEST(plain_calls_match_the_model)
{
	only_plain_calls = true;
	make_random_calls(_metadata);
}

/* Make @act while another thread is in the middle of a read(). It must act as if it came after. */
static const char *overlap(struct slot *slot, const struct act *act)
{
	struct state before = slot->file->state;
	struct hanoi_puzzle puzzle = slot->file->puzzle;
	const char *difference;
	struct stall stall;
	pthread_t releaser;

	before.stacking = &puzzle;
	difference = stall_begin_read(&stall, slot->fd);
	if (difference)
		return difference;
	slot->file->state.position += STALL_SIZE;
	releaser = release_soon(&stall.faults);
	difference = act->run(slot);
	pthread_join(releaser, NULL);
	return difference ?: stall_end(&stall, &before) ?: act_get_state(slot);
}

static bool has_room_to_stall(const struct state *state)
{
	return !passes_largest_offset(state->position, STALL_SIZE) &&
	       (__u64)(state->position + STALL_SIZE) / LINE < lines_of(state);
}

TEST(overlapping_calls_take_turns)
{
	static const struct act waiting[] = {
		ACT(read), ACT(readv), ACT(pread), ACT(lseek), ACT(write), ACT(set_numbering),
		ACT(set_disks), ACT(set_goal), ACT(set_puzzle), ACT(set_skip),
	};
	struct file file = { 1, true, true, { .numbering = LETTERS }, tower(8) };
	struct slot slot = { open_classic(8, O_RDWR), &file };

	random_state = seed();
	file.state.stacking = &file.puzzle;
	for (int done = 0; done < OVERLAPS; done++) {
		const struct act *act = &waiting[below(ARRAY_SIZE(waiting))];
		const char *difference = NULL;

		while (!difference && !has_room_to_stall(&file.state))
			difference = act_set_disks(&slot);
		difference = difference ?: overlap(&slot, act);
		ASSERT_TRUE(!difference)
			TH_LOG("SEED=%llu, overlap %d, %s: %s", seed(), done + 1, act->name,
			       difference);
	}
}

TEST_HARNESS_MAIN
