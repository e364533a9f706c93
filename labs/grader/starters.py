# SPDX-License-Identifier: GPL-2.0
"""Making a starter, a solution or a mutant. Each is the driver with a list of edits."""
import fnmatch
import functools
from collections.abc import Iterable
from pathlib import Path

from harness import kbuild, process
from harness.kbuild import Sources
from harness.settings import Refusal, shown

from . import lab as labs
from . import labels
from .lab import Edit, Recipe


def edited(sources: Sources, edits: Iterable[Edit]) -> Sources:
    """The text to replace must be there exactly once, so a lab that no longer fits fails loudly."""
    sources = dict(sources)
    for edit in edits:
        before, found, after = sources.get(edit.file, b'').partition(edit.replace.encode() or b'\0')
        end = after.find(edit.through.encode())
        if not found or found in after or end < 0:
            raise Refusal(f'a lab no longer fits {edit.file}, which must have {edit.replace!r} '
                          f'exactly once, and then {edit.through!r}')
        sources[edit.file] = before + edit.text.encode() + after[end + len(edit.through.encode()):]
    return sources


def _made(base: Sources, recipe: Recipe, own_files: Path) -> Sources:
    kept = {name: text for name, text in base.items()
            if any(fnmatch.fnmatch(name, pattern) for pattern in recipe.keep)}
    return edited(kept | kbuild.read_sources(own_files, '.'), recipe.edit)


def patched(sources: Sources, patch: Path) -> Sources:
    if b'\n--- ' not in patch.read_bytes():
        return sources
    process.need('patch')
    folder = process.scratch()
    kbuild.write(folder, sources)
    status, said = process.attempt('patch', '--force', '--no-backup-if-mismatch', '--reject-file=-',
                                   '-p1', '-i', patch, cwd=folder)
    if status:
        raise Refusal(f'{shown(patch)} does not fit the files that it is to change:\n{said}')
    return kbuild.read_sources(folder, '.')


@functools.cache
def starter(number: int) -> Sources:
    lab = labs.load(number)
    return _made(kbuild.driver(), lab.starter, lab.files / 'starter')


def solution(number: int) -> Sources:
    lab = labs.load(number)
    base = starter(number) if lab.solution.from_starter else kbuild.driver()
    return _made(base, lab.solution, lab.files / 'solution')


def label(number: int) -> Sources:
    """The lab.txt that goes with the starter."""
    return labels.write(labs.load(number), labels.checksums(starter(number)))
