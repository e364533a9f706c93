# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # scripts/lab.sh reads this.
title='a use after free, with KASAN'
work_on=module/

starter() {
	swap module/file.c 'hanoi_device_set_plan(hanoi_plan_get(plan))' 'hanoi_device_set_plan(plan)'
}

checks=(
	'0|the driver still works, and later opens get the plan|open.a_write_reaches_later_opens read.two_disks_to_the_letter write.ways_to_write_eight'
	'30|clean when files close in any order|open'
	'30|clean under random calls|model'
	'20|clean with 64 processes at once|race.each_of_64_processes_gets_its_own'
	'20|clean when unloaded|load.no_unload_while_open'
	'0|plans are still freed|leaks'
)
