# SPDX-License-Identifier: GPL-2.0
# The labs' own test programs. This is read in the folder tests/, and adds to its Makefile.
include Makefile

# The functions of a scene share their parameters, and few need them all. Its last field is rare.
flags += -Wno-unused-parameter -Wno-missing-field-initializers
flags += -I../labs/grader/guest -I../labs/grader/watch
support := $(patsubst %,$(guest)/labs/grader/guest/%.o,grader explore driver binding)

$(patsubst ../%.c,$(guest)/%.o,$(wildcard ../labs/*/*_test.c ../labs/grader/guest/*.c)): \
	$(wildcard ../labs/grader/guest/*.h) ../labs/grader/watch/watch.h

$(guest)/labs/%_test: $(guest)/labs/%_test.o $(shared) $(support)
	$(CC) -static -pthread -s -o $@ $^
