// SPDX-License-Identifier: GPL-2.0
/*
 * Watching the kernel where all paths meet: at its tracepoints, and at the start of a few of its
 * functions. It then makes no difference through which call the module got there.
 */
#include <linux/ftrace.h>
#include <linux/tracepoint.h>

#include "wrap.h"

static struct hook *hooks[24];
static int hook_count;

static bool is_code_of(const struct module *module, unsigned long address)
{
	return within_module_mem_type(address, module, MOD_TEXT) ||
	       within_module_mem_type(address, module, MOD_INIT_TEXT);
}

/* This tracer changes where the function goes on, as a live patch does. */
static void notrace divert(unsigned long ip, unsigned long caller, struct ftrace_ops *ops,
			   struct ftrace_regs *registers)
{
	if (!student || is_code_of(THIS_MODULE, caller))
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

/* Each function puts this on the stack. To follow it is much quicker than stack_trace_save(). */
struct frame {
	struct frame *callers;
	unsigned long return_address;
};

/* The chain ends at 0, or where x86 marks the entry from an interrupt by an odd address. */
static struct frame *next_frame(const struct frame *frame)
{
	return (long)frame->callers < 0 && IS_ALIGNED((unsigned long)frame->callers, 8) ?
	       frame->callers : NULL;
}

/* Finds the innermost places in the module from which the kernel was called. */
void find_callers(unsigned long *callers, int count)
{
	for (struct frame *frame = __builtin_frame_address(0); frame && count;
	     frame = next_frame(frame)) {
		if (is_code_of(student, frame->return_address)) {
			*callers++ = frame->return_address;
			count--;
		}
	}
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
	struct frame *frame = __builtin_frame_address(0);

	if (!student)
		return false;
	*origin = (struct origin) { .ip = start };
	if (is_code_of(student, start))
		return true;

	while (frame && frame->return_address - start >= size)
		frame = next_frame(frame);
	while (frame && (frame = next_frame(frame)) && origin->between <= most) {
		origin->ip = frame->return_address;
		if (is_code_of(student, origin->ip))
			return true;
		if (is_code_of(THIS_MODULE, origin->ip))
			origin->is_wrapped = true;
		else
			origin->between++;
	}
	return false;
}
