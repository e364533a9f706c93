# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # labs/helpers.sh reads this.
driver=current
title='a driver from an empty file'
work_on=module/driver.c

starter() {
	keep_only module/moves.c module/moves.h
	cp "$lab_files/starter/driver.c" module
}

solution() {
	starter
	cp "$lab_files/solution/driver.c" module
}

checks=(
	'15|device numbers, a cdev, a class and /dev/hanoi|dispenser.the_device_appears'
	'15|each read takes the next move|dispenser.reads_take_the_moves dispenser.a_bad_read_takes_nothing'
	'5|a bad parameter fails the load|dispenser.bad_parameters'
	'15|/proc/hanoi lists the moves that were taken|dispenser.proc_lists_them'
	'10|two readers never get the same move, and a signal ends a wait|dispenser.readers_take_turns'
	'15|each step of loading that fails is undone|dispenser.each_step_fails'
	'10|no unloading while open, and no use before ready|dispenser.no_unload_while_open dispenser.ready_once_there'
	'15|unloading undoes everything, and the kernel reports nothing|dispenser.the_device_appears leaks reports'
)
