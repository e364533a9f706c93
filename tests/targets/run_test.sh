# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016 # Much is quoted for another shell to expand.
# make run, make shell and make gdb, as a user meets them.
. tests/support/common.sh

oneTimeSetUp() {
	stock=$(kernel_folder stock) && make run CMD=true
}

oneTimeTearDown() {
	terminal kill-server 2>/dev/null || true
}

test_run_prints_the_moves_and_nothing_else() {
	expect_output "$(lucas 8 A B C)" make run
}

test_run_passes_text_streams_and_status() {
	local folder="$SHUNIT_TMPDIR/a, folder"

	mkdir "$folder"
	gcc -Imodule/uapi -o "$folder/mine" userspace/example.c
	run make run DIR="$folder" CMD='./mine > made; cat; x="it'\''s #"; echo "$x" '\''$(shell id) $$'\'' $((6 * 7))
		echo trouble > /dev/stderr; sleep 999 & exit 3' <<<typed
	assertEquals $'typed\nit\'s # $(shell id) $$ 42' "$out"
	expect_in "$err" trouble 'Error 3'
	expect_in "$(<"$folder/made")" 'half way, disk 64'
}

test_run_waits_for_a_slow_reader_and_ends_with_it() {
	assertEquals "$(lucas 2 A B C)" \
		"$(make run CMD='hanoi solve 64' | { sleep 8 && head -c $((16 * 2 ** 17)) | head -n 3; })"
}

test_run_fails_on_a_full_disk() {
	run sh -c 'make run > /dev/full'
	expect_status 2
	expect_in "$err" 'No space left'
}

test_cdpath_changes_nothing() {
	CDPATH=. expect_output 'device    read.seeks_count_bytes' make list-tests TEST=seeks_count_bytes
}

test_run_takes_a_kernel_of_ones_own() {
	local modules=("$stock"/lib/modules/*)

	expect_output "${modules[0]##*/}" make run CMD='uname -r' \
		KIMAGE="$stock/image" KDIR="$stock/build" KMODULES="${modules[0]}"
}

test_every_guest_has_a_fine_clock() {
	local source=/sys/devices/system/clocksource/clocksource0/current_clocksource

	for kernel in stock debug; do
		run make run KERNEL=$kernel CMD="grep -cv jiffies $source"
		assertEquals "$kernel: $err" 1 "$out"
	done
}

test_closed_input_never_hangs() {
	expect_output 'status 1' sh -c 'make -s run CMD="read x; echo status \$?" <&-'
}

# Usage: with_stalls COUNT TARGET. In so many boots, QEMU never starts the guest's processors.
with_stalls() {
	local folder=$SHUNIT_TMPDIR/stalls qemu

	qemu=$(command -v "qemu-system-$(uname -m)")
	mkdir -p "$folder"
	: >"$folder/boots"
	cat >"$folder/${qemu##*/}" <<-EOT
		#!/bin/sh
		echo >>'$folder/boots'
		[ "\$(wc -l <'$folder/boots')" -gt $1 ] || set -- -S "\$@"
		exec '$qemu' "\$@"
	EOT
	chmod +x "$folder/${qemu##*/}"
	PATH=$folder:$PATH PYTHONPATH=scripts ACCEL=tcg /usr/bin/python3 -c "if True:
		import runpy, harness.guest
		harness.guest.BOOT_PATIENCE = $patience
		runpy.run_module('harness', run_name='__main__')" "$2"
}

test_a_boot_that_stalls_is_made_again() {
	local patience=20

	CMD='cat' expect_output typed with_stalls 1 run <<<typed
	KERNEL=stock TEST=two_disks_to_the_letter run with_stalls 1 test
	expect_status 0
	patience=1
	run with_stalls 3 run
	expect_status 125
	expect_in "$err" 'the guest did not start'
}

test_a_word_in_the_log_is_no_report() {
	expect_output fine make run CMD='echo "<2>WARNING: CPU: 0 PID: 1 at x" > /dev/kmsg; dmesg -n 1; echo fine'
}

test_an_out_of_memory_kill_is_called_that() {
	run make run CMD='dmesg -n 1; sleep 99 & until grep -q ^sleep /proc/$!/comm; do :; done
		echo 1000 > /proc/$!/oom_score_adj; echo f > /proc/sysrq-trigger; wait'
	expect_status 2
	expect_in "$err" 'ran out of memory, and killed sleep'
}

is_tidy() {
	[[ -z $(ls "$1") ]] && ! grep -qsa "TMPDIR=$1" /proc/[0-9]*/environ
}

