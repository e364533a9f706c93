# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# hanoi check.
. tests/support/common.sh

fewest='solved in 3 moves, the fewest possible'
on_b="$fewest; the tower is on B"
on_c="$fewest; the tower is on C"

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
	expect_output "$on_b" check 'disk  1: A -> C\na b\nC->B\n' 2 --device /absent
	expect_output "$on_c" check '\xef\xbb\xbf\r\nA,B\r\n\r\n \t\r\n2. Move Disk #2 from A to C\r\nB\xe2\x86\x92C' 2
	expect_output "$fewest; the tower is on 2" \
		check 'Move disk from pole 1 to pole 3\rdisk2: 1 2\rstep 3: 3-2\r' 2 --numbering one
}

test_the_puzzle_of_the_device() {
	hanoi set 4 --numbering zero
	expect_output 'solved in 15 moves, the fewest possible; the tower is on 1' hanoi check </dev/hanoi
	expect_output 'solved in 15 moves, the fewest possible; the tower is on 2' check "$(lucas 4 0 2 1)"
	hanoi set --to c --numbering letters
	expect_wrong 'must stand on C' "$(lucas 4 A B C)"
}

test_other_lines_get_a_note() {
	run check 'Tower of Hanoi\n2 disks, 3 moves\nA B\nA C\nB C\nw\nx\ny\nz\n' 2
	assertEquals "0 $on_c" "$status $out"
	expect_in "$err" "line 1, 'Tower of Hanoi': skipped" 'skipped 1 more'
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
	expect_output 'solved in 2 moves, but it can be done in 1' check 'A B\nB C' 1 --to C
	expect_wrong 'can be done in 1' 'A B\nB C' 1 --shortest
}

test_a_board_needs_the_device_only_for_shortest() {
	expect_output 'solved in 2 moves; the tower is on C' check 'A C\nA C' --board 1,2// --device /absent
	expect_trouble 'does not exist' check 'A C\nA C' --board 1,2// --device /absent --shortest
	expect_wrong 'can be done in 2' 'A C\nA B\nB C' --board 1,2// --shortest
}

test_lists_that_cannot_be_read() {
	expect_trouble 'or --numbering' check 'Title\n1 -> 3\n1 -> 2\n3 -> 2' 2
	expect_trouble 'or --numbering' check 'A C' 1 --numbering one
	expect_trouble 'UTF-16' check '\xff\xfeA\0 \0C\0' 1
	expect_trouble 'line 3: it is not plain text' check 'A B\nA C\nB C\0' 2
	expect_trouble 'No such file' hanoi check 1 /absent
	expect_trouble 'Is a directory' hanoi check 1 /
}

test_pegs_with_other_names() {
	local moves='Left to middle\nleft -> RIGHT\nmiddle right'

	expect_output "$fewest" check "$moves" 2 --pegs 'left, Middle,right' --to right
	expect_wrong 'A is left, B is middle, C is right' 'left right\nleft right' 2 --pegs left,middle,right
	expect_output "$fewest; the tower is on aux" check 'src dst; src aux; dst aux' 2 --pegs src,aux,dst
	expect_trouble --pegs check "$moves" 2
	expect_trouble 'three names' check "$moves" 2 --pegs left,right
	expect_trouble 'same name' check "$moves" 2 --pegs left,LEFT,right
}

test_json_gives_a_files_name_exactly() {
	local name=$SHUNIT_TMPDIR/$'a "b"\\\t\n\e\xff\xc3\xa9'

	echo 'A -> C' >"$name"
	run hanoi check 1 --json "$name"
	assertEquals "$name" "$(python3 -c 'import json, os, sys
sys.stdout.buffer.write(os.fsencode(json.load(sys.stdin)["file"]))' <<<"$out")"
}

test_a_refusal_names_the_line_the_cause_and_the_remedy() {
	expect_trouble "line 2, 'A to D': it looks like a move, but does not name two of the three pegs; correct it" \
		check 'A to B\nA to D\nA to C\nB to C' 2
}

test_closed_input_is_not_the_devices_own_answer() {
	expect_trouble 'Bad file descriptor' sh -c 'hanoi check <&-'
}

# A C1 control, a right-to-left override, and a character of two bytes at the end of the excerpt.
test_quoted_input_is_harmless() {
	run check "up\xc2\x9b\xe2\x80\xaedown\n$(printf 'x%.0s' {1..59})\xc3\xa9x\nA C" 1
	expect_status 0
	expect_in "$err" "'up  down': skipped" "xé': skipped"
}

# The list is 4 MiB, and the client may have half that. With 1 MiB, stdio would get no buffer.
test_memory_is_constant_even_on_one_line() {
	expect_output 'solved in 262143 moves, the fewest possible; the tower is on B' \
		bash -c 'hanoi solve 18 | tr "\n" ";" | { ulimit -d 2048 && exec hanoi check 18; }'
}

test_the_notes_say_what_was_read() {
	run check 'From A to C.\n<answer>\nvon A nach B\nvon A nach C\nvon B nach C\n</answer>' 2
	assertEquals "0 $on_c" "$status $out"
	expect_in "$err" 'line 2: read only the <answer>' "'von {from} nach {to}'"
}

test_a_format() {
	local moves='on B from A\non C from A\non C from B' backwards='B sur A\nC sur A\nC sur B'

	expect_trouble "--format '{to} sur {from}'" check "$backwards" 2
	expect_output "$on_c" check "$backwards" 2 --format '{to} sur {from}'
	expect_wrong 'peg B is empty' "$moves" 2 --format 'on {from} * {to}'
	expect_trouble 'one {from} and one {to}' check "$moves" 2 --format '{from} {too}'
}

test_several_files() {
	cd "$SHUNIT_TMPDIR" || return
	echo 'A C' >right
	echo 'A B; A B' >'wr"ong'
	echo 'A D' >unclear
	: >empty
	run hanoi check 1 right 'wr"ong'
	expect_status 1
	expect_in "$out" 'right: solved in 1 move' 'wr"ong: line 1: move 2'
	run hanoi check 1 --json absent right 'wr"ong' unclear empty
	expect_status 2
	assertEquals '{"file": "absent", "verdict": "unreadable", "legal_moves": 0, "fewest": 1, "fault": {"line": 1, "message": "No such file or directory; give a file of moves"}}
{"file": "right", "verdict": "solved", "legal_moves": 1, "fewest": 1, "peg": "C", "fault": null}
{"file": "wr\"ong", "verdict": "illegal", "legal_moves": 1, "fewest": 1, "fault": {"line": 1, "message": "move 2, A -> B, is illegal: peg A is empty, so it has no top disk to move (rules II and III)"}}
{"file": "unclear", "verdict": "unreadable", "legal_moves": 0, "fewest": 1, "fault": {"line": 1, "message": "'"'A D'"': it looks like a move, but does not name two of the three pegs; correct it, or give --pegs or --numbering"}}
{"file": "empty", "verdict": "unfinished", "legal_moves": 0, "fewest": 1, "fault": null}' "$out"
	cd "$top" || return
}
