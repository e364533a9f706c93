# SPDX-License-Identifier: GPL-2.0
"""From what happened in the guest to marks. Each mistake is charged to one check."""
import enum
from dataclasses import dataclass

from ..results import Result, Status
from .lab import CATCH_ALL, LEAKS, MUST_FAIL, REPORTS, Check


@dataclass(frozen=True)
class Run:
    """One step: the test, and then unloading the module, if the guest got that far."""
    name: str
    test: Result
    unloading: Result | None = None


class Verdict(enum.Enum):
    PASSED = 'ok'
    FAILED = 'FAIL'
    NOT_RUN = 'skip'
    HELD = 'held'           # it passed, but a needed check did not
    EXCUSED = 'once'        # a catch-all failed, most likely for a mistake already charged


@dataclass(frozen=True)
class Fault:
    """Why a check failed. Without a @result, a step that had to fail passed."""
    step: str
    result: Result | None
    in_unloading: bool = False
    had_to_fail: bool = False
    shown_by: Check | None = None   # the check that has the step, if the fault is a shared one


@dataclass(frozen=True)
class Mark:
    check: Check
    verdict: Verdict
    fault: Fault | None = None

    @property
    def points(self) -> int:
        return self.check.points if self.verdict in (Verdict.PASSED, Verdict.EXCUSED) else 0


def _own_fault(word: str, run: Run, owned: set[str]) -> Fault | None:
    """@owned has LEAKS and REPORTS if some check answers for those in every step."""
    test = run.test
    if word.startswith(MUST_FAIL):
        caught = test.status is Status.FAILED and test.tally and test.tally.failed
        return None if caught else Fault(run.name, None if test.succeeded else test,
                                         had_to_fail=True)
    if not (test.status is Status.PASSED or (test.succeeded and REPORTS in owned)):
        return Fault(run.name, test)
    if run.unloading and run.unloading.status not in (Status.PASSED, Status.FAILED) and not owned:
        return Fault(run.name, run.unloading, in_unloading=True)
    return None


def _shared_faults(answers_for: set[str], runs: list[tuple[Check, Run]],
                   owned: set[str]) -> list[Fault]:
    """A step that failed has been charged already, whatever else it did.

    The same kind of report in a step that passed is taken for the same mistake.
    """
    faults = []
    charged = {run.test.report.kind for _, run in runs
               if run.test.report and not run.test.succeeded}
    for check, run in (each for each in runs if each[1].test.succeeded):
        if run.test.report and run.test.report.kind not in charged and REPORTS in answers_for:
            faults.append(Fault(run.name, run.test, shown_by=check))
        if run.unloading and run.unloading.status is not Status.PASSED:
            leaked = run.unloading.status is Status.FAILED
            if (LEAKS if leaked or LEAKS in owned else REPORTS) in answers_for:
                faults.append(Fault(run.name, run.unloading, in_unloading=True, shown_by=check))
    return faults


def _mark(check: Check, runs: dict[str, list[Run]], every: list[tuple[Check, Run]],
          owned: set[str], alone: bool) -> Mark:
    """A check that is run @alone shows what its steps would cost other checks too."""
    words = [word for word in check.words if word not in (LEAKS, REPORTS)]
    faults = [fault for word, name in zip(words, check.steps) for run in runs.get(name, [])
              if (fault := _own_fault(word, run, owned))]
    faults += _shared_faults(owned if alone else set(check.words), every, owned)
    if faults:
        return Mark(check, Verdict.FAILED, faults[0])
    # That nothing leaked means something only if some code ran to its end, and was unloaded.
    unproven = LEAKS in check.words and not any(run.test.succeeded and run.unloading
                                                for _, run in every)
    if unproven or not all(name in runs for name in check.steps):
        return Mark(check, Verdict.NOT_RUN)
    return Mark(check, Verdict.PASSED)


def marks(runs: dict[Check, dict[str, list[Run]]], of_the_lab: tuple[Check, ...]) -> list[Mark]:
    """@runs has the steps that ran, by name, for all the checks @of_the_lab or for just one."""
    every = [(check, run) for check, steps in runs.items() for each in steps.values()
             for run in each]
    owned = {word for check in of_the_lab for word in check.words} & {LEAKS, REPORTS}
    given = [_mark(check, steps, every, owned, len(runs) < len(of_the_lab))
             for check, steps in runs.items()]
    unmet = [mark for mark in given if mark.verdict is not Verdict.PASSED]
    if any(not mark.check.points for mark in unmet):
        return [Mark(mark.check, Verdict.HELD) if mark.points else mark for mark in given]
    general = [mark for mark in unmet if mark.fault and mark.check.words[0].startswith(CATCH_ALL)]
    if len(unmet) == 2 and len(general) == 1:
        given[given.index(general[0])] = Mark(general[0].check, Verdict.EXCUSED, general[0].fault)
    return given
