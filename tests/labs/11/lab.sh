# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # scripts/lab.sh reads this.
title="Lucas's pace: a timer, a wait queue and poll"
work_on=module/

starter() {
	:
}

solution() {
	cp "$lab_files"/pace.[ch] module
	swap Kbuild 'ioctl.o' 'ioctl.o pace.o'
	swap module/file.h '#include "stream.h"' $'#include "pace.h"\n#include "stream.h"'
	swap module/file.h $'skip\n */' $'skip\n * @pace: how much it may read now\n */'
	swap module/file.h 'struct hanoi_stream stream;' $'struct hanoi_stream stream;\n\tstruct hanoi_pace pace;'
	swap module/file.c 'mutex_init(&hf->lock);' $'mutex_init(&hf->lock);\n\thanoi_pace_start(&hf->pace);'
	swap module/file.c 'hanoi_stream_destroy(&hf->stream);' \
		$'hanoi_pace_stop(&hf->pace);\n\thanoi_stream_destroy(&hf->stream);'
	between module/file.c 'static ssize_t hanoi_read_iter' 'static loff_t hanoi_llseek' \
		"$(tail -n +4 "$lab_files/paced_read.c")"$'\n\n'
	swap module/file.c $'\t.llseek' $'\t.poll\t\t= hanoi_poll,\n\t.llseek'
	swap module/file.c '#include <linux/module.h>' $'#include <linux/module.h>\n#include <linux/poll.h>'
}

checks=(
	'0|without the parameter, nothing has changed|read.one_read_fills_its_buffer read.always_ready_and_never_mapped'
	'25|a reader sleeps, and is woken for each move|pace.reads_wait_their_turn'
	'15|O_NONBLOCK gives EAGAIN; neither read nor poll waits at the end|pace.nonblocking_reads pace.the_end_comes_at_once'
	'20|poll tells when a read would not wait|pace.poll_waits_for_a_move'
	'20|a sleeping reader holds no lock, and a signal wakes it|pace.a_signal_ends_the_wait pace.a_sleeper_holds_no_lock'
	'20|closing stops the timer, and unloading is clean|pace.no_timer_outlives_its_file leaks'
)
