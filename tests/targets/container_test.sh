# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016 # Much is quoted for another shell to expand.
# The container route, from a host that looks like Fedora and has only BusyBox, make, git and podman.
# Tags: streams_and_files without_an_engine a_reader_that_leaves_early no_signal_leaves_scratch_in_the_cache
. tests/support/common.sh

oneTimeSetUp() {
	local busybox tool

	make run CMD=true || return
	busybox=$(kernel_folder stock)/../busybox-$(dpkg --print-architecture)/busybox
	copy="$SHUNIT_TMPDIR/my hanoi" bin=$SHUNIT_TMPDIR/bin
	copy_release "$copy"
	chmod 755 "$SHUNIT_TMPDIR" "${SHUNIT_TMPDIR%/*}"

	# A script cannot be given another /etc without root, so the copy reads another file.
	printf 'ID=fedora\nVERSION_ID=43\n' >"$copy/os-release"
	sed -i 's,/etc/os-release,"$top/os-release",g' "$copy/scripts/host/route"
	mkdir "$bin"
	cp "$busybox" "$bin"
	for tool in sh awk cat cut date dirname grep id mkdir rm sed sleep stat uname; do
		ln -s busybox "$bin/$tool"
	done
	ln -s /usr/bin/{make,git} "$bin"
	printf '#!/bin/sh\nPATH=/usr/sbin:/usr/bin exec /usr/bin/podman "$@"\n' >"$bin/podman"
	chmod +x "$bin/podman"
}

foreign() {
	env PATH="$bin" make --no-print-directory -C "$copy" "$@"
}

test_without_an_engine() {
	mv "$bin/podman" "$bin/dnf"
	run foreign run
	mv "$bin/dnf" "$bin/podman"
	expect_status 2
	expect_in "$err" 'sudo dnf install podman'
	run foreign run CONTAINER=0
	expect_status 2
	expect_in "$err" 'there is no apt here'
}

test_streams_and_files() {
	local folder="$SHUNIT_TMPDIR/a, \"folder\""

	mkdir "$folder"
	run foreign run DIR="$folder" CMD='head -n 7 /dev/hanoi > made; cat; . /etc/os-release
		echo "$VERSION_ID" '\''$(shell id) $$'\''; echo trouble >&2; exit 3' <<<typed
	assertEquals "$err" $'typed\n13 $(shell id) $$' "$out"
	expect_in "$err" trouble 'Error 3'
	assertEquals "$(lucas 3 A C B)" "$(<"$folder/made")"

	run foreign lab LAB=2 DIR="$folder/lab"
	expect_status 0
	run foreign submit LAB=2 DIR="$folder/lab" OUT="$SHUNIT_TMPDIR/new/work.zip"
	assertTrue "$err" "test -O '$SHUNIT_TMPDIR/new/work.zip'"

	# Not every shell expands the ~, and a link changes what .. means.
	if ((!EUID)); then
		# shellcheck disable=SC2088
		HOME=$folder run foreign submit LAB=2 DIR='~/lab' OUT='~/out'
		assertTrue "$err" "test -O '$folder/out/lab2.zip'"
	fi
	ln -s "$copy" "$folder/link"
	(cd "$folder/link" && PATH=$bin make submit LAB=2 DIR="$folder/lab" OUT=../above >/dev/null)
	assertTrue "test -O '$SHUNIT_TMPDIR/above/lab2.zip'"
}

no_container_runs() {
	! podman ps --format '{{.Mounts}}' --no-trunc | grep -q "$copy"
}

test_a_reader_that_leaves_early() {
	foreign run CMD=true
	foreign run CMD='hanoi solve 64' 2>"$SHUNIT_TMPDIR/err" | head -n 3 >"$SHUNIT_TMPDIR/out"
	assertEquals 0 "${PIPESTATUS[0]}"
	# The engine may have warnings of its own about this machine.
	assertNotContains "$(<"$SHUNIT_TMPDIR/err")" 'broken pipe'
	assertEquals "$(lucas 2 A B C)" "$(<"$SHUNIT_TMPDIR/out")"
	eventually no_container_runs
}

test_the_terminal_and_signals() {
	foreign run CMD=true
	terminal new-session -d -x 100 -y 30 -c "$copy" "PS1='host\$ ' PATH='$bin' exec /bin/dash"
	press 'make shell; echo VM "gone"' Enter -- 'guest:' || return
	press 'stty size' Enter -- '30 100'
	press exit Enter -- 'VM gone'
	press "make run CMD='echo go\$((1 + 1)); sleep 999'" Enter -- go2
	press C-c -- 'run] Error 130'
	eventually no_container_runs
	press "make run CMD='echo go\$((1 + 2)); sleep 999' | cat" Enter -- go3
	press C-c -- 'run] Interrupt'
	eventually no_container_runs
	terminal kill-server

	env PATH="$bin" make -C "$copy" run CMD='echo up; sleep 999' >"$SHUNIT_TMPDIR/up" 2>&1 &
	eventually grep -qs '^up' "$SHUNIT_TMPDIR/up"
	assertFalse 'no container was running' no_container_runs
	kill -KILL $!
	eventually no_container_runs
}