test_no_signal_leaves_anything_behind() {
	local signal scratch=$SHUNIT_TMPDIR/scratch

	mkdir "$scratch"
	for signal in TERM KILL; do
		TMPDIR=$scratch /usr/bin/make run CMD='echo up; sleep 999' >"$scratch.$signal" 2>&1 &
		eventually grep -qs up "$scratch.$signal"
		assertFalse 'nothing was running' "is_tidy '$scratch'"
		kill -"$signal" $!
		eventually is_tidy "$scratch"
	done 2>/dev/null
}

test_run_on_a_terminal() {
	terminal new-session -d -x 100 -y 30 'PS1="host$ " exec dash'
	press "make run CMD='echo go\$((1 + 1)); read x; echo got \$x; sleep 999'" Enter -- go2
	press typed Enter -- 'got typed'
	press C-c 'echo "back" home' Enter -- 'back home'
	assertNotContains "$screen" 'hanoi:'
	assertNotContains "$screen" Traceback
	terminal kill-server
}

test_shell_on_a_terminal() {
	local copy="$SHUNIT_TMPDIR/a copy"

	copy_release "$copy"
	terminal new-session -d -x 100 -y 30 -c "$copy" 'PS1="host$ " exec dash'
	press 'make shell; echo VM "gone"' Enter -- 'guest:' || return
	press 'hanoi play 3' Enter -- 'Fewest possible: 7'
	press C-z -- Stopped
	press fg Enter -- 'Fewest possible: 7'
	press s + + + -- 'Solved in 7 moves'
	press q -- 'solved after 7 moves'
	terminal resize-window -x 90 -y 33
	press 'until [ "$(stty size)" != "30 100" ]; do :; done; stty size' Enter -- '33 90'
	press 'clear; man -w hanoi; man 4 hanoi | head -n 9' Enter -- 'HANOI(4)'
	expect_in "$screen" man1/hanoi.1

	sed -i 's/"disk  ?: /"DISK  ?: /' "$copy/module/stream.c"
	press 'clear; reload default_disks=1; cat /dev/hanoi' Enter -- 'DISK  1: A -> C'
	press 'clear; reload default_disks=x; echo "$(dmesg | grep -c "invalid for") refusal"' Enter -- '1 refusal'
	sed -i 's/ssize_t total = 0/ssize_t total = *(volatile int *)8/' "$copy/module/file.c"
	press 'clear; reload; cat /dev/hanoi' Enter -- \
		"(module/file.c:$(sed -n '/ssize_t total = 0/=' module/file.c))"
	echo 'syntax error' >>"$copy/module/stream.c"
	press 'reload' Enter -- 'nothing has changed'
	expect_in "$screen" module/stream.c
	press exit Enter -- 'VM gone'
	terminal kill-server
}

test_gdb() {
	terminal new-session -d -x 120 -y 30 'PS1="host$ " exec dash'
	press "make shell GDB=1 DIR='$SHUNIT_TMPDIR'; echo 'VM' gone" Enter -- 'guest:' || return
	press 'while sleep 1; do head -n 1 /dev/hanoi; done' Enter -- 'disk  1'
	run timeout 120 make gdb DIR="$SHUNIT_TMPDIR" <<-'EOT'
		break hanoi_read_iter
		continue
		print device_plan->moves
		lx-lsmod
		detach
	EOT
	expect_in "$out$err" 'Breakpoint 1, hanoi_read_iter' module/file.c '= 255' 'Used by'
	press 'C-]' x -- 'VM gone'
	terminal kill-server
	run make gdb DIR="$SHUNIT_TMPDIR"
	expect_in "$err" 'no guest is waiting'
}

# In the guest, and so never on this machine's kernel.
test_load_explains_each_refusal() {
	run make run CMD='exec 2>&1; load="scripts/host/load load /run/job/hanoi.ko"
		scripts/host/load unload 3< /dev/hanoi
		scripts/host/load unload; echo 8 > /dev/hanoi; hanoi info; $load; rm /dev/hanoi
		$load
		echo 1 > /sys/module/module/parameters/sig_enforce; $load'
	expect_in "$out" 'is still open' Unloaded. 'regular file, not the device' \
		'regular file, left by an echo' Loaded. 'Secure Boot'
}

test_a_damaged_cache_is_repaired_and_a_moved_one_works() {
	local cache=$SHUNIT_TMPDIR/cache

	mkdir "$cache"
	cp -a "$stock" "${stock%/*}"/busybox-* "$cache"
	: >"$cache/busybox-$(dpkg --print-architecture)/busybox"
	run make run HANOI_CACHE="$cache" CMD='head -n 1 /dev/hanoi'
	assertEquals "$err" '0 disk  1: A -> C' "$status $out"
	expect_in "$err" 'is damaged'
	assertNotContains "$err" linux-image
}
