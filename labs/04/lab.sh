# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # labs/helpers.sh reads this.
driver=current
title='write, and the state of an open file'
work_on=module/file.c

starter() {
	replace module/file.c "$lab_files/starter/file.c"
}

checks=(
	'15|a write sets the puzzle and rewinds|write.ways_to_write_eight write.every_disk_count write.one_writev_is_one_value write.the_same_puzzle_rewinds_too write.append_and_truncate_make_no_difference write.splice_writes_too'
	'15|a bad write gets its errno and changes nothing|write.white_space_changes_nothing write.numbers_out_of_range write.text_that_is_no_number write.pwrite_is_refused write.a_bad_buffer_changes_nothing write.a_mebibyte_is_refused_unread'
	'10|each open file has its own state|open'
	"10|an allocation that fails gives ENOMEM and changes nothing|errors.in_open errors.in_write $(since 2 errors.memory_is_charged_to_the_user)"
	'10|a write holds the locks|locks.writes_take_the_lock'
	'10|a write copies its text once, into a buffer of its own|locks.writes_share_nothing'
	"10|waiting for the lock is interruptible|waits.in_write $(since 2 ready.nowait_works_on_a_free_file ready.nowait_does_not_wait_to_write)"
	'10|random calls on several files match the model|~model'
	'10|nothing is left behind, and the kernel reports nothing|open.a_write_reaches_later_opens leaks reports'
)