has_scratch() {
	compgen -G "$1/hanoi.*" >/dev/null
}

has_no_scratch() {
	! has_scratch "$1"
}

# A download is unpacked in the cache, which outlasts the container.
test_no_signal_leaves_scratch_in_the_cache() {
	local signal cache

	foreign list-tests >/dev/null
	for signal in TERM KILL; do
		cache=$SHUNIT_TMPDIR/cache.$signal
		env PATH="$bin" make -C "$copy" run HANOI_CACHE="$cache" >/dev/null 2>&1 &
		eventually has_scratch "$cache"
		kill -"$signal" $!
		eventually no_container_runs
		eventually has_no_scratch "$cache"
	done 2>/dev/null
}

# The guest and gdb are in two containers, which share only folders.
test_gdb_from_a_second_container() {
	foreign run KERNEL=debug CMD=true
	terminal new-session -d -x 120 -y 30 -c "$copy" "PS1='host\$ ' PATH='$bin' exec /bin/dash"
	press 'make shell GDB=1; echo VM "gone"' Enter -- 'guest:' || return
	press 'while sleep 1; do head -n 1 /dev/hanoi; done' Enter -- 'disk  1'
	run timeout 120 env PATH="$bin" make -C "$copy" gdb <<-'EOT'
		break hanoi_read_iter
		continue
		lx-lsmod
		detach
	EOT
	expect_in "$out$err" 'Breakpoint 1, hanoi_read_iter' module/file.c 'Used by'
	press 'C-]' x -- 'VM gone'
	terminal kill-server
}

test_make_test() {
	run foreign test
	expect_status 0
	expect_in "$out" ' passed, 0 failed'
}

# As root, this makes a user for the purpose. Anyone else has been rootless all along.
test_rootless() {
	local user=hanoi-test-$$ home=$SHUNIT_TMPDIR/home image

	if ((EUID)); then
		assertEquals true "$(podman info --format '{{.Host.Security.Rootless}}')"
		return
	fi
	foreign run CMD=true
	image=$(cd "$copy" && sh -c '. scripts/host/lib.sh; . "$here/engine.sh"; engine=podman
		ensure_image everyday; echo "$image"' scripts/host/route)
	useradd -m -d "$home" "$user"
	cp -r "$copy" "$CONTAINERS_CONF" "$home"
	rm -rf "$home/my hanoi/build"
	chown -R "$user" "$home"
	as_user() {
		setpriv --reuid "$user" --regid "$user" --clear-groups env -i -C "$home" HOME="$home" PATH="$bin" \
			TMPDIR="$home" CONTAINERS_CONF="$home/${CONTAINERS_CONF##*/}" \
			HANOI_DEBIAN_IMAGE="$HANOI_DEBIAN_IMAGE" "$@"
	}
	podman save "$image" | as_user podman load -q >/dev/null
	run as_user make -s -C 'my hanoi' run CMD='head -n 7 /dev/hanoi > made'
	expect_status 0
	assertEquals "$(lucas 3 A C B)" "$(<"$home/my hanoi/made")"
	assertEquals '' "$(find "$home/my hanoi" "$home/.cache/hanoi" ! -user "$user" | head -n 3)"
	as_user podman system reset --force >/dev/null
	# This ends the process that holds the user's namespaces.
	as_user podman system migrate
	userdel -f "$user"
}

test_the_autograder_on_a_bare_base() {
	local base=$SHUNIT_TMPDIR/base in=$SHUNIT_TMPDIR/submission results=$SHUNIT_TMPDIR/results

	mkdir -p "$base/bin" "$in" "$results"
	cp "$bin/busybox" "$base/bin/sh"
	tar -c -C "$base" . | podman import -q - localhost/hanoi-test-bare >/dev/null
	run make autograder LAB=2 BASE=localhost/hanoi-test-bare SEED=5
	expect_status 0
	sed 's/x >> (disk - 1) >> 1/x >> disk/' module/moves.c >"$in/moves.c"
	run podman run --rm --network none --cap-drop all --security-opt no-new-privileges -w /autograder \
		-v "$in:/autograder/submission:ro" -v "$results:/autograder/results" \
		hanoi-autograder:lab2 /autograder/run_autograder
	expect_status 0
	run /usr/bin/python3 -c 'import json, sys; r = json.load(sys.stdin)
print(r["score"], [(t["score"], t["max_score"]) for t in r["tests"]], r["tests"][3]["output"], r["output"])' \
		<"$results/results.json"
	expect_in "$out$err" '70 [(15, 15), (30, 30), (15, 15), (0, 30), (10, 10)]' UBSAN SEED=5
	podman rmi hanoi-autograder:lab2 localhost/hanoi-test-bare >/dev/null
}
