# SPDX-License-Identifier: GPL-2.0
"""Child processes, scratch folders and locks, none of which outlives the harness.

No signal is caught for the sake of tidying up, because SIGKILL could not be. The
kernel ends each child when the harness dies, and a small shell process waits for that
moment to remove the scratch folders.
"""
import atexit
import contextlib
import fcntl
import functools
import os
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .settings import TOP, Refusal, cores, say

Word = str | Path

REMOVE_AFTERWARDS = 'trap "" HUP INT QUIT TERM; read -r _; rm -rf "$0" || { sleep 1; rm -rf "$0"; }'


def start(*command: Word, **options: Any) -> 'subprocess.Popen[bytes]':
    """Start a program. It gets SIGTERM if the thread that started it ends first."""
    options.setdefault('stdin', subprocess.DEVNULL)
    return subprocess.Popen(['setpriv', '--pdeathsig', 'TERM', '--', *command], **options)


def attempt(*command: Word, echo: bool = False, **options: Any) -> tuple[int, str]:
    """Run a program. Return its status and all that it printed, which @echo also shows at once."""
    lines = []
    with start(*command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options) as child:
        for line in child.stdout or ():
            lines.append(line.decode(errors='replace'))
            if echo:
                print(lines[-1], end='')
    return child.returncode, ''.join(lines)


def run(*command: Word, text: bytes = b'', **options: Any) -> str:
    """Run a program that must succeed, with @text as its input. Return its standard output."""
    pipes = dict.fromkeys(['stdin', 'stdout', 'stderr'], subprocess.PIPE)
    child = start(*command, **(pipes | options))
    output, errors = ((data or b'').decode(errors='replace') for data in child.communicate(text))
    if child.returncode:
        said = (output + errors).strip().splitlines()
        raise Refusal('\n'.join([f'{command[0]} failed:', *said[-40:]]))
    return output


def make(folder: Path, *arguments: Word) -> None:
    """Bring targets of one of our makefiles up to date, and pass on any warnings."""
    (TOP / 'build').mkdir(exist_ok=True)
    with locked(TOP / 'build/.lock'):
        status, output = attempt('make', '-s', f'-j{cores()}', '-C', folder, *arguments)
    if output:
        say(output.rstrip())
    if status:
        raise Refusal(f'the build in {folder.name}/ failed')


@functools.cache
def need(*jobs: str) -> None:
    """Install the packages that scripts/host/packages lists for these jobs."""
    if start(TOP / 'scripts/host/need', *jobs).wait():
        raise SystemExit(2)


@contextlib.contextmanager
def locked(file: Path, wait: bool = True) -> Iterator[None]:
    """Hold a lock against other threads and commands. Without @wait, BlockingIOError."""
    with file.open('a') as handle:
        fcntl.flock(handle, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        yield


@functools.cache
def _scratch_root() -> str:
    """Two threads may each make one, and then both are removed."""
    root = tempfile.mkdtemp(prefix='hanoi.')
    os.chmod(root, 0o711)   # So that a folder in it can be given to a sandbox's user.
    remover = subprocess.Popen(['sh', '-c', REMOVE_AFTERWARDS, root], stdin=subprocess.PIPE,
                               stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, cwd='/',
                               start_new_session=True)
    atexit.register(remover.communicate)
    return root


def scratch() -> Path:
    """A new, empty folder in TMPDIR, which goes when the harness ends."""
    return Path(tempfile.mkdtemp(dir=_scratch_root()))
