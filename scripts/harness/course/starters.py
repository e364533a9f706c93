# SPDX-License-Identifier: GPL-2.0
"""Making a lab's starter or solution from the driver, and checking that each starter compiles."""
import functools
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .. import kbuild, process, results
from ..kbuild import Sources
from ..kernels import Kernel
from ..settings import Refusal
from . import formats, lab, staging
from .lab import Lab


def write(folder: Path, sources: Sources) -> None:
    for name, text in sources.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text)


def label(chosen: Lab) -> Sources:
    return {'lab.txt': f'format {chosen.format}\nlab {chosen.number}\n'.encode()}


@functools.cache
def make(number: int, function: str = 'starter') -> Sources:
    """The files of a new lab folder, after lab.sh's starter or solution has edited them."""
    chosen, folder = lab.load(number), process.scratch()
    write(folder, formats.driver(chosen.driver) if chosen.driver else kbuild.driver())
    write(folder, label(chosen))
    chosen.call(function, folder)
    return {str(file.relative_to(folder)): file.read_bytes()
            for file in sorted(folder.rglob('*')) if file.is_file()}


def of_format(number: int, folder_format: int) -> Sources:
    """What a student whose folder has this format was given. Empty if nobody was."""
    if folder_format == lab.load(number).format:
        return make(number)
    return {} if lab.load(number).driver else formats.starter(folder_format, number)


def require_sound(number: int) -> None:
    """Refuse a lab that is itself broken, before that can be blamed on a student."""
    for each in formats.ALL:
        if of_format(number, each):
            staging.steps_of(lab.load(number, each))


def _to_compile(number: int) -> tuple[Sources, list[str]]:
    """A starter, and those of its C files that can differ from the driver's, already built."""
    require_sound(number)
    make(number, 'solution')
    driver, starter = kbuild.driver(), make(number)
    changed = [name for name, text in starter.items() if text != driver.get(name)]
    if any(name.endswith('.h') for name in changed):
        changed += [name for name in starter if staging.is_watched(name)]
    return starter, sorted({name for name in changed if name.endswith('.c')})


def check(kernel: Kernel) -> results.Result:
    """Every starter can be made and compiles, and every check names a test that exists."""
    try:
        with ThreadPoolExecutor() as pool:
            made = dict(zip(lab.numbers(), pool.map(_to_compile, lab.numbers())))
    except Refusal as refusal:
        return results.judge(results.Transcript(f'1..1\nnot ok 1\n{refusal}', exit_status=1))
    sources: Sources = {}
    rules = ['ccflags-y := -Werror -DHANOI_VERSION=\\"0\\"']
    for number, (starter, files) in made.items():
        sources |= {f'lab{number}/{name}': text for name, text in starter.items()}
        for name in (f'lab{number}/{file[:-1]}o' for file in files):
            rules += [f'always-y += {name}', f'CFLAGS_{name} := -I$(src)/lab{number}/module']
    sources['Kbuild'] = '\n'.join([*rules, '']).encode()
    built = kbuild.build(kernel, 'starters', sources)
    verdict = 'ok' if built.outcome is kbuild.Outcome.BUILT else 'not ok'
    return results.judge(results.Transcript(f'1..1\n{verdict} 1\n{built.messages}', exit_status=0))
