# SPDX-License-Identifier: GPL-2.0
"""Reading a folder, a zip file or a tar file into memory. Nothing is unpacked on to the disk."""
import io
import lzma
import os
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

from ..settings import Refusal
from .folder import MOST_BYTES, is_source

MOST_ARCHIVE_BYTES, MOST_UNPACKED_BYTES, MOST_FILES = 50_000_000, 200_000_000, 20_000
SUFFIXES = ('.zip', '.tar', '.tar.gz', '.tgz', '.tar.xz', '.txz', '.tar.bz2', '.tbz2')
LITTER = ('__macosx', 'thumbs.db', 'desktop.ini', '$recycle.bin', '__pycache__')
DAMAGE = (zipfile.BadZipFile, tarfile.TarError, EOFError, zlib.error, lzma.LZMAError, OSError,
          RuntimeError, ValueError)

# Every file's path, with its content if it is a source, a lab.txt or an archive. A link has None.
Tree = dict[str, bytes | None]


@dataclass(frozen=True)
class Entry:
    name: str
    size: int
    open: Callable[[], IO[bytes] | None] | None     # None for a link or a device


def is_litter(name: str) -> bool:
    """What an operating system or an editor adds, unasked."""
    return name.startswith(('.', '~$')) or name.lower() in LITTER


def is_archive(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


def _collect(entries: Iterator[Entry], most_bytes: float) -> Tree:
    tree: Tree = {}
    total = 0
    for count, entry in enumerate(entries):
        path = PurePosixPath(entry.name.replace('\\', '/'))
        total += entry.size
        if total > most_bytes or count >= MOST_FILES:
            raise Refusal('it holds more than 200 MB or 20,000 files, which is the most allowed')
        if '..' in path.parts:
            raise Refusal(f'it has a file outside its own folder: {entry.name}')
        path = path.relative_to(path.root)
        if not path.parts or entry.name[-1] in '/\\' or any(map(is_litter, path.parts)):
            continue
        limit = MOST_ARCHIVE_BYTES if is_archive(path.name) else MOST_BYTES
        needed = is_source(path.name) or is_archive(path.name) or path.name.lower() == 'lab.txt'
        tree[str(path)] = b'' if entry.open else None
        if needed and entry.open and (file := entry.open()):
            with file:
                tree[str(path)] = file.read(limit + 1)
    return tree


def _in_folder(folder: Path) -> Iterator[Entry]:
    def refuse(error: OSError) -> None:
        raise error

    for parent, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not is_litter(name))
        for file in (Path(parent, name) for name in sorted(files)):
            plain = file.is_file() and not file.is_symlink()
            yield Entry(str(file.relative_to(folder)), 0,
                        (lambda: file.open('rb')) if plain else None)


def _in_zip(archive: zipfile.ZipFile) -> Iterator[Entry]:
    for member in archive.infolist():
        is_link = member.external_attr >> 28 == 0o12
        yield Entry(member.filename, member.file_size,
                    None if is_link else lambda: archive.open(member))


def _in_tar(archive: tarfile.TarFile) -> Iterator[Entry]:
    for member in archive:
        yield Entry(member.name + '/' * member.isdir(), member.size,
                    (lambda: archive.extractfile(member)) if member.isfile() else None)
    # A tar file that was cut off between two members looks whole, but for its last blocks.
    assert archive.fileobj
    archive.fileobj.seek(archive.offset)
    if archive.fileobj.read(1 << 16)[:tarfile.BLOCKSIZE] != bytes(tarfile.BLOCKSIZE):
        raise EOFError('it is cut short')


def unpack(data: bytes) -> Tree:
    """The kind of archive goes by its content, since names are often wrong."""
    if len(data) > MOST_ARCHIVE_BYTES:
        raise Refusal('it is larger than 50 MB, which is the most for an archive')
    try:
        if data.startswith(b'PK'):
            return _collect(_in_zip(zipfile.ZipFile(io.BytesIO(data))), MOST_UNPACKED_BYTES)
        return _collect(_in_tar(tarfile.open(fileobj=io.BytesIO(data))), MOST_UNPACKED_BYTES)
    except DAMAGE as damage:
        cause = str(damage).partition('\n')[0].rstrip(':')
        raise Refusal(f'the archive is damaged or locked ({cause}); ask for it again') from None


def read(path: Path) -> Tree:
    try:
        if path.is_symlink() and not path.is_dir() or not (path.is_dir() or path.is_file()):
            raise Refusal('it is a link or a special file; put the submission itself here')
        if path.is_dir():
            return _collect(_in_folder(path), float('inf'))
        if not is_archive(path.name) and not is_source(path.name):
            raise Refusal('it is not a folder, a zip or tar file, or a C file')
        with path.open('rb') as file:
            data = file.read(MOST_ARCHIVE_BYTES + 1)
    except OSError as error:
        raise Refusal(f'{error.filename} cannot be read: {error.strerror}') from None
    return unpack(data) if is_archive(path.name) else {path.name: data}
