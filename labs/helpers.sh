# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034 # The labs use what is set here.
# Usage: helpers.sh LAB LAB-FOLDER FORMAT ARCH FUNCTION
# Read a lab's lab.sh, with the helpers that docs/teaching.md describes, and call
# one of its functions in the current folder.
set -euo pipefail
shopt -s inherit_errexit

top=$(cd "$(dirname "$0")/.." && pwd)
lab=$1 lab_files=$2 folder_format=$3 host_arch=$4

# What a lab.sh need not set.
driver=1 boot_options='' qemu_options='' kmemleak=no
declare -A commands=()

solution() {
	:
}

stage() {
	:
}

die() {
	echo "$*" >&2
	exit 2
}

by_name() {
	"$HANOI_PYTHON" -IS "$top/scripts/harness/course/ctext.py" "$@"
}

# Usage: replace FILE SOURCE; each definition in SOURCE takes the place of its namesake.
replace() {
	by_name replace "$@"
}

# Usage: remove FILE NAME...
remove() {
	by_name remove "$@"
}

# Usage: set_member FILE VARIABLE MEMBER [VALUE]; with no value, the member is left out.
set_member() {
	by_name set_member "$@"
}

# Usage: stub FILE FUNCTION TASK STATEMENT; the task and the statement become its body.
stub() {
	by_name stub "$@"
}

# Usage: keep_only FILE...; the driver's other C files and headers go.
keep_only() {
	local file

	for file in module/*.[ch] module/uapi; do
		[[ " $* " == *" $file "* ]] || rm -r "$file"
	done
	rm Kbuild dkms.conf
}

# Usage: between FILE FROM TO NEW
# Put NEW for the text from FROM up to TO. FROM must be there exactly once, so a
# lab fails loudly when the module has changed under it.
between() {
	local text rest

	text=$(<"$1")$'\n'
	rest=${text#*"$2"}
	[[ $rest != "$text" && $rest != *"$2"* && $rest == *"$3"* ]] ||
		die "it no longer fits $1: it needs '$2' once, and then '$3'"
	printf %s "${text%%"$2"*}" "$4$3" "${rest#*"$3"}" >"$1"
}

# Usage: swap FILE OLD NEW
swap() {
	between "$1" "$2" '' "$3"
}

# Usage: since FORMAT WORD...; the words, if the folder is of that format or a later one.
since() {
	((folder_format < $1)) || echo "${*:2}"
}

describe() {
	local name

	for name in title work_on driver boot_options qemu_options kmemleak; do
		printf '\0%s' "$name" "${!name}"
	done
	for name in "${checks[@]:?}"; do
		printf '\0%s' check "$name"
	done
	for name in "${!commands[@]}"; do
		printf '\0%s' command "$name ${commands[$name]}"
	done
}

# shellcheck source=/dev/null
. "$lab_files/lab.sh"
"$5"
