# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # labs/helpers.sh reads this.
driver=current
title='sysfs attributes, and readers under RCU'
work_on=module/device.c

starter() {
	:
}

solution() {
	cp "$lab_files"/solution/{device.c,sysfs.c} module
	swap module/plan.h 'struct kref ref;' $'struct kref ref;\n\tstruct rcu_head rcu;'
	replace module/plan.c "$lab_files/solution/plan.c"
	swap module/device.h '#endif' $'struct hanoi_plan *hanoi_device_get_plan(void);\nextern const struct attribute_group *hanoi_groups[];\n\n#endif'
	set_member module/main.c hanoi_misc groups hanoi_groups
}

checks=(
	'0|the driver still works|open read.two_disks_to_the_letter write.ways_to_write_eight'
	"15|disks and moves show the device's puzzle|attributes.they_show_the_puzzle"
	'15|a write to disks sets it, or fails and changes nothing|attributes.disks_can_be_written attributes.a_store_without_memory'
	'10|the attributes are there before the device is announced|attributes.there_from_the_start'
	'15|open and show take no lock of the device|attributes.readers_take_no_lock'
	'30|a reader never uses a plan that is freed, or whose count is zero|attributes.readers_race_with_writers'
	'15|nothing is left behind, and the kernel reports nothing|attributes.they_show_the_puzzle leaks reports'
)
