# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The device and the everyday tools that have broken other drivers.
. tests/shell/common.sh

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
