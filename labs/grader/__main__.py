# SPDX-License-Identifier: GPL-2.0
"""python3 -m grader TARGET, as scripts/host/route runs it for labs/Makefile."""
import sys

from harness import command

TARGETS = {
    'lab': 'student:lab', 'grade': 'student:grade', 'hint': 'student:hint',
    'submit': 'student:submit', 'run': 'trying:command', 'shell': 'trying:shell',
    'gdb': 'trying:gdb', 'example': 'trying:example', 'book': 'site:book',
    'compile_commands.json': 'student:compile_commands', 'grade-all': 'teacher:grade_all',
    'stage-autograder': 'autograder:stage', 'autograde': 'autograder:grade',
    'test-labs': 'test_labs:test_labs', 'test-course': 'checks:test_course',
    'lint': 'checks:lint', 'ci': 'checks:ci', 'test-all': 'checks:test_all',
    'test-newest': 'checks:test_newest',
}

sys.exit(command.main(f'grader.commands.{TARGETS[sys.argv[1]]}'))
