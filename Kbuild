# SPDX-License-Identifier: GPL-2.0

ifeq ($(shell expr $(VERSION) \* 1000 + $(PATCHLEVEL) \< 5010),1)
$(error hanoi needs Linux 5.10 or later, and these headers are for $(VERSION).$(PATCHLEVEL))
endif

obj-m := hanoi.o
hanoi-y := $(addprefix module/, main.o file.o ioctl.o device.o \
	stream.o plan.o route.o transfer.o board.o moves.o)

# The project's one version number is in dkms.conf.
hanoi-version := $(shell sed -n 's/^PACKAGE_VERSION=//p' $(src)/dkms.conf)
# Before 5.18 the kernel's own dialect is C89. The tracing macros look for trace.h.
ccflags-y := -DHANOI_VERSION='$(hanoi-version)' -std=gnu11 -I$(src)/module
