# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Tags: client
# hanoi check.
. tests/support/common.sh

fewest='solved in 3 moves, the fewest possible'

# Usage: check MOVES ARGUMENT...; MOVES may have backslash escapes.
check() {
	printf %b "$1" >"$SHUNIT_TMPDIR/moves"
	hanoi check "${@:2}" "$SHUNIT_TMPDIR/moves"
}

# Usage: expect_wrong WORDS MOVES ARGUMENT...
expect_wrong() {
	run check "${@:2}"
	expect_status 1
	expect_in "$out" "$1"
}

test_moves_as_people_write_them() {
	expect_output "$fewest" check 'disk  1: A -> C\na b\nC->B\n' 2 --device /absent
	expect_output "$fewest" check '\xef\xbb\xbf\r\nA,B\r\n\r\n \t\r\n2. Move Disk #2 from A to C\r\nB\xe2\x86\x92C' 2
	expect_output "$fewest" check 'Move disk from pole 1 to pole 3\rdisk2: 1 2\rstep 3: 3-2\r' \
		2 --numbering one
}

test_the_puzzle_of_the_device() {
	hanoi set 4 --numbering zero
	expect_output 'solved in 15 moves, the fewest possible' hanoi check </dev/hanoi
	expect_output 'solved in 15 moves, the fewest possible' check "$(lucas 4 0 2 1)"
	hanoi set --to c --numbering letters
	expect_wrong 'must stand on C' "$(lucas 4 A B C)"
}

test_other_lines_get_a_note() {
	run check 'Tower of Hanoi\n2 disks, 3 moves\nA B\nA C\nB C\n-\n-\n-\n-\n' 2
	assertEquals "0 $fewest" "$status $out"
	expect_in "$err" "line 1: skipped 'Tower of Hanoi'" 'skipped 1 more'
}

test_the_first_illegal_move_is_named() {
	expect_wrong 'line 3: move 2, A -> B, is illegal: disk 2 cannot go on disk 1, which is smaller (rule III)
   |      |      |
 ==2==   =1=     |
---+------+------+---
   A      B      C' 'A B\r\n\r\nA B\r\nB B' 2
	expect_wrong 'peg C is empty' 'C A' 2
	expect_wrong 'must leave peg A' 'A A' 2
	expect_wrong 'disk 2 is not on top of peg A; disk 1 is' 'disk 2: A C' 2
}

test_unfinished_and_longer_solutions() {
	expect_wrong 'unfinished after 0 legal moves: the tower must stand on B or C' '' 2
	expect_wrong 'unfinished after 3' 'A B\nA C\nB C' 2 --to B
	expect_output 'solved in 2 moves, but it can be done in 1' check 'A B\nB C' 1
	expect_wrong 'can be done in 1' 'A B\nB C' 1 --shortest
}

test_a_board_needs_the_device_only_for_shortest() {
	expect_output 'solved in 2 moves' check 'A C\nA C' --board 1,2// --device /absent
	expect_trouble 'not loaded' check 'A C\nA C' --board 1,2// --device /absent --shortest
	expect_wrong 'can be done in 2' 'A C\nA B\nB C' --board 1,2// --shortest
}

test_lists_that_cannot_be_read() {
	expect_trouble 'give --numbering' check 'Title\n1 -> 3\n1 -> 2\n3 -> 2' 2
	expect_trouble 'give the --numbering' check 'A C' 1 --numbering one
	expect_trouble 'UTF-16' check '\xff\xfeA\0 \0C\0' 1
	expect_trouble 'No such file' hanoi check 1 /absent
	expect_trouble 'Is a directory' hanoi check 1 /
}

test_lines_up_to_4_kib() {
	printf -v line '%4096s' 'A C'
	expect_output 'solved in 1 move, the fewest possible' check "$line\r\n" 1
	expect_trouble 'line 2: the line is longer than 4 KiB' check "\n $line" 1
}

# The list is 2 MiB, and the referee may have half that.
test_memory_is_constant() {
	expect_output 'solved in 131071 moves, the fewest possible' \
		bash -c 'hanoi solve 17 | { ulimit -d 1024 && exec hanoi check 17; }'
}
