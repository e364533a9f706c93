# SPDX-License-Identifier: GPL-2.0
"""Reading folders, zip files and tar files into memory. Nothing is unpacked on to the disk."""
import bz2
import gzip
import io
import lzma
import os
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from harness.settings import Refusal

MOST_SOURCE_BYTES, MOST_ARCHIVE_BYTES, MOST_UNPACKED_BYTES = 1_000_000, 50_000_000, 200_000_000
MOST_FILES, MOST_NESTING = 20_000, 3
SUFFIXES = ('.zip', '.tar', '.tar.gz', '.tgz', '.tar.xz', '.txz', '.tar.bz2', '.tbz2')
DECOMPRESSORS: dict[bytes, Any] = {b'\x1f\x8b': gzip.open, b'\xfd7': lzma.open, b'BZh': bz2.open}
LITTER = ('__macosx', '.ds_store', 'thumbs.db', 'desktop.ini', '$recycle.bin', '.git')
ZIP_NAME_IS_UTF8 = 0x800
DAMAGE = (zipfile.BadZipFile, tarfile.TarError, EOFError, zlib.error, lzma.LZMAError, OSError,
          RuntimeError, ValueError)

# Every file's path, with the start of its content. A link has None.
# An archive appears as a folder of the same name.
Tree = dict[str, bytes | None]


class Unidentified(Refusal):
    """The work cannot be read, or cannot be told for certain. It gets no score."""


@dataclass(frozen=True)
class Entry:
    """A file that has not been read yet. The name of a folder ends with a slash."""
    name: str
    open: Callable[[], Any] | None      # None for a link or a device


def is_litter(name: str) -> bool:
    """Whether a file or folder is one that an operating system or git keeps for itself."""
    return name.startswith(('._', '~$')) or name.lower() in LITTER


def is_archive(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


def in_folder(path: Path, name: str = '', only: Collection[str] = ()) -> Iterator[Entry]:
    """The entries of a file or folder, as if it were called @name. Inner links are not followed.

    With @only, it leaves out whatever else is at the folder's top.
    """
    if not path.is_dir():
        plain = path.is_file() and not path.is_symlink()
        yield Entry(name, partial(path.open, 'rb') if plain else None)
        return
    for child in sorted(os.listdir(path)):
        if is_litter(child) or (only and child not in only):
            continue
        if (path / child).is_symlink():
            yield Entry(os.path.join(name, child), None)
        else:
            yield from in_folder(path / child, os.path.join(name, child))


def _open_in_zip(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Any:
    # Python unpacks the other methods with no limit on memory.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError('it is compressed in an unusual way')
    return archive.open(member)


def in_zip(archive: zipfile.ZipFile) -> Iterator[Entry]:
    for member in archive.infolist():
        name = member.filename.replace('\\', '/')
        if not member.flag_bits & ZIP_NAME_IS_UTF8:
            # Most programs write UTF-8 without saying so.
            name = name.encode('cp437', 'replace').decode(errors='backslashreplace')
        is_link = stat.S_ISLNK(member.external_attr >> 16)
        yield Entry(name, None if is_link else partial(_open_in_zip, archive, member))


class _Reader:
    """Reads one submission. Its limits count the contents of all its archives together."""

    def __init__(self) -> None:
        self.tree: Tree = {}
        self._files = self._bytes = 0

    def _count(self, files: int, size: int) -> None:
        self._files += files
        self._bytes += size
        if self._files > MOST_FILES or self._bytes > MOST_UNPACKED_BYTES:
            raise Unidentified('it holds more than the 200 MB or 20,000 files that are allowed')

    def _read(self, file: Any, limit: int) -> bytes:
        with file:
            data: bytes = file.read(limit + 1)
        self._count(0, len(data))
        return data

    def _in_tar(self, data: bytes) -> Iterator[Entry]:
        for magic, decompressor in DECOMPRESSORS.items():
            if data.startswith(magic):
                data = self._read(decompressor(io.BytesIO(data)), MOST_UNPACKED_BYTES)
        archive = tarfile.open(fileobj=io.BytesIO(data), mode='r:')
        for member in archive:
            if not member.isdir():
                opener = partial(archive.extractfile, member) if member.isfile() else None
                yield Entry(member.name, opener)
        # A tar file that was cut off between two members looks whole, but for its last blocks.
        if not data.startswith(bytes(tarfile.BLOCKSIZE), archive.offset):
            raise EOFError('it is cut short')

    def _add_archive(self, path: PurePosixPath, data: bytes, depth: int) -> None:
        """The kind of archive goes by its content, since names are often wrong."""
        if len(data) > MOST_ARCHIVE_BYTES:
            raise Unidentified(f'{path} is larger than 50 MB, which is the most for an archive')
        if depth == MOST_NESTING:
            raise Unidentified(f'{path} is inside {depth} other archives; ask for just one')
        is_zip = data.startswith(b'PK')
        entries = in_zip(zipfile.ZipFile(io.BytesIO(data))) if is_zip else self._in_tar(data)
        self.add(entries, path, depth + 1)

    def add(self, entries: Iterable[Entry], folder: PurePosixPath, depth: int) -> None:
        for entry in entries:
            self._count(1, 0)
            path = folder / entry.name.lstrip('/')
            if '..' in path.parts:
                raise Unidentified(f'it has a file outside its own folder: {entry.name}')
            if entry.name.endswith('/') or path == folder or any(map(is_litter, path.parts)):
                continue
            try:
                if not entry.open:
                    self.tree[str(path)] = None
                elif is_archive(path.name):
                    self._add_archive(path, self._read(entry.open(), MOST_ARCHIVE_BYTES), depth)
                else:
                    self.tree[str(path)] = self._read(entry.open(), MOST_SOURCE_BYTES)
            except DAMAGE as damage:
                cause = str(damage).partition('\n')[0].rstrip(':')
                raise Unidentified(f'{path} is damaged or locked ({cause}); '
                                   'ask for it again') from None


def read(entries: Iterable[Entry]) -> Tree:
    reader = _Reader()
    try:
        reader.add(entries, PurePosixPath(), 0)
    except OSError as error:
        raise Unidentified(f'{error.filename} cannot be read: {error.strerror}') from None
    return reader.tree
