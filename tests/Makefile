# SPDX-License-Identifier: GPL-2.0
# The test programs, which the harness asks for by name:
#   OUT/ARCH/PATH      static, for a guest, from PATH.c; give CROSS_COMPILE if ARCH is foreign
#   OUT/native/PATH    for the host, with the product's plain functions linked in
#   OUT/helpers        a folder of the programs that the suites in commands/ run
# HARNESS is the folder of the kernel's kselftest_harness.h.

CC = $(CROSS_COMPILE)gcc
flags := -std=gnu11 -O2 -Wall -Wextra -D_GNU_SOURCE= -D_FILE_OFFSET_BITS=64 -ffile-prefix-map=../= \
	-Isupport -Ioracle -Idevice -I../module/uapi $(HARNESS:%=-isystem %) $(CFLAGS)
headers := $(wildcard */*.h ../module/*.h ../module/uapi/linux/*.h) Makefile
oracle := $(wildcard oracle/*.c)
guest := $(OUT)/$(ARCH)
native := $(OUT)/native

$(guest)/%.o: ../%.c $(headers)
	@mkdir -p $(@D)
	$(CC) $(flags) -c -o $@ $<

shared := $(patsubst %.c,$(guest)/tests/%.o,$(oracle) device/common.c device/stall.c)

$(guest)/tests/%_test: $(guest)/tests/%_test.o $(shared)
	$(CC) -static -pthread -s -o $@ $^

$(guest)/device_bench: $(addprefix $(guest)/tests/,bench/device_bench.o bench/measure.o $(oracle:.c=.o))
	$(CC) -static -s -o $@ $^

$(OUT)/helpers: $(patsubst commands/%.c,$(OUT)/helpers/%,$(wildcard commands/*.c)) $(OUT)/helpers/example

$(OUT)/helpers/example: ../userspace/example.c $(headers)
	@mkdir -p $(@D)
	$(CC) -Wall -Wextra -I../module/uapi -o $@ $<

$(OUT)/helpers/%: commands/%.c $(headers)
	@mkdir -p $(@D)
	$(CC) $(flags) -o $@ $< -luring

# support/kernel.h does the work of all the kernel headers that the host lacks.
stand_ins := $(patsubst %,$(native)/linux/%.h,bitops bits bsearch cache err gfp kref math64 minmax \
	mm overflow slab tracepoint) $(native)/trace/define_trace.h
driver := $(patsubst %,../module/%.c,moves board transfer route plan stream) $(stand_ins)
driver_flags := -I../module -I$(native) -include support/kernel.h
parsers := $(patsubst %,../userspace/client/%.c,board breaks columns header lines list message \
	record shape text token) $(wildcard ../userspace/client/*.h)
sanitize := -g -fno-sanitize-recover=all -fsanitize=undefined
link = @mkdir -p $(@D) && $1 $(flags) $2 -o $@ $(filter %.c,$^)

$(native)/headers: $(stand_ins)

$(stand_ins):
	@mkdir -p $(@D)
	@touch $@

$(native)/planner/%_test: planner/%_test.c $(oracle) $(driver) $(headers)
	$(call link,$(CC),$(driver_flags) $(sanitize))

$(native)/parser/%_test: parser/%_test.c $(oracle) $(parsers) $(headers)
	$(call link,$(CC),-I../userspace/client $(sanitize))

$(native)/stream_bench: bench/stream_bench.c bench/measure.c $(oracle) $(driver) $(headers)
	$(call link,$(CC),$(driver_flags))

$(native)/control_bench: bench/stream_bench.c bench/measure.c bench/every_line.c $(oracle) \
		$(filter-out %/stream.c,$(driver)) $(headers)
	$(call link,$(CC),$(driver_flags))

$(native)/oracle/%.o: oracle/%.c $(headers)
	$(call link,$(CC),-c)

# Most of the time would go on watching the oracle, and on tracing each comparison.
$(native)/core_fuzz: fuzz/core_fuzz.c $(oracle:%.c=$(native)/%.o) $(driver) $(headers)
	$(call link,clang,$(driver_flags) $(sanitize) -fsanitize=address -fsanitize=fuzzer \
		-fno-sanitize-coverage=trace-cmp $(filter %.o,$^))

$(native)/%_fuzz: fuzz/%_fuzz.c $(oracle) $(parsers) $(headers)
	$(call link,clang,-I../userspace/client $(sanitize) -fsanitize=address -fsanitize=fuzzer)

.PHONY: $(native)/headers $(OUT)/helpers
.SECONDARY:
