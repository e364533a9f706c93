# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # scripts/lab.sh reads this.
title='write, and the state of an open file'
work_on=module/file.c

starter() {
	stub module/file.c hanoi_open 'give the file a struct hanoi_file of its own.' 'return -EIO;'
	stub module/file.c hanoi_release 'undo hanoi_open().' 'return 0;'
	stub module/file.c hanoi_file_set_puzzle 'do what the comment above says.' 'return -EIO;'
	stub module/file.c hanoi_write_iter 'one write is one disk count.' 'return -EIO;'
}

checks=(
	'15|a write sets the puzzle and rewinds|write.ways_to_write_eight write.every_disk_count write.one_writev_is_one_value'
	'15|a bad write gets its errno and changes nothing|write'
	'25|each open file has its own state|open'
	'35|random calls on several files match the model|model'
	'10|closing frees everything|open.a_write_reaches_later_opens leaks'
)
