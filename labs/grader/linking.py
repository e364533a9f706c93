# SPDX-License-Identifier: GPL-2.0
"""Which C files make up a student's module. The symbols of their object files decide.

A file with a name that was handed out is linked. Any other is linked only if it defines a
symbol that is still missing, as a linker takes a member of an archive. So a helper is in, and
a spare copy or a test program is out. A file that is borrowed from the starter comes last.
"""
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from harness import process

from .archives import Unidentified
from .intake import Work

# The kernel calls these two, so they are missing from the start.
ENTRY_POINTS = {'init_module', 'cleanup_module'}


@dataclass
class Symbols:
    defined: set[str] = field(default_factory=set)
    needed: set[str] = field(default_factory=set)


def read_symbols(folder: Path, names: list[str], nm: str) -> dict[str, Symbols]:
    """The global symbols of each C file that did compile."""
    found = {name: Symbols() for name in names if (folder / name).with_suffix('.o').exists()}
    for name, symbols in found.items():
        listing = process.run(nm, '--extern-only', '--portability', f'{name[:-1]}o', cwd=folder)
        for symbol, kind, *_ in map(str.split, listing.splitlines()):
            if kind == 'U':
                symbols.needed.add(symbol)
            else:
                symbols.defined.add(symbol)
    return found


def missing(names: list[str], symbols: dict[str, Symbols]) -> set[str]:
    """What these files need, and none of them defines."""
    needed, defined = set(ENTRY_POINTS), set()
    for name in symbols.keys() & names:
        needed |= symbols[name].needed
        defined |= symbols[name].defined
    return needed - defined


def _one_of(work: Work, rivals: list[str], symbol: str) -> str:
    """Of pace.c and pace_old.c, the file whose name is inside the others' is linked."""
    real = min(rivals, key=len)
    for other in rivals:
        if work.sources[other] != work.sources[real] and \
                PurePosixPath(real).stem not in PurePosixPath(other).stem:
            raise Unidentified(f'{real} and {other} both define {symbol}; keep one')
    return real


def choose(work: Work, names: list[str], symbols: dict[str, Symbols]) -> list[str]:
    """Of the C files @names, those to link."""
    chosen = [name for name in names if name in work.handed_out and name in work.sources]
    while True:
        wanted = missing(chosen, symbols)
        offers = {name: wanted & each.defined for name, each in symbols.items()
                  if wanted & each.defined}
        if not offers:
            return sorted(chosen)
        if own := [name for name in offers if name in work.sources]:
            symbol = min(offers[own[0]])
            chosen.append(_one_of(work, [name for name in own if symbol in offers[name]], symbol))
        else:
            chosen.append(min(offers))


def left_out(work: Work, chosen: list[str], symbols: dict[str, Symbols]) -> dict[str, str]:
    """The student's own C files that are not linked, each with the reason."""
    reasons = {}
    for name in sorted(work.sources.keys() - work.handed_out.keys() - set(chosen)):
        if not name.endswith('.c'):
            continue
        defined = symbols.get(name, Symbols()).defined
        repeated = [real for real in chosen if defined & symbols.get(real, Symbols()).defined]
        if repeated:
            reasons[name] = f'it defines again what {repeated[0]} does'
        else:
            reasons[name] = 'no other file needs it'
    return reasons
