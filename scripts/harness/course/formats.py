# SPDX-License-Identifier: GPL-2.0
"""What each format of lab folder was when it was released. labs/formats keeps them."""
import functools
import tarfile

from ..kbuild import Sources
from ..settings import TOP

FOLDER = TOP / 'labs/formats'
ALL = sorted(int(each.name) for each in FOLDER.iterdir() if each.name.isdigit())
LATEST = ALL[-1]


@functools.cache
def _archive(number: int) -> Sources:
    with tarfile.open(FOLDER / f'{number}/sources.tar.gz') as archive:
        return {member.name: file.read() for member in archive
                if (file := archive.extractfile(member))}


def _under(number: int, prefix: str) -> Sources:
    return {name.removeprefix(prefix): text for name, text in _archive(number).items()
            if name.startswith(prefix)}


def driver(number: int) -> Sources:
    return _under(number, 'driver/')


def kunit(number: int) -> Sources:
    """The KUnit tests that fit that driver's headers."""
    return _under(number, 'kunit/')


def starter(number: int, lab: int) -> Sources:
    """Empty if the lab was not one of that release."""
    return _under(number, f'starters/{lab:02}/')


@functools.cache
def cases(number: int) -> frozenset[str]:
    """The product's tests, as SUITE.CASE, that such a folder can be asked to pass."""
    lines = (FOLDER / f'{number}/cases.txt').read_text().splitlines()
    return frozenset(line for line in lines if not line.startswith('#'))
