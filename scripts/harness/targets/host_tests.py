# SPDX-License-Identifier: GPL-2.0
"""The tests of the harness and of the make targets. They run on the host."""
import os
import re
import unittest
from collections.abc import Iterator
from pathlib import Path

from .. import process, results, selection, settings, test_base
from ..settings import TOP, say, setting
from ..suites import Runner, Suite
from .test import Counts, conclude


def _cases(tests: unittest.TestSuite | unittest.TestCase) -> Iterator[unittest.TestCase]:
    if isinstance(tests, unittest.TestCase):
        yield tests
    else:
        for each in tests:
            yield from _cases(each)


def unit_tests(folder: Path) -> Counts:
    """TEST names files, classes or cases."""
    cases = selection.choose(_cases(unittest.TestLoader().discover(str(folder), '*_test.py')),
                             lambda case: re.split(r'(?:_test)?\.(?:test_)?', case.id()))
    outcome = unittest.TextTestRunner().run(unittest.TestSuite(cases))
    # Each failed subtest is listed by itself.
    failed = len({getattr(test, 'test_case', test).id()
                  for test, _ in outcome.failures + outcome.errors + outcome.skipped})
    return outcome.testsRun - failed, failed


def harness() -> int:
    return conclude([unit_tests(TOP / 'tests/harness')])


def _names(suite: Suite, case: str) -> list[str]:
    is_quick = case in selection.fields(suite.file).get('Quick', '').split()
    return [suite.name, case, 'quick'] if is_quick else [suite.name, case]


def _shell_suites(*names: str) -> int:
    """Run files of tests/targets."""
    found = [Suite.read(TOP / f'tests/targets/{name}_test.sh', Runner.SHELL) for name in names]
    chosen = selection.choose([(suite, case) for suite in found for case in suite.cases],
                              lambda test: _names(*test))
    process.need('test', 'gdb')
    settings.forget()
    counts = []
    for suite in found:
        if cases := [f'test_{case}' for its_suite, case in chosen if its_suite is suite]:
            status, output = process.attempt('env', 'SHUNIT_COLOR=none', 'bash', '/usr/bin/shunit2',
                                             suite.file, *cases, cwd=TOP, echo=True)
            result = results.judge(results.Transcript(output, exit_status=status))
            if result.status is not results.Status.PASSED:
                print(f'FAIL  {suite.name}: {results.describe(result)}')
            counts.append(result.counts)
    return conclude(counts)


def scripts() -> int:
    return _shell_suites('run', 'own_module', 'build', 'faults')


def kvm() -> int:
    process.need('patch')
    return _shell_suites('kvm')


def container() -> int:
    os.environ.update(test_base.for_containers(), CONTAINER='')
    return _shell_suites('container')


def install() -> int:
    process.need('packaging', 'vm-amd64')
    if os.getuid():
        say('Making a Debian root and entering it takes root, so this runs with sudo.')
        os.execvp('sudo', ['sudo', f'TEST={setting("TEST")}', f'{TOP}/scripts/host/route',
                           'test-install'])
    return _shell_suites('install')
