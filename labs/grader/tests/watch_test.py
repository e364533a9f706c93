# SPDX-License-Identifier: GPL-2.0
"""watch.ko, as the compiler and the kernel's headers expect it."""
import re
import unittest
from pathlib import Path
from unittest import mock

from grader import fixtures, handout, intake, lab, pipeline, sandbox
from harness import debug_kernel, process
from support import solved


class Hooks(unittest.TestCase):
    def test_every_hook_that_can_be_called_exists(self):
        compiler = Path(process.run('gcc', '-print-prog-name=cc1').strip()).read_bytes()
        wanted = {name.decode() for name in re.findall(rb'(__tsan_\w+)\0', compiler)}
        header = (debug_kernel.source() / 'include/linux/kcsan-checks.h').read_text()
        declared = header.partition('#ifdef CONFIG_KCSAN')[2].partition('#else')[0]
        wanted |= set(re.findall(r'^(?:void )?(_*kcsan_\w+)\(', declared, re.M))
        self.assertLessEqual({'__tsan_atomic16_fetch_xor', 'kcsan_begin_scoped_access'}, wanted)
        offered = (fixtures.watch(fixtures.debug_kernel()) / 'grader.symvers').read_text().split()
        self.assertEqual(set(), wanted.difference(offered))

    def test_a_missing_hook_is_no_fault_of_the_student(self):
        grading = pipeline.Pipeline(lab.load(3), sandbox.choose(), 1)
        caller = b'void __tsan_new(void);\nvoid (*hook)(void) = __tsan_new;\n'
        with mock.patch.object(pipeline, 'GuestTester'):
            grade = grading.grade(intake.find(handout.todays(lab.load(3)), solved(caller)))
        self.assertIs(pipeline.State.HARNESS_ERROR, grade.state)
        self.assertIn('__tsan_new', grade.why)
