# SPDX-License-Identifier: GPL-2.0
# The front door; "make help" lists the targets. Kbuild describes the module.

KDIR ?= /lib/modules/$(shell uname -r)/build
MAKEFLAGS += --no-print-directory

# The scripts get these through the environment, exactly as the user typed them.
settings := CMD TEST KERNEL KIMAGE KMODULES KSRC BUSYBOX ACCEL SEED DURATION LAB DIR GDB OUT
$(foreach name,$(settings),$(eval override export $(name) := $$(value $(name))))
export KDIR

##
## Try it, in a virtual machine:

run: ## print the moves for 8 disks, or run CMD='...'
	@scripts/run command

shell: ## a shell in the guest; with LAB=n [DIR=...] [GDB=1], on a student's module
	@scripts/run shell

##
## Build it and install it:

all: client module ## the default: build/hanoi and build/hanoi.ko [KDIR=...]

client: ## the client alone, which needs no kernel headers
	@scripts/need cc client
	@$(MAKE) -s -C userspace

module: ## the module alone [KDIR=...]
	@scripts/module "$$KDIR" . . "$$(pwd)/build" modules

load: all ## load the module into this machine's kernel
	@scripts/load load

unload: ## take it out again
	@scripts/load unload

install: client ## the client, header, manual pages and completion [PREFIX=...] [DESTDIR=...]
	@$(MAKE) -s -C userspace install

uninstall: ## remove them [PREFIX=...] [DESTDIR=...]
	@$(MAKE) -s -C userspace uninstall

modules_install: ## install the module for KDIR [INSTALL_MOD_PATH=...]
	@scripts/module "$$KDIR" . . "" -j1 modules modules_install

deb: ## Debian packages, in build/
	@scripts/package deb

dist: ## a source tarball, in build/
	@scripts/package dist

clean: ## remove build/
	rm -rf build

clean-cache: ## remove the kernels that were downloaded or built
	@scripts/clean-cache

##
## Test it:

test: ## KUnit and the device tests [TEST=name] [KERNEL=...] [SEED=n]
	@scripts/test

test-all: ## the tests on five kernels and three architectures
	@scripts/test-all

test-scripts: ## that make run keeps its promises, and planted faults fail make test
	@scripts/test-host scripts

test-labs: ## that each lab's starter fails and its solution passes
	@scripts/test-host labs

test-install: deb ## the packages, and the README's commands, in a bare Debian root
	@scripts/test-host install

stress: ## random calls, checked against a model [DURATION=seconds] [SEED=n]
	@scripts/stress

fuzz: ## fuzz the client's parsers [DURATION=seconds] [SEED=n]
	@scripts/fuzz

coverage: ## the module's line and branch coverage
	@scripts/coverage

bench: ## measure speed and memory against their targets
	@scripts/bench

lint: ## checkpatch, sparse, clang-tidy, shellcheck, mandoc and all warnings
	@scripts/lint

##
## Learn from it:

lab: ## start lab LAB=n in a folder of your own [DIR=...]
	@scripts/lab

grade: ## score your work on LAB=n [DIR=...] [SEED=n]
	@scripts/grade

grade-all: ## score each folder in DIR=... on LAB=n, into JSON and CSV [OUT=...]
	@scripts/grade-all

##
help: ## this list
	@sed -nE 's/^## ?//p; s/^([a-z_-]+):.*## /  \1\t/p' Makefile | tail -n +2 | expand -t 19

.DEFAULT_GOAL := all
.PHONY: $(shell sed -nE 's/^([a-z_-]+):.*/\1/p' Makefile)
