# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The device and the everyday tools that have broken other drivers.
. tests/support/common.sh

oneTimeSetUp() {
	five=$(lucas 5 A C B)
	eight=$(lucas 8 A B C)
}

setUp() {
	echo 5 >/dev/hanoi
}

test_cat_ends() {
	echo 8 >/dev/hanoi
	expect_output "$eight" cat /dev/hanoi
}

test_dd_in_odd_sizes() {
	for size in 1 7 17 4097; do
		expect_output "$five" dd if=/dev/hanoi bs=$size status=none
	done
}

test_while_read_loop() {
	local line lines=''

	while IFS= read -r line; do
		lines+=$line$'\n'
	done </dev/hanoi
	assertEquals "$five"$'\n' "$lines"
}

# Reading that far would take hours, so only a seek can finish in time.
test_tail_and_dd_seek_at_40_disks() {
	echo 40 >/dev/hanoi
	expect_output "$(lucas 2 A B C)" timeout 30 tail -c 48 /dev/hanoi
	expect_output 'disk 40: A -> B' \
		timeout 30 dd if=/dev/hanoi bs=16 skip=$((2 ** 39 - 1)) count=1 status=none
}

test_busybox_cat_uses_sendfile() {
	expect_output "$five" busybox cat /dev/hanoi
	echo 8 >"$SHUNIT_TMPDIR/count"
	busybox cat "$SHUNIT_TMPDIR/count" >/dev/hanoi
	assertEquals "$eight" "$(busybox cat /dev/hanoi)"
}

test_pv_uses_splice() {
	assertEquals "$five" "$(pv -q /dev/hanoi)"
}

test_write_then_read_on_one_descriptor() {
	exec 3<>/dev/hanoi
	read -r -u 3 _
	echo 8 >&3
	expect_output "$eight" cat <&3
	exec 3>&-
}

test_python_opens_it_for_update() {
	expect_output "$eight" /usr/bin/python3 -S -c '
with open("/dev/hanoi", "r+b") as device:
    device.write(b"8\n")
    device.flush()
    print(device.read().decode(), end="")'
}

test_an_ordinary_user_can_echo() {
	expect_output "$eight" as_nobody sh -c 'echo 8 > /dev/hanoi; cat /dev/hanoi'
}

test_a_bad_echo_says_why() {
	run bash -c 'echo 65 > /dev/hanoi'
	expect_status 1
	expect_in "$err" 'out of range'
	assertEquals "$five" "$(</dev/hanoi)"
}

test_rmmod_is_refused_while_open() {
	run rmmod hanoi 3</dev/hanoi
	expect_status 1
	expect_in "$err" 'in use'
	assertEquals "$five" "$(</dev/hanoi)"
}

test_tee_appends_at_64_disks() {
	echo 64 >/dev/hanoi
	expect_output 5 tee -a /dev/hanoi <<<5
	assertEquals "$five" "$(</dev/hanoi)"
}

test_asyncio_waits_on_it_with_epoll() {
	expect_output "$five" /usr/bin/python3 -S -c '
import asyncio
async def main():
    reader = asyncio.StreamReader()
    await asyncio.get_running_loop().connect_read_pipe(
        lambda: asyncio.StreamReaderProtocol(reader), open("/dev/hanoi", "rb"))
    print((await reader.read()).decode(), end="")
asyncio.run(main())'
}

test_io_uring_needs_no_worker_thread() {
	expect_output "$eight" uring 8
}

test_the_python_example() {
	expect_output '64 disks reach peg 1 in 18446744073709551615 moves
half way, disk 64 goes from peg 0 to peg 1
the last line: disk  1: C -> B
disk  2: A -> C
disk  1: A -> C' /usr/bin/python3 -S userspace/example.py
}

test_tracepoints_show_a_puzzle_a_refill_and_a_read() {
	local tracing=/sys/kernel/tracing

	: >$tracing/trace
	echo 1 >$tracing/events/hanoi/enable
	echo 12 >/dev/hanoi
	dd if=/dev/hanoi of=/dev/null bs=40000 skip=1 count=1 status=none
	echo 0 >$tracing/events/hanoi/enable
	assertEquals 'hanoi_puzzle: disks=12 goal=1 moves=4095
hanoi_refill: before=0 height=12
hanoi_read: offset=40000 size=40000 result=25520' "$(grep -o 'hanoi_.*' $tracing/trace)"
}
