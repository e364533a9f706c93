// SPDX-License-Identifier: GPL-2.0
/*
 * Watching the kernel where all paths meet: at its tracepoints, and at the start of a few of its
 * functions. It then makes no difference through which call the module got there.
 */
#include <linux/ftrace.h>
#include <linux/stacktrace.h>
#include <linux/tracepoint.h>

#include "wrap.h"

static struct hook *hooks[12];
static int hook_count;

/* This tracer changes where the function goes on, as a live patch does. */
static void notrace divert(unsigned long ip, unsigned long caller, struct ftrace_ops *ops,
			   struct ftrace_regs *registers)
{
	if (!student || within_module(caller, THIS_MODULE))
		return;
	for (int i = 0; i < hook_count; i++) {
		if (ip - hooks[i]->address < 16 && (!hooks[i]->only_if || *hooks[i]->only_if))
			ftrace_regs_set_instruction_pointer(registers,
							    (unsigned long)hooks[i]->stand_in);
	}
}

static struct ftrace_ops diversion = { .func = divert, .flags = FTRACE_OPS_FL_IPMODIFY };

int hook_function(struct hook *hook)
{
	if (!hook->address || hook_count == ARRAY_SIZE(hooks))
		return -EINVAL;
	hooks[hook_count++] = hook;
	return ftrace_set_filter_ip(&diversion, hook->address, 0, 0);
}

int hooks_start(void)
{
	return register_ftrace_function(&diversion);
}

struct search {
	const char *name;
	struct tracepoint *found;
};

static void compare_name(struct tracepoint *tracepoint, void *data)
{
	struct search *search = data;

	if (!strcmp(tracepoint->name, search->name))
		search->found = tracepoint;
}

/* Few tracepoints are exported, so they are found by name. */
int hook_tracepoint(const char *name, void *probe)
{
	struct search search = { name };

	for_each_kernel_tracepoint(compare_name, &search);
	return search.found ? tracepoint_probe_register(search.found, probe, NULL) : -ENOENT;
}

/**
 * find_origin() - see whether the module has asked for what the kernel is doing now
 * @origin: gets the answer
 * @start: the start of some code that is on the stack
 * @size: its size
 * @most: how many of the kernel's functions may stand between that code and the module
 */
bool find_origin(struct origin *origin, unsigned long start, size_t size, int most)
{
	unsigned long frames[24];
	unsigned int depth, at = 0;

	if (!student)
		return false;
	*origin = (struct origin) { .ip = start };
	if (within_module(start, student))
		return true;

	depth = stack_trace_save(frames, min_t(int, ARRAY_SIZE(frames), most + 9), 0);
	while (at < depth && frames[at] - start >= size)
		at++;
	while (++at < depth && origin->between <= most) {
		origin->ip = frames[at];
		if (within_module(frames[at], student))
			return true;
		if (within_module(frames[at], THIS_MODULE))
			origin->is_wrapped = true;
		else
			origin->between++;
	}
	return false;
}
