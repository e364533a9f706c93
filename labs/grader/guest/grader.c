// SPDX-License-Identifier: GPL-2.0
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "grader.h"

#define WATCH_NODE	"/dev/watch"
#define TRACING		"/sys/kernel/tracing/"

long watch(unsigned long request, unsigned long argument)
{
	static int fd;

	fd = fd ?: open(WATCH_NODE, O_RDONLY);
	must(fd > 0, WATCH_NODE);
	return (long)result(ioctl(fd, request, argument));
}

struct watch_status watch_status(void)
{
	struct watch_status status;

	must(!watch(WATCH_STATUS, (unsigned long)&status), "WATCH_STATUS");
	return status;
}

const char *left_behind(void)
{
	static char text[400];
	int ends[2];
	pid_t child;

	must(!pipe(ends), "a pipe");
	child = fork();
	if (!child && dup2(ends[1], 1) == 1)
		_exit(execl("/run/bin/busybox", "sh", "-c", ". /run/job/extras; look", NULL));
	close(ends[1]);
	must(wait_for(child) <= 1, "look");
	memset(text, 0, sizeof(text));
	must(read(ends[0], text, sizeof(text) - 1) >= 0 && !close(ends[0]), "look");
	text[strcspn(text, "\n")] = '\0';
	return *text ? text : NULL;
}

bool loads_again(void)
{
	bool is_clean;

	if (load_module("") && errno != EEXIST)
		return true;
	is_clean = !unload_module() && !left_behind();
	if (!is_clean)
		puts("# NOTE: unloading leaves something behind, so a second load was not tested");
	return is_clean;
}

bool fail_nth(int nth, long long (*call)(void), long long *got)
{
	watch(WATCH_FAIL, nth);
	*got = call();
	watch(WATCH_FAIL, 0);
	return watch_status().failed;
}

const char *after_failure(const char *wrong)
{
	struct watch_status status = watch_status();

	if (status.kind_of_failure == FORBIDDEN)
		return words("%s has __GFP_NOFAIL, so it may wait for ever; handle its failure instead",
			     status.failure);
	return wrong ? words("when %s failed: %s", status.failure, wrong) : NULL;
}

static long long load_plainly(void)
{
	return result(load_module(""));
}

const char *fail_each_step_of_loading(void)
{
	const char *wrong = NULL;
	long long got;
	int nth = 1;

	unload_module();
	for (; !wrong && fail_nth(nth, load_plainly, &got); nth++) {
		if (got)
			wrong = left_behind();
		else if (watch_status().kind_of_failure != MAY_BE_HIDDEN)
			wrong = "the module loaded all the same";
		else
			unload_module();
		wrong = after_failure(wrong);
	}
	if (!wrong && nth == 1)
		return "loading should register a device, but it makes no call that can fail";
	return wrong ?: compare_result(0, got);
}

const char *try_bad_numbers(const char *doing, long long (*try)(const char *number),
			    unsigned int most, int error)
{
	char next[12];
	const char * const numbers[] = {
		"0", next, "259", "65539", "2147483651", "4294967295", "-1", "-4294967293",
		"4294967299", "9223372036854775811", "18446744073709551619",
	};

	snprintf(next, sizeof(next), "%u", most + 1);
	for (size_t i = 0; i < sizeof(numbers) / sizeof(*numbers); i++) {
		long long got = try(numbers[i]);
		bool is_negative = *numbers[i] == '-';
		bool is_long = strtod(numbers[i], NULL) > INT_MAX || strlen(numbers[i]) > 10;

		if (got != error && !(is_negative && got == -EINVAL) &&
		    !(is_long && got == -ERANGE))
			return words("%s %s: %s", doing, numbers[i], compare_result(error, got));
	}
	return NULL;
}

static void *run_caller(void *argument)
{
	struct caller *caller = argument;

	caller->id = gettid();
	caller->got = caller->call();
	caller->ended = true;
	return NULL;
}

static char state_of(struct caller *caller)
{
	char path[40], text[200] = "", *name_end;
	int fd;

	snprintf(path, sizeof(path), "/proc/%d/stat", caller->id);
	fd = open(path, O_RDONLY);
	if (fd < 0)
		return 'R';
	name_end = read(fd, text, sizeof(text) - 1) > 0 ? strrchr(text, ')') : NULL;
	close(fd);
	return name_end ? name_end[2] : 'R';
}

