# SPDX-License-Identifier: GPL-2.0
"""make lab, make grade and make submit."""
import shlex
import zipfile

from .. import cache, kernels, process, settings
from ..course import folder, grading, report, starters
from ..course import lab as labs
from ..course.marking import Verdict
from ..settings import TOP, Refusal, setting, shown


def lab() -> int:
    chosen = labs.chosen()
    target = chosen.folder()
    if target.exists() and not (target.is_dir() and not any(target.iterdir())):
        raise Refusal(f'{target} is already there, and is left as it is; '
                      'for a fresh starter give another DIR')
    starters.write(target, starters.make(chosen.number))
    where = f' DIR={shlex.quote(str(target))}' if setting('DIR') else ''
    print(f'Lab {chosen.number}: {chosen.title}\n'
          f'  Read:   {shown(chosen.handout)}\n'
          f'  Work:   {target}/{chosen.work_on}\n'
          f'  Try:    make shell LAB={chosen.number}{where}\n'
          f'  Score:  make grade LAB={chosen.number}{where}')
    return 0


def debug_kernel() -> kernels.Kernel:
    """All packages at once, so that sudo asks before the long wait and not after it."""
    process.need('cc', 'module', 'unpack', 'vm', 'vm-native', 'kernel', 'compat')
    return kernels.get('debug')


def grade() -> int:
    chosen, seed, only = labs.chosen(), settings.fresh_seed(), None
    work = folder.read(chosen, chosen.folder())
    if setting('CHECK'):
        if settings.number('CHECK', 1) > len(work.lab.checks):
            raise Refusal(f'lab {chosen.number} has checks 1 to {len(work.lab.checks)}')
        only = work.lab.checks[settings.number('CHECK', 1) - 1]
    given = grading.grade(debug_kernel(), work, seed, only)
    suffix = f'-{cache.digest(chosen.folder())[:6]}' if setting('DIR') else ''
    log = TOP / f'build/lab{chosen.number}{suffix}.log'
    if given.state.has_score:
        log.parent.mkdir(exist_ok=True)
        log.write_text(report.log(work, given, seed))
    print(report.screen(work, given, seed, shown(log)))
    if not given.state.has_score:
        return 2
    return int(any(mark.verdict is not Verdict.PASSED for mark in given.marks))


def submit() -> int:
    chosen = labs.chosen()
    work = folder.read(chosen, chosen.folder())
    name = f'lab{chosen.number}'
    out = settings.path('OUT', TOP / 'build')
    if out.suffix.lower() != '.zip':
        out /= f'{name}.zip'
    out.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(out, 'w', zipfile.ZIP_DEFLATED) as archive:
        for file, text in sorted((work.sources | starters.label(work.lab)).items()):
            archive.writestr(f'{name}/{file}', text)
    for note in work.notes:
        print(f'Note: {report.printable(note)}.')
    print(f'Hand in {shown(out)}')
    return 0
