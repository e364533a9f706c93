# SPDX-License-Identifier: GPL-2.0
"""What became of a step, as a value; and, last of all, as a sentence."""
import enum
import re
from dataclasses import dataclass, field

from . import kernel_log, tap
from .kernel_log import Kind, Message, Report


class Status(enum.Enum):
    PASSED = enum.auto()
    FAILED = enum.auto()
    KERNEL_REPORT = enum.auto()
    HUNG = enum.auto()
    HARNESS_ERROR = enum.auto()     # it says nothing about the code under test


@dataclass(frozen=True)
class Transcript:
    """All that was seen of one command. It has an @exit_status only if it came to its end."""
    output: str = ''
    log: list[Message] = field(default_factory=list)
    exit_status: int | None = None
    taint: int = 0
    out_of_patience: bool = False
    starved: bool = False   # the host kept the guest waiting for most of the time
    breakdown: str = ''     # what went wrong outside the guest


@dataclass(frozen=True)
class Result:
    status: Status
    transcript: Transcript
    tally: tap.Tally | None = None      # None if the command was not a test
    report: Report | None = None
    evidence: tuple[str, ...] = ()

    @property
    def succeeded(self) -> bool:
        """Whether the command itself did well, whatever the kernel reported meanwhile."""
        return _succeeded(self.transcript, self.tally)

    @property
    def counts(self) -> tuple[int, int]:
        """Cases passed and failed. A step that did not pass is at least one failure."""
        tally = self.tally or tap.Tally()
        return tally.passed, max(tally.failed, int(self.status is not Status.PASSED))


def _succeeded(transcript: Transcript, tally: tap.Tally | None) -> bool:
    return transcript.exit_status == 0 and (
        tally is None or (not tally.failed and 0 < tally.passed == tally.planned))


def judge(transcript: Transcript, is_test: bool = True) -> Result:
    lines = transcript.output.splitlines() + tap.ktap_lines(transcript.log)
    tally = tap.count(lines) if is_test else None
    report = kernel_log.first_report(transcript.log) or kernel_log.report_of_taint(transcript.taint)
    if transcript.breakdown:
        status = Status.HARNESS_ERROR
    elif report:
        by_the_clock = transcript.starved and report.kind is Kind.STALL
        status = Status.HARNESS_ERROR if by_the_clock else Status.KERNEL_REPORT
    elif transcript.out_of_patience:
        status = Status.HUNG
    elif transcript.exit_status is None:
        status, report = Status.KERNEL_REPORT, Report(Kind.OOPS, 'a reset, with no message')
    elif _succeeded(transcript, tally):
        status = Status.PASSED
    else:
        status = Status.HARNESS_ERROR if transcript.starved else Status.FAILED
    return Result(status, transcript, tally, report, tuple(tap.evidence(lines)[:150]))


def describe_report(report: Report) -> str:
    if report.kind is Kind.OUT_OF_MEMORY:
        victim = re.search(r'\((.*?)\)', report.headline)
        return f'the guest ran out of memory, and killed {victim[1] if victim else "a process"}'
    return f'the kernel reported: {report.headline}'


def describe(result: Result) -> str:
    """Why a step did not pass."""
    tally = result.tally
    if result.status is Status.HARNESS_ERROR:
        return result.transcript.breakdown or 'the machine was too busy to run the guest'
    if result.report:
        return describe_report(result.report)
    if result.status is Status.HUNG:
        return 'it hung, and was stopped'
    if tally and tally.failed:
        return f'{tally.failed} of {tally.passed + tally.failed} failed'
    if tally and not tally.passed:
        return 'no test ran'
    if tally and tally.passed != tally.planned:
        return f'only {tally.passed} of the planned tests reported'
    return f'it ended with status {result.transcript.exit_status}'


def details(result: Result) -> list[str]:
    return [*result.evidence, *(result.report.lines if result.report else ())]
