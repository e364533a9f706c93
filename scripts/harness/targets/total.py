# SPDX-License-Identifier: GPL-2.0
"""make test-all and make ci: other targets, one after another, and the sums of their counts."""
import os
import re
import time
from concurrent.futures import ThreadPoolExecutor

from .. import process, settings, test_base
from ..arch import ARM64, host
from ..settings import TOP, setting
from .test import Counts, conclude


def counts_of(output: str, status: int) -> Counts:
    """A command that fails, or gives no counts, is at least one failure."""
    found = re.findall(r'^(\d+) passed, (\d+) failed$', output, re.M)
    passed, failed = map(int, found[-1]) if found else (0, 1)
    return passed, max(failed, int(status != 0))


def _make(arguments: str, echo: bool = False) -> Counts:
    """Without @echo the output comes at the end, so that two can run side by side.

    Such a target is stopped if it hangs, since nobody could see where it had got to.
    """
    limit = [] if echo else ['timeout', '--foreground', '--verbose', '45m']
    started, title = time.monotonic(), f'== make {arguments}\n'
    if echo:
        print(title, end='')
    status, output = process.attempt(*limit, 'make', *arguments.split(), cwd=TOP, echo=echo)
    print(f'{"" if echo else title + output}== took {time.monotonic() - started:.0f} s\n', end='')
    return counts_of(output, status)


def test_all(*more: str) -> int:
    names = ['debug', 'stock', 'stock-6.12', 'debug-i386']
    commands = [f'test KERNEL={name}' for name in names]
    if host() != ARM64:
        commands += ['test KERNEL=debug-arm64', 'test-kvm']
    return conclude([_make(command, echo=True) for command in [*commands, *more]])


def ci(*more: str) -> int:
    """As much as fits an hour on two cores, with time to spare; docs/testing.md lists it."""
    settings.forget()
    counts = [_make('test', echo=True)]
    commands = [*more, 'test-scripts', 'test KERNEL=debug TEST=fault,limits,unload',
                'test KERNEL=stock-i386', 'test KERNEL=stock-6.12', 'test KERNEL=stock-arm64',
                'lint', 'test-container TEST=quick', 'prove', 'fuzz', 'test-harness']
    if setting('CONTAINER') == '0':
        commands.remove('test-container TEST=quick')
    else:
        os.environ.update(test_base.for_containers())
    # Most targets leave a core idle for much of their time.
    with ThreadPoolExecutor(2) as pool:
        return conclude(counts + list(pool.map(_make, commands)))
