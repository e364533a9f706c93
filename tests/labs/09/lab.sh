# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # scripts/lab.sh reads this.
title='a leak on an error path, with fault injection and kmemleak'
work_on=module/

starter() {
	swap module/file.c $'if (err) {\n\t\tkfree(hf);\n\t\treturn err;\n\t}' $'if (err)\n\t\treturn err;'
	swap module/stream.c $'[i]) {\n\t\t\thanoi_stream_destroy(stream);\n\t\t\treturn -ENOMEM;\n\t\t}' \
		$'[i])\n\t\t\treturn -ENOMEM;'
}

checks=(
	'0|the driver still works|open read.one_read_fills_its_buffer write.ways_to_write_eight'
	'20|each failed allocation gives an error and changes nothing|fault'
	'80|and leaks nothing|fault leaks'
)
