# SPDX-License-Identifier: GPL-2.0
"""Counting the cases in the output of kselftest, KUnit and shunit2."""
import re
from dataclasses import dataclass

from .kernel_log import Message

NOT_EVIDENCE = re.compile(r' *(ok |K?TAP version|1\.\.)| *# +(RUN|OK|FAIL|Starting|Totals:|FAILED:|'
                          r'PASSED:|Subtest:|module:) |# \w+: pass:|$|'
                          r'.*(!= !difference|terminated by assertion|: Test failed$)')


@dataclass(frozen=True)
class Tally:
    passed: int = 0
    failed: int = 0     # a skipped case too
    planned: int = 0


def ktap_lines(log: list[Message]) -> list[str]:
    """KUnit's output as plain TAP. It is in the kernel's log, with each suite's cases indented."""
    lines = [message.text for message in log if message.from_kernel]
    start = next((at for at, line in enumerate(lines) if re.match(' *K?TAP version', line)), None)
    kept = []
    for before, line in zip(lines[start:], lines[start + 1:]) if start is not None else ():
        if line[:4] == '    ':
            kept.append(line[4:])
        elif line and not before:
            kept.append(f'# {line}')    # an assertion's own message, which KUnit does not indent
    return kept


def count(lines: list[str]) -> Tally:
    passed = failed = planned = 0
    in_good_case = False
    for line in lines:
        if plan := re.fullmatch(r'1\.\.(\d+)|Ran (\d+) tests?\.', line):
            planned += int(plan[1] or plan[2])
        elif re.match(r'not ok \d|ok \d.*# SKIP', line):
            failed += 1
        elif re.match(r'ok \d', line):
            passed += 1
        elif re.fullmatch(r'test_\w+', line):
            # shunit2 names a case as it starts, and then says nothing unless it fails.
            passed, in_good_case = passed + 1, True
        elif re.match('ASSERT:|shunit2:ERROR', line) and in_good_case:
            passed, failed, in_good_case = passed - 1, failed + 1, False
    return Tally(passed, failed, planned)


def evidence(lines: list[str]) -> list[str]:
    """The lines that can explain a failure."""
    kept = [line for line in lines if not NOT_EVIDENCE.match(line)]
    return [line for line, following in zip(kept, [*kept[1:], 'test_'])
            if not (re.fullmatch(r'test_\w+', line) and following.startswith(('test_', 'Ran ')))]
