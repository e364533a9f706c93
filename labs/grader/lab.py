# SPDX-License-Identifier: GPL-2.0
"""A lab, as its lab.toml describes it. labs/writing-a-lab.md explains each key."""
import dataclasses
import functools
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from harness import settings
from harness.settings import TOP, Refusal

LABS = TOP / 'labs'
# The format of the folders that make lab hands out.
FORMAT = 4


@dataclass(frozen=True)
class Edit:
    """In @file, put @text in the place of @replace, and of all after it up to @through."""
    file: str = ''
    replace: str = ''
    through: str = ''
    text: str = ''


@dataclass(frozen=True)
class Recipe:
    keep: tuple[str, ...] = ('*',)
    from_starter: bool = False
    edit: tuple[Edit, ...] = ()


@dataclass(frozen=True)
class Test:
    name: str = ''
    since: int = 1
    until: int = FORMAT
    catch_all: bool = False
    program_32: bool = False
    kernel_32: bool = False
    parties: tuple[str, ...] = ()
    rivals: tuple[str, ...] = ()
    without: tuple[str, ...] = ()


@dataclass(frozen=True)
class Check:
    title: str = ''
    points: int = 0     # 0 makes it a condition for all the others
    since: int = 1
    until: int = FORMAT
    tests: tuple[Test, ...] = ()
    basic: bool = False
    leaks: bool = False
    reports: bool = False
    own_tests: bool = False
    mutant: tuple[Edit, ...] = ()
    hints: tuple[str, ...] = ()


@dataclass(frozen=True)
class Lab:
    """What is asked of a folder of one @format."""
    number: int
    format: int
    title: str = ''
    work_on: str = ''
    since: int = 1
    boot_options: tuple[str, ...] = ()
    qemu_options: tuple[str, ...] = ()
    board: bool = False
    dma: bool = False
    kmemleak: bool = False
    advice: str = 'Try: echo 3 > /dev/hanoi; cat /dev/hanoi'
    hints: tuple[str, ...] = ()
    starter: Recipe = Recipe()
    solution: Recipe = Recipe()
    check: tuple[Check, ...] = ()

    @property
    def files(self) -> Path:
        return LABS / f'{self.number:02}'

    @property
    def full_marks(self) -> int:
        return sum(check.points for check in self.check)

    @property
    def writes_tests(self) -> bool:
        """Whether the student writes KUnit tests, and not the driver."""
        return any(check.own_tests for check in self.check)

    def folder(self) -> Path:
        """Where the student works."""
        return settings.path('DIR', TOP / f'lab{self.number}')


Table = TypeVar('Table', Edit, Recipe, Test, Check, Lab)
# What the lists of lab.toml hold, by their keys. Any other list holds strings.
ITEMS = {'edit': Edit, 'mutant': Edit, 'tests': Test, 'check': Check}


def _value(key: str, value: Any, default: object, folder_format: int) -> Any:
    if isinstance(default, Recipe):
        return _table(Recipe, value, folder_format)
    kind: Any = list if isinstance(default, tuple) else type(default)
    if type(value) is not kind:
        raise ValueError(f'{key} must be of the type {kind.__name__}, not {value!r}')
    if kind is not list:
        return value
    if key not in ITEMS:
        return tuple(_value(key, item, '', folder_format) for item in value)
    item_kind: Any = ITEMS[key]
    items = [_table(item_kind, {'name': item} if isinstance(item, str) else item, folder_format)
             for item in value]
    return tuple(item for item in items
                 if isinstance(item, Edit) or item.since <= folder_format <= item.until)


def _table(kind: type[Table], table: Any, folder_format: int, **known: int) -> Table:
    defaults = {field.name: field.default for field in dataclasses.fields(kind)
                if field.name not in known}
    values: dict[str, Any] = dict(known)
    for key, value in dict(table).items():
        if key not in defaults:
            raise ValueError(f"there is no key '{key}' here, only {', '.join(defaults)}")
        values[key] = _value(key, value, defaults[key], folder_format)
    return kind(**values)


def numbers() -> list[int]:
    return sorted(int(file.parent.name) for file in LABS.glob('[0-9][0-9]/lab.toml'))


@functools.cache
def load(number: int, folder_format: int = FORMAT) -> Lab:
    name = f'labs/{number:02}/lab.toml'
    if folder_format > FORMAT:
        raise Refusal(f'format {folder_format} needs a later release of hanoi')
    try:
        table = tomllib.loads((TOP / name).read_text('utf-8-sig'))
        lab = _table(Lab, table, folder_format, number=number, format=folder_format)
    except (TypeError, ValueError) as mistake:
        raise Refusal(f'{name}: {mistake}') from None
    if not (lab.title and lab.work_on and lab.full_marks):
        raise Refusal(f'{name}: a lab needs a title, work_on, and a check with points')
    for check in lab.check:
        if not check.title or check.points < 0 or not (
                check.tests or check.own_tests or check.leaks or check.reports):
            raise Refusal(f"{name}: the check '{check.title}' needs a title, points and tests")
    if folder_format < lab.since:
        raise Refusal(f'lab {number} has the formats {lab.since} to {FORMAT}, not {folder_format}')
    return lab


def chosen() -> Lab:
    """The lab that LAB names, in the format that FORMAT names."""
    given = re.fullmatch(r'\s*(?:lab\s*)?([0-9]{1,3})/?\s*', settings.setting('LAB'), re.I)
    number = int(given[1]) if given else 0
    if number not in numbers():
        if (LABS / f'{number:02}/lab.sh').exists():
            raise Refusal(f'lab {number} has a lab.sh, which is no longer read; "A lab of your '
                          'own" in CHANGELOG.md says how to turn it into a lab.toml')
        raise Refusal(f'say which lab, from LAB=1 to LAB={numbers()[-1]}')
    return load(number, settings.number('FORMAT', FORMAT))
