# SPDX-License-Identifier: GPL-2.0

obj-m := hanoi.o
hanoi-y := $(addprefix module/, main.o file.o ioctl.o device.o \
	stream.o plan.o route.o transfer.o board.o moves.o)

# The project's one version number is in dkms.conf.
hanoi-version := $(shell sed -n 's/^PACKAGE_VERSION=//p' $(src)/dkms.conf)
ccflags-y := -DHANOI_VERSION='$(hanoi-version)'
