# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # labs/helpers.sh reads this.
driver=current
title='a shift too far, with UBSAN'
work_on=module/

starter() {
	replace module/moves.c "$lab_files/starter/moves.c"
}

checks=(
	'0|the driver still works|read.one_read_fills_its_buffer moves.rhoads_to_20_disks moves.moorhouse_to_20_disks'
	'40|Rhoads at high moves|moves.rhoads_at_random moves.rhoads_at_the_edges'
	'30|64 disks can be set|write.every_disk_count moves.lengths'
	'30|Moorhouse at high moves|moves.moorhouse_at_random moves.moorhouse_at_the_edges'
)
