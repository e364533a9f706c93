# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016 # Much is quoted for the root to expand.
# The packages, DKMS and the README's commands, in a minimal Debian root. It is of this
# machine's release, since a package needs the C library that it was built against.
. tests/support/common.sh

oneTimeSetUp() {
	version=$(sed -n 's/^PACKAGE_VERSION="\(.*\)"/\1/p' dkms.conf)
	release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
	mmdebstrap --quiet --variant=minbase --skip=cleanup/apt/lists "$release" "$SHUNIT_TMPDIR/bare" &&
		: >"$SHUNIT_TMPDIR/bare/etc/fstab"
}

setUp() {
	root=$SHUNIT_TMPDIR/root
	rm -rf --one-file-system "$root"
	cp -a "$SHUNIT_TMPDIR/bare" "$root"
}

# Run a command in the root. The mounts are private, and end with it.
inside() {
	unshare --mount --pid --fork sh -c 'mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev" &&
		exec chroot "$0" env -i PATH=/usr/sbin:/usr/bin HOME=/root DEBIAN_FRONTEND=noninteractive \
			bash -euc "$1"' "$root" "$1"
}

expect_inside() {
	run inside "$1"
	expect_status 0
}

install_packages() {
	expect_inside "apt-get install -qq -y --no-install-recommends $*"
}

# Only what a release holds, as a repository to clone.
publish() {
	mkdir "$root/published"
	tar -xf "build/hanoi-$version.tar.gz" --strip-components=1 -C "$root/published"
	expect_inside 'cd /published; git init -q; git add -A
		git -c user.name=test -c user.email=test@localhost commit -qm release'
}

test_lintian() {
	run lintian --allow-root --fail-on error build/hanoi{,-dkms}_"$version"_*.deb
	expect_status 0
}

test_deb_with_tmpdir_mounted_noexec() {
	run unshare --mount sh -c 'mount -t tmpfs -o noexec tmp "$0" && TMPDIR=$0 make deb' "$root"
	expect_status 0
}

test_packages_from_install_to_purge() {
	install_packages linux-image-amd64 linux-headers-amd64 dkms gcc libc6-dev libncurses6
	cp build/hanoi{,-dkms}_"$version"_*.deb "$root/tmp"
	expect_inside 'useradd user; find /usr /etc -xdev | sort > /before'
	install_packages '/tmp/*.deb'
	rm "$root"/tmp/*.deb

	cat >"$root/proof" <<-'EOT'
		#!/bin/sh
		export PATH=/usr/sbin:/usr/bin
		modprobe hanoi
		echo "versions: $(modinfo -F version hanoi) $(hanoi --version) $(dkms status | cut -d, -f1)"
		su user -c 'echo 8 > /dev/hanoi; cat /dev/hanoi' | sha256sum
		su user -c 'cd /tmp && cc /usr/share/doc/hanoi/examples/example.c && ./a.out'
		modprobe -r hanoi
		apt-get purge -qq -y hanoi hanoi-dkms >/dev/null
		modprobe hanoi
		echo "left: [$(find /dev /etc /usr /var /boot -xdev -iname '*hanoi*')]"
		echo "changed: [$(find /usr /etc -xdev | sort | diff /before -)]"
		echo b >/proc/sysrq-trigger
	EOT
	chmod +x "$root/proof"
	mke2fs -q -t ext4 -d "$root" "$SHUNIT_TMPDIR/disk" 3G >/dev/null
	run timeout --foreground 900 qemu-system-x86_64 -m 1024 -smp 2 -nodefaults -display none -no-reboot \
		-serial stdio -drive "file=$SHUNIT_TMPDIR/disk,format=raw,if=virtio" \
		-kernel "$root"/boot/vmlinuz-* -initrd "$root"/boot/initrd.img-* \
		-append 'root=/dev/vda rw init=/proof console=ttyS0 quiet panic=-1'
	expect_in "$out" "versions: $version hanoi $version hanoi/$version" "$(lucas 8 A B C | sha256sum)" \
		'half way, disk 64' 'Module hanoi not found' 'left: []' 'changed: []'
}

test_dkms_from_a_clone() {
	local second=cloud

	[[ $release != bookworm ]] || second=6.12
	install_packages git dkms linux-headers-amd64 "linux-headers-$second-amd64"
	publish
	expect_inside 'git clone -q file:///published /clone; dkms add /clone; rm -r /clone
		for build in /lib/modules/*/build; do
			dkms install hanoi/'"$version"' -k "$(basename "${build%/*}")"
		done
		dkms status'
	assertEquals 2 "$(grep -c "^hanoi/$version, 6\..*: installed" <<<"$out")"

	run inside 'builds=(/lib/modules/*/build); mkdir /lib/modules/5.4.0; ln -s "$builds" /lib/modules/5.4.0
		dkms build hanoi/'"$version"' -k 5.4.0'
	expect_status 77
	expect_inside "dkms remove hanoi/$version --all; rm -r /usr/src/hanoi-$version"
	assertEquals '' "$(find "$root"/{usr,var,etc} -iname '*hanoi*')"
}

test_the_readme_as_a_newcomer() {
	local commands

	install_packages git make sudo
	publish
	rm -r "$root"/var/lib/apt/lists/*
	expect_inside 'useradd -m new; echo "new ALL=NOPASSWD: ALL" > /etc/sudoers.d/new; chown -R new /published
		su - new -c "git clone -q /published \"my hanoi\""'
	mapfile -t commands < <(sed -n 's/^\(make [a-z]*\) .*/\1/p' README.md | head -n 2)

	SECONDS=0
	expect_inside "su - new -c 'cd my\ hanoi && ${commands[0]}'"
	assertEquals "$(lucas 8 A B C)" "$out"
	expect_in "$err" 'Installing them with sudo'
	echo "# ${commands[0]}: $SECONDS s"
	SECONDS=0
	expect_inside "su - new -c 'cd my\ hanoi && ${commands[1]}'"
	expect_in "$out" ' passed, 0 failed'
	echo "# ${commands[1]}: $SECONDS s"
	assertEquals '/boot has changed' '' "$(ls "$root/boot")"
}
