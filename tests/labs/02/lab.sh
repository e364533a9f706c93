# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # scripts/lab.sh reads this.
title='the two bit tricks'
work_on=module/moves.c

starter() {
	local first_move='return (struct hanoi_step) { .disk = 1, .from = 0, .to = 2 };'

	stub module/moves.c hanoi_rhoads 'this is right only for move 1.' "$first_move"
	stub module/moves.c hanoi_moorhouse 'this is right only for move 1.' "$first_move"
}

build_for_grading() {
	stage_lab "$scratch/stage"
	build_module "$scratch/stage" tests/kunit "$1" SUITES=moves TESTED=moves
}

checks=(
	'10|Rhoads: every move of 20 disks|moves.rhoads_to_20_disks'
	'10|Moorhouse: every move of 20 disks|moves.moorhouse_to_20_disks'
	'20|Rhoads: random 64-bit moves|moves.rhoads_at_random'
	'20|Rhoads: the edges|moves.rhoads_at_the_edges'
	'20|Moorhouse: random 64-bit moves|moves.moorhouse_at_random'
	'20|Moorhouse: the edges|moves.moorhouse_at_the_edges'
)
