# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # labs/helpers.sh reads this.
driver=current
title='a device and its parameters'
work_on=module/main.c

starter() {
	cp "$lab_files/starter/main.c" module
	set_member module/file.c hanoi_fops owner
}

checks=(
	'15|/dev/hanoi appears, open to all|load.node_is_open_to_all'
	'15|the defaults, and good parameters|load.defaults load.good_parameters'
	'10|the generator that was asked for makes the moves|loading.the_generator_is_obeyed'
	'10|sysfs shows the parameters, read-only|load.sysfs_keeps_the_value_from_load'
	'10|a bad parameter fails the load|load.bad_parameters_fail_the_load'
	'10|no unloading while the device is open|load.no_unload_while_open'
	'10|the device is ready from the moment that it can be opened|loading.ready_once_registered'
	'10|a step that fails is reported, and the earlier ones undone|loading.each_step_fails'
	'10|nothing is left behind, and the kernel reports nothing|load.node_is_open_to_all leaks reports'
)
