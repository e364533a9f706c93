# SPDX-License-Identifier: GPL-2.0
"""From one student's work to its grade: build it, run its lab's tests, and score them."""
import dataclasses
import enum
import itertools
import re
import shutil
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from harness import cache, results
from harness.arch import AMD64
from harness.kbuild import Build
from harness.machine import Sandbox
from harness.results import Transcript
from harness.settings import Refusal
from harness.suites import Runner, Step

from . import fixtures, review, scoring
from .archives import Unidentified
from .build import Builder, Trouble, first_error
from .guest_tester import Command, GuestTester, passed
from .intake import Work
from .lab import Check, Lab, Test
from .scoring import Mark, Run, Runs, Verdict

# For one submission in all. Gradescope allows ten minutes.
MOST_SECONDS = 8 * 60
LEAST_FREE_BYTES = 100 << 20
# The compiler's own functions for dividing, which the kernel does not have.
LONG_DIVISION = re.compile(r'\b__u?(div|mod|divmod)di\d\b')


class State(enum.Enum):
    """The values are the status in grades.json and grades.csv."""
    GRADED = 'graded'
    DOES_NOT_BUILD = 'does-not-build'
    NO_WORK = 'no-work'
    REFUSED = 'refused'
    HARNESS_ERROR = 'harness-error'

    @property
    def has_score(self) -> bool:
        return self not in (State.REFUSED, State.HARNESS_ERROR)


@dataclass
class Grade:
    state: State
    why: str = ''               # for a state that has no marks
    marks: list[Mark] = field(default_factory=list)
    runs: list[Run] = field(default_factory=list)
    build: Build = Build(False, '', Path('/nonexistent'), AMD64)
    kmemleak: str = ''
    remarks: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def score(self) -> int:
        return sum(mark.points for mark in self.marks)

    def beyond_doubt(self, work: Work) -> 'Grade':
        """For a score that will count. It stands only if nothing handed in could earn more."""
        if work.doubts and self.state.has_score and self.score < work.lab.full_marks:
            return Grade(State.REFUSED, work.doubts[0], build=self.build, notes=self.notes)
        return self


def _require_room() -> None:
    """On a full disk, the compiler's failure would look like the student's."""
    for folder in cache.root(), Path(tempfile.gettempdir()):
        if shutil.disk_usage(folder).free < LEAST_FREE_BYTES:
            raise Trouble(f'less than 100 MB is free in {folder}; make room')


def _batches(lab: Lab, tests: list[Test]) -> list[tuple[Step, Test]]:
    """Cases of one program share a load of the module, which saves much of the time."""
    batches: dict[object, tuple[Step, Test]] = {}
    for test in tests:
        step = fixtures.step_of(lab, test)
        key = (step.suite, step.compat, test.parties, test.rivals, test.without, test.catch_all)
        if step.suite.runner is Runner.PROGRAM and key in batches:
            step = dataclasses.replace(step, cases=batches[key][0].cases + step.cases)
        batches[key if step.suite.runner is Runner.PROGRAM else step] = step, test
    return list(batches.values())


