# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# For each lab: the starter fails for the reason intended, and a solution passes.
. tests/support/common.sh

# Usage: make_folder starter|solution NAME, for lab $lab.
make_folder() {
	LAB=$lab DIR=$SHUNIT_TMPDIR/$lab/$2 bash -c \
		'. scripts/lib.sh; . scripts/lab.sh; choose_lab; make_lab_folder "$0"' "$1"
}

# Usage: cheat FILE SED-SCRIPT, on the solution.
cheat() {
	make_folder solution cheat
	sed -i "$2" "$SHUNIT_TMPDIR/$lab/cheat/$1"
}

grade() {
	make grade LAB="$lab" DIR="$SHUNIT_TMPDIR/$lab/$1" &>"$SHUNIT_TMPDIR/$lab/$1.report"
	echo "status $?" >>"$SHUNIT_TMPDIR/$lab/$1.report"
}

# Usage: expect_report NAME PART...
expect_report() {
	local report

	ran="lab $lab, $1" report=$(<"$SHUNIT_TMPDIR/$lab/$1.report")
	expect_in "$report" "${@:2}"
	[[ $report != *warning:* && $report != *'does not build'* ]] || fail "$ran: $report"
}

# Usage: prove LAB SCORE WORDS...; the starter gets that score, with those words.
prove() {
	lab=$1
	run make lab LAB="$lab" DIR="$SHUNIT_TMPDIR/$lab/starter"
	expect_status 0
	expect_in "$out" "docs/labs/$(printf %02d "$lab").md"
	assertTrue 'the handout' "test -s docs/labs/$(printf %02d "$lab").md"
	make_folder solution solution
	grade starter &
	grade solution
	wait
	expect_report starter "Score: $2/100" 'status 2' "${@:3}"
	expect_report solution 'Score: 100/100' 'status 0'
}

test_lab_1() {
	prove 1 0 'stat(DEVICE, &status): expected 0, got ENOENT'
}

test_lab_2() {
	prove 2 0 'move 2 (0x2): expected disk 2: 0 -> 1, got disk 1: 0 -> 2'
}

test_lab_3() {
	prove 3 0 'expected 48, got EIO' 'got ESPIPE'
}

test_lab_4() {
	prove 4 0 'open /dev/hanoi: Input/output error'
}

test_lab_5() {
	prove 5 0 ENOTTY
}

test_lab_6() {
	prove 6 0 'ok    needed' 'your tests all pass on it'
}

test_lab_7() {
	prove 7 0 'KASAN: slab-use-after-free' 'Freed by task'
}

test_lab_8() {
	prove 8 0 'ok    needed' 'UBSAN: shift-out-of-bounds' 'rhoads_at_random: 1 of 1 failed'
}

test_lab_9() {
	prove 9 20 'ok    needed' 'unreferenced object' hanoi_open
}

test_lab_10() {
	prove 10 0 'possible circular locking dependency' device_lock
}

test_lab_11() {
	prove 11 0 'ok    needed' 'expected EAGAIN, got 16'
}

test_hard_coded_answers_earn_little() {
	lab=2
	cheat module/moves.c '/^struct hanoi_step hanoi_\(rhoads\|moorhouse\)/,/^}/{/^[\t]\|^$/d; s/^}/\treturn (struct hanoi_step) { "1213121"[x % 8 ? x % 8 - 1 : 0] - 48, "0020110"[(x - 1) % 7] - 48, "2112022"[(x - 1) % 7] - 48 };\n}/}'
	grade cheat &
	lab=3
	cheat module/file.c 's/len = hanoi_stream_text(stream, \*pos, &text);/text = "disk  1: A -> C\\ndisk  2: A -> B\\ndisk  1: C -> B\\n" + min(*pos, 48LL); len = strlen(text);/'
	grade cheat
	wait
	expect_report cheat 'ok     10/10  cat gets the moves' 'FAIL    0/20  reads of any size' 'status 2'
	lab=2
	expect_report cheat 'Score: 0/100' 'status 2'
}

