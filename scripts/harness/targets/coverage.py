# SPDX-License-Identifier: GPL-2.0
"""make coverage: which lines and branches of hanoi.ko the device tests reach."""
import shutil
from pathlib import Path

from .. import kbuild, kernels, process, settings, suites
from ..machine import Machine
from ..results import Status
from ..session import Session
from ..settings import TOP
from ..suites import Runner, Step
from .test import run_steps, show

# The sanitizers add branches of their own, which no correct program takes.
FLAGS = ['GCOV_PROFILE=y', 'KASAN_SANITIZE=n', 'UBSAN_SANITIZE=n']
# These are long, and reach no line of their own.
LEFT_OUT = ('limits', 'unload')
SAVE_COUNTS = 'busybox cp $(find /sys/kernel/debug/gcov -name "*.gcda") "$(cat out)" && sync'


def coverage() -> int:
    process.need('coverage')
    out = TOP / 'build/coverage'
    machine = Machine(kernels.get('debug'), shared=[Path('/')], work=out)
    shutil.rmtree(out, ignore_errors=True)
    shutil.copytree(kbuild.build(machine.kernel, 'coverage', kbuild.driver(), FLAGS).require(), out)
    machine.add('hanoi.ko', out / 'hanoi.ko')
    machine.add('out', str(out))
    steps = [Step(suite) for suite in suites.discover()
             if suite.runner is Runner.PROGRAM and suite.name not in LEFT_OUT]
    suites.equip(machine, steps)
    with Session(machine, settings.number('PATIENCE', 180)) as session:
        for name, result in run_steps(session, steps, settings.seed(1)):
            if result.status is not Status.PASSED:
                return show(name, result, 0)[1]
        session.run(SAVE_COUNTS, is_test=False)
    return process.start('gcovr', '--filter', r'module/\w+\.c', '--fail-under-line', '100', '--txt',
                         '--print-summary', '--html-details', out / 'index.html', out,
                         cwd=TOP).wait()
