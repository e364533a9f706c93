# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # scripts/lab.sh reads this.
title='the ioctls'
work_on=module/ioctl.c

starter() {
	between module/ioctl.c 'static struct hanoi_stream *stream_of' $'/**\n * hanoi_ioctl' \
		$'/* TODO: a handler for each request. */\n\n'
	stub module/ioctl.c hanoi_ioctl 'take the lock, and call the right handler.' 'return -ENOTTY;'
	swap module/file.c $'\t.compat_ioctl\t= compat_ptr_ioctl,\n' ''
}

checks=(
	'20|requests that change things|ioctl.a_numbering_keeps_all_else ioctl.a_puzzle_or_goal_rewinds ioctl.a_skip_reaches_any_move'
	'25|replies are right, and leak no byte|ioctl.every_byte_of_every_reply'
	'20|exact errnos, with nothing changed|ioctl.bad_values_change_nothing ioctl.bad_pointers_change_nothing ioctl.other_requests_are_enotty'
	'15|who sees a change|open'
)
if [[ $host_arch == amd64 ]]; then
	checks+=('20|all of it from a 32-bit program|ioctl@32')
else
	checks+=('20|random calls match the model|model')
fi
