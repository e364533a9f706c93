# SPDX-License-Identifier: GPL-2.0
"""make autograder: what goes into the Gradescope image, and what runs in it."""
import json
import re
import shutil
from pathlib import Path

from harness import cache, kbuild, kernels, settings
from harness.settings import TOP, Refusal, setting

from .. import archives, handout, intake, labels, report, result_files, sandbox
from .. import lab as labs
from ..layouts import Owner
from ..pipeline import Grade, Pipeline, State

HOME = Path('/autograder')
# Of the kernel's source and build, what it takes to compile a module and the tests.
UNNEEDED = re.compile(r'debug-[^/]*/build/vmlinux$|source-[^/]*/(?!Makefile$|scripts/|include/|'
                      r'arch/(x86|arm64|arm)/|tools/testing/selftests/[^/]*$)')


def stage() -> int:
    given, out = handout.chosen(), TOP / 'build/autograder'
    lab = given.lab
    seed = settings.seed(0) if setting('SEED') else ''
    pipeline = Pipeline(lab, sandbox.none, 0)
    for target in filter(None, [pipeline.target, pipeline.narrow]):
        kernels.busybox(target.kernel.arch)
    shutil.rmtree(out, ignore_errors=True)
    cache.export(out / 'cache', lambda file: not UNNEEDED.match(str(file)))
    for part in 'labs', 'module', 'scripts', 'tests':
        shutil.copytree(TOP / part, out / 'checkout' / part,
                        ignore=shutil.ignore_patterns('__pycache__', 'solutions'))
    kbuild.write(out / 'checkout', kbuild.driver())
    shutil.copytree(labs.LABS / 'grader/autograder', out, dirs_exist_ok=True)
    # The image has all its packages, and could not install one.
    (out / 'checkout/scripts/host/packages').write_text('')
    (out / 'settings').write_text(f'{lab.number} {lab.format} {seed}\n')
    if setting('STARTER'):
        label = labels.write(lab, labels.checksums(given.starter))
        kbuild.write(out / 'starter', given.starter | label)
    return 0


def as_results(row: result_files.Row, output: str) -> dict[str, object]:
    """As text, so that nothing that a student's code prints is taken for HTML."""
    tests = [{'name': check['title'], 'score': check['points'], 'max_score': check['out_of'],
              'status': 'failed' if check['reason'] and not check['points'] else 'passed',
              'output': check['reason']} for check in row['checks']]
    return {'score': row['score'] or 0, 'output': output, 'tests': tests,
            'output_format': 'text', 'test_output_format': 'text'}


def grade() -> int:
    """If the harness fails there are no results, which Gradescope shows as its own failure."""
    given, file = handout.chosen(), HOME / 'results/results.json'
    file.unlink(missing_ok=True)
    pipeline = Pipeline(given.lab, sandbox.choose(sandbox.another_user), settings.fresh_seed())
    try:
        work = intake.find(given, archives.read(archives.in_folder(HOME / 'submission')))
        outcome = pipeline.grade(work).beyond_doubt(work)
    except archives.Unidentified as refusal:
        outcome = Grade(State.REFUSED, str(refusal))
    if outcome.state is State.HARNESS_ERROR:
        raise Refusal(outcome.why)
    row = result_files.row(Owner(''), given.lab, outcome, pipeline.seed)
    if outcome.state is State.REFUSED:
        output = f'This was not graded: {row["reason"]}. Hand in what make submit makes.'
    else:
        output = report.screen(work, outcome, pipeline.seed,
                               'build/, after make grade with that SEED')
    result_files.save(file, json.dumps(as_results(row, output), indent=2) + '\n')
    return 0
