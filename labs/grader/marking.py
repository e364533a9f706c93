# SPDX-License-Identifier: GPL-2.0
"""From what happened in the guest to marks. Each mistake is charged to one check."""
import enum
from dataclasses import dataclass

from harness.kbuild import Build
from harness.kernel_log import Kind
from harness.results import Result, Status

from .lab import Check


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
    HELD = 'held'           # it passed, but a needed check did not
    EXCUSED = 'once'        # it failed, most likely for a mistake that another check has charged


@dataclass(frozen=True)
class Fault:
    """Why a check failed. Without a @result, the student's tests passed on a mutant."""
    run: Run
    result: Result | None
    shown_by: Check | None = None   # the check that has the test, if the fault is a shared one


@dataclass(frozen=True)
class Mark:
    check: Check
    verdict: Verdict
    fault: Fault | None = None

    @property
    def points(self) -> int:
        return self.check.points if self.verdict in (Verdict.PASSED, Verdict.EXCUSED) else 0


class _Marker:
    def __init__(self, runs: Runs, of_the_lab: tuple[Check, ...]) -> None:
        self.runs = runs
        self.every = [(check, run) for check, each in runs.items() for run in each if run]
        # Whether some check of the lab loses its marks for a leak, or a report, in any test.
        self.leaks_are_shared = any(check.leaks for check in of_the_lab)
        self.reports_are_shared = any(check.reports for check in of_the_lab)
        self.alone = len(runs) < len(of_the_lab)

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

    def _shared_faults(self, leaks: bool, reports: bool) -> list[Fault]:
        """A test that failed has been charged already, unless it used up all the memory.

        The same kind of report in a test that passed is taken for the same mistake.
        """
        faults = []
        charged = {run.test.report.kind for _, run in self.every
                   if run.test.report and not run.test.succeeded}
        for check, run in self.every:
            report = run.test.report
            if report and (leaks or reports) and report.kind is Kind.OUT_OF_MEMORY:
                faults.append(Fault(run, run.test, shown_by=check))
            elif report and reports and run.test.succeeded and report.kind not in charged:
                faults.append(Fault(run, run.test, shown_by=check))
            if run.test.succeeded and run.unloading and run.unloading.status is not Status.PASSED:
                is_leak = run.unloading.status is Status.FAILED or self.leaks_are_shared
                if leaks if is_leak else reports:
                    faults.append(Fault(run, run.unloading, shown_by=check))
        return faults

    def mark(self, check: Check, with_catch_alls: bool = True) -> Mark:
        """A check that is run alone shows what its tests would cost other checks too."""
        runs = [run for run in self.runs[check] if run and (with_catch_alls or not run.catch_all)]
        faults = [fault for run in runs if (fault := self._own_fault(check, run))]
        faults += self._shared_faults(self.leaks_are_shared if self.alone else check.leaks,
                                      self.reports_are_shared if self.alone else check.reports)
        if faults:
            return Mark(check, Verdict.FAILED, faults[0])
        # That nothing leaked means something only if some code ran to its end, and was unloaded.
        unloaded = any(run.test.succeeded and run.unloading for _, run in self.every)
        if None in self.runs[check] or ((check.leaks or check.reports) and not unloaded):
            return Mark(check, Verdict.NOT_RUN)
        for _, run in self.every:
            if check.reports and run.test.report:
                return Mark(check, Verdict.EXCUSED, Fault(run, run.test))
        return Mark(check, Verdict.PASSED)


def marks(runs: Runs, of_the_lab: tuple[Check, ...]) -> list[Mark]:
    """@runs is for all the checks @of_the_lab, or for just one."""
    marker = _Marker(runs, of_the_lab)
    given = [marker.mark(check) for check in runs]
    unmet = [mark for mark in given if mark.verdict in (Verdict.FAILED, Verdict.NOT_RUN)]
    if any(not mark.check.points for mark in unmet):
        return [Mark(mark.check, Verdict.HELD) if mark.points else mark for mark in given]
    # These checks fail only for a catch-all test.
    general = [mark for mark in unmet if marker.mark(mark.check, False).verdict is Verdict.PASSED]
    if len(unmet) == 2 and len(general) == 1:
        given[given.index(general[0])] = Mark(general[0].check, Verdict.EXCUSED, general[0].fault)
    return given
