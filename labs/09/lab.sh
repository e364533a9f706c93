# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # labs/helpers.sh reads this.
driver=current
title='a leak on an error path, with fault injection and kmemleak'
work_on=module/
kmemleak=yes

starter() {
	replace module/file.c "$lab_files/starter/file.c"
	replace module/stream.c "$lab_files/starter/stream.c"
}

checks=(
	'0|the driver still works|open read.one_read_fills_its_buffer write.ways_to_write_eight'
	'20|each failed allocation gives an error, and does no other harm|leak.each_failure_is_an_error errors.in_write errors.in_requests leaks reports'
	'40|a failed open frees its small allocations|leak.small_blocks_are_freed'
	'40|a failed open frees its large allocations|leak.large_blocks_are_freed'
)
