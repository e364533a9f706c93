# SPDX-License-Identifier: GPL-2.0
"""make fuzz: each tests/fuzz/NAME_fuzz.c, for DURATION or else for a quick fixed count."""
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .. import process, programs, settings
from ..arch import host
from ..settings import TOP, Refusal, setting
from .test import Counts, conclude

QUICK_RUNS = 20000
# Inputs to start from. The core's fuzzer needs none.
EXAMPLES = {
    'board': ['3,1/2/', ','.join(map(str, range(1, 65))) + '//'],
    'movelist': ['Title\r\ndisk  1: A -> C\r\n\r\nMove disk 2 from pole 1 to pole 2\n2,0',
                 'moves = [[1, 0, 1], [2, 0, 2], [1, 1, 2]]', 'A→B; A-C, then to C from B:\n',
                 'step,to,from\n\033[1m1. src p_1\033[m\n{"disc": 2, "from": "src", "to": "é"}'],
}


def _fuzz(name: str, program: Path) -> Counts:
    corpus = process.scratch()
    for number, text in enumerate(EXAMPLES.get(name, [])):
        (corpus / str(number)).write_text(text)
    limit = (f'-max_total_time={settings.number("DURATION", 1)}' if setting('DURATION') else
             f'-runs={QUICK_RUNS}')
    status, output = process.attempt(program, limit, f'-seed={settings.seed(1) % 2 ** 32}',
                                     '-max_len=1000', f'-artifact_prefix={TOP}/build/', corpus)
    done = re.findall(r'^(Done \d+ runs.*|\d+ operations.*)', output, re.M)
    if status or not done:
        print('\n'.join([f'FAIL  {name}', *output.splitlines()[-50:], '']), end='')
        return 0, 1
    print(f'ok    {name}: {"; ".join(done)}\n', end='')
    return 1, 0


def fuzz() -> int:
    known = sorted(file.stem.removesuffix('_fuzz') for file in TOP.glob('tests/fuzz/*_fuzz.c'))
    names = settings.names('TEST') or known
    if not set(names) <= set(known):
        raise Refusal(f'TEST must name fuzzers among {", ".join(known)}')
    process.need('cc', 'clang', 'fuzz', 'unpack')
    built = programs.build(host(), *(f'native/{name}_fuzz' for name in names))
    with ThreadPoolExecutor(settings.cores()) as pool:
        return conclude(list(pool.map(_fuzz, names, built)))
