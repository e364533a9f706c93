# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034 # The scripts use what is set here.
# What every script starts from: where things are, and how to complain.

set -euo pipefail
shopt -s inherit_errexit

top=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${HANOI_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/hanoi}
[[ $cache == /* ]] || cache=$PWD/$cache

# kmod's tools are in sbin, which is not on a user's path.
PATH=$PATH:/usr/sbin:/sbin

# The variables given to our own make must not reach the kernel's.
unset MAKEFLAGS MFLAGS MAKELEVEL MAKEOVERRIDES

# Architectures go by Debian's names.
case $(uname -m) in
x86_64) host_arch=amd64 ;;
aarch64) host_arch=arm64 ;;
*) host_arch=$(uname -m) ;;
esac

# A line of the kernel's log that matches this fails whatever was running.
kernel_trouble='BUG[: ]|WARNING:|UBSAN:|Oops|Kernel panic|Call [Tt]race:|general protection fault'
kernel_trouble+='|Unable to handle|INFO: (task|rcu)|rcu: INFO|refcount_t:'

# Print the first report in the kernel log $1, less its registers and guessed frames.
kernel_report() {
	grep -m 1 -B 2 -A 200 -E "$kernel_trouble" "$1" |
		awk '!/(^|\] ) *(\? |<\/?(TASK|IRQ)>|(R[A-Z0-9][A-Z0-9]|CR[0-9]|[CFG]S|Code|x[0-9]+ ?): )/ || /RIP: 0010/' |
		sed -n '/^Memory state/,$d; 1,110p'
}

say() {
	printf '%s\n' "$*" >&2
}

die() {
	say "hanoi: $*"
	exit 2
}

# Set $scratch to a folder that goes when the script ends.
make_scratch() {
	scratch=$(mktemp -d -t hanoi.XXXXXX)
	trap 'rm -rf "$scratch"' EXIT
}

# Print a short checksum of standard input.
digest() {
	sha256sum | cut -c1-12
}

# Refuse a path that kbuild, which quotes nothing, would take apart.
check_kbuild_path() {
	[[ $1 != *[^[:alnum:]/._+~@-]* ]] ||
		die "the kernel's build cannot use '$1', which has a space or punctuation in it; $2"
}

# Set $seed from SEED, or else to $1.
choose_seed() {
	seed=${SEED:-$1}
	[[ $seed =~ ^(0|[1-9][0-9]{0,17})$ ]] ||
		die "SEED must be a whole number of at most 18 digits, not '$seed'"
}

# Set the variables that describe the kernel named $1 (docs/vm.md has the names).
describe_kernel() {
	kernel=$1 arch=$host_arch series=6.12
	case $kernel in
	stock) series= ;;
	stock-6.12 | debug | own | clang) ;;
	stock-arm64) arch=arm64 series= ;;
	debug-arm64) arch=arm64 ;;
	debug-i386) arch=i386 series=6.1 ;;
	*) die "no kernel is called '$kernel'; choose stock, stock-6.12, stock-arm64, debug, debug-i386 or debug-arm64" ;;
	esac
	describe_arch "$arch"
}

describe_arch() {
	arch=$1
	case $arch in
	amd64) karch=x86_64 triplet=x86_64-linux-gnu qemu=x86_64 ;;
	i386) karch=i386 triplet=i686-linux-gnu qemu=i386 ;;
	arm64) karch=arm64 triplet=aarch64-linux-gnu qemu=aarch64 ;;
	*) die "there is no virtual machine for $arch, only for x86-64 and arm64" ;;
	esac
	cross=
	[[ $arch == "$host_arch" ]] || cross=$triplet-
}

# Get the kernel named $1 ready, and set $kdir to its build tree.
use_kernel() {
	describe_kernel "$1"
	kdir=$("$top/scripts/kernel" "$kernel")/build
}

# Usage: build_module SOURCE FOLDER OUT [MAKE-ARGUMENT...], for the kernel in use.
build_module() {
	"$top/scripts/module" "$kdir" "$1" "$2" "$3" \
		ARCH="$karch" CROSS_COMPILE="$cross" "${@:4}" modules
}

# Set $kernel to the one that the user asked for, or else to $1.
choose_kernel() {
	kernel=${KERNEL:-$1}
	[[ -z ${KIMAGE:-} ]] || kernel=own
}

# Print the path of a static BusyBox for the described architecture.
find_busybox() {
	local folder

	[[ ${BUSYBOX:-} ]] || folder=$("$top/scripts/fetch" busybox "$arch")
	echo "${BUSYBOX:-$folder/busybox}"
}

build_client() {
	"$top/scripts/need" cc client
	make -s -j"$(nproc)" -C "$top/userspace" >&2
}

# Print the absolute form of the folder $1, in which a leading ~ may have survived.
absolute() {
	realpath -m -- "${1/#\~\//$HOME/}"
}

# Print the release, as uname -r would, of the kernel whose build tree is $1.
kernel_release() {
	sed -n 's/.*UTS_RELEASE "\(.*\)"/\1/p' "$1/include/generated/utsrelease.h"
}

version() {
	sed -n 's/^PACKAGE_VERSION="\(.*\)"/\1/p' "$top/dkms.conf"
}

# Set $duration from DURATION, or else to $1.
choose_duration() {
	duration=${DURATION:-$1}
	[[ $duration =~ ^[1-9][0-9]{0,6}$ ]] ||
		die "DURATION must be a number of seconds, not '$duration'"
}

# Set $accel to what will run the described architecture. Some hosts open
# /dev/kvm although the processor cannot virtualise, and a guest then hangs.
choose_accel() {
	accel=tcg
	if [[ $arch == "$host_arch" && -w /dev/kvm ]]; then
		[[ $arch != arm64 ]] && ! grep -qwE 'vmx|svm' /proc/cpuinfo || accel=kvm
	fi
	accel=${ACCEL:-$accel}
	[[ $accel == kvm || $accel == tcg ]] || die "ACCEL must be kvm or tcg, not '$accel'"
}
