# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016 # Much is quoted for another shell to expand.
# KVM, on any host: QEMU's emulated processor has AMD's virtualisation, so a guest can be the host.
. tests/support/common.sh

# Usage: under_kvm COMMAND. It runs in the checkout, and loses what it changes there or in the cache.
# With two emulated processors under it, KVM's guest can hang.
under_kvm() {
	run timeout 1200 make -s run ACCEL=tcg KERNEL=stock DIR="$SHUNIT_TMPDIR" \
		QEMU_OPTIONS='-m 3G -smp 1,sockets=1' CMD="
		modprobe kvm-amd && sysctl -q vm.overcommit_memory=1 || exit
		cd ${top@Q} && export HANOI_CACHE=${cache@Q} CONTAINER=0 && $1"
	expect_status 0
	assertNotContains "$err" 'KVM does not work'
}

oneTimeSetUp() {
	make run CMD=true && cache=$(dirname "$(kernel_folder stock)")
}

test_make_run() {
	under_kvm 'make -s run CMD="head -n 7 /dev/hanoi; dmesg | grep -o \"Hypervisor detected.*\""'
	assertEquals "$(lucas 3 A C B)"$'\nHypervisor detected: KVM' "$out"
}

test_a_grade() {
	local work=$SHUNIT_TMPDIR/lab

	make lab LAB=13 DIR="$work" >/dev/null
	patch -s -d "$work" -p1 <labs/13/solutions/right-own-picture.patch
	# This fills the cache, so that the emulated host has little to compile.
	run make grade LAB=13 DIR="$work"
	# The sandbox needs a user namespace, which a process in a chroot may not make.
	under_kvm "chroot /proc/1/root /run/bin/busybox mount -o move /guest / &&
		make -s grade LAB=13 DIR=${work@Q} ACCEL=kvm"
	expect_in "$out" 'Score: 100'
}
