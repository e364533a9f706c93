# SPDX-License-Identifier: GPL-2.0
"""From results to marks."""
import itertools
import unittest

from grader import scoring
from grader.lab import Check, Edit
from grader.scoring import Run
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
    return [mark.points for mark in scoring.marks({c: [r] for c, r in zip(checks, runs)}, checks)]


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

    def test_a_check_has_the_same_verdict_alone(self):
        for runs in itertools.product([GOOD, BAD, LEAKY, CRASH], repeat=3):
            whole = scoring.verdicts({check: [run] for check, run in zip(LAB, runs)}, LAB)
            for check, its_run, mark in zip(LAB[:2], runs, whole):
                self.assertEqual(mark.verdict, scoring.verdicts({check: [its_run]}, LAB)[0].verdict)
        self.assertEqual([LAB[2]], scoring.charged_elsewhere({LAB[0]: [LEAKY]}, LAB))

    def test_a_symptom_is_charged_once_if_the_basics_work(self):
        def gives(error):
            output = f'1..1\n# read: expected 16, got {error}\nnot ok 1\n'
            return run(results.judge(Transcript(output, exit_status=1)), unloading())

        checks = Check('a', 10, basic=True), Check('b', 20), Check('c', 30)
        self.assertEqual([10, 0, 30], points(checks, GOOD, gives('EFAULT'), gives('EFAULT')))
        self.assertEqual([10, 0, 0], points(checks, GOOD, gives('EFAULT'), gives('EIO')))
        self.assertEqual([10, 0, 0], points(checks, GOOD, BAD, BAD))
        self.assertEqual([0, 0, 0], points(checks, *[gives('EIO')] * 3))

    def test_what_did_not_run_earns_nothing(self):
        self.assertEqual([50, 0, 0], points(LAB, GOOD, None, None))
        self.assertEqual(0, scoring.marks({LAB[0]: [BAD], LAB[2]: []}, LAB[::2])[1].points)

    def test_a_needed_check_holds_the_rest(self):
        self.assertEqual([0, 0], points((Check('a', 0), Check('b', 100)), BAD, GOOD))

    def test_a_mutant_must_fail_a_case(self):
        checks = tuple(Check(title, 1, mutant=(Edit(),)) for title in 'abc')
        self.assertEqual([1, 0, 0], points(checks, BAD, GOOD, CRASH))

    def test_a_catch_all_is_excused_only_beside_one_other_failure(self):
        general = run(ran(False), unloading(), catch_all=True)
        self.assertEqual([0, 30, 20], points(LAB, BAD, general, GOOD))
        self.assertEqual([50, 0, 20], points(LAB, GOOD, general, GOOD))
