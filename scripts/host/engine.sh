# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh disable=SC2154 # $top and $here are lib.sh's.
# Finding podman or Docker, and building the project's image with it.

base=${HANOI_DEBIAN_IMAGE:-docker.io/library/debian:13}

# Set $engine. Docker comes first if its daemon answers, since someone has then set it up.
# $docker_info gets the kernel that the daemon runs on, and its security options.
choose_engine() {
	for engine in ${HANOI_ENGINE:-docker podman}; do
		case $engine in
		docker)
			docker_info=$(docker info --format '{{.KernelVersion}} {{.SecurityOptions}}' 2>/dev/null) || true
			case $docker_info in [0-9]*) return 0 ;; esac ;;
		podman) ! have podman || return 0 ;;
		*) die "HANOI_ENGINE must be podman or docker" ;;
		esac
	done
	[ "$engine" = podman ] || die "Docker does not answer; 'docker info' says why"
	say "hanoi: on this system that runs in a container. It needs podman, or a Docker that is running."
	if have apt-get; then
		"$here/need" podman
		return
	fi
	for command in 'sudo dnf install podman' 'sudo pacman -S podman' 'sudo zypper install podman' \
		'sudo apk add podman' 'brew install podman && podman machine init --now'; do
		manager=${command#sudo }
		! have "${manager%% *}" || die "run this, and try again: $command"
	done
	die "install podman, as https://podman.io/docs/installation shows, and try again"
}

# Such a Docker shares the host's network and users only with --userns host, which a build lacks.
remaps_users() {
	case $engine:${docker_info:-} in
	docker:*name=userns*) return 0 ;;
	*) return 1 ;;
	esac
}

build_image() {
	remaps_users || set -- --network host "$@"
	"$engine" build "$@"
}

# Usage: ensure_image STAGE. Set $image to that stage of the Containerfile.
ensure_image() {
	image=localhost/hanoi-$1:$(echo "$base" | cat - "$top/Containerfile" "$here/packages" "$here/need" |
		git hash-object --stdin | cut -c1-12)
	! "$engine" image inspect "$image" >/dev/null 2>&1 || return 0
	say "Building the container image $image, once; that takes a few minutes."
	build_image --file "$top/Containerfile" --target "$1" --tag "$image" \
		--build-arg "BASE=$base" "$top" </dev/null >&2 ||
		die "$engine could not build the image; check that '$engine run --rm $base true' works"
}
