# SPDX-License-Identifier: GPL-2.0
"""From what happened in the guest to marks. Each mistake is charged to one check."""
import dataclasses
import enum
import re
from collections.abc import Hashable
from dataclasses import dataclass

from harness.kbuild import Build
from harness.kernel_log import FRAME, Kind
from harness.results import Result, Status

from .lab import Check

# compare_result() and must() write these, for a call that should have worked.
UNDUE_ERROR = re.compile(r'(?:expected (?:\d+|success), got|set the scene: .*:) (E[A-Z]+)\b')
STUCK = re.compile(r'watch: it \w+ in ([\w.]+)')


@dataclass(frozen=True, eq=False)
class Run:
    """A test of @build, and then unloading the module, if the guest got that far."""
    name: str
    build: Build
    test: Result
    unloading: Result | None = None
    catch_all: bool = False

    @property
    def hung(self) -> bool:
        return any(each and each.status is Status.HUNG for each in (self.test, self.unloading))


# The runs of each check. None stands for a test that could not be run.
Runs = dict[Check, list[Run | None]]


class Verdict(enum.Enum):
    PASSED = 'ok'
    FAILED = 'FAIL'
    NOT_RUN = 'skip'
    HELD = 'held'           # it does not count, since a needed check failed
    EXCUSED = 'once'        # it failed, most likely for a mistake that another check has charged


@dataclass(frozen=True)
class Fault:
    """Why a check failed. Without a @result, the student's tests passed on a mutant."""
    run: Run
    result: Result | None

    def symptoms(self) -> set[Hashable]:
        """What would be the same wherever the same mistake shows. None stands for anything else."""
        if not self.result:
            return {None}
        report, transcript = self.result.report, self.result.transcript
        if report:
            frames = [frame[0] for frame in FRAME.finditer('\n'.join(report.lines))
                      if frame['module'] == 'hanoi']
            return {(report.kind, frames[0]) if frames else None}
        if self.result.status is Status.HUNG:
            places = [found[1] for each in transcript.log if (found := STUCK.match(each.text))]
            return {(Status.HUNG, places[-1]) if places else None}
        symptoms: set[Hashable] = set()
        for case in re.findall(r'(?s)(.*?)\n(ok|not ok) \d', transcript.output):
            if case[1] == 'not ok':
                error = UNDUE_ERROR.search(case[0])
                symptoms.add(error[1] if error else None)
        return symptoms or {None}


@dataclass(frozen=True)
class Mark:
    check: Check
    verdict: Verdict
    faults: tuple[Fault, ...] = ()

    @property
    def fault(self) -> Fault | None:
        return next(iter(self.faults), None)

    @property
    def points(self) -> int:
        return self.check.points if self.verdict in (Verdict.PASSED, Verdict.EXCUSED) else 0

    @property
    def is_unmet(self) -> bool:
        return self.verdict in (Verdict.FAILED, Verdict.NOT_RUN)

    @property
    def may_be_excused(self) -> bool:
        """Whether its verdict can depend on the other checks'."""
        return any(fault.run.catch_all or None not in fault.symptoms() for fault in self.faults)


