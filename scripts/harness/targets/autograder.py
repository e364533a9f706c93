# SPDX-License-Identifier: GPL-2.0
"""make autograder: what goes into the Gradescope image, and what runs in it."""
import json
import re
import shutil
from pathlib import Path

from .. import cache, kernels, settings
from ..course import archives, gradebook, grading, report, starters, submissions
from ..course import lab as labs
from ..course.gradebook import Row
from ..course.grading import Grade, State
from ..settings import TOP, Refusal, setting
from .student import debug_kernel

HOME = Path('/autograder')
# Of the kernel's source and build, what it takes to compile a module and the tests.
UNNEEDED = re.compile(r'debug-[^/]*/build/vmlinux$|source-[^/]*/(?!Makefile$|scripts/|include/|'
                      r'arch/(x86|arm64|arm)/|tools/testing/selftests/[^/]*$)')


def stage() -> int:
    lab, out = labs.chosen(), TOP / 'build/autograder'
    seed = settings.seed(0) if setting('SEED') else ''
    kernels.busybox(debug_kernel().arch)
    shutil.rmtree(out, ignore_errors=True)
    cache.export(out / 'cache', lambda file: not UNNEEDED.match(str(file)))
    for part in 'labs', 'module', 'scripts', 'tests':
        shutil.copytree(TOP / part, out / 'checkout' / part,
                        ignore=shutil.ignore_patterns('__pycache__', 'solutions'))
    for part in 'Kbuild', 'dkms.conf':
        shutil.copy(TOP / part, out / 'checkout')
    # The image has all its packages, and could not install one.
    (out / 'checkout/scripts/host/packages').write_text('')
    (out / 'settings').write_text(f'{lab.number} {seed}\n')
    return 0


def as_results(row: Row, output: str) -> dict[str, object]:
    """As text, so that nothing that a student's code prints is taken for HTML."""
    tests = [{'name': check['title'], 'score': check['points'], 'max_score': check['out_of'],
              'status': 'failed' if check['reason'] and not check['points'] else 'passed',
              'output': check['reason']} for check in row['checks']]
    return {'score': row['score'] or 0, 'output': output, 'tests': tests,
            'output_format': 'text', 'test_output_format': 'text'}


def grade() -> int:
    """If the harness fails there are no results, which Gradescope shows as its own failure."""
    lab, seed, file = labs.chosen(), settings.fresh_seed(), HOME / 'results/results.json'
    file.unlink(missing_ok=True)
    starters.require_sound(lab.number)
    try:
        work = submissions.find(lab, archives.read(HOME / 'submission'))
    except Refusal as refusal:
        row = gradebook.row('', lab, Grade(State.REFUSED, why=str(refusal)), [])
        output = f'This was not graded: {row["reason"]}. Hand in what make submit makes.'
    else:
        given = grading.grade(debug_kernel(), work, seed)
        if not given.state.has_score:
            raise Refusal(given.why)
        row = gradebook.row('', work.lab, given, work.notes)
        output = report.screen(work, given, seed, 'build/, if you run make grade with that SEED')
    gradebook.replace(file, json.dumps(as_results(row, output), indent=2) + '\n')
    return 0
