# SPDX-License-Identifier: GPL-2.0
"""From a place in a kernel report, such as hanoi_open+0x4c/0x90 [hanoi], to a file and line."""
import functools
import os
import re
from pathlib import Path

from . import process
from .kbuild import Build
from .kernel_log import FRAME

PLACE = re.compile(r'\b\w+ \([\w./+-]+\.[ch]:\d+\)')


def _own_line(build: Build, place: str) -> str:
    """A place from addr2line, if it is in one of the build's files, by that file's name."""
    path, _, rest = place.rpartition(':')
    parts = Path(os.path.normpath(path)).parts
    for start in range(len(parts)):
        # All of the kernel's headers are under an include/.
        if '/'.join(parts[start:]) in build.sources and 'include' not in parts[:start]:
            return f'{"/".join(parts[start:])}:{rest.split()[0]}'
    return ''


@functools.cache
def _line(build: Build, name: str, function: str, offset: int) -> str:
    cross = build.arch.cross
    module = next(build.products.glob(f'{name.replace("_", "[_-]")}.ko'), None) if name else None
    if not module:
        return ''
    symbols = process.run(f'{cross}objdump', '--syms', module)
    symbol = re.search(rf'^(\w+) .*F (\S+)\s+\w+ {re.escape(function)}$', symbols, re.M)
    if not symbol:
        return ''
    # The innermost line may be in one of the kernel's inline functions.
    found = process.run(f'{cross}addr2line', '--inlines', '--exe', module,
                        f'--section={symbol[2]}', hex(int(symbol[1], 16) + offset))
    return next(filter(None, (_own_line(build, place) for place in found.splitlines())), '')


def translate(build: Build, line: str) -> str:
    """The line, with each place in a module of @build as "function (file:line)"."""
    def place(frame: re.Match[str]) -> str:
        offset = int(frame['offset'], 16)
        # All but the faulting instruction are return addresses, just past their calls.
        if offset and not re.search('[RE]IP: |pc : ', line):
            offset -= 1
        found = _line(build, frame['module'], frame['function'], offset)
        return f'{frame["function"].split(".")[0]} ({found})' if found else frame[0]
    return FRAME.sub(place, line)


def places(build: Build, lines: list[str]) -> list[str]:
    """Each place of a stack trace that is in @build. A frame with a ? is only a guess."""
    sure = [translate(build, line[:300]) for line in lines if ' ? ' not in line]
    return list(dict.fromkeys(found[0] for line in sure if line not in lines
                              if (found := PLACE.search(line))))
