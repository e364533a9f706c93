# SPDX-License-Identifier: GPL-2.0
"""make lab, make grade, make hint, make submit, and make compile_commands.json for a lab."""
import shlex
import textwrap
import zipfile

from harness import cache, kbuild, settings
from harness.machine import Sandbox
from harness.settings import TOP, Refusal, setting, shown
from harness.targets import editor

from .. import archives, handout, intake, labels, progress, report, sandbox, starters
from .. import lab as labs
from ..lab import Lab
from ..pipeline import Grade, Pipeline, State
from ..scoring import Verdict


def _settings(lab: Lab) -> str:
    """What the student types after a target, to mean this folder again."""
    where = f' DIR={shlex.quote(str(lab.folder()))}' if setting('DIR') else ''
    return f'LAB={lab.number}{where}'


def _list_labs() -> int:
    to_do = []
    for lab in map(labs.load, labs.numbers()):
        score, folder = progress.load(lab.number).score, TOP / f'lab{lab.number}'
        begun = score is not None or folder.exists()
        state = f'{score}/{lab.full_marks}' if score is not None else 'started' if begun else '-'
        print(f'{lab.number:3}  {state:>7}  {lab.title}')
        if score != lab.full_marks:
            to_do.append((lab.number, begun))
    if not to_do:
        print('\nEvery lab has full marks. Next, read labs/finish/chapter.md')
    elif started := [number for number, begun in to_do if begun]:
        print(f'\nNext: make grade LAB={started[0]}. If you are stuck: make hint LAB={started[0]}')
    elif to_do[0][0] == 1:
        print('\nNext: read labs/start/chapter.md, and then: make lab LAB=1')
    else:
        print(f'\nNext: make lab LAB={to_do[0][0]}')
    return 0


def lab() -> int:
    if not setting('LAB'):
        return _list_labs()
    chosen = labs.chosen()
    if chosen.format != labs.FORMAT:
        raise Refusal(f'this release hands out only format {labs.FORMAT}; a folder of format '
                      f'{chosen.format} comes from the release that labs/writing-a-lab.md names')
    target, given = chosen.folder(), _settings(chosen)
    if target.exists() and not (target.is_dir() and not any(target.iterdir())):
        raise Refusal(f'{target} is already there, and is left as it is; '
                      'for a fresh starter give another DIR')
    kbuild.write(target, starters.starter(chosen.number) | starters.label(chosen.number))
    pages = [chosen.files / name for name in ('chapter.md', 'README.md')]
    print(f'Lab {chosen.number}: {chosen.title}\n'
          f'  Read:   {", then ".join(shown(page) for page in pages if page.exists())}\n'
          f'  Work:   {target}/{chosen.work_on}\n'
          f'  Try:    make shell {given}\n'
          f'  Score:  make grade {given}\n'
          f'  Stuck:  make hint LAB={chosen.number}\n'
          f'  clangd: make compile_commands.json {given}')
    return 0


def read_work() -> intake.Work:
    """Of the folder that LAB and DIR name, only the parts that are handed in."""
    given = handout.chosen()
    folder = given.lab.folder()
    if not (folder / 'module').is_dir():
        raise Refusal(f"there is no work in {folder}; "
                      f"start with 'make lab LAB={given.lab.number}', or give DIR")
    entries = archives.in_folder(folder, only=(labels.NAME, 'module', 'tests'))
    return intake.find(given, archives.read(entries))


def must_hide_other_files() -> bool:
    """Without DIR the work is the user's own. A container hides the user's other files."""
    return bool(setting('DIR')) and not setting('HANOI_IN_CONTAINER')


def sandbox_for_one_folder() -> Sandbox:
    return sandbox.choose() if must_hide_other_files() else sandbox.choose(sandbox.none)


def _remember(work: intake.Work, given: Grade, is_whole: bool) -> None:
    """What make lab and make hint need to know."""
    so_far, first = progress.load(work.lab.number), report.first_to_fix(given)
    if is_whole:
        so_far.score = given.score
    if first:
        so_far.failed = first.check.title
    elif is_whole or so_far.failed == given.marks[0].check.title:
        so_far.failed = ''
    is_broken = given.state is State.DOES_NOT_BUILD and work.changed()
    so_far.build_error = report.reason(given.marks[0], given) if is_broken else ''
    progress.save(work.lab.number, so_far)


def grade() -> int:
    work, seed, only = read_work(), settings.fresh_seed(), None
    lab = work.lab
    if setting('CHECK'):
        if settings.number('CHECK', 1) > len(lab.check):
            raise Refusal(f'lab {lab.number} has checks 1 to {len(lab.check)}')
        only = lab.check[settings.number('CHECK', 1) - 1]
    given = Pipeline(lab, sandbox_for_one_folder(), seed).grade(work, only)
    suffix = f'-{cache.digest(lab.folder())[:6]}' if setting('DIR') else ''
    log = TOP / f'build/lab{lab.number}{suffix}.log'
    if given.state.has_score:
        log.parent.mkdir(exist_ok=True)
        log.write_text(report.log(work, given, seed))
        _remember(work, given, is_whole=not only)
    print(report.screen(work, given, seed, shown(log)))
    if not given.state.has_score:
        return 2
    return int(any(mark.verdict is not Verdict.PASSED for mark in given.marks))


def hint() -> int:
    """After a check's last hint, that hint is shown again, with those before it."""
    lab = labs.chosen()
    so_far = progress.load(lab.number)
    if so_far.build_error:
        print(f'At your last grading, {so_far.build_error}\n'
              'Fix that first. The mistake is on that line or just before it, and later errors\n'
              'often follow from the first. A name that is unknown may lack its #include.')
        return 0
    if so_far.score == lab.full_marks and not so_far.failed:
        print(f'Your last grading of lab {lab.number} had full marks. make lab says what is next.')
        return 0
    check = next((check for check in lab.check if check.title == so_far.failed), None)
    hints = check.hints if check else lab.hints
    if not hints:
        raise Refusal(f'lab {lab.number} has no hint for that')
    given = so_far.hints_given.get(so_far.failed, 0)
    print(f'For the check "{check.title}":' if check else 'For the first step:')
    for number, text in enumerate(hints):
        if number == given or given == len(hints):
            print(textwrap.fill(f'Hint {number + 1} of {len(hints)}. {" ".join(text.split())}', 80))
    so_far.hints_given[so_far.failed] = min(given + 1, len(hints))
    progress.save(lab.number, so_far)
    return 0


def submit() -> int:
    work = read_work()
    intake.account_for(work, set())
    name = f'lab{work.lab.number}'
    out = settings.path('OUT', TOP / 'build')
    if out.suffix.lower() != '.zip':
        out /= f'{name}.zip'
    out.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(out, 'w', zipfile.ZIP_DEFLATED) as archive:
        files = work.sources | labels.write(work.lab, work.handed_out)
        for file, text in sorted(files.items()):
            archive.writestr(f'{name}/{file}', text)
    for note in work.notes:
        print(f'Note: {report.printable(note)}.')
    print(f'Hand in {shown(out)}')
    return 0


def compile_commands() -> int:
    work = read_work()
    folder = work.lab.folder()
    sources = work.sources | {'Kbuild': kbuild.rules('hanoi', work.sources).encode()}
    return editor.write(folder, editor.for_the_kernel(folder, sources))
