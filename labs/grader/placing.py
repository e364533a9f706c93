# SPDX-License-Identifier: GPL-2.0
"""Giving each of a student's C files and headers its name in a lab folder."""
import posixpath
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import PurePosixPath

from harness.kbuild import Sources

from . import labels
from .archives import MOST_SOURCE_BYTES, Tree, Unidentified
from .file_kinds import is_source

MOST_SOURCES = 200
# What a browser, Canvas or Moodle adds to the name of a file that comes again.
COPY_NUMBER = re.compile(r'(?: ?\(\d+\)|-\d+)(?=\.(?:[ch]|dtso)$)')
INCLUDE = re.compile(rb'^[ \t]*#[ \t]*include[ \t]*["<]([\w ./()+-]{1,150}\.h)[">]', re.M)


@dataclass
class Placed:
    sources: Sources
    others: Tree
    is_loose: bool


def _base(name: str) -> str:
    return PurePosixPath(name).name.lower()


def _earlier_names(name: str) -> list[str]:
    """A file's name, and then the names that it may have had before each copy was made."""
    names = [_base(name)]
    while COPY_NUMBER.search(names[-1]):
        names.append(COPY_NUMBER.sub('', names[-1]))
    return names


def _files_called(base: str, names: Collection[str]) -> list[str]:
    """Those that have this name. If none has, those that had it before they were copied."""
    exact = [name for name in names if _base(name) == base]
    return exact or [name for name in names if base in _earlier_names(name)]


def _safe(name: str) -> str:
    """The name has nothing that make could take for code."""
    part, _, rest = name.partition('/')
    stem = re.sub(r'[^\w/-]', '_', rest[:-2], flags=re.A)[:100]
    return f'{part.lower()}/{stem}{rest[-2:].lower()}'


def _text_of(name: str, data: bytes | None) -> bytes:
    if data is None:
        raise Unidentified(f'{name} is a link; ask for the file itself')
    if len(data) > MOST_SOURCE_BYTES:
        raise Unidentified(f'{name} is larger than 1 MB, which is the most for a C file')
    return labels.as_text(data)


class _Placer:
    """@files are the sources that were handed in, by their paths from the lab folder's top."""

    def __init__(self, files: Sources, is_loose: bool) -> None:
        self.files = files
        self.is_loose = is_loose
        self.sources: Sources = {}
        self.unplaced = set(files)

    def _put(self, name: str, place: str) -> None:
        if self.sources.setdefault(place, self.files[name]) != self.files[name]:
            raise Unidentified(f'{name} is one of two different versions of {place}; keep one')
        self.unplaced.discard(name)

    def _candidates(self, place: str) -> list[str]:
        """Loose files have lost their folders. The files of a lab folder have not."""
        folder = posixpath.dirname(place).lower()
        names = [name for name in self.files
                 if self.is_loose or posixpath.dirname(name).lower() == folder]
        return _files_called(_base(place), names)

    def place_known_files(self, handed_out: Collection[str]) -> None:
        for place in filter(is_source, handed_out):
            for name in self._candidates(place):
                self._put(name, place)

    def place_new_c_files(self) -> None:
        for name in sorted(self.unplaced):
            if name.lower().endswith('.c'):
                path = f'module/{PurePosixPath(name).name}' if self.is_loose else name
                self._put(name, _safe(path))

    def _included_by(self, source: str) -> list[str]:
        """Where the compiler will look for each header: beside the source, and in module/."""
        places = []
        for header in INCLUDE.findall(self.sources[source]):
            for folder in posixpath.dirname(source), 'module':
                place = posixpath.normpath(posixpath.join(folder, header.decode()))
                if place.startswith(('module/', 'tests/')):
                    places.append(place)
        return places

    def place_new_headers(self, handed_out: Collection[str]) -> None:
        """A header gets the name by which it is included, whatever became of its own."""
        known = {_base(name) for name in handed_out}
        to_read = list(self.sources)
        while to_read:
            for place in self._included_by(to_read.pop()):
                if place in self.sources or (self.is_loose and _base(place) in known):
                    continue
                for name in self._candidates(place):
                    self._put(name, place)
                    to_read.append(place)
            if len(self.sources) > 2 * MOST_SOURCES:
                raise Unidentified('its headers include each other under too many names')


def place(tree: Tree, root: str, handed_out: Collection[str]) -> Placed:
    """A lab folder's sources are in its module/ and tests/. Without module/, all are loose."""
    inside = [name[len(root):] for name in tree if name.startswith(root) and is_source(name)]
    is_loose = not any(name.lower().startswith('module/') for name in inside)
    files = {name: _text_of(root + name, tree[root + name]) for name in inside
             if is_loose or name.lower().startswith(('module/', 'tests/'))}
    if len(files) > MOST_SOURCES:
        raise Unidentified(f'it has more than {MOST_SOURCES} C files, which is the most allowed')

    placer = _Placer(files, is_loose)
    placer.place_known_files(handed_out)
    placer.place_new_c_files()
    placer.place_new_headers(handed_out)
    placed = {root + name for name in files.keys() - placer.unplaced}
    others = {name: data for name, data in tree.items() if name not in placed}
    return Placed(placer.sources, others, is_loose)
