# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # scripts/lab.sh reads this.
title='a device and its parameters'
work_on=module/main.c

starter() {
	between module/main.c 'static unsigned int default_disks' 'static int __init hanoi_init' \
		$'/* TODO: the three parameters, and a struct miscdevice. */\n\n'
	stub module/main.c hanoi_init 'check the parameters, make the first plan, register.' 'return 0;'
	stub module/main.c hanoi_exit 'undo all that hanoi_init() did.'
	swap module/file.c $'\t.owner\t\t= THIS_MODULE,\n' ''
}

checks=(
	'20|/dev/hanoi appears, open to all|load.node_is_open_to_all'
	'20|the defaults, and good parameters|load.defaults load.good_parameters'
	'10|sysfs shows the parameters, read-only|load.sysfs_keeps_the_value_from_load'
	'20|a bad parameter fails the load|load.bad_parameters_fail_the_load'
	'20|no unloading while the device is open|load.no_unload_while_open'
	'10|nothing is left behind, even by a failed load|fault.at_load leaks'
)
