# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Every "$ command" in the docs' console blocks and the manual pages' examples
# must print just what stands under it.
. tests/support/common.sh

# Usage: replay TRANSCRIPT; it starts with the device as it is after loading.
replay() {
	local line script='' want=''

	while IFS= read -r line; do
		want+=$line$'\n'
		[[ $line != '$ '* ]] || script+="echo ${line@Q}; ${line#$ }"$'\n'
	done <<<"$1"
	assertNotNull 'no commands were found' "$script"
	hanoi set 8 --numbering letters
	run bash -c "cd ${SHUNIT_TMPDIR@Q}; exec 2>&1; $script"
	[[ $out$'\n' == "$want" ]] || fail "$(diff <(printf %s "$want") <(echo "$out"))"
}

replay_markdown() {
	# shellcheck disable=SC2016 # Those are the fences.
	replay "$(sed -n '/^```console$/,/^```$/{/^```/!p}' "$1")"
}

replay_manual() {
	replay "$(sed -n '/^\.SH EXAMPLES/,${/^\.EX$/,/^\.EE$/{/^\.E[XE]$/!p}}' "$1" |
		sed "s/\\\\-/-/g; s/\\\\(aq/'/g; s/\\\\&//g; s/\\\\e/\\\\/g")"
}

test_readme() {
	replay_markdown README.md
}

test_pages() {
	local page pages

	mapfile -t pages < <(grep -rlx '```console' docs)
	assertNotEquals 'no page has a console block' 0 "${#pages[@]}"
	for page in "${pages[@]}"; do
		replay_markdown "$page"
	done
}

test_manual_of_the_client() {
	replay_manual userspace/man/hanoi.1
}

test_manual_of_the_device() {
	replay_manual userspace/man/hanoi.4
}
