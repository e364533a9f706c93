# SPDX-License-Identifier: GPL-2.0
# The front door; "make help" lists the targets. Kbuild describes the module.

KDIR ?= /lib/modules/$(shell uname -r)/build
MAKEFLAGS += --no-print-directory

# The scripts get these through the environment, exactly as the user typed them.
settings := CMD TEST KERNEL KIMAGE KMODULES KSRC BUSYBOX ACCEL SEED DURATION PATIENCE \
	DIR MODULE QEMU_OPTIONS GDB SEARCH_DISKS AGAINST
# A container gets the variables in HANOI_SETTINGS, and the files that those in HANOI_INPUTS name.
export HANOI_SETTINGS = $(settings) W C V KCFLAGS CFLAGS SOURCE_DATE_EPOCH HANOI_PACKAGE
export HANOI_INPUTS := DIR MODULE BUSYBOX AGAINST

# On Debian 12 or 13 this runs the target in a Python package; elsewhere, in a container.
harness = @exec scripts/host/route $@
export HANOI_PACKAGE := scripts/harness
# The stage of the Containerfile that has a target's tools.
export HANOI_STAGE := everyday
prove: HANOI_STAGE := prover
lint fuzz coverage ci deb compile_commands.json test-all test-scripts test-install: HANOI_STAGE := complete

##
## Start here. Each of these uses a virtual machine, and leaves your own kernel alone:

run: ## print the moves for 8 disks, or run CMD='...' [MODULE=your folder]
	$(harness)

shell: ## a shell with the module loaded [MODULE=your folder] [QEMU_OPTIONS='...'] [GDB=1]
	$(harness)

test: ## KUnit and the device tests [TEST=name] [KERNEL=...] [SEED=n]
	$(harness)

help: ## this list
	@awk '/^##/ && shown++ { print substr($$0, 4) } /^[a-z_.-]+:.*## / { \
		name = $$1; sub(/:/, "", name); sub(/.*## /, ""); printf "  %-22s %s\n", name, $$0 }' $(MAKEFILE_LIST)

##
## To take the course, start with make lab. Its other targets are at the end of this list.

##
## Build it and install it:

all: client module ## the default: build/hanoi and build/hanoi.ko [KDIR=...]

client: ## the client alone, which needs no kernel headers
	@scripts/host/need cc client
	@$(MAKE) -s -C userspace

module: ## the module alone [KDIR=...] [W=1] [C=1] [V=1] [KCFLAGS=...]
	@scripts/host/module build

load: all ## load the module into this machine's kernel
	@scripts/host/load load

unload: ## take it out again
	@scripts/host/load unload

install: client ## the client, header, manual pages and completion [PREFIX=...] [DESTDIR=...]
	@$(MAKE) -s -C userspace install

uninstall: ## remove them [PREFIX=...] [DESTDIR=...]
	@$(MAKE) -s -C userspace uninstall

modules_install: ## install the module for KDIR [INSTALL_MOD_PATH=...]
	@scripts/host/module install

compile_commands.json: ## for clangd, on module/ and userspace/ [MODULE=your folder]
	$(harness)

deb: ## Debian packages, in build/
	$(harness)

dist: ## a source tarball, in build/
	$(harness)

clean: ## remove build/
	rm -rf build

clean-cache: ## remove the kernels that were downloaded or built
	$(harness)

##
## Debug it, and test it further:

gdb: ## in a second terminal, debug the guest of make shell GDB=1
	$(harness)

list-tests: ## the name of every case [TEST=name]
	$(harness)

test-all: ## the tests on five kernels and three architectures, and a guest under KVM
	$(harness)

test-harness: ## the harness's unit tests, which need no guest
	$(harness)

test-scripts: ## test the make targets, and that make test notices planted bugs
	$(harness)

test-kvm: ## run and grade with KVM, inside an emulated guest
	$(harness)

test-container: ## the container route, on a host made to look foreign
	@scripts/host/need podman base-image
	@CONTAINER=0 exec scripts/host/route $@

test-install: deb ## the packages, and the README's commands, in a bare Debian root
	$(harness)

prove: ## check the moves and their text for every input, with CBMC [TEST=name]
	$(harness)

stress: ## random calls, checked against a model [DURATION=seconds] [SEED=n]
	$(harness)

fuzz: ## fuzz the client's parsers and the driver's core [DURATION=seconds] [TEST=name] [SEED=n]
	$(harness)

coverage: ## the module's line and branch coverage
	$(harness)

bench: ## measure speed and memory against their targets [TEST=name] [AGAINST=another client]
	$(harness)

lint: ## checkpatch, sparse, clang-tidy, shellcheck, flake8, mypy and all warnings [TEST=name]
	$(harness)

ci: ## all that must pass before a change lands
	$(harness)

include labs/Makefile

$(foreach name,$(settings),$(eval override $(name) := $$(value $(name))))
export $(settings) KDIR

.DEFAULT_GOAL := all
.PHONY: $(shell sed -n 's/^\([a-z][a-z_.-]*\):.*/\1/p' $(MAKEFILE_LIST))
