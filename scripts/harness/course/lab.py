# SPDX-License-Identifier: GPL-2.0
"""A lab, as its lab.sh describes it. labs/helpers.sh reads that file for us."""
import functools
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from .. import process, settings
from ..arch import host
from ..settings import TOP, Refusal
from . import formats

# Words in a check that are not tests; docs/teaching.md explains them.
LEAKS, REPORTS = 'leaks', 'reports'
MUST_FAIL, CATCH_ALL = '!', '~'


@dataclass(frozen=True)
class Check:
    points: int     # 0 makes it a condition for all the others
    title: str
    words: tuple[str, ...]

    @property
    def steps(self) -> list[str]:
        return [word.lstrip(MUST_FAIL + CATCH_ALL) for word in self.words
                if word not in (LEAKS, REPORTS)]


@dataclass(frozen=True, eq=False)
class Lab:
    """What is asked of a folder of one @format."""
    number: int
    format: int
    title: str
    work_on: str
    driver: int | None      # the format whose driver it starts from; None for module/ itself
    checks: tuple[Check, ...]
    commands: dict[str, str]
    boot_options: list[str]
    qemu_options: list[str]
    kmemleak: bool

    @property
    def files(self) -> Path:
        return _files(self.number)

    @property
    def handout(self) -> Path:
        return min(self.files.glob('*.md'), key=lambda file: file.name != 'README.md',
                   default=self.files / 'README.md')

    @property
    def full_marks(self) -> int:
        return sum(check.points for check in self.checks)

    def folder(self) -> Path:
        """Where the student works."""
        return settings.path('DIR', TOP / f'lab{self.number}')

    def call(self, function: str, folder: Path) -> None:
        """Run one of lab.sh's functions in @folder."""
        _call(self.number, self.format, function, folder)


def _files(number: int) -> Path:
    return TOP / f'labs/{number:02}'


def _call(number: int, folder_format: int, function: str, folder: Path) -> str:
    status, output = process.attempt('bash', TOP / 'labs/helpers.sh', str(number), _files(number),
                                     str(folder_format), host().name, function, cwd=folder,
                                     env=os.environ | {'HANOI_PYTHON': sys.executable})
    if status:
        raise Refusal(f'lab {number}: {output.strip() or f"its {function} failed"}')
    return output


def numbers() -> list[int]:
    return sorted(int(file.parent.name) for file in TOP.glob('labs/[0-9][0-9]/lab.sh'))


def _check(number: int, line: str) -> Check:
    parts = re.fullmatch(r'\s*(\d+)\s*\|(.*)\|([^|]*\S)\s*', line, re.S)
    if not parts:
        raise Refusal(f"lab {number}: a check is 'POINTS|TITLE|TESTS', not '{line}'")
    return Check(int(parts[1]), parts[2], tuple(parts[3].split()))


@functools.cache
def load(number: int, folder_format: int = 0) -> Lab:
    """Without a format, the lab as make lab hands it out today."""
    said = _call(number, folder_format or formats.LATEST, 'describe', TOP).split('\0')[1:]
    pairs = list(zip(said[::2], said[1::2]))
    one = dict(pairs)
    if one['driver'] not in ('current', *map(str, formats.ALL)):
        raise Refusal(f"lab {number}: driver must be current or a format, not '{one['driver']}'")
    driver = None if one['driver'] == 'current' else int(one['driver'])
    return Lab(number, folder_format or driver or formats.LATEST, one['title'], one['work_on'],
               driver, tuple(_check(number, value) for key, value in pairs if key == 'check'),
               dict(value.split(' ', 1) for key, value in pairs if key == 'command'),
               one['boot_options'].split(), one['qemu_options'].split(), one['kmemleak'] == 'yes')


def chosen() -> Lab:
    given = re.fullmatch(r'\s*(?:lab\s*)?([0-9]{1,3})/?\s*', settings.setting('LAB'), re.I)
    if given and (TOP / f'tests/labs/{int(given[1]):02}/lab.sh').exists():
        raise Refusal(f'move tests/labs/{int(given[1]):02} to labs/, under a number that is free '
                      'there, as docs/teaching.md explains')
    if not given or int(given[1]) not in numbers():
        raise Refusal(f'say which lab, from LAB=1 to LAB={numbers()[-1]}')
    return load(int(given[1]))
