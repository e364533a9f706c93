# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # labs/helpers.sh reads this.
driver=current
title='a PCI card, its interrupt and a workqueue'
work_on=module/edu.c
boot_options=debug_objects
qemu_options='-device edu'

starter() {
	keep_only module/moves.c module/moves.h
	cp "$lab_files"/starter/edu.[ch] module
}

solution() {
	starter
	cp "$lab_files/solution/edu.c" module
}

checks=(
	'10|probe claims the card and makes /dev/hanoi; remove gives all back|card.probe_and_remove'
	'15|each interrupt releases one move, through a workqueue|card.each_press_is_a_move card.quick_presses_all_count'
	'10|a reader sleeps until a press or a signal; two never get one move|card.readers_wait card.readers_take_turns'
	"10|the handler acknowledges its own interrupts, and leaves others' alone|card.interrupts_are_acknowledged"
	'10|an interrupt during probe|card.an_interrupt_during_probe'
	'15|an interrupt during remove; nothing is left behind|card.an_interrupt_during_remove leaks'
	'15|unbinding while a file is open|card.unbinding_while_open card.writes_race_with_unbinding'
	'10|each step of probe that fails is undone|card.each_step_fails'
	'5|the kernel reports nothing|card.probe_and_remove reports'
)
