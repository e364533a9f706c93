# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # It shares variables with lib.sh and the labs.
# Making a student's folder from the real module, and building what is in one.
# tests/labs/NN/lab.sh describes each lab; docs/teaching.md says how.

lab_format=1
# For steps that a lab makes up itself: what to run in the guest.
declare -A commands=()

# Read the lab that $LAB names, and set $lab, $lab_files, $handout and $lab_folder.
choose_lab() {
	local labs=("$top"/tests/labs/[0-9][0-9]) number

	[[ ${LAB:-} =~ ^\ *0*([1-9][0-9]?)\ *$ ]] && lab=${BASH_REMATCH[1]} || lab=0
	printf -v number %02d "$lab"
	lab_files=$top/tests/labs/$number
	[[ -d $lab_files ]] || die "say which lab, from LAB=1 to LAB=${#labs[@]}"
	handout=docs/labs/$number.md
	lab_folder=$(absolute "${DIR:-$top/lab$lab}")
	# shellcheck source=/dev/null
	. "$lab_files/lab.sh"
}

# Usage: between FILE FROM TO NEW
# Put NEW for the text from FROM up to TO. FROM must be there exactly once, so a
# lab fails loudly when the module has changed under it.
between() {
	local text rest

	text=$(<"$1")$'\n'
	rest=${text#*"$2"}
	[[ $rest != "$text" && $rest != *"$2"* && $rest == *"$3"* ]] ||
		die "lab $lab no longer fits $1: it needs '$2' once, and then '$3'"
	printf %s "${text%%"$2"*}" "$4$3" "${rest#*"$3"}" >"$1"
}

# Usage: swap FILE OLD NEW
swap() {
	between "$1" "$2" '' "$3"
}

# Usage: stub FILE FUNCTION TASK STATEMENT; the task and the statement become its body.
stub() {
	local head

	head=$(sed -nE "/^[a-z].*[ *]$2\(/,/^\{/p" "$1")
	[[ $head ]] || die "lab $lab no longer fits $1: it has no function $2"
	between "$1" "$head" $'\n}\n' "$head$(printf '\n\t%s' "/* TODO: $3 */" "${@:4}")"
}

# A lab replaces these where it needs to.
solution() {
	:
}

build_for_grading() {
	build_lab "$1"
}

# Usage: make_lab_folder starter|solution
make_lab_folder() (
	mkdir -p "$lab_folder"
	cd "$top" || exit
	cp --parents Kbuild dkms.conf module/uapi/linux/hanoi.h module/*.[ch] "$lab_folder"
	cd "$lab_folder" || exit
	printf 'format %s\nlab %s\n' "$lab_format" "$lab" >lab.txt
	"$1"
)

check_lab_folder() {
	local key value

	[[ -d $lab_folder/module ]] ||
		die "there is no work in $lab_folder; start with 'make lab LAB=$lab', or give DIR"
	[[ -f $lab_folder/lab.txt ]] || return 0
	while IFS=$' \t\r' read -r key value || [[ $key ]]; do
		[[ $key != format || $value == "$lab_format" ]] ||
			die "$lab_folder was made by a later release of hanoi; update this one"
		[[ $key != lab || $value == "$lab" ]] ||
			die "$lab_folder holds lab $value, not lab $lab; check LAB and DIR"
	done <"$lab_folder/lab.txt"
}

# Make the folder $1 of the student's C files, and our build files and tests.
# Nothing else of theirs is used, and no name that make could take for code.
stage_lab() {
	mkdir -p "$1/module"
	(cd "$top" && cp -r --parents dkms.conf tests/kunit tests/oracle "$1")
	(cd "$lab_folder" && find module -type f -size -1000k -regextype egrep \
		-regex '[a-zA-Z0-9_/-]*\.[ch]' -exec cp --parents -t "$1" {} +)
	{
		grep -vE '^(hanoi-y|\s)' "$top/Kbuild"
		echo "hanoi-y := $(cd "$1" && find module -name '*.c' | sort | sed 's/c$/o/' | xargs)"
		echo 'ccflags-y += -g'
	} >"$1/Kbuild"
}

# Build the student's hanoi.ko into the folder $1.
build_lab() {
	stage_lab "$scratch/stage"
	build_module "$scratch/stage" . "$1"
}
