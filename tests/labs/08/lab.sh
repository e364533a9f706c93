# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # scripts/lab.sh reads this.
title='a shift too far, with UBSAN'
work_on=module/

starter() {
	swap module/moves.c ', without the undefined 1 << 64.' .
	swap module/moves.c 'U64_MAX >> (64 - disks)' '(1ULL << disks) - 1'
	between module/moves.c '/* Reduce before adding' $'\n\t};' '.to = hanoi_mod3((x | (x - 1)) + 1),'
	between module/moves.c '/* In two shifts' $'\n\n' 'u64 times = x >> disk;'
}

build_for_grading() {
	build_lab "$1"
	build_module "$scratch/stage" tests/kunit "$1" SUITES=moves TESTED=moves
}

checks=(
	'0|the driver still works|read.one_read_fills_its_buffer moves.rhoads_to_20_disks moves.moorhouse_to_20_disks'
	'40|Rhoads at high moves|moves.rhoads_at_random moves.rhoads_at_the_edges'
	'30|64 disks can be set|write.every_disk_count moves.lengths'
	'30|Moorhouse at high moves|moves.moorhouse_at_random moves.moorhouse_at_the_edges load.moorhouse_streams_the_same'
)
