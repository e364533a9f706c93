# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh disable=SC2154 # $top and $here are lib.sh's.
# Finding podman or Docker, and building the project's image with it.

base=${HANOI_DEBIAN_IMAGE:-docker.io/library/debian:13}

# Set $engine.
choose_engine() {
	for engine in podman docker; do
		! have "$engine" || return 0
	done
	engine=podman
	say "hanoi: on this system that runs in a container, and there is neither podman nor Docker."
	if have apt-get; then
		"$here/need" podman
		return
	fi
	for way in 'sudo dnf install podman' 'sudo pacman -S podman' 'sudo zypper install podman' \
		'sudo apk add podman' 'brew install podman && podman machine init --now'; do
		manager=${way#sudo }
		! have "${manager%% *}" || die "run this, and try again: $way"
	done
	die "install podman, as https://podman.io/docs/installation shows, and try again"
}

# Usage: ensure_image STAGE. Set $image to that stage of the Containerfile.
ensure_image() {
	image=localhost/hanoi-$1:$(echo "$base" | cat - "$top/Containerfile" "$here/packages" "$here/need" |
		git hash-object --stdin | cut -c1-12)
	! "$engine" image inspect "$image" >/dev/null 2>&1 || return 0
	say "Building the container image $image, once; that takes a few minutes."
	"$engine" build --file "$top/Containerfile" --target "$1" --tag "$image" \
		--build-arg "BASE=$base" "$top" </dev/null >&2 ||
		die "$engine could not build the image; check that '$engine run --rm $base true' works"
}
