# SPDX-License-Identifier: GPL-2.0
"""From a place in a kernel report, such as hanoi_open+0x4c/0x90 [hanoi], to a file and line."""
import functools
import re
from pathlib import Path

from .. import process
from ..kernel_log import FRAME

OWN_LINE = re.compile(r'\b((?:module|tests)/[\w/-]+\.[ch]):(\d+)')


@functools.cache
def _line(module: Path, function: str, offset: int) -> str:
    if not module.exists():
        return ''
    symbols = process.run('objdump', '--syms', module)
    symbol = re.search(rf'^(\w+) .*F (\S+)\s+\w+ {re.escape(function)}$', symbols, re.M)
    if not symbol:
        return ''
    # The innermost line may be in one of the kernel's inline functions.
    found = OWN_LINE.search(process.run('addr2line', '--inlines', '--exe', module,
                                        f'--section={symbol[2]}', hex(int(symbol[1], 16) + offset)))
    return f'{found[1]}:{found[2]}' if found else ''


def translate(products: Path | None, line: str) -> str:
    """The line, with each place in the student's modules as "function (file:line)"."""
    def place(frame: re.Match[str]) -> str:
        # All but the faulting instruction are return addresses, just past their calls.
        offset = max(int(frame['offset'], 16) - (not re.match('RIP: |pc : ', line)), 0)
        found = products and _line(products / f'{frame["module"]}.ko', frame['function'], offset)
        return f'{frame["function"].split(".")[0]} ({found})' if found else frame[0]
    return FRAME.sub(place, re.sub(r'/\S*/module-builds/[^/]+/', '', line))
