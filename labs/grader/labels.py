# SPDX-License-Identifier: GPL-2.0
"""lab.txt, the label of a lab folder: its format, its lab, and each file as it was handed out."""
import codecs
import hashlib
import re
from dataclasses import dataclass, field

from harness.kbuild import Sources

from .lab import LABS, Lab

NAME = 'lab.txt'
# The labels of formats 1 to 3 had no checksums, so this table has them.
EARLY_CHECKSUMS = LABS / 'grader/early-formats.txt'

FIELD = re.compile(r'^\W*(format|lab)\W+(\d{1,6})\b', re.I | re.M)
# A file's name has nothing that make could take for code.
FILE = re.compile(r'^\s*([0-9a-f]{8})\s+([\w-]+(?:/[\w-]+)*(?:\.\w+)?)\s*$', re.A | re.M)

# The checksum of each file, by its name.
Checksums = dict[str, str]


@dataclass(frozen=True)
class Label:
    format: int | None = None
    lab: int | None = None
    checksums: Checksums = field(default_factory=dict)


def as_text(data: bytes) -> bytes:
    """Without the marks that an editor on another system leaves."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode('utf-16', errors='replace').encode()
    return data.removeprefix(codecs.BOM_UTF8).replace(b'\r\n', b'\n')


def checksum(data: bytes) -> str:
    return hashlib.sha256(as_text(data)).hexdigest()[:8]


def checksums(files: Sources) -> Checksums:
    return {name: checksum(data) for name, data in files.items()}


def early(number: int) -> dict[int, Checksums]:
    """The starters of a lab in formats 1 to 3, by format."""
    starters: dict[int, Checksums] = {}
    for line in EARLY_CHECKSUMS.read_text().splitlines():
        if line.startswith('#'):
            continue
        folder_format, digits, name, *lab_numbers = line.split()
        if str(number) in lab_numbers:
            starters.setdefault(int(folder_format), {})[name] = digits
    return starters


def read(data: bytes) -> Label:
    text = as_text(data).decode(errors='replace')
    fields = {key.lower(): int(value) for key, value in FIELD.findall(text)}
    files = {name: digits for digits, name in FILE.findall(text)}
    return Label(fields.get('format'), fields.get('lab'), files)


def write(lab: Lab, handed_out: Checksums) -> Sources:
    lines = [f'format {lab.format}', f'lab {lab.number}']
    for name in sorted(handed_out):
        lines.append(f'{handed_out[name]} {name}')
    return {NAME: '\n'.join([*lines, '']).encode()}
