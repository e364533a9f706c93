# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # labs/helpers.sh reads this.
driver=current
title="Lucas's pace: a timer, a wait queue and poll"
work_on=module/
boot_options=debug_objects

starter() {
	:
}

solution() {
	cp "$lab_files"/solution/pace.[ch] module
	swap module/file.h '#include "stream.h"' $'#include "pace.h"\n#include "stream.h"'
	swap module/file.h 'struct hanoi_stream stream;' $'struct hanoi_stream stream;\n\tstruct hanoi_pace pace;'
	replace module/file.c "$lab_files/solution/file.c"
}

checks=(
	'0|without the parameter, nothing has changed|read.one_read_fills_its_buffer read.always_ready_and_never_mapped read.a_bad_buffer_is_efault'
	'20|a reader sleeps, and is woken for each move|pace.reads_wait_their_turn pace.each_file_has_its_own_pace pace.a_failed_read_spends_nothing'
	"15|a read that must not wait gives EAGAIN; none waits at the end|pace.nonblocking_reads pace.the_end_comes_at_once $(since 2 pace.nowait_reads)"
	"15|poll tells at once whether a read would wait|pace.poll_waits_for_a_move $(since 2 pace.poll_does_not_wait_for_a_reader)"
	'15|a sleeping reader holds no lock, and a signal wakes it|pace.a_signal_ends_the_wait pace.a_sleeper_holds_no_lock'
	'15|the locks keep two readers, or poll and a new puzzle, apart|pace.a_move_goes_to_one_reader pace.poll_sees_one_puzzle'
	'20|closing stops the timer and waits for it; the kernel reports nothing|pace.no_timer_outlives_its_file leaks reports'
)
