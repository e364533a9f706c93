# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # It shares variables with lib.sh and its users.
# Running tests in a guest and judging them, for make test and the grader alike.
#
# A step is one command in the guest, with a fresh load of the module. It goes
# by the name of a test:
#   kunit          all of KUnit
#   SUITE          tests/*/SUITE_test.*, or tests/labs/*/SUITE_test.c
#   SUITE.CASE     one case of it
#   SUITE@32       the same, as a 32-bit program
#   leaks          unload the module and ask kmemleak

# Print the kernel source whose harness and KTAP parser the tests use.
tools_source() {
	realpath "${KSRC:-$("$top/scripts/fetch" source 6.12)}"
}

# Usage: build_programs ARCH TARGET..., where a target is a path under build/.
build_programs() (
	describe_arch "$1"
	shift
	"$top/scripts/need" cc ${cross:+"cross-$arch"}
	mkdir -p "$top/build"
	flock "$top/build" make -s -j"$(nproc)" -C "$top/tests" ARCH="$arch" CROSS_COMPILE="$cross" \
		HARNESS="$(tools_source)/tools/testing/selftests" "${@/#/../build/}" >&2
)

suite_file() {
	local file

	for file in "$top"/tests/{kunit,syscall,shell,native,labs/*}/"${1%%[.@]*}"_test.*; do
		[[ ! -e $file ]] || break
	done
	echo "$file"
}

# Usage: add_step JOB NAME [COMMAND]
add_step() {
	local job=$1 name=$2 command=${3:-} plain=${2%@32} suite=${2%%[.@]*} case='' file

	[[ $plain != *.* ]] || case=${plain#*.}
	file=$(suite_file "$name")
	case ${command:+given}:$name:${file#"$top/tests/"} in
	given:*) ;;
	:leaks:*) command=leaks ;;
	:kunit:*) command='kunit hanoi_test.ko' ;;
	*:kunit/*) command="kunit hanoi_test.ko hanoi_$plain" ;;
	*:shell/*) command="shell_suite $suite ${case:+test_$case}" ;;
	*)
		file=$arch/${suite}_test
		[[ $name == "$plain" ]] || file=i386/${suite}_test
		echo "$file" >>"$job/programs"
		command="./$file ${case:+-t $case}"
		;;
	esac
	printf '%s %s\n' "$name" "$command" >>"$job/steps"
}

# Put into the folder $1 what its steps need, but for the modules.
complete_job() {
	local job=$1 programs each

	cp "$top/scripts/guest/steps" "$job/main"
	printf 'export SEED=%s\n' "$seed" >"$job/settings"
	printf %s "$top" >"$job/top"
	for each in "$arch" i386; do
		mapfile -t programs < <(grep -s "^$each/" "$job/programs" | sort -u)
		((${#programs[@]})) || continue
		build_programs "$each" "${programs[@]}"
		(cd "$top/build" && cp --parents "${programs[@]}" "$job")
	done
	"$top/scripts/need" vm "vm-$arch" kernel
	find_busybox >/dev/null
}

# Print "PASSED FAILED PLANNED" for the TAP or shunit2 output in the file $1.
tally() {
	awk '/^1\.\.[0-9]+$/ { planned = substr($0, 4) }
	     /^ok [0-9].*# SKIP/ || /^not ok [0-9]/ { failed++; next }
	     /^ok [0-9]/ { passed++ }
	     /^test_[a-z0-9_]*$/ { passed++; good = 1 }
	     /^(ASSERT:|shunit2:ERROR)/ && good { passed--; failed++; good = 0 }
	     /^Ran [0-9]+ tests?\.$/ { planned = $2 }
	     END { print passed + 0, failed + 0, planned + 0 }' "$1"
}

# The kernel's own parser reads KUnit's log, and its verdicts become plain TAP.
parse_kunit() {
	/usr/bin/python3 -B "$(tools_source)/tools/testing/kunit/kunit.py" parse "$1" |
		awk '{ sub(/^\[[0-9:]*\] /, "") }
		     /^=* *\[[A-Z ]*\] hanoi_[a-z]* =*$/ { next }
		     /^\[PASSED\]/ { print "ok", ++n, $2; next }
		     /^\[(FAILED|CRASHED|SKIPPED)\]/ { print "not ok", ++n, $2; next }
		     /^Testing complete/ { print "1.." $4; next }
		     !/^=/'
}

# Usage: judge OUTPUT STATUS
# Set $passed and $failed, and $cause to why the step failed, or to nothing.
judge() {
	local planned

	read -r passed failed planned < <(tally "$1")
	cause=
	if ((failed)); then
		cause="$failed of $((passed + failed)) failed"
	elif ((!passed)); then
		cause="no test ran"
	elif ((passed != planned)); then
		cause="only $passed of the planned tests reported"
	elif (($2)); then
		cause="it ended with status $2"
	fi
	[[ -z $cause ]] || ((failed)) || failed=1
}

# Print the part of the output $1 that explains a failure.
evidence() {
	grep -vE -e '!= !difference|terminated by assertion' -e '^(ok |TAP version|1\.\.|# +(RUN|OK|FAIL|Starting|Totals:|FAILED:|PASSED:) |$)' "$1" |
		awk '/^test_[a-z0-9_]*$/ { name = $0; next }
		     name { print name; name = "" } NR <= 150' || true
}

# Usage: conclude FOLDER STATUS
conclude() {
	if grep -q 'TAP version' "$1/log"; then
		parse_kunit "$1/log" >>"$1/output" || true
	fi
	judge "$1/output" "$2"
	details=$(evidence "$1/output")
	grep -qE "$kernel_trouble" "$1/log" || return 0
	trouble=report failed=$((failed ? failed : 1))
	cause="the kernel reported: $(grep -m 1 -oE "($kernel_trouble).*" "$1/log")"
	details+=${details:+$'\n'}$(kernel_report "$1/log")
}

# Usage: run_steps JOB PATIENCE REPORT [VM-OPTION...]
# After each step call the function REPORT, with $step, $passed, $failed, $cause
# and $details set. Stop at the first $trouble, which is a kernel "report", a
# "crash", or a "hang" of PATIENCE seconds: no later result could be trusted.
run_steps() {
	local job=$1 patience=$2 report=$3 work line guest part=output status=''
	local deadline=$((SECONDS + 120))

	work=$(mktemp -d -p "$scratch")
	step='the boot' trouble='' output=$work/output
	touch "$work/output"
	exec {guest}< <("$top/scripts/vm" -p "$work/pid" "${@:4}" "$kernel" "$job" </dev/null \
		2>"$work/errors" && echo "@@ done")

	while [[ -z $trouble ]]; do
		IFS= read -r -t $((deadline > SECONDS ? deadline - SECONDS : 1)) -u "$guest" line || {
			(($? > 128)) && trouble=hang || trouble=crash
			break
		}
		((SECONDS <= deadline)) || trouble=hang
		case $line in
		'@@ step '*)
			step=${line#@@ step } part=output deadline=$((SECONDS + patience))
			: >"$work/output" 2>"$work/log"
			;;
		'@@ log '*) part=log status=${line#@@ log } ;;
		'@@ end')
			conclude "$work" "$status"
			"$report"
			step='the shutdown' deadline=$((SECONDS + 60))
			: >"$work/output"
			;;
		'@@ done') break ;;
		*) printf '%s\n' "$line" >>"$work/$part" ;;
		esac
	done

	[[ ! -s $work/pid ]] || kill -9 "$(<"$work/pid")" 2>/dev/null || true
	cat <&"$guest" >/dev/null
	exec {guest}<&-
	[[ $trouble == hang || $trouble == crash ]] || return 0
	passed=0 failed=1
	cause="it hung, and was stopped after $patience s"
	[[ $trouble == hang ]] ||
		cause="the guest crashed: $(grep -m 1 -oE "($kernel_trouble).*" "$work/errors" || echo see below)"
	details=$(tail -n 15 "$work/output" && sed "/Killed/d; /hanoi-vm: started/d" "$work/errors")
	"$report"
}
