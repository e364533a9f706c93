# SPDX-License-Identifier: GPL-2.0
"""From a class's download to its students, each with the files that they handed in."""
import dataclasses
import zipfile
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from harness.settings import Refusal

from . import archives, file_kinds, layouts
from .archives import Entry, Unidentified
from .layouts import Confirms, Owner

# Gives the entries of a file or folder at the top of the download, under a new name.
Source = Callable[[str], Iterable[Entry]]


@dataclass
class Student:
    """A student or a group. If there is a @doubt about whose the files are, none is graded."""
    owner: Owner
    late: bool | None = None    # only Canvas says
    doubt: str = ''
    sources: list[tuple[Source, str]] = field(default_factory=list)

    def read(self) -> archives.Tree:
        if self.doubt:
            raise Unidentified(self.doubt)
        return archives.read(entry for source, name in self.sources for entry in source(name))


def _renamed(entries: list[Entry], old: str, new: str) -> list[Entry]:
    return [dataclasses.replace(entry, name=new + entry.name[len(old):]) for entry in entries]


def _by_first_part(entries: list[Entry]) -> dict[str, list[Entry]]:
    tops: dict[str, list[Entry]] = {}
    for entry in entries:
        if top := entry.name.partition('/')[0]:
            tops.setdefault(top, []).append(entry)
    return tops


def _top_of_zip(file: Path) -> dict[str, Source]:
    try:
        tops = _by_first_part(list(archives.in_zip(zipfile.ZipFile(file))))
    except archives.DAMAGE as damage:
        raise Refusal(f'DIR must be a folder or a zip file, and {file} is not ({damage})') from None
    # A download that was unpacked and zipped again has its students one folder down.
    real = [top for top in tops if not archives.is_litter(top)]
    if len(real) == 1 and not layouts.is_from_a_system(real[0]):
        inner = _by_first_part(_renamed(tops[real[0]], f'{real[0]}/', ''))
        if any(map(layouts.is_from_a_system, inner)):
            tops = inner
    return {top: partial(_renamed, entries, top) for top, entries in tops.items()}


def _is_nobodys(top: str) -> bool:
    return archives.is_litter(top) or (
        file_kinds.is_hidden(top) and not layouts.is_from_a_system(top))


def find(download: Path, not_work: Collection[Path] = (),
         confirms: Confirms = lambda owner: False) -> tuple[list[Student], list[str]]:
    """The students, and the names in the download that are not students'."""
    tops: dict[str, Source]
    if download.is_dir():
        tops = {path.name: partial(archives.in_folder, path) for path in download.iterdir()
                if path not in not_work}
    else:
        tops = _top_of_zip(download)
    if 'lab.txt' in tops:
        raise Refusal(f'{download} is one lab folder; use make grade, or give its parent')
    ignored = sorted(filter(_is_nobodys, tops))

    students: dict[Owner, Student] = {}
    for top, reading in layouts.read(sorted(tops.keys() - ignored), confirms).items():
        student = students.setdefault(reading.owner, Student(reading.owner))
        student.late = student.late or reading.late
        student.doubt = student.doubt or reading.doubt
        name = reading.file
        # Canvas lets two files of one student have the same name.
        if any(name == other for _, other in student.sources):
            name = f'{len(student.sources) + 1}/{name}'
        student.sources.append((tops[top], name))
    for title, count in Counter(owner.title for owner in students).items():
        if count > 1:
            raise Refusal(f'two students in {download} would both be called {title}; rename one')
    return list(students.values()), ignored
