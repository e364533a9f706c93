# SPDX-License-Identifier: GPL-2.0
"""make coverage: which lines and branches of hanoi.ko the device tests reach."""
import base64
import re
import shutil

from .. import kbuild, kernels, process, settings, suites
from ..guest import Machine
from ..results import Status
from ..session import Session
from ..settings import TOP
from ..suites import Step, Way
from .test import run_steps, show

# The sanitizers add branches of their own, which no correct program takes.
FLAGS = ['GCOV_PROFILE=y', 'KASAN_SANITIZE=n', 'UBSAN_SANITIZE=n']
# These are long, and reach no line of their own.
LEFT_OUT = ('limits', 'unload')


def _row(name: str, figures: list[int]) -> None:
    print('{:20} {:5}/{:<5} {:7}/{:<5}'.format(name, *figures))


def _report(listings: dict[str, str]) -> int:
    rows, missed = [], []
    print(f'{"":20} {"lines run":>11} {"branches taken":>13}')
    for name, listing in listings.items():
        lines = re.findall(r'^ *[0-9#]+\*?:.*', listing, re.M)
        never = [f'{name}{line}' for line in lines if line.lstrip().startswith('#')]
        branches = re.findall(r'^branch +\d+ (?:taken (\d+))?', listing, re.M)
        rows.append([len(lines) - len(never), len(lines),
                     sum(bool(int(count or 0)) for count in branches), len(branches)])
        missed += never
        _row(name, rows[-1])
    totals = [sum(column) for column in zip(*rows)]
    _row('all', totals)
    print('\n'.join(['Never run:', *missed]) if missed else
          'Every line ran; build/coverage/*.gcov has the counts.')
    return int(bool(missed) or not totals[1])


def coverage() -> int:
    machine, out = Machine(kernels.get('debug')), TOP / 'build/coverage'
    shutil.rmtree(out, ignore_errors=True)
    shutil.copytree(kbuild.build(machine.kernel, 'coverage', kbuild.driver(), FLAGS).require(), out)
    machine.add('hanoi.ko', out / 'hanoi.ko')
    steps = [Step(suite) for suite in suites.discover()
             if suite.way is Way.PROGRAM and suite.name not in LEFT_OUT]
    suites.equip(machine, steps)
    with Session(machine, settings.number('PATIENCE', 180)) as session:
        for name, result in run_steps(session, steps, settings.seed(1)):
            if result.status is not Status.PASSED:
                return show(name, result, 0)[1]
        counts = session.run('gcov_counts', is_test=False).transcript.output
    process.run('tar', '-x', '-C', out, text=base64.b64decode(counts))

    listings = {}
    for file in sorted(TOP.glob('module/*.c')):
        text = process.run('gcov', '--branch-probabilities', '--branch-counts', '--stdout',
                           '--object-directory', out, f'module/{file.name}', cwd=TOP)
        listings[file.name] = ''.join(part for part in re.split(r'(?m)^(?=.*:Source:)', text)
                                      if f'module/{file.name}' in part.partition('\n')[0])
        (out / f'{file.name}.gcov').write_text(listings[file.name])
    return _report(listings)
