# SPDX-License-Identifier: GPL-2.0
# The test programs, which the scripts ask for by name:
#   ../build/ARCH/NAME      static, for a guest; give CROSS_COMPILE if ARCH is foreign
#   ../build/native/NAME    for the host, with the driver's plain functions linked in
# HARNESS is the folder of the kernel's kselftest_harness.h.

CC = $(CROSS_COMPILE)gcc
flags := -std=gnu11 -O2 -Wall -Wextra -D_GNU_SOURCE= -D_FILE_OFFSET_BITS=64 \
	-Ioracle -Isyscall -I../module/uapi $(HARNESS:%=-isystem %) $(CFLAGS)
headers := $(wildcard */*.h ../module/*.h ../module/uapi/linux/*.h) Makefile
guest := ../build/$(ARCH)
native := ../build/native

vpath %.c syscall oracle bench $(wildcard labs/*/)

$(guest)/%.o: %.c $(headers)
	@mkdir -p $(@D)
	$(CC) $(flags) -c -o $@ $<

$(guest)/%_test: $(guest)/%_test.o $(addprefix $(guest)/,common.o lucas.o samples.o)
	$(CC) -static -pthread -s -o $@ $^

$(guest)/device_bench: $(addprefix $(guest)/,device_bench.o measure.o lucas.o samples.o)
	$(CC) -static -s -o $@ $^

# native/kernel.h does the work of all the kernel headers that the host lacks.
stand_ins := $(patsubst %,$(native)/linux/%.h,bitops bits err gfp kref math64 minmax overflow slab)
driver := $(patsubst %,../module/%.c,moves board transfer route plan stream)
driver_flags := -I../module -I$(native) -include native/kernel.h
sanitize := -g -fsanitize=address,undefined -fno-sanitize-recover=all

$(stand_ins):
	@mkdir -p $(@D)
	@touch $@

$(native)/shortest_test: native/shortest_test.c oracle/*.c $(driver) $(headers) $(stand_ins)
	$(CC) $(flags) $(driver_flags) -g -fsanitize=undefined -fno-sanitize-recover=all \
		-o $@ $(filter %.c,$^)

$(native)/stream_bench: bench/stream_bench.c bench/measure.c oracle/*.c $(driver) $(headers) $(stand_ins)
	$(CC) $(flags) $(driver_flags) -o $@ $(filter %.c,$^)

parsers := $(patsubst %,../userspace/client/%.c,board notation movelist message)

$(native)/%_fuzz: fuzz/%_fuzz.c oracle/*.c $(parsers) $(headers) ../userspace/client/*.h
	@mkdir -p $(@D)
	clang $(flags) -I../userspace/client $(sanitize) -fsanitize=fuzzer -o $@ $(filter %.c,$^)

$(native)/headers: $(stand_ins)

.PHONY: $(native)/headers
.SECONDARY:
