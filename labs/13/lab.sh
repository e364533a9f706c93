# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # labs/helpers.sh reads this.
driver=current
title='a race, and the choice of a lock'
work_on=module/game.c
boot_options=debug_objects

starter() {
	keep_only module/moves.c module/moves.h
	cp "$lab_files"/starter/* module
}

solution() {
	starter
	swap module/game.c $'\nstatic struct game *game;' \
		$'\nstatic DEFINE_SPINLOCK(game_lock);\nstatic DEFINE_MUTEX(picture_lock);\nstatic struct game *game;'
	swap module/game.c 'static int viewers;' 'static atomic_t viewers;'
	replace module/game.c "$lab_files/solution/game.c"
}

checks=(
	'0|the game still plays, restarts and counts its seats|game.it_plays_by_itself game.each_tick_is_a_move game.two_seats'
	'25|a picture never shows half a move|game.reads_race_with_the_timer'
	'20|a restart never mixes with a move|game.restarts_race_with_the_timer'
	'20|each reader gets its own picture|game.reads_race_with_reads'
	'15|there are never too many viewers, nor too few seats|game.opens_race'
	'20|nothing sleeps where it may not, no lock can deadlock, and unloading is clean|game.it_plays_by_itself game.waits_are_interruptible game.allocations_are_checked leaks reports'
)
