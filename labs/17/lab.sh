# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # labs/helpers.sh reads this.
driver=current
title='a slow driver, with ftrace'
work_on=module/

starter() {
	replace module/file.c "$lab_files/starter/file.c"
	replace module/stream.c "$lab_files/starter/stream.c"
}

solution() {
	swap module/trace.h '#endif' "$(tail -n +2 "$lab_files/solution/event.h")"$'\n\n#endif'
	swap module/plan.c '#include "route.h"' $'#include "route.h"\n#include "trace.h"'
	replace module/plan.c "$lab_files/solution/plan.c"
}

checks=(
	'0|the driver still works, and so do its tracepoints|read.two_disks_to_the_letter read.readv_fills_each_part read.a_bad_buffer_is_efault counts.the_text_is_right write.ways_to_write_eight open counts.the_tracepoints_still_fire'
	'25|a transfer fills the blocks once|counts.refills'
	'20|a read copies a block at a time|counts.copies'
	'20|an open solves no puzzle|counts.plans'
	'25|the new tracepoint, hanoi_plan|counts.the_new_tracepoint'
	'10|nothing is left behind, and the kernel reports nothing|counts.the_tracepoints_still_fire leaks reports'
)
