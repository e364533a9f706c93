# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034 # The tests use what is set here.
# What the shunit2 suites share. They start in the project's top folder.

top=$PWD

# Run a command, and keep its $status, its output in $out and its errors in $err.
run() {
	ran="$*"
	"$@" >"$SHUNIT_TMPDIR/out" 2>"$SHUNIT_TMPDIR/err"
	status=$? out=$(<"$SHUNIT_TMPDIR/out") err=$(<"$SHUNIT_TMPDIR/err")
}

expect_status() {
	assertEquals "status of: $ran"$'\n'"$out"$'\n'"$err"$'\n' "$1" "$status"
}

# Usage: expect_in TEXT PART...
expect_in() {
	local part

	for part in "${@:2}"; do
		[[ $1 == *"$part"* ]] || fail "$ran: expected '$part' in:"$'\n'"$1"
	done
}

# Usage: expect_output OUTPUT COMMAND...; it must succeed, and complain of nothing.
expect_output() {
	run "${@:2}"
	expect_status 0
	assertEquals "$ran" "$1" "$out$err"
}

# Usage: expect_trouble WORDS COMMAND...; one line with those words, and status 2.
expect_trouble() {
	run "${@:2}"
	expect_status 2
	expect_in "$err" "$1"
	[[ $out == '' && $err == 'hanoi: '* && $err != *$'\n'* ]] ||
		fail "$ran: expected one line of error, got: $out$err"
}

# Usage: lucas DISKS FROM TO VIA; the oracle.
lucas() {
	(($1)) || return 0
	lucas $(($1 - 1)) "$2" "$4" "$3"
	printf 'disk %2u: %s -> %s\n' "$1" "$2" "$3"
	lucas $(($1 - 1)) "$4" "$3" "$2"
}

make() {
	command make --no-print-directory "$@"
}

as_nobody() {
	/usr/bin/setpriv --reuid 65534 --regid 65534 --clear-groups "$@"
}

# A real terminal, with a server of its own.
terminal() {
	tmux -S "$SHUNIT_TMPDIR/tmux" -f /dev/null "$@"
}

# Usage: press KEY... -- TEXT; then wait for the screen, left in $screen, to show TEXT.
press() {
	local keys=("${@:1:$# - 2}") text=${*: -1} deadline=$((SECONDS + 60))

	((!${#keys[@]})) || terminal send-keys -- "${keys[@]}"
	until screen=$(terminal capture-pane -p) && [[ $screen == *"$text"* ]]; do
		if ((SECONDS > deadline)); then
			fail "after '${keys[*]}' the screen never showed '$text':"$'\n'"$screen"
			return 1
		fi
		sleep 0.2
	done
}

# The folder of a kernel, fetched if need be.
kernel_folder() {
	PYTHONPATH=scripts /usr/bin/python3 -c \
		'import sys; from harness import kernels; print(kernels.get(sys.argv[1]).folder)' "$1"
}

# Usage: copy_release FOLDER; it gets the release tarball's files, and so has no git.
copy_release() {
	mkdir -p "$1"
	tar -xf "$(make dist)" --strip-components=1 -C "$1"
}

# Usage: eventually COMMAND...; it must succeed within a minute.
eventually() {
	local deadline=$((SECONDS + 60))

	until "$@"; do
		((SECONDS < deadline)) || { fail "this never happened: $*"; return 1; }
		sleep 0.2
	done
}
