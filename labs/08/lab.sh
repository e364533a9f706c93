# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # labs/helpers.sh reads this.
driver=current
title='a shift too far, with UBSAN'
work_on=module/

starter() {
	replace module/moves.c "$lab_files/starter/moves.c"
}

stage() {
	cp "$top"/labs/02/portable.{c,awk} .
	printf '%s\n' 'always-y += portable.s' 'CFLAGS_portable.o := -Os -fno-inline' >>Kbuild
}

commands[portable]='awk -f portable.awk portable.s'

checks=(
	'0|the driver still works|read.one_read_fills_its_buffer moves.rhoads_to_20_disks moves.moorhouse_to_20_disks leaks'
	"40|Rhoads at high moves|moves.rhoads_at_random moves.rhoads_at_the_edges $(since 2 portable)"
	'30|the length of 64 disks|moves.lengths'
	'30|Moorhouse at high moves|moves.moorhouse_at_random moves.moorhouse_at_the_edges'
)
