# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016 # Much is quoted for another shell to expand.
# The student's and the teacher's commands. make test-labs tests the marks themselves.
. tests/support/common.sh

# Usage: solved LAB FOLDER
solved() {
	PYTHONPATH=scripts /usr/bin/python3 -c 'import sys, pathlib; from harness.course import starters
starters.write(pathlib.Path(sys.argv[2]), starters.make(int(sys.argv[1]), "solution"))' "$@"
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
	mkdir "$SHUNIT_TMPDIR/old"
	tar -xf tests/targets/format-1.tar.gz -C "$SHUNIT_TMPDIR/old"
	run make grade LAB=2 DIR="$SHUNIT_TMPDIR/old"
	expect_status 0
	assertEquals 'Score: 100/100' "${out##*$'\n'}"
}

test_a_report_starts_with_the_students_own_line_and_fits_a_screen() {
	make lab LAB=7 DIR="$SHUNIT_TMPDIR/seven" >/dev/null
	run make grade LAB=7 DIR="$SHUNIT_TMPDIR/seven" CHECK=2
	expect_status 2
	expect_in "$(head -n 4 <<<"$out")" 'Fix this first' use-after-free module/
	assertNotContains "$out" Score:
	assertTrue "$out" "[ $(wc -l <<<"$out") -le 24 ]"
}

# The lab is written as docs/teaching.md of format 1 described it.
test_an_instructors_lab_needs_only_to_be_moved() {
	local copy=$SHUNIT_TMPDIR/course

	copy_release "$copy"
	mkdir "$copy/labs/40"
	cat >"$copy/labs/40/lab.sh" <<-'EOT'
		title='an off-by-one'
		work_on=module/ioctl.c
		starter() {
			swap module/ioctl.c 'skip > stream' 'skip >= stream'
		}
		checks=('60|it reads|read.two_disks_to_the_letter leaks' '40|it skips|ioctl.a_skip_reaches_any_move')
	EOT
	make -C "$copy" lab LAB=40 >/dev/null
	run make -C "$copy" grade LAB=40
	expect_in "$out" 'Score: 60/100'

	# The folder had the number 12, which the course now uses.
	printf 'format 1\nlab 12\n' >"$copy/lab40/lab.txt"
	run make -C "$copy" submit LAB=40
	expect_in "$out" 'handed out as lab 12' 'Hand in'
	cp -r "$copy"/labs/4{0,1}
	sed -i 's/>= stream/== stream/' "$copy/labs/41/lab.sh"
	run make -C "$copy" submit LAB=41 DIR=lab40
	expect_in "$err" 'starter of lab 40, not lab 41'

	# A lab that is itself broken is no fault of the class.
	sed -i 's/skip > stream/absent/' "$copy/labs/41/lab.sh"
	run make -C "$copy" grade-all LAB=41 DIR=docs
	expect_status 2
	expect_in "$err" 'lab 41:'
}

test_a_class_with_every_kind_of_trouble() {
	local class=$SHUNIT_TMPDIR/class work=$SHUNIT_TMPDIR/work csv

	solved 2 "$work"
	solved 2 "$class/"'=1+1, "$(id)"'
	echo "\$(shell touch $class/ran)" | tee "$class"/=*/Kbuild >/dev/null
	make submit LAB=2 DIR="$work" OUT="$class/007.zip" >/dev/null
	mkdir "$class"/{broken,empty,__MACOSX}
	echo 'syntax error' >"$class/broken/moves.c"
	head -c 300 "$class/007.zip" >"$class/cut.zip"

	# QEMU cannot start, which must give no grade and not a low one.
	mkdir "$SHUNIT_TMPDIR/bin"
	ln -s /bin/false "$SHUNIT_TMPDIR/bin/qemu-system-$(uname -m)"
	PATH=$SHUNIT_TMPDIR/bin:$PATH run make grade-all LAB=2 DIR="$class" OUT="$work/grades"
	expect_status 2
	expect_in "$(<"$work/grades/grades.csv")" "\"'007\",\"\",100," harness-error

	echo kept >>"$work/grades/reports/broken.txt"
	run make grade-all LAB=2 DIR="$class" OUT="$work/grades"
	expect_status 0
	assertEquals 'a finished row was graded again' kept "$(tail -n 1 "$work/grades/reports/broken.txt")"
	assertFalse 'a build file of a submission was used' "test -e '$class/ran'"
	csv=$(<"$work/grades/grades.csv")
	expect_in "$csv" "\"'=1+1, \"\"\$(id)\"\"\",100,100,\"\",\"graded\",15,30,15,30,10" "\"'007\",100,100," \
		'"broken",0,100,"it does not build: module/moves.c' '"empty",0,100,"there is no work' \
		'"cut","",100,"the archive is damaged'
	assertNotContains "$csv" MACOSX
}

test_a_students_module_in_the_shell() {
	make lab LAB=3 DIR="$SHUNIT_TMPDIR/three" >/dev/null
	terminal new-session -d -x 120 -y 30 'PS1="host$ " exec dash'
	press "make shell LAB=3 DIR='$SHUNIT_TMPDIR/three'; echo 'VM' gone" Enter -- 'guest:'
	press 'cat /dev/hanoi' Enter -- 'Input/output error'
	sed -i 's/-EIO/-ENOSPC/' "$SHUNIT_TMPDIR/three/module/file.c"
	press 'reload; cat /dev/hanoi' Enter -- 'No space left'
	press exit Enter -- 'VM gone'
	terminal kill-server
}