class _Scorer:
    def __init__(self, runs: Runs, of_the_lab: tuple[Check, ...]) -> None:
        self.runs = runs
        self.every = list(dict.fromkeys(run for each in runs.values() for run in each if run))
        # Whether some check of the lab loses its marks for a leak, or a report, in any test.
        self.leaks_are_shared = any(check.leaks for check in of_the_lab)
        self.reports_are_shared = any(check.reports for check in of_the_lab)

    def _own_fault(self, check: Check, run: Run) -> Fault | None:
        test = run.test
        if check.mutant:
            caught = test.status is Status.FAILED and test.tally and test.tally.failed
            return None if caught else Fault(run, None if test.succeeded else test)
        if not (test.status is Status.PASSED or (test.succeeded and self.reports_are_shared)):
            return Fault(run, test)
        crashed = run.unloading and run.unloading.status not in (Status.PASSED, Status.FAILED)
        if crashed and not (self.leaks_are_shared or self.reports_are_shared):
            return Fault(run, run.unloading)
        return None

    def shared_faults(self, check: Check) -> list[Fault]:
        """A test that failed has been charged already, unless it used up all the memory.

        The same kind of report in a test that passed is taken for the same mistake.
        """
        faults = []
        charged = {run.test.report.kind for run in self.every
                   if run.test.report and not run.test.succeeded}
        for run in self.every:
            report = run.test.report
            if report and (check.leaks or check.reports) and report.kind is Kind.OUT_OF_MEMORY:
                faults.append(Fault(run, run.test))
            elif report and check.reports and run.test.succeeded and report.kind not in charged:
                faults.append(Fault(run, run.test))
            if run.test.succeeded and run.unloading and run.unloading.status is not Status.PASSED:
                is_leak = run.unloading.status is Status.FAILED or self.leaks_are_shared
                if check.leaks if is_leak else check.reports:
                    faults.append(Fault(run, run.unloading))
        return faults

    def mark(self, check: Check) -> Mark:
        runs = filter(None, self.runs[check])
        faults = [fault for run in runs if (fault := self._own_fault(check, run))]
        faults += self.shared_faults(check)
        if faults:
            return Mark(check, Verdict.FAILED, tuple(faults))
        # That nothing leaked means something only if some code ran to its end, and was unloaded.
        unloaded = any(run.test.succeeded and run.unloading for run in self.every)
        if None in self.runs[check] or ((check.leaks or check.reports) and not unloaded):
            return Mark(check, Verdict.NOT_RUN)
        for run in self.every:
            if check.reports and run.test.report:
                return Mark(check, Verdict.EXCUSED, (Fault(run, run.test),))
        return Mark(check, Verdict.PASSED)


def _excuse_repeats(given: list[Mark]) -> list[Mark]:
    """In work that basically works, a symptom costs marks only where it first shows."""
    basic = [mark for mark in given if mark.check.basic]
    if not basic or any(mark.is_unmet for mark in basic):
        return given
    charged: set[Hashable] = set()
    excused = []
    for mark in given:
        if mark.verdict is Verdict.FAILED:
            symptoms = {symptom for fault in mark.faults for symptom in fault.symptoms()}
            if symptoms <= charged and mark.check.points:
                mark = dataclasses.replace(mark, verdict=Verdict.EXCUSED)
            charged |= symptoms - {None}
        excused.append(mark)
    return excused


def _excuse_a_catch_all(given: list[Mark]) -> list[Mark]:
    unmet = [mark for mark in given if mark.is_unmet]
    general = [mark for mark in unmet
               if mark.faults and all(fault.run.catch_all for fault in mark.faults)]
    if len(unmet) != 2 or len(general) != 1:
        return given
    return [dataclasses.replace(mark, verdict=Verdict.EXCUSED) if mark is general[0] else mark
            for mark in given]


def verdicts(runs: Runs, of_the_lab: tuple[Check, ...]) -> list[Mark]:
    """@runs is for all the checks @of_the_lab, or for just one."""
    scorer = _Scorer(runs, of_the_lab)
    return _excuse_a_catch_all(_excuse_repeats([scorer.mark(check) for check in runs]))


def marks(runs: Runs, of_the_lab: tuple[Check, ...]) -> list[Mark]:
    """The verdicts, of which none counts unless every needed check is met."""
    given = verdicts(runs, of_the_lab)
    if any(mark.is_unmet and not mark.check.points for mark in given):
        return [Mark(mark.check, Verdict.HELD) if mark.check.points and not mark.is_unmet else mark
                for mark in given]
    return given


def charged_elsewhere(runs: Runs, of_the_lab: tuple[Check, ...]) -> list[Check]:
    """The checks that were not run, but that these tests' leaks and reports would fail."""
    scorer = _Scorer(runs, of_the_lab)
    return [check for check in of_the_lab if check not in runs and scorer.shared_faults(check)]
