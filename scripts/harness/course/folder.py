# SPDX-License-Identifier: GPL-2.0
"""A student's work: which of its files are built, and which format it has."""
import codecs
import os
import re
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from ..kbuild import Sources
from ..settings import Refusal
from . import ctext, formats, lab
from .lab import Lab

MOST_BYTES = 1_000_000
# No name that make could take for code.
PLAIN = re.compile(r'(module|tests)/[\w/-]*\.[ch]', re.A)
# Format 1 had eleven labs, so any other in such a folder is an instructor's own.
LABS_OF_FORMAT_1 = 11


@dataclass
class Work:
    lab: Lab        # as it is for the folder's format
    sources: Sources
    notes: list[str] = field(default_factory=list)


def is_source(name: str) -> bool:
    base = PurePosixPath(name).name.lower()
    return base.endswith(('.c', '.h')) and not base.endswith('.mod.c') and base[0] not in '.#'


def as_text(data: bytes) -> bytes:
    """Without the marks that an editor on another system leaves."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode('utf-16', errors='replace').encode()
    return data.removeprefix(codecs.BOM_UTF8).replace(b'\r\n', b'\n')


def read_label(text: bytes) -> tuple[int, int]:
    """The format and the lab that a lab.txt gives; 0 for one that it does not."""
    said = dict(re.findall(rb'(format|lab)\W+0*(\d{1,9})', as_text(text).lower()))
    return int(said.get(b'format', 0)), int(said.get(b'lab', 0))


def is_for(chosen: Lab, label: tuple[int, int]) -> bool:
    """An instructor may have had to give a lab another number since it was handed out."""
    folder_format, number = label
    if folder_format == 1 and number > LABS_OF_FORMAT_1:
        return chosen.driver == 1 and (number == chosen.number or number not in _instructors())
    return number in (0, chosen.number)


def _instructors() -> list[int]:
    return [number for number in lab.numbers()
            if number > LABS_OF_FORMAT_1 and lab.load(number).driver == 1]


def _check_renumbered(work: Work, number: int) -> None:
    """Its label cannot tell which of an instructor's labs such a folder is for."""
    from . import starters
    for other in _instructors():
        if other != work.lab.number and work.sources.items() <= starters.make(other).items():
            raise Refusal(f'this folder is the starter of lab {other}, not lab {work.lab.number}')
    work.notes.append(f'it was handed out as lab {number}, and is graded as lab {work.lab.number}')


def likeliest_format(chosen: Lab, sources: Sources) -> int:
    """The format whose starter has the most lines in common with these files, or the older."""
    from . import starters
    lines = {line for text in sources.values() for line in text.splitlines()}

    def likeness(number: int) -> tuple[int, int]:
        starter = starters.of_format(chosen.number, number)
        known = {line for text in starter.values() for line in text.splitlines()}
        return len(lines & known) if starter else -1, -number
    return max(formats.ALL, key=likeness)


def _drop_programs(work: Work, found: dict[str, list[ctext.Definition]]) -> None:
    """A student may keep a test program beside the driver."""
    for name, definitions in found.items():
        if any(each.name == 'main' for each in definitions):
            work.notes.append(f'{name} is left out, since it has a main()')
            del work.sources[name]


def _drop_spares(work: Work, found: dict[str, list[ctext.Definition]]) -> None:
    """Leave out a file such as file_old.c, which defines again what the real one does."""
    from . import starters
    defined = {name: {each.name for each in found[name]
                      if not each.is_static or each.name in ('hanoi_init', 'hanoi_exit')} |
               set(re.findall(r'^module_(?:init|\w+_driver)(?=\()', text.decode('latin-1'), re.M))
               for name, text in work.sources.items() if name.endswith('.c')}
    clashes = [(a, b) for a in defined for b in defined if a != b and defined[a] & defined[b]]
    starter = starters.of_format(work.lab.number, work.lab.format) if clashes else {}
    for real, spare in clashes:
        if spare in starter or not {real, spare} <= work.sources.keys():
            continue
        same = work.sources[real] == work.sources[spare]
        if real in starter and work.sources[real] == starter[real] and not same:
            raise Refusal(f'{spare} has changes and {real}, which it repeats, has none; '
                          f'hand in the one that is to be graded, as {real}')
        if real in starter or same or PurePosixPath(real).stem in PurePosixPath(spare).stem:
            work.notes.append(f'{spare} is left out, since it defines again what {real} does')
            del work.sources[spare]


def gather(chosen: Lab, files: Sources, label: bytes = b'') -> Work:
    """The work that @files are, named as in a lab folder."""
    sources, notes = {}, []
    for name, data in sorted(files.items()):
        if len(data) > MOST_BYTES:
            raise Refusal(f'{name} is larger than 1 MB, which is the most for a source file')
        if PLAIN.fullmatch(name):
            sources[name] = as_text(data)
        else:
            notes.append(f'{name} is left out; a name may have only letters, digits, - and _')
    folder_format, number = read_label(label)
    if folder_format > formats.LATEST:
        raise Refusal('this folder was made by a later release of hanoi; update this one')
    if not is_for(chosen, (folder_format, number)):
        which = "an instructor's own lab" if number == chosen.number else 'lab'
        raise Refusal(f'this folder holds {which} {number}, not lab {chosen.number}; '
                      'check LAB and DIR')
    work = Work(lab.load(chosen.number, folder_format or likeliest_format(chosen, sources)),
                sources, notes)
    if not folder_format:
        notes.append(f'it has no lab.txt, and looks like format {work.lab.format}')
    if number not in (0, chosen.number):
        _check_renumbered(work, number)
    found = {name: ctext.definitions(text.decode(errors='replace'))
             for name, text in sources.items()}
    _drop_programs(work, found)
    _drop_spares(work, found)
    return work


def wanted(chosen: Lab, name: str) -> bool:
    """Whether a file of a lab folder is among those that are graded."""
    return is_source(name) and (name.startswith('module/') or name == chosen.work_on)


def read(chosen: Lab, folder: Path) -> Work:
    if not (folder / 'module').is_dir():
        raise Refusal(f"there is no work in {folder}; "
                      f"start with 'make lab LAB={chosen.number}', or give DIR")
    files = {}
    for part in 'module', 'tests':
        for parent, _, names in os.walk(folder / part):
            for file in (Path(parent, name) for name in names):
                name = str(file.relative_to(folder))
                if wanted(chosen, name):
                    if file.is_symlink() or not file.is_file():
                        raise Refusal(f'{name} is not a plain file; put the file itself there')
                    with file.open('rb') as handle:
                        files[name] = handle.read(MOST_BYTES + 1)
    label = folder / 'lab.txt'
    return gather(chosen, files, label.read_bytes() if label.is_file() else b'')
