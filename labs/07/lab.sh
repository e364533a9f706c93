# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # labs/helpers.sh reads this.
driver=current
title='a use after free, with KASAN'
work_on=module/

starter() {
	replace module/file.c "$lab_files/starter/file.c"
}

checks=(
	'0|the driver still works, and still shares its plans|open.a_write_reaches_later_opens read.two_disks_to_the_letter write.ways_to_write_eight errors.plans_are_shared'
	'25|clean when files close in any order|open'
	'25|clean under random calls, and when memory runs out|model errors.in_write errors.in_requests'
	'20|clean when calls run at the same time|locks.opens_race_with_writes'
	'20|clean when unloaded|load.no_unload_while_open load.good_parameters'
	'0|plans are still freed|errors.plans_are_freed'
	'10|none leaks on an error path either|errors.plans_are_freed waits.in_write leaks'
)