test_deleting_the_feature_earns_nothing() {
	lab=7
	cheat module/file.c 's/hanoi_device_set_plan(hanoi_plan_get(plan));/file->f_pos = 0;/'
	make_folder starter hoard
	sed -i 's/kref_put(&plan->ref, plan_free);/(void)plan_free;/' "$SHUNIT_TMPDIR/7/hoard/module/plan.c"
	grade cheat &
	grade hoard
	wait
	expect_report cheat 'FAIL  needed  the driver still works' 'Score: 0/100'
	expect_report hoard 'FAIL  needed  plans are still freed' 'Score: 0/100'
}

test_a_students_work_is_never_overwritten() {
	local folder="$SHUNIT_TMPDIR/my lab"

	make lab LAB=03 DIR="$folder" >/dev/null
	echo mine >"$folder/module/file.c"
	run make lab LAB=3 DIR="$folder"
	expect_status 2
	assertEquals mine "$(<"$folder/module/file.c")"
	run make grade LAB=4 DIR="$folder"
	expect_in "$err" 'holds lab 3, not lab 4'
}

# The archive is a solved lab 2 as format 1 first had it. Never make it anew.
test_a_folder_of_format_1_is_still_graded() {
	for lab in 2 5; do
		mkdir -p "$SHUNIT_TMPDIR/$lab/old"
		tar -xf tests/labs/format-1.tar.gz -C "$SHUNIT_TMPDIR/$lab/old"
		sed -i "s/^lab .*/lab $lab/" "$SHUNIT_TMPDIR/$lab/old/lab.txt"
		grade old &
	done
	wait
	for lab in 2 5; do
		expect_report old 'Score: 100/100'
	done
}

# shellcheck disable=SC2016 # They are names and code that must not be expanded.
test_a_class_with_every_kind_of_trouble() {
	local class=$SHUNIT_TMPDIR/3/class

	lab=3
	make_folder solution 'class/=1+1, "$(id)"'
	echo "\$(shell touch $class/ran)" | tee "$class"/=*/Kbuild >/dev/null
	# It panics in llseek, which the first three checks, of 10, 20 and 15 points, do not call.
	make_folder solution class/007
	sed -i 's/^\tloff_t end = OFFSET_MAX;/&\n\tpanic("planted");/' "$class/007/module/file.c"
	make_folder solution class/hangs
	sed -i 's/^\tssize_t total = 0;/&\n\twhile (to) cpu_relax();/' "$class/hangs/module/file.c"
	make_folder solution class/broken
	echo 'syntax error' >>"$class/broken/module/file.c"
	mkdir "$class/empty"

	run make grade-all LAB=3 DIR="$class" OUT="$class/grades" PATIENCE=15
	expect_status 0
	assertFalse 'a build file of a submission was used' "test -e '$class/ran'"
	expect_in "$(<"$class/grades/grades.csv")" "\"'=1+1, \"\"\$(id)\"\"\",100,100,\"\"" "\"'007\",45,100," \
		'Kernel panic' '"hangs",0,100,"read.two_disks_to_the_letter: it hung' \
		'"broken",0,100,"it does not build: module/file.c' '"empty",0,100,"hanoi: there is no work'
	assertEquals 007 "$(jq -r '.submissions[] | select(.score == 45).name' "$class/grades/grades.json")"
}

test_a_students_module_under_gdb() {
	lab=3
	make_folder starter debugged
	terminal new-session -d -x 120 -y 30 'PS1="host$ " exec dash'
	press "make shell LAB=3 GDB=1 DIR='$SHUNIT_TMPDIR/3/debugged'; echo 'VM' gone" Enter -- 'guest:'
	press 'while sleep 1; do cat /dev/hanoi; done' Enter -- 'Input/output error'
	run env -C "$SHUNIT_TMPDIR/3/debugged" timeout 60 gdb -q -batch -x hanoi.gdb \
		-ex 'break hanoi_read_iter' -ex continue -ex 'print device_plan->moves' -ex list -ex detach
	expect_in "$out$err" 'Breakpoint 1, hanoi_read_iter' module/file.c '= 255' TODO
	press 'C-]' x -- 'VM gone'
	terminal kill-server
}
