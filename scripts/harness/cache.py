# SPDX-License-Identifier: GPL-2.0
"""The user's cache: folders that are made once, can be moved, and are repaired if damaged."""
import contextlib
import hashlib
import json
import os
import re
import shutil
import zlib
from collections.abc import Callable
from pathlib import Path

from . import process
from .settings import Refusal, path, say

# Written last, so an entry that has them is whole. KEYS has the checksums of a
# few files, and is checked at every use. SIZES lists every file, which takes
# too long to check until something has failed.
KEYS = '.hanoi-keys'
SIZES = '.hanoi-sizes'

# A place for temporary files while an entry is being made. TMPDIR may be too small for them.
SCRATCH = '.hanoi-scratch'

OURS = re.compile(r'((busybox|debug|small|clang|stock(-[a-z]+)*(-[\d.]+)?)-(amd64|i386|686|arm64)'
                  r'([.-].*)?|source-\d+\.\d+|(own|gdb)-[0-9a-f]{12})(\.lock)?|module-builds')

_used: set[Path] = set()


class Damaged(Refusal):
    """An entry was damaged and has been removed, so another try will make it anew."""


def location() -> Path:
    return path('HANOI_CACHE', path('XDG_CACHE_HOME', Path.home() / '.cache') / 'hanoi')


def root() -> Path:
    folder = location()
    require_plain(folder, 'set HANOI_CACHE to another folder')
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise Refusal(f'the cache, {folder}, is not a folder that you can write to; '
                      'remove it, or set HANOI_CACHE to another')
    return folder


def require_plain(folder: Path, remedy: str) -> None:
    """Refuse a path that kbuild, which quotes nothing, would take apart."""
    if not re.fullmatch(r'[\w/.+~@-]+', str(folder)):
        raise Refusal(f"the kernel's build cannot use '{folder}', "
                      f"which has a space or punctuation in it; {remedy}")


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def _files(folder: Path) -> list[Path]:
    """Its files and links, at any depth."""
    return [file for file in folder.rglob('*') if file.is_symlink() or file.is_file()]


def _agrees(record: Path, measure: Callable[[Path], int]) -> bool:
    try:
        return all(measure(record.parent / name) == value
                   for name, value in json.loads(record.read_text()).items())
    except (OSError, ValueError):
        return False


def _checksum(file: Path) -> int:
    return zlib.crc32(file.read_bytes())


def _size(file: Path) -> int:
    return file.lstat().st_size


def _seal(folder: Path, keys: list[str]) -> None:
    files = _files(folder)
    for link in filter(Path.is_symlink, files):
        target = link.readlink()
        if target.is_relative_to(root()):
            link.unlink()
            link.symlink_to(os.path.relpath(target, link.parent))
    sizes = {str(file.relative_to(folder)): _size(file) for file in files if file.name != SIZES}
    (folder / SIZES).write_text(json.dumps(sizes))
    (folder / KEYS).write_text(json.dumps({name: _checksum(folder / name) for name in keys}))


def entry(name: str, fill: Callable[[Path], None], keys: list[str], resume: bool = False) -> Path:
    """The folder called @name, made by @fill if it is missing or its @keys have changed.

    With @resume, @fill carries on from what an interrupted @fill left.
    """
    folder = root() / name
    with process.locked(root() / f'{name}.lock'):
        if not _agrees(folder / KEYS, _checksum):
            sealed = (folder / KEYS).exists()
            if sealed:
                say(f'{folder} is damaged, and is being made again.')
            if sealed or not resume:
                process.run('rm', '-rf', folder)
            (folder / SCRATCH).mkdir(parents=True, exist_ok=True)
            fill(folder)
            shutil.rmtree(folder / SCRATCH)
            _seal(folder, keys)
    _used.add(folder)
    return folder


def rule_out_damage() -> None:
    """Raise Damaged if an entry in use has lost files. Call it before blaming the user's code."""
    for folder in sorted(_used):
        if not _agrees(folder / SIZES, _size):
            _used.remove(folder)
            shutil.rmtree(folder, ignore_errors=True)
            raise Damaged(f'{folder} was damaged, and has been removed')


def export(destination: Path, wanted: Callable[[Path], bool]) -> None:
    """Copy the @wanted files of the entries in use, for a machine that cannot repair them."""
    for folder in _used:
        for file in _files(folder):
            copy = destination / file.relative_to(root())
            if wanted(file.relative_to(root())):
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(file, copy, follow_symlinks=False)
        shutil.copy(folder / KEYS, destination / folder.name)
        (destination / folder.name / SIZES).write_text('{}')


def clean() -> int:
    """Remove what the harness put in the cache, and nothing else that is there."""
    process.run('rm', '-rf', *(each for each in root().iterdir() if OURS.fullmatch(each.name)))
    return 0
