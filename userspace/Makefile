# SPDX-License-Identifier: GPL-2.0
# The client. Paths are relative, so that the checkout's own may hold spaces.

VERSION := $(subst ",,$(shell sed -n 's/^PACKAGE_VERSION=//p' ../dkms.conf))
CFLAGS ?= -O2 -g
PREFIX ?= /usr/local
export DESTDIR PREFIX
# Not from the environment, in which OUT is a setting of make grade-all.
OUT := ../build

flags := -std=gnu11 -Wall -Wextra -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 \
	-I../module/uapi -DVERSION='"$(VERSION)"'
objects := $(patsubst %.c,$(OUT)/%.o,$(wildcard client/*.c))

$(OUT)/hanoi: $(objects)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lncurses -ltinfo

$(OUT)/client/%.o: client/%.c $(wildcard client/*.h) ../module/uapi/linux/hanoi.h ../dkms.conf
	@mkdir -p $(@D)
	$(CC) $(flags) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<

# Each: where a file goes under PREFIX, its mode, and where it comes from.
installed := bin/hanoi:755:build/hanoi \
	include/linux/hanoi.h:644:module/uapi/linux/hanoi.h \
	share/man/man1/hanoi.1:644:userspace/man/hanoi.1 \
	share/man/man4/hanoi.4:644:userspace/man/hanoi.4 \
	share/bash-completion/completions/hanoi:644:userspace/completion.bash \
	share/doc/hanoi/examples/example.c:644:userspace/example.c \
	share/doc/hanoi/examples/example.py:755:userspace/example.py
field = $(word $1,$(subst :, ,$2))
destination = "$$DESTDIR$$PREFIX/$(call field,1,$1)"

# A relative DESTDIR counts from the top folder, where the user typed it.
from_top = $(if $(filter /%,$(firstword $(PREFIX) /)),cd .. &&,$(error PREFIX must start with /))

install: ../build/hanoi
	$(from_top) $(foreach f,$(installed),\
		install -D -m $(call field,2,$f) $(call field,3,$f) $(call destination,$f) &&) true

uninstall:
	$(from_top) rm -f $(foreach f,$(installed),$(call destination,$f))
	$(from_top) rmdir $(foreach d,/examples /,$(call destination,share/doc/hanoi$d)) 2>/dev/null || true

.PHONY: install uninstall
