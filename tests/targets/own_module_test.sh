# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016 # Much is quoted for another shell to expand.
# MODULE=folder: a module of the user's, with a makefile of its own.
. tests/support/common.sh

# Usage: module NAME INIT-BODY [TEXT BEFORE IT]
module() {
	cat >"$mine/$1.c" <<-EOT
		#include <linux/module.h>
		${3:-}
		static int start(void)
		{
		$2
		}
		static void stop(void) {}
		module_init(start);
		module_exit(stop);
		MODULE_LICENSE("GPL");
		MODULE_DESCRIPTION("A test");
	EOT
}

setUp() {
	mine="$SHUNIT_TMPDIR/my module"
	rm -rf "$mine"
	mkdir -p "$mine/src"
}

oneTimeTearDown() {
	terminal kill-server 2>/dev/null || true
}

test_it_runs_in_its_folder_which_stays_as_it_was() {
	local before

	cp labs/own/example/* "$mine"
	printf '#!/bin/sh\nlsmod; cat /sys/bus/pci/devices/*/device; ls /lib/modules/$(uname -r)/build/\n' \
		>"$mine/try"
	chmod +x "$mine/try"
	before=$(ls -lAR --full-time "$mine")
	run make run MODULE="$mine" QEMU_OPTIONS="-device 'edu'" CMD=./try
	expect_status 0
	expect_in "$out" mine 0x11e8 Module.symvers
	assertNotContains "$out" hanoi
	run make run MODULE="$mine"
	expect_in "$out" '8 disks take 255 moves'
	assertEquals "$before" "$(ls -lAR --full-time "$mine")"
}

test_modules_load_in_order_and_reload_names_who_holds_one() {
	printf 'obj-m := a-user.o src/z-giver.o\nccflags-y := -I$(PWD)/src\n' >"$mine/Kbuild"
	echo 'extern int given;' >"$mine/src/given.h"
	module src/z-giver 'return 0;' 'int given = 41; EXPORT_SYMBOL(given);'
	module a-user 'pr_info("got %d\n", given); return misc_register(&misc);' '
		#include <linux/fs.h>
		#include <linux/miscdevice.h>
		#include <given.h>
		static const struct file_operations fops = { .owner = THIS_MODULE };
		static struct miscdevice misc = { MISC_DYNAMIC_MINOR, "held", &fops };'
	sed -i 's/stop(void) {}/stop(void) { misc_deregister(\&misc); }/' "$mine/a-user.c"
	run make run MODULE="$mine" CMD='sed -i s/41/42/ src/z-giver.c
		exec 5< /dev/held; sleep 999 & exec 5<&-
		reload || echo "held by $!"; kill $!; wait; reload; dmesg'
	expect_status 0
	expect_in "$out" 'got 41' Reloaded. 'got 42'
	expect_in "$err" 'a_user cannot be unloaded' \
		"sleep, process $(sed -n 's/^held by //p' <<<"$out"), has /dev/held open"
}

test_an_oops_has_its_file_and_line() {
	printf 'obj-m := my-bug.o\nmy-bug-y := src/list.o\n' >"$mine/Makefile"
	module src/list 'return list_empty(nowhere);' 'struct list_head *nowhere = (void *)8;'
	run make run MODULE="$mine"
	expect_status 2
	expect_in "$err" "start (src/list.c:$(sed -n '/list_empty/=' "$mine/src/list.c"))"
}

test_the_stock_kernels_modules_can_be_used() {
	echo 'obj-m := sum.o' >"$mine/Makefile"
	module sum 'pr_info("sum %x\n", crc_itu_t(0, "123456789", 9)); return 0;' \
		'#include <linux/crc-itu-t.h>'
	run make run MODULE="$mine" KERNEL=stock CMD='modprobe loop && dmesg && ls /dev/loop0'
	expect_status 0
	# That is the published check value of CRC-16/XMODEM.
	expect_in "$out" 'sum 31c3' /dev/loop0
}

test_clangd_knows_a_file_that_does_not_compile_yet() {
	printf 'obj-m := src/one.o\nccflags-y := -DANSWER=42\n' >"$mine/Makefile"
	echo 'half a line' >"$mine/src/one.c"
	run make compile_commands.json MODULE="$mine"
	expect_status 0
	module src/one 'return ANSWER;'
	run clangd --log=error --clang-tidy=false --check-lines=1 --check="$mine/src/one.c"
	expect_status 0
}

test_gdb_and_an_unknown_terminal() {
	cp labs/own/example/* "$mine"
	terminal new-session -d -x 120 -y 30 'PS1="host$ " TERM=xterm-ghostty exec dash'
	press "make shell GDB=1 MODULE='$mine'; echo 'VM' gone" Enter -- 'guest:' || return
	press 'clear; echo "cleared: $?"' Enter -- 'cleared: 0'
	run timeout 120 make gdb MODULE="$mine" <<-'EOT'
		print 'main.c'::disks
		list mine_count_moves
		detach
	EOT
	expect_in "$out" '= 8' 'moves = 2 * moves + 1'
	press exit Enter -- 'VM gone'
	terminal kill-server
}

test_each_refusal_names_its_cause() {
	run make run MODULE="$mine/none"
	expect_in "$err" 'MODULE must name a folder'
	run make run MODULE="$mine"
	expect_in "$err" 'no Kbuild or Makefile'
	touch "$mine/Makefile"
	run make run MODULE="$mine"
	expect_in "$err" 'made no module'
	run make run MODULE="$mine" LAB=1
	expect_in "$err" 'either LAB or MODULE'
	run make run QEMU_OPTIONS="-device 'edu"
	expect_in "$err" 'QEMU_OPTIONS cannot be split'
	truncate -s 1G "$mine/disk.img"
	run make run MODULE="$mine"
	expect_in "$err" 'a folder of its own'
	echo 'obj-m := one.o' >"$mine/Makefile"
	run make run DIR="$mine" CMD=true
	expect_in "$err" 'give MODULE in place of DIR'
}
