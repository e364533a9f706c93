# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # labs/helpers.sh reads this.
driver=current
title='the two bit tricks'
work_on=module/moves.c

starter() {
	replace module/moves.c "$lab_files/starter/moves.c"
}

# Compiled for size, with nothing inlined, a 64-bit % or / is a division in its own function.
stage() {
	cp "$lab_files"/portable.{c,awk} .
	printf '%s\n' 'always-y += portable.s' 'CFLAGS_portable.o := -Os -fno-inline' >>Kbuild
}

commands[portable]='awk -f portable.awk portable.s'

checks=(
	'15|Rhoads: every move of 20 disks|moves.rhoads_to_20_disks'
	'30|Rhoads: 64-bit moves, at random and at the edges|moves.rhoads_at_random moves.rhoads_at_the_edges'
	'15|Moorhouse: every move of 20 disks|moves.moorhouse_to_20_disks'
	'30|Moorhouse: 64-bit moves, at random and at the edges|moves.moorhouse_at_random moves.moorhouse_at_the_edges'
	'10|it would work in a 32-bit kernel too|portable'
)
