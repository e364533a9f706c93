# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # labs/helpers.sh reads this.
driver=current
title='read and llseek'
work_on=module/file.c

starter() {
	remove module/file.c copy_text
	replace module/file.c "$lab_files/starter/file.c"
}

# On the debug kernel, cond_resched() calls the first of these.
commands[yields]="calls 'a long read never calls cond_resched(), so other tasks may starve' __might_resched schedule"

checks=(
	'10|cat gets the moves, and then the end|read.two_disks_to_the_letter'
	'15|reads of any size fill their buffers|read.one_read_fills_its_buffer read.random_sizes_in_a_row read.readv_fills_each_part read.pread_at_random_offsets read.sendfile_and_splice'
	"15|seeks, good, bad and out of reach|read.seeks_count_bytes read.a_bad_seek_stays_put read.the_end_can_be_out_of_reach $(since 2 ready.stdio_appends_at_64_disks)"
	'15|buffers that fault|read.a_bad_buffer_is_efault read.a_fault_midway_is_a_short_count'
	'10|a long read lets signals and other tasks in|read.a_signal_cuts_a_gibibyte_short yields'
	'15|no other call gets into the middle of a read or a seek|locks.reads_are_whole locks.seeks_see_one_puzzle'
	"10|waiting for the lock is interruptible, and holds up no other file|waits.in_read waits.in_lseek waits.never_on_another_file $(since 2 ready.nowait_does_not_wait_to_read ready.o_nonblock_still_waits)"
	'10|nothing is left behind, and the kernel reports nothing|read.two_disks_to_the_letter leaks reports'
)
