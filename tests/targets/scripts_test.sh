# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016 # Much is quoted for the guest to expand.
# The make targets, as a user meets them, and faults that make test must notice.
. tests/support/common.sh

oneTimeSetUp() {
	stock=$(scripts/kernel stock) && make run CMD=true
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

test_run_takes_a_kernel_of_ones_own() {
	local modules=("$stock"/lib/modules/*)

	expect_output "${modules[0]##*/}" make run CMD='uname -r' \
		KIMAGE="$stock/image" KDIR="$stock/build" KMODULES="${modules[0]}"
}

test_shell_and_test_on_a_terminal() {
	terminal new-session -d -x 100 -y 30 'PS1="host$ " exec dash'
	press 'make shell; echo VM "gone"' Enter -- 'guest:' || return
	press 'hanoi play 3' Enter -- 'Fewest possible: 7'
	press C-z -- Stopped
	press fg Enter -- 'Fewest possible: 7'
	press s + + + -- 'Solved in 7 moves'
	press q -- 'solved after 7 moves'
	press 'stty size' Enter -- '30 100'
	press exit Enter -- 'VM gone'
	press 'make test TEST=read.two_disks_to_the_letter,lengths' Enter -- '3 passed, 0 failed'
}

# In the guest, and so never on this machine's kernel.
test_load_explains_each_refusal() {
	run make run CMD='exec 2>&1; load="scripts/load load /run/job/hanoi.ko"
		scripts/load unload 3< /dev/hanoi
		scripts/load unload; echo 8 > /dev/hanoi; hanoi info; $load; rm /dev/hanoi
		$load
		echo 1 > /sys/module/module/parameters/sig_enforce; $load'
	expect_in "$out" 'is still open' Unloaded. 'regular file, not the device' \
		'regular file, left by an echo' Loaded. 'Secure Boot'
}

test_make_without_headers_says_what_to_do() {
	run make KDIR=/absent
	expect_status 2
	expect_in "$err" 'no kernel headers in /absent' 'make run' 'make client'
}

test_without_apt_the_missing_is_named() {
	mkdir "$SHUNIT_TMPDIR/bin"
	ln -s /usr/bin/{dirname,uname} "$SHUNIT_TMPDIR/bin"
	run env PATH="$SHUNIT_TMPDIR/bin" scripts/need vm-amd64
	expect_status 2
	expect_in "$err" qemu-system-x86 'no apt'
}

test_the_total_misses_no_failure() {
	run scripts/total 'echo 2 passed, 0 failed &' 'echo 3 passed, 0 failed'
	expect_status 0
	assertEquals '5 passed, 0 failed' "${out##*$'\n'}"
	run scripts/total 'sleep 1; echo 2 passed, 0 failed; false &' true 'echo 1 passed, 2 failed'
	expect_status 1
	assertEquals '3 passed, 4 failed' "${out##*$'\n'}"
}

test_plain_kbuild() {
	local kernel copy

	for kernel in stock stock-6.12; do
		copy=$(mktemp -d -p "$SHUNIT_TMPDIR")
		cp -r Kbuild Makefile dkms.conf module "$copy"
		run make -j2 -C "$(scripts/kernel "$kernel")/build" M="$copy" modules
		expect_status 0
		assertEquals "$(build/hanoi --version)" "hanoi $(/sbin/modinfo -F version "$copy/hanoi.ko")"
	done
}

test_install_and_uninstall() {
	local root="$SHUNIT_TMPDIR/a root"

	expect_output '' make install DESTDIR="$(realpath -m --relative-to=. "$root")" PREFIX=/opt KDIR=/absent
	assertEquals 'bin/hanoi include/linux/hanoi.h share/bash-completion/completions/hanoi share/doc/hanoi/examples/example.c share/man/man1/hanoi.1 share/man/man4/hanoi.4' \
		"$(find "$root/opt" -type f -printf '%P\n' | sort | xargs)"
	expect_output '' make uninstall DESTDIR="$root" PREFIX=/opt KDIR=/absent
	assertEquals '' "$(find "$root" -type f -o -name '*hanoi*')"

	run make modules_install KDIR="$stock/build" INSTALL_MOD_PATH="$SHUNIT_TMPDIR/modules"
	expect_status 0
	assertNotNull "$(find "$SHUNIT_TMPDIR/modules/lib/modules" -name 'hanoi.ko*')"
}

# Usage: plant FILE SED-SCRIPT TEST CAUSE
# The copy is the release tarball, without git, in a folder with a space in its name.
plant() {
	local copy="$SHUNIT_TMPDIR/a copy"

	mkdir -p "$copy"
	tar -xf "$(make dist)" --strip-components=1 -C "$copy"
	sed -i "$2" "$copy/$1"
	run make -C "$copy" test TEST="$3" PATIENCE=15
	expect_status 2
	expect_in "$out" FAIL "${@:4}" ' 1 failed'
}

in_open() {
	plant module/file.c "s/^\tmutex_init.*/&\n$1/" read.two_disks_to_the_letter "${@:2}"
}

test_a_failing_case_fails() {
	plant module/moves.c 's/(hanoi_mod3(x | (x - 1)) + 1) % 3/hanoi_mod3((x | (x - 1)) + 1)/' \
		rhoads_at_the_edges 'move 18446744073709551615 (0xffffffffffffffff): expected disk 1: 2 -> 1'
}

test_a_panic_fails() {
	in_open 'panic("planted");' 'Kernel panic - not syncing: planted'
}

test_a_hang_fails() {
	in_open 'mutex_lock(\&hf->lock); while (hf) schedule_timeout_uninterruptible(HZ);' \
		'read.two_disks_to_the_letter: it hung'
}

test_a_kernel_warning_fails() {
	in_open 'WARN_ON_ONCE(1);' 'the kernel reported: WARNING' hanoi_open
}

test_a_leak_fails() {
	plant module/file.c '/mutex_destroy/{n;d}' read.pread_at_random_offsets 'unreferenced object' hanoi_open
}

test_a_run_with_no_tests_fails() {
	plant tests/kunit/moves_test.c 's/"hanoi_moves"/"renamed"/' moves 'no test ran'
	run make test TEST=absent
	expect_status 2
	expect_in "$err" "no test is called 'absent'"
}
