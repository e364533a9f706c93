# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # labs/helpers.sh reads this.
driver=current
title='writing KUnit tests'
work_on=tests/moves_test.c

# The student tests the lab's own copy of moves.c, so that the real one is free to change.
starter() {
	cp "$lab_files"/code/moves.[ch] module
	mkdir tests
	cp "$lab_files/starter/moves_test.c" tests
}

solution() {
	starter
	cp "$lab_files/solution/moves_test.c" tests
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

# Format 1 had eight mutants. The ninth gives both tricks the same bug.
worth_10=4
if ((folder_format >= 2)); then
	worth_10=7
	mutants+=('both tricks are wrong in the same way' $'struct hanoi_step hanoi_rhoads(u64 x)\n{'
		$'struct hanoi_step hanoi_rhoads(u64 x)\n{ x ^= x > 9 && x % 2 ? BIT_ULL(40) : 0;')
fi

checks=('0|your tests pass on the real code|real')
commands[real]='kunit real.ko'
for ((i = 0; i < ${#mutants[@]} / 3; i++)); do
	checks+=("$((i < worth_10 ? 10 : 15))|they catch a mutant in which ${mutants[3 * i]}|!mutant$i")
	commands[mutant$i]="kunit mutant$i.ko"
done

# The student's tests are compiled once, and linked with each version of moves.c.
stage() {
	local i name

	[[ -e $work_on ]] || echo "#error \"there is no $work_on\"" | install -D /dev/stdin "$work_on"
	mkdir -p module
	cp "$lab_files"/code/moves.[ch] module
	printf '#include <linux/module.h>\nMODULE_DESCRIPTION("tests");\nMODULE_LICENSE("GPL");\n' >licence.c
	printf 'static ulong seed;\nmodule_param(seed, ulong, 0);\n' >>licence.c
	# shellcheck disable=SC2016 # It is for make.
	echo 'ccflags-y := -g -I$(src)/module' >Kbuild
	for ((i = -1; i < ${#mutants[@]} / 3; i++)); do
		((i < 0)) && name=real || name=mutant$i
		cp module/moves.c "module/moves_$name.c"
		((i < 0)) || swap "module/moves_$name.c" "${mutants[@]:3 * i + 1:2}"
		((i < 8)) || swap "module/moves_$name.c" "${mutants[25]/rhoads/moorhouse}" "${mutants[26]/rhoads/moorhouse}"
		printf 'obj-m += %s.o\n%s-y := licence.o tests/moves_test.o module/moves_%s.o\n' "$name"{,,} >>Kbuild
	done
}
