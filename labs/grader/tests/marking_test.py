# SPDX-License-Identifier: GPL-2.0
"""From results to marks."""
import unittest

from grader import marking
from grader.lab import Check, Edit
from grader.marking import Run
from harness import kernel_log, results
from harness.results import Transcript


def ran(passes, console='', taint=0):
    output = '1..1\nok 1\n' if passes else '1..1\nnot ok 1\n'
    return results.judge(Transcript(output, kernel_log.messages(console), 0, taint))


def unloading(status=0, taint=0):
    return results.judge(Transcript(exit_status=status, taint=taint), is_test=False)


def run(*outcomes, **options):
    return Run('', None, *outcomes, **options)


WARNED = 1 << 9
GOOD, BAD = run(ran(True), unloading()), run(ran(False), unloading())
LEAKY, CRASH = run(ran(True), unloading(status=1)), run(ran(False, taint=WARNED))
LAB = Check('a', 50), Check('b', 30), Check('c', 20, leaks=True, reports=True)


def points(checks, *runs):
    return [mark.points for mark in marking.marks({c: [r] for c, r in zip(checks, runs)}, checks)]


class Marks(unittest.TestCase):
    def test_a_mistake_is_charged_once(self):
        self.assertEqual([50, 30, 20], points(LAB, GOOD, GOOD, GOOD))
        self.assertEqual([0, 30, 20], points(LAB, BAD, GOOD, GOOD))
        self.assertEqual([50, 30, 0], points(LAB, LEAKY, LEAKY, GOOD))
        self.assertEqual([0, 30, 20], points(LAB, CRASH, run(ran(True, taint=WARNED)), GOOD))

    def test_a_report_counts_even_at_unload(self):
        late = run(ran(True), unloading(taint=WARNED))
        self.assertEqual([50, 30, 0], points(LAB, late, GOOD, GOOD))
        self.assertEqual([0], points(LAB[:1], late))

    def test_using_up_all_memory_is_a_leak_too(self):
        killed = run(ran(False, '<3>Out of memory: Killed process 7 (read_test)'))
        self.assertEqual([0, 30, 0], points(LAB, killed, GOOD, GOOD))

    def test_a_leak_names_the_check_that_shows_it_when_run_alone(self):
        a, _, leaks = LAB
        self.assertEqual(a, marking.marks({a: [LEAKY], leaks: []}, (a, leaks))[1].fault.shown_by)
        self.assertEqual([0], points(LAB, LEAKY))

    def test_what_did_not_run_earns_nothing(self):
        self.assertEqual([50, 0, 0], points(LAB, GOOD, None, None))
        self.assertEqual(0, marking.marks({LAB[0]: [BAD], LAB[2]: []}, LAB[::2])[1].points)

    def test_a_needed_check_holds_the_rest(self):
        self.assertEqual([0, 0], points((Check('a', 0), Check('b', 100)), BAD, GOOD))

    def test_a_mutant_must_fail_a_case(self):
        checks = tuple(Check(title, 1, mutant=(Edit(),)) for title in 'abc')
        self.assertEqual([1, 0, 0], points(checks, BAD, GOOD, CRASH))

    def test_a_catch_all_is_excused_only_beside_one_other_failure(self):
        general = run(ran(False), unloading(), catch_all=True)
        self.assertEqual([0, 30, 20], points(LAB, BAD, general, GOOD))
        self.assertEqual([50, 0, 20], points(LAB, GOOD, general, GOOD))
