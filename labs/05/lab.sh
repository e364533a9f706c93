# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # labs/helpers.sh reads this.
driver=current
title='the ioctls'
work_on=module/ioctl.c

starter() {
	cp "$lab_files/starter/ioctl.c" module
	set_member module/file.c hanoi_fops compat_ioctl
}

# An arm64 guest runs no 32-bit programs.
[[ $host_arch == amd64 ]] && narrow=@32 || narrow=

checks=(
	'15|requests that change things, and who sees the change|ioctl.a_numbering_keeps_all_else ioctl.a_puzzle_or_goal_rewinds ioctl.a_skip_reaches_any_move open'
	"15|replies are right, and leak no byte|ioctl.every_byte_of_every_reply $(since 2 ready.fionread_counts_the_bytes_left)"
	'15|exact errnos, with nothing changed|ioctl.bad_values_change_nothing ioctl.bad_pointers_change_nothing ioctl.other_requests_are_enotty errors.in_requests'
	"10|a 32-bit program reaches the driver too|compat$narrow"
	'15|each request holds the locks, and shares no buffer|locks.requests_take_the_lock locks.requests_share_nothing'
	'10|user memory is fetched once, and kernel addresses are refused|locks.requests_fetch_once errors.kernel_addresses_are_refused'
	"10|a request waits only if it must, and interruptibly|waits.in_requests $(since 2 ready.a_refused_ioctl_takes_no_lock)"
	'5|random calls match the model|~model'
	"5|nothing is left behind, and the kernel reports nothing|ioctl.a_puzzle_or_goal_rewinds leaks reports"
)
