# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016 # Much is quoted for another shell to expand.
# The container route, from a host that looks like Fedora and has only BusyBox, make, git and podman.
# Quick: streams_and_files without_an_engine a_reader_that_leaves_early
# Quick: what_is_shared each_kind_of_docker which_engine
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
}

# Usage: with_docker INFO MAKE-ARGUMENT...
# This docker says INFO of its daemon, and prints the arguments of a run instead of making it.
with_docker() {
	cat >"$bin/docker" <<-EOT
		#!/bin/sh
		case \$1 in
		info) echo '$1' ;;
		run) echo docker "\$@" ;;
		esac
	EOT
	chmod +x "$bin/docker"
	HANOI_ENGINE='' run foreign list-tests TEST=seeks_count_bytes "${@:2}"
	rm "$bin/docker"
}

test_which_engine() {
	with_docker "$(uname -r) []"
	expect_in "$out" 'docker run'
	with_docker "$(uname -r) []" HANOI_ENGINE=podman
	assertEquals "$err" 'device    read.seeks_count_bytes' "$out"
	# With no daemon, some versions of docker print empty fields and succeed.
	with_docker ' []'
	assertEquals "$err" 'device    read.seeks_count_bytes' "$out"
	with_docker ' []' HANOI_ENGINE=docker
	expect_in "$err" 'Docker does not answer'
	with_docker ' []' HANOI_ENGINE=lxc
	expect_in "$err" 'must be podman or docker'
}

test_each_kind_of_docker() {
	with_docker "$(uname -r) [name=seccomp,profile=builtin]"
	expect_in "$out" "--user $(id -u):$(id -g)"
	assertNotContains "$out" hanoi-cache:
	with_docker "$(uname -r) [name=seccomp,profile=builtin name=rootless]"
	assertNotContains "$out" --user
	assertNotContains "$out" hanoi-cache:
	assertNotContains "$out" --userns
	with_docker "$(uname -r) [name=seccomp,profile=builtin name=userns]"
	expect_in "$out" '--userns host' "--user $(id -u):$(id -g)"
	with_docker '6.12.72-linuxkit [name=seccomp,profile=builtin]'
	expect_in "$out" '--volume hanoi-cache:/var/cache/hanoi' HANOI_CACHE=/var/cache/hanoi
	assertNotContains "$out" --user
	assertNotContains "$out" /dev/kvm
}

# HANOI_INPUTS lists the settings that name what a target reads, and HANOI_OUTPUT what it makes.
test_what_is_shared() {
	local here=$SHUNIT_TMPDIR/shared docker

	docker="$(uname -r) []"
	mkdir -p "$here/in"
	# Not every shell expands the ~.
	# shellcheck disable=SC2088
	HOME=$here with_docker "$docker" HANOI_INPUTS=FROM FROM='~/in' HANOI_OUTPUT=TO TO='~/out'
	expect_in "$out" "--volume $here/in:$here/in" "--volume $here/out:$here/out"
	with_docker "$docker" HANOI_OUTPUT=TO TO="$here/new/work.zip"
	expect_in "$out" "--volume $here/new:$here/new "
	ln -s in "$here/alias"
	with_docker "$docker" MODULE="$here/alias"
	expect_in "$out" "--volume $here/in:$here/alias " "--volume $here/in:$here/in "
	# A link changes what .. means.
	ln -s "$copy" "$here/link"
	cd "$here/link" && with_docker "$docker" HANOI_OUTPUT=TO TO=../above
	cd "$top" || return
	expect_in "$out" "--volume $SHUNIT_TMPDIR/above:$SHUNIT_TMPDIR/above"
}

test_a_new_folder_with_a_colon() {
	local folder="$SHUNIT_TMPDIR/new: a, \"folder\""

	run foreign run HANOI_OUTPUT=DIR DIR="$folder" CMD='head -n 7 /dev/hanoi > made'
	assertEquals "$err" "$(lucas 3 A C B)" "$(<"$folder/made")"
}

# The engine is on this kernel all the same, but it is given what a Mac's would be.
test_on_macos_the_cache_is_a_volume() {
	local cache=$SHUNIT_TMPDIR/unused

	rm "$bin/uname"
	printf '#!/bin/sh\necho Darwin\n' >"$bin/uname"
	chmod +x "$bin/uname"
	XDG_CACHE_HOME=$cache run foreign run
	ln -sf busybox "$bin/uname"
	assertEquals "$err" "$(lucas 8 A B C)" "$out"
	assertFalse "test -e '$cache'"
	assertTrue 'podman volume exists hanoi-cache'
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

test_a_module_of_ones_own() {
	local folder="$SHUNIT_TMPDIR/my module"

	cp -r labs/own/example "$folder"
	run foreign run MODULE="$folder" QEMU_OPTIONS='-device edu' CMD='
		sed -i s/Hello/Goodbye/ main.c; reload; dmesg; cat /sys/bus/pci/devices/*/device'
	expect_status 0
	expect_in "$out" Hello Goodbye 0x11e8
	run foreign compile_commands.json MODULE="$folder"
	expect_in "$(<"$folder/compile_commands.json")" "$folder/count.c"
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
