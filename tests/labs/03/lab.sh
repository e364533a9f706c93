# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # scripts/lab.sh reads this.
title='read and llseek'
work_on=module/file.c

starter() {
	between module/file.c 'static ssize_t copy_text' 'static ssize_t hanoi_read_iter' ''
	stub module/file.c hanoi_read_iter 'copy the text at iocb->ki_pos to the user.' 'return -EIO;'
	stub module/file.c hanoi_llseek 'move the position as a regular file would.' 'return -ESPIPE;'
}

checks=(
	'10|cat gets the moves, and then the end|read.two_disks_to_the_letter'
	'20|reads of any size fill their buffers|read.one_read_fills_its_buffer read.random_sizes_in_a_row read.readv_fills_each_part'
	'15|pread at any offset; sendfile and splice|read.pread_at_random_offsets read.sendfile_and_splice'
	'15|seeks, good, bad and out of reach|read.seeks_count_bytes read.a_bad_seek_stays_put read.the_end_can_be_out_of_reach'
	'15|buffers that fault|read.a_bad_buffer_is_efault read.a_fault_midway_is_a_short_count'
	'15|a signal cuts a long read short|read.a_signal_cuts_a_gibibyte_short'
	'10|the lock is held for a whole read, and waited for interruptibly|race.a_stalled_read_stays_whole'
)