class Pipeline:
    """Making one prepares all that the lab needs, so a broken lab is not blamed on a student."""

    def __init__(self, lab: Lab, sandbox: Sandbox, seed: int, kernel: str = 'debug') -> None:
        self.sandbox, self.seed = sandbox, seed
        fixtures.steps_of(lab)
        self.kernel = fixtures.debug_kernel(kernel)
        self.target = fixtures.for_grading(self.kernel, lab)
        fixtures.mutants(self.kernel, lab)
        needs_32_bits = any(test.kernel_32 for check in lab.check for test in check.tests)
        self.narrow = fixtures.for_32_bits() if needs_32_bits else None

    def _can_run(self, test: Test) -> bool:
        return self.kernel.arch == AMD64 or not test.program_32

    def _commands(self, check: Check, tester: GuestTester) -> list[Command]:
        tests = [test for test in check.tests if self._can_run(test) and not test.kernel_32]
        commands = [tester.command_for(step, test) for step, test in _batches(tester.lab, tests)]
        if check.own_tests:
            commands.append(tester.command_for_own_tests(check))
        return commands

    def _on_32_bits(self, work: Work, steps: list[Step], deadline: float) -> dict[Step, Run | None]:
        if not steps:
            return {}
        target = fixtures.for_32_bits()
        with GuestTester(target.kernel, work.lab, steps, self.seed, deadline,
                         self.sandbox) as tester:
            built = Builder(work, target, self.sandbox, deadline).build()
            if not built.succeeded:
                said = f'a 32-bit kernel cannot build it: {first_error(built)[0]}'
                if LONG_DIVISION.search(built.messages):
                    said = ('a 32-bit kernel cannot link a % or / of a u64; '
                            'use hanoi_mod3() or div_u64()')
                failure = results.judge(Transcript(f'1..1\n{said}\nnot ok 1', exit_status=1))
                return {steps[0]: Run('32 bits', built, failure)}
            tester.take(built)
            return {step: tester.run(tester.command_for(step)) for step in steps}

    def _run_tests(self, work: Work, checks: tuple[Check, ...], tester: GuestTester,
                   to_the_end: bool = True) -> Runs:
        """The 32-bit kernel, if the checks need one, runs beside the ordinary one."""
        commands = {check: self._commands(check, tester) for check in checks}
        narrow = {fixtures.step_of(work.lab, test): check
                  for check in checks for test in check.tests if test.kernel_32}
        with ThreadPoolExecutor() as pool:
            on_32_bits = pool.submit(self._on_32_bits, work, list(narrow), tester.deadline)
            for check in checks:
                if not tester.run_check(commands[check]) and not to_the_end:
                    break
        # A test that also fails in the ordinary kernel shows no fault of portability.
        counted = {step: run for step, run in on_32_bits.result().items()
                   if passed(run) or passed(tester.run(tester.command_for(step)))}
        tester.shut_down()
        runs = {check: tester.runs_of(commands[check]) for check in checks}
        for step, run in counted.items():
            runs[narrow[step]].append(run)
        return runs

    def _run_one_check(self, work: Work, check: Check, tester: GuestTester) -> Runs:
        """It has the verdict that it has in a full run. If that takes the others, they run too."""
        every_check = work.lab.check
        if not (check.leaks or check.reports):
            runs = self._run_tests(work, (check,), tester)
            if not scoring.verdicts(runs, every_check)[0].may_be_excused:
                return runs
        return self._run_tests(work, every_check, tester)

    def _notes(self, lab: Lab, runs: Runs) -> Iterator[str]:
        for check in scoring.charged_elsewhere(runs, lab.check):
            yield f'these tests also make check {lab.check.index(check) + 1} fail'
        for check, its_runs in runs.items():
            if not all(map(self._can_run, check.tests)):
                yield (f'"{check.title}" was not fully tested, since this processor runs no '
                       '32-bit programs; what could not be tested costs no marks')
            for run in filter(None, its_runs):
                yield from re.findall('^# NOTE: (.*)', run.test.transcript.output, re.M)

    def _grade(self, work: Work, only: Check | None, to_the_end: bool) -> Grade:
        lab, deadline = work.lab, time.monotonic() + MOST_SECONDS
        steps = [fixtures.step_of(lab, test) for check in lab.check for test in check.tests
                 if self._can_run(test)]
        _require_room()
        with GuestTester(self.kernel, lab, steps, self.seed, deadline, self.sandbox) as tester, \
                ThreadPoolExecutor() as pool:
            build = Builder(work, self.target, self.sandbox, deadline).build()
            if not build.succeeded:
                _require_room()
                cache.rule_out_damage()
                unrun = [Mark(check, Verdict.NOT_RUN) for check in ([only] if only else lab.check)]
                return Grade(State.DOES_NOT_BUILD, marks=unrun, build=build)
            remarks = pool.submit(review.remarks, work, build.messages, self.sandbox)
            tester.take(build)
            if only:
                runs = self._run_one_check(work, only, tester)
                marks = [mark for mark in scoring.verdicts(runs, lab.check) if mark.check == only]
            else:
                runs = self._run_tests(work, lab.check, tester, to_the_end)
                marks = scoring.marks(runs, lab.check)
        every_run = dict.fromkeys(filter(None, itertools.chain(*runs.values())))
        return Grade(State.GRADED, marks=marks, runs=list(every_run), build=build,
                     kmemleak=tester.kmemleak, remarks=remarks.result(),
                     notes=list(self._notes(lab, runs)))

    def grade(self, work: Work, only: Check | None = None, to_the_end: bool = True) -> Grade:
        """A fault of the harness or of the machine gives no marks at all, not low ones.

        Without @to_the_end, it stops at the first check that fails.
        """
        try:
            grade = self._grade(work, only, to_the_end)
        except cache.Damaged:
            raise
        except TimeoutError:
            grade = Grade(State.REFUSED, 'it took more than 8 minutes, which is the most allowed')
        except Unidentified as refusal:
            grade = Grade(State.REFUSED, str(refusal))
        except (Refusal, OSError) as trouble:
            grade = Grade(State.HARNESS_ERROR, str(trouble))
        grade.notes = list(dict.fromkeys(work.notes + grade.notes))
        return grade
