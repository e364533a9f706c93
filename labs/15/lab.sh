# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # labs/helpers.sh reads this.
driver=current
title='mmap, and pages made on demand'
work_on=module/mmap.c

starter() {
	cp "$lab_files/starter/mmap.c" module
	swap Kbuild 'ioctl.o' 'ioctl.o mmap.o'
	swap module/file.h 'long hanoi_ioctl' $'int hanoi_mmap(struct file *file, struct vm_area_struct *vma);\nlong hanoi_ioctl'
	set_member module/file.c hanoi_fops mmap hanoi_mmap
}

solution() {
	starter
	cp "$lab_files/solution/mmap.c" module
}

checks=(
	'0|the driver still works|open read.one_read_fills_its_buffer write.ways_to_write_eight'
	'15|a mapping shows the text, at any offset, and makes pages only when they are touched|mapping.it_shows_the_text mapping.a_tebibyte_costs_nothing'
	'10|the rest of the last page is zero|mapping.the_tail_is_zero'
	'10|a page past the end gives SIGBUS|mapping.past_the_end'
	'15|no mapping can be written, or be made writable|mapping.never_writable'
	'15|a mapping outlives its file and its puzzle|mapping.it_outlives_its_puzzle'
	'10|it survives fork, and being cut in two|mapping.fork_and_split'
	'10|two threads fault at once, and allocations fail|mapping.faults_race mapping.without_memory'
	'15|nothing is left behind, and the kernel reports nothing|mapping.it_mixes_with_reads leaks reports'
)
