# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # labs/helpers.sh reads this.
driver=current
title='a deadlock in waiting, with lockdep'
work_on=module/

starter() {
	cp "$lab_files"/starter/device.[ch] module
	replace module/file.c "$lab_files/starter/file.c"
}

checks=(
	'0|the driver still works|read.two_disks_to_the_letter open write.ways_to_write_eight'
	"45|a stalled reader blocks no other open file, and nobody who only looks|waits.never_on_another_file $(since 2 waits.never_to_look)"
	'40|lockdep is content, opens are still safe, and nothing leaks|model locks.opens_race_with_writes leaks'
	"15|a signal still ends a read's wait for the lock|waits.in_read $(since 2 ready.nowait_does_not_wait_to_read)"
	'0|no read is torn|locks.reads_are_whole'
)
