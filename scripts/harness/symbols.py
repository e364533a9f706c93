# SPDX-License-Identifier: GPL-2.0
"""From a place in a kernel report, such as hanoi_open+0x4c/0x90 [hanoi], to a file and line."""
import functools
import re

from . import process
from .kbuild import Build
from .kernel_log import FRAME

OWN_LINE = re.compile(r'\b((?:module|tests)/[\w/-]+\.[ch]:\d+)')
PLACE = re.compile(r'\b\w+ \((?:module|tests)/[\w/-]+\.[ch]:\d+\)')


@functools.cache
def _line(build: Build, name: str, function: str, offset: int) -> str:
    module, cross = build.products / f'{name}.ko', build.arch.cross
    if not module.exists():
        return ''
    symbols = process.run(f'{cross}objdump', '--syms', module)
    symbol = re.search(rf'^(\w+) .*F (\S+)\s+\w+ {re.escape(function)}$', symbols, re.M)
    if not symbol:
        return ''
    # The innermost line may be in one of the kernel's inline functions.
    found = OWN_LINE.search(process.run(f'{cross}addr2line', '--inlines', '--exe', module,
                                        f'--section={symbol[2]}', hex(int(symbol[1], 16) + offset)))
    return found[1] if found else ''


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