/* It counts looks, not seconds, so that a busy host changes nothing. */
enum caller_state caller_settle(struct caller *caller)
{
	char last = 'R';

	for (int looks = 0, same = 0; looks < 200; looks++) {
		char state = state_of(caller);

		if (caller->ended)
			return RETURNED;
		same = state == last ? same + 1 : 0;
		if (state == 'S' && same == 3)
			return SLEEPING;
		if (state == 'D' && same == 30)
			return DEAF_TO_SIGNALS;
		last = state;
		usleep(4000);
	}
	return SPINNING;
}

void caller_launch(struct caller *caller)
{
	must(!pthread_create(&caller->thread, NULL, run_caller, caller), "a thread");
}

enum caller_state caller_start(struct caller *caller, long long (*call)(void))
{
	*caller = (struct caller) { .call = call };
	caller_launch(caller);
	return caller_settle(caller);
}

long long caller_result(struct caller *caller)
{
	pthread_join(caller->thread, NULL);
	return caller->got;
}

const char *outcome(long long got)
{
	return got >= 0 ? words("%lld", got) : strerrorname_np((int)-got) ?: "ERESTARTSYS";
}

const char *caller_finish(struct caller *caller)
{
	if (caller_settle(caller) == RETURNED)
		return outcome(caller_result(caller));
	interrupt_every(0);
	pthread_kill(caller->thread, SIGALRM);
	caller_result(caller);
	return "a sleeper that nothing has woken";
}

const char *signal_ends_wait(const char *name, long long (*call)(void), bool must_wait)
{
	static struct caller caller;
	enum caller_state state = caller_start(&caller, call);

	if (state == SLEEPING) {
		interrupt_every(0);
		pthread_kill(caller.thread, SIGALRM);
		if (caller_settle(&caller) != RETURNED)
			return words("%s went on waiting after a signal", name);
		if (caller_result(&caller) != -EINTR)
			return words("%s, after a signal: %s", name,
				     compare_result(-EINTR, caller.got));
	} else if (state == DEAF_TO_SIGNALS) {
		return words("%s sleeps where no signal can wake it; use an _interruptible function",
			     name);
	} else if (state == SPINNING) {
		return words("%s keeps the processor busy while it waits; it should sleep", name);
	} else if (caller_result(&caller) < 0 || must_wait) {
		return words("%s should have waited, but returned %lld", name, caller.got);
	}
	return NULL;
}

static long count_lines(const char *control, const char *on, const char *off, void (*action)(void))
{
	long count = 0, number;
	char line[80];
	FILE *stats;

	close(open(TRACING "trace", O_WRONLY | O_TRUNC));
	write_file(control, on);
	action();
	write_file(TRACING "tracing_on", "0");
	stats = fopen(TRACING "per_cpu/cpu0/stats", "r");
	must(stats, "ftrace's counts");
	while (fgets(line, sizeof(line), stats)) {
		number = strtol(strchr(line, ':') + 1, NULL, 10);
		count += !strncmp(line, "entries:", 8) || !strncmp(line, "overrun:", 8) ? number :
											  0;
	}
	fclose(stats);
	write_file(control, off);
	write_file(TRACING "tracing_on", "1");
	return count;
}

long count_events(const char *event, void (*action)(void))
{
	char path[100];

	snprintf(path, sizeof(path), TRACING "events/hanoi/%s/enable", event);
	return access(path, F_OK) ? -1 : count_lines(path, "1", "0", action);
}

long count_calls(const char *function, void (*action)(void))
{
	close(open(TRACING "set_ftrace_filter", O_WRONLY | O_TRUNC));
	write_file(TRACING "set_ftrace_filter", words("%s:mod:hanoi\n", function));
	return count_lines(TRACING "current_tracer", "function", "nop", action);
}

bool file_has(const char *path, const char *text)
{
	FILE *file = fopen(path, "r");
	bool found = false;
	char line[300];

	while (file && !found && fgets(line, sizeof(line), file))
		found = strstr(line, text);
	if (file)
		fclose(file);
	return found;
}

const char *compare_moves(__u64 first, size_t size, const char *text, long long got)
{
	struct state tower = classic(64);

	tower.skip = first - 1;
	if (!compare_text(&tower, 0, size, text, got))
		return NULL;
	if (got != (long long)size)
		return words("reading move %llu: %s", first, compare_result((long long)size, got));
	return words("from move %llu on, %s", first,
		     strstr(compare_text(&tower, 0, size, text, got), ": ") + 2);
}
