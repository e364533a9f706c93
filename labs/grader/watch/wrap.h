/* SPDX-License-Identifier: GPL-2.0 */
#ifndef WRAP_H
#define WRAP_H

#include <linux/interrupt.h>
#include <linux/module.h>

#include "watch.h"

/* The grader renames each call of NAME in the student's module to watch_NAME. */
#define WRAP(type, name, ...)			\
	type watch_##name(__VA_ARGS__);		\
	EXPORT_SYMBOL(watch_##name);		\
	type watch_##name(__VA_ARGS__)

/* A function of the kernel's own that is diverted to @stand_in, while *@only_if is true. */
struct hook {
	unsigned long address;
	void *stand_in;
	const bool *only_if;
};

/*
 * Define a stand-in for the kernel's function @name, whoever calls it. Few such functions
 * are exported, so the grader gives the address as a parameter.
 */
#define HOOK(name, condition, type, ...)					\
	static type stand_in_##name(__VA_ARGS__);				\
	static struct hook hook_##name = { 0, stand_in_##name, condition };	\
	module_param_named(name, hook_##name.address, ulong, 0);		\
	static type stand_in_##name(__VA_ARGS__)

/* Call that function itself. As a jump, the call would be diverted again. */
#define ORIGINAL(name, ...) ({								\
	typeof(stand_in_##name) *original = (void *)hook_##name.address;		\
	int keep_the_frame __cleanup(do_nothing) = 0;					\
											\
	original(__VA_ARGS__);								\
})

static inline void do_nothing(int *unused)
{
	barrier();
}

/* Have on_NAME() called at the tracepoint NAME. */
#define FOLLOW(name) \
	(check_trace_callback_type_##name(on_##name), hook_tracepoint(#name, on_##name))

/* Who in the module called the kernel. */
struct origin {
	unsigned long ip;
	int between;		/* how many of the kernel's functions it went through */
	bool is_wrapped;	/* it went through one of ours */
};

/* The flags of a block. */
#define FROM_A_SLAB	1
#define ACCOUNTED	2
#define BY_A_HELPER	4	/* the kernel may free it late, so it counts only as a leak */
#define MAY_BE_VIRTUAL	8	/* only kvfree() may free it */
#define A_MAPPING	16

/* The kind of an access. A marked one is atomic, or READ_ONCE() or the like. */
#define WRITES	1
#define MARKED	2

/* Each file uses only those above it. main.c comes last. */

/* findings.c */
extern struct watch_status seen;
extern struct module *student;
/* Whether a race is being explored, or a call is to fail. */
extern bool is_interfering;
extern unsigned long calls_until_failure;
__printf(1, 2) void left_behind(const char *format, ...);
ssize_t copy_what_is_left(char __user *buffer, size_t size);

/* hooks.c */
int hook_function(struct hook *hook);
int hooks_start(void);
int hook_tracepoint(const char *name, void *probe);
void find_callers(unsigned long *callers, int count);
bool find_origin(struct origin *origin, unsigned long start, size_t size, int most);

/* footprints.c; each of the two roles has one */
void footprints_clear(void);
void footprints_allocated(const void *start, size_t size);
void footprints_freed(const void *start);
void footprint_add(int role, unsigned long address, size_t size, unsigned int kind,
		   unsigned long ip);
bool footprint_conflicts(int role, unsigned long address, size_t size, unsigned int kind);
bool footprint_has_lock(int role, const struct lockdep_map *lock);
bool footprint_lock_is_held(int role);
bool keeps_others_out(const struct lockdep_map *lock);

/* callbacks.c */
int callbacks_init(void);
void callback_run(void (*function)(void *), void *argument, bool irqs_off);
bool callback_can_pause(void);
void callback_pause(void (*meanwhile)(bool in_a_callback));
void callback_wait(void);
void callback_ended(void);
int run_timers(void);
void timers_forget(const void *start, size_t size);

/* points.c */
extern bool exploring, in_grace_period;
extern int races_are_meant;
void point(unsigned long ip);
void point_of_failure(unsigned long ip);
void point_before_lock(const struct lockdep_map *lock, unsigned long ip);
void accessed(unsigned long address, size_t size, unsigned int kind, unsigned long ip);
void freed(const void *start, size_t size);
long points_ioctl(unsigned int request, unsigned long argument);

/* failures.c */
extern bool locks_can_fail;
void choose_failure(unsigned long argument);
bool is_chosen_to_fail(const char *call, enum watch_failure kind, unsigned long ip);
bool must_fail(const char *call, enum watch_failure kind, unsigned long ip);

/* deferred.c */
extern bool rcu_has_work;
int deferred_init(void);
void deferred_settle(bool grace_period);
void deferred_freed(const void *start, size_t size);
void deferred_unloaded(void);

/* blocks.c */
void block_allocated(const void *start, size_t size, unsigned int flags);
void block_freed(const void *start, bool by_kfree);
void blocks_mark(void);
void blocks_count(void);
void blocks_name_places(void);
void blocks_forget(bool as_leaks);

/* allocators.c */
int allocators_init(void);

/* accesses.c */
void announce_access(const volatile void *address, size_t size, unsigned int kind,
		     unsigned long ip);

/* devices.c */
void devices_unloaded(void);

/* edu.c */
extern struct pci_dev *edu_card;
extern void __iomem *edu_registers;
extern enum watch_card edu_behaviour;
void edu_init(void);
long edu_press(void);
long edu_ioctl(unsigned int request);
irq_handler_t edu_irq_requested(unsigned int irq, irq_handler_t handler, irq_handler_t thread,
				void *cookie);
void edu_irq_freed(unsigned int irq);

/* probe.c */
int probe_init(void);
bool step_fails(const char *step, unsigned long caller);
void probe_unloaded(void);

/* dma.c */
int dma_init(void);
void dma_set_card(enum watch_card behaviour);
long dma_fill_card(const void __user *text);

/* locks.c */
void count_locks(void);

/* stuck.c */
void stuck_init(void);

#endif /* WRAP_H */
