# SPDX-License-Identifier: GPL-2.0
"""Grading one student's work: build it, run its lab's checks, and mark them."""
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
from harness.results import Transcript
from harness.settings import Refusal
from harness.suites import Runner, Step

from . import fixtures, marking, review, starters
from . import lab as labs
from .archives import Unidentified
from .build import Builder, Trouble
from .examiner import Command, Examiner, passed
from .intake import Work
from .lab import Check, Lab, Test
from .marking import Mark, Run, Runs
from .sandbox import Sandbox

# For one submission in all. Gradescope allows ten minutes.
MOST_SECONDS = 8 * 60
LEAST_FREE_BYTES = 100 << 20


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

    @property
    def score(self) -> int:
        return sum(mark.points for mark in self.marks)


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


class Grader:
    """Making one prepares all that the lab needs, so a broken lab is not blamed on a student."""

    def __init__(self, lab: Lab, sandbox: Sandbox, seed: int, kernel: str = 'debug') -> None:
        self.lab, self.sandbox, self.seed = lab, sandbox, seed
        starters.starter(lab)
        fixtures.steps_of(lab)
        self.kernel = fixtures.debug_kernel(kernel)
        self.target = fixtures.for_grading(self.kernel, lab)
        fixtures.watch(self.kernel)
        fixtures.mutants(self.kernel, lab)
        needs_32_bits = any(test.kernel_32 for check in lab.check for test in check.tests)
        self.narrow = fixtures.for_32_bits() if needs_32_bits else None

    def _can_run(self, test: Test) -> bool:
        return self.kernel.arch == AMD64 or not test.program_32

    def _commands(self, check: Check, examiner: Examiner) -> list[Command]:
        tests = [test for test in check.tests if self._can_run(test) and not test.kernel_32]
        commands = [examiner.command_for(*batch) for batch in _batches(self.lab, tests)]
        return [*commands, examiner.command_for_own_tests(check)] if check.own_tests else commands

    def _on_32_bits(self, work: Work, steps: list[Step], deadline: float) -> dict[Step, Run | None]:
        if not self.narrow or not steps:
            return {}
        with Examiner(self.narrow.kernel, self.lab, steps, self.seed, deadline) as examiner:
            built = Builder(work, self.narrow, self.sandbox, deadline).build()
            if not built.succeeded:
                said = 'a 32-bit kernel cannot link it, most likely for a % or / of a u64; ' \
                       f'use hanoi_mod3() or div_u64()\n{built.messages}'
                failure = results.judge(Transcript(f'1..1\n{said}\nnot ok 1', exit_status=1))
                return {steps[0]: Run('32 bits', built, failure)}
            examiner.take(built)
            return {step: examiner.run(examiner.command_for(step)) for step in steps}

    def _examine(self, work: Work, checks: tuple[Check, ...], examiner: Examiner,
                 to_the_end: bool) -> Runs:
        """The 32-bit kernel, if the checks need one, runs beside the ordinary one."""
        commands = {check: self._commands(check, examiner) for check in checks}
        narrow = {fixtures.step_of(self.lab, test): check
                  for check in checks for test in check.tests if test.kernel_32}
        with ThreadPoolExecutor() as pool:
            on_32_bits = pool.submit(self._on_32_bits, work, list(narrow), examiner.deadline)
            for check in checks:
                if not examiner.run_check(commands[check]) and not to_the_end:
                    break
        # A test that also fails in the ordinary kernel shows no fault of portability.
        counted = {step: run for step, run in on_32_bits.result().items()
                   if passed(run) or passed(examiner.run(examiner.command_for(step)))}
        examiner.shut_down()
        runs = {check: [*map(examiner.runs.get, commands[check])] for check in checks}
        for step, run in counted.items():
            runs[narrow[step]].append(run)
        return runs

    def _notes(self, runs: Runs) -> Iterator[str]:
        for check, its_runs in runs.items():
            if not all(map(self._can_run, check.tests)):
                yield (f'"{check.title}" was not fully tested, since this processor runs no '
                       '32-bit programs; what could not be tested costs no marks')
            for run in filter(None, its_runs):
                yield from re.findall('^# NOTE: (.*)', run.test.transcript.output, re.M)

    def _rule_out_another_format(self, work: Work, deadline: float) -> None:
        """Loose files that fit another format's starter are not the student's mistake."""
        for number in set(range(self.lab.since, labs.FORMAT + 1)) - {self.lab.format}:
            lab = labs.load(self.lab.number, number)
            if Builder(dataclasses.replace(work, lab=lab), fixtures.for_grading(self.kernel, lab),
                       self.sandbox, deadline).build().succeeded:
                raise Unidentified(f'{min(work.sources)} builds with the starter of format '
                                   f'{number}, but not of {self.lab.format}; grade it apart with '
                                   f'FORMAT={number}')

    def _grade(self, work: Work, checks: tuple[Check, ...], to_the_end: bool) -> Grade:
        deadline = time.monotonic() + MOST_SECONDS
        steps = [fixtures.step_of(self.lab, test) for check in checks for test in check.tests
                 if self._can_run(test)]
        _require_room()
        with Examiner(self.kernel, self.lab, steps, self.seed, deadline) as examiner, \
                ThreadPoolExecutor() as pool:
            build = Builder(work, self.target, self.sandbox, deadline).build()
            if build.succeeded:
                remarks = pool.submit(review.remarks, work, build.messages, self.sandbox)
                examiner.take(build)
                runs = self._examine(work, checks, examiner, to_the_end)
                work.notes += [n for n in dict.fromkeys(self._notes(runs)) if n not in work.notes]
                every = dict.fromkeys(filter(None, itertools.chain(*runs.values())))
                return Grade(State.GRADED, '', marking.marks(runs, self.lab.check), list(every),
                             build, examiner.kmemleak, remarks.result())
        _require_room()
        cache.rule_out_damage()
        if not work.has_label:
            self._rule_out_another_format(work, deadline)
        unrun = marking.marks({check: [None] for check in checks}, checks)
        return Grade(State.DOES_NOT_BUILD, marks=unrun, build=build)

    def grade(self, work: Work, only: Check | None = None, to_the_end: bool = True) -> Grade:
        """A fault of the harness or of the machine gives no marks at all, not low ones.

        Without @to_the_end, it stops at the first check that fails.
        """
        try:
            return self._grade(work, (only,) if only else self.lab.check, to_the_end)
        except cache.Damaged:
            raise
        except TimeoutError:
            return Grade(State.REFUSED, 'it took more than 8 minutes, which is the most allowed')
        except Unidentified as refusal:
            return Grade(State.REFUSED, str(refusal))
        except (Refusal, OSError) as trouble:
            return Grade(State.HARNESS_ERROR, str(trouble))
