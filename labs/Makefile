# SPDX-License-Identifier: GPL-2.0
# The course's targets. The Makefile at the top includes this one.

settings += LAB OUT CHECK JOBS BASE FORMAT STARTER GRADEBOOK COLUMN ROSTER
HANOI_INPUTS += STARTER GRADEBOOK ROSTER

# These targets run in the grader's Python package. It adds its own checks to test-all, lint and ci,
# and with LAB it gives run, shell, gdb and compile_commands.json a student's module.
course := lab grade hint submit example book grade-all test-labs test-course test-newest \
	test-all lint ci $(if $(value LAB),run shell gdb compile_commands.json)
$(course) autograder: HANOI_PACKAGE := labs/grader
book test-course: export HANOI_STAGE := complete
# The setting that names what a target makes, for a container to share.
lab: export HANOI_OUTPUT := DIR
submit grade-all: export HANOI_OUTPUT := OUT

##
## Learn from it (with LAB=n [DIR=...], run, shell, gdb and compile_commands.json are for your work):

lab: ## list the labs; or start lab LAB=n in a folder of your own [DIR=...]
	$(harness)

example: ## run the worked example of the chapter for LAB=n [CMD='...']
	$(harness)

grade: ## score your work on LAB=n [DIR=...] [CHECK=n] [SEED=n]
	$(harness)

hint: ## the next hint for LAB=n
	$(harness)

submit: ## a zip file of your work on LAB=n, to hand in [DIR=...] [OUT=...]
	$(harness)

book: ## the chapters, the labs and the manual as a web site, in build/book
	$(harness)

##
## Teach with it:

grade-all: ## score a class's work on LAB=n DIR=... [OUT=...] [STARTER=...] [GRADEBOOK=... COLUMN=...]
	$(harness)

autograder: ## a Gradescope image that grades LAB=n [STARTER=...] [BASE=image] [SEED=n]
	@labs/grader/autograder/build

test-course: ## test the course's commands, starters and chapters [TEST=name]
	$(harness)

test-newest: ## compile the book's examples and solutions for the newest kernel [KERNEL=...]
	$(harness)

test-labs: ## test that the grader judges every stored solution rightly [LAB=n] [TEST=name] [KERNEL=debug-arm64]
	$(harness)
