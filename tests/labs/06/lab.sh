# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # scripts/lab.sh reads this.
title='writing KUnit tests'
work_on=tests/moves_test.c

starter() {
	mkdir tests
	cp "$lab_files/solution.c" tests/moves_test.c
	between tests/moves_test.c '/* Lucas' '	KUNIT_CASE(the_first_move)' \
		$'/* TODO: more cases; each must be in the list below. */\n\nstatic struct kunit_case cases[] = {\n'
	between tests/moves_test.c '	KUNIT_CASE(lengths)' $'\t{}' ''
}

solution() {
	mkdir tests
	cp "$lab_files/solution.c" tests/moves_test.c
}

# Each: a hint, some text of moves.c, and what the mutant has in its place.
mutants=(
	'Rhoads is wrong early on' '.from = hanoi_mod3(x & (x - 1))' '.from = hanoi_mod3(x - 1)'
	'Moorhouse is wrong early on' 'disk % 2 ? 2 : 1' 'disk % 4 == 1 ? 2 : 1'
	'Rhoads is wrong for large disks' '__ffs64(x) + 1' '__ffs64(x | BIT_ULL(32)) + 1'
	'remainders are wrong for large numbers' 'div_u64_rem(x, 3,' 'div_u64_rem((u32)x, 3,'
	'Rhoads is wrong for 64 moves in all' '(hanoi_mod3(x | (x - 1)) + 1) % 3' 'hanoi_mod3((x | (x - 1)) + 1)'
	'Moorhouse is wrong for one move' 'x >> (disk - 1) >> 1' 'x >> (disk % 64)'
	'one length is wrong' 'U64_MAX >> (64 - disks)' 'BIT_ULL(disks % 64) - 1'
	'disks are in the wrong place at the very end' 'flips / 2 + flips % 2' '(flips + 1) / 2'
)

checks=('0|your tests pass on the real code|real')
commands[real]='kunit real.ko'
for ((i = 0; i < ${#mutants[@]} / 3; i++)); do
	checks+=("$((i < 4 ? 10 : 15))|they catch a mutant in which ${mutants[3 * i]}|!mutant$i")
	commands[mutant$i]="kunit mutant$i.ko"
done

# The student's tests are compiled once, and linked with each version of moves.c.
build_for_grading() {
	local folder=$scratch/stage/tests/kunit i name

	lab_folder=$top stage_lab "$scratch/stage"
	cp -P "$lab_folder/tests/moves_test.c" "$folder"
	[[ ! -L $folder/moves_test.c ]] || die "tests/moves_test.c is a link; hand in the file itself"
	grep ^ccflags "$top/tests/kunit/Kbuild" >"$folder/Kbuild"
	for ((i = -1; i < ${#mutants[@]} / 3; i++)); do
		((i < 0)) && name=real || name=mutant$i
		cp "$top/module/moves.c" "$folder/moves_$name.c"
		((i < 0)) || swap "$folder/moves_$name.c" "${mutants[@]:3 * i + 1:2}"
		printf 'obj-m += %s.o\n%s-y := main.o moves_test.o moves_%s.o\n' "$name"{,,} >>"$folder/Kbuild"
	done
	build_module "$scratch/stage" tests/kunit "$1"
}
