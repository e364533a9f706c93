# SPDX-License-Identifier: GPL-2.0
"""Child processes, scratch folders and locks, none of which outlives the harness.

No signal is caught for the sake of tidying up, because SIGKILL could not be. The
kernel ends each child when the harness dies, and a janitor removes the scratch.
"""
import atexit
import contextlib
import fcntl
import functools
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .settings import TOP, Refusal, cores, say, setting

Word = str | Path

JANITOR = 'trap "" HUP INT QUIT TERM; read -r _; rm -rf "$0" || { sleep 1; rm -rf "$0"; }'


def start(*command: Word, **options: Any) -> 'subprocess.Popen[bytes]':
    """Start a program. It gets SIGTERM if the thread that started it ends first."""
    options.setdefault('stdin', subprocess.DEVNULL)
    return subprocess.Popen(['setpriv', '--pdeathsig', 'TERM', '--', *command], **options)


def attempt(*command: Word, text: bytes | None = None, **options: Any) -> tuple[int, str]:
    """Run a program, with @text as its input. Return its status and all that it printed."""
    options = {'stdout': subprocess.PIPE, 'stderr': subprocess.STDOUT, **options}
    if text is not None:
        options['stdin'] = subprocess.PIPE
    child = start(*command, **options)
    output, errors = child.communicate(text)
    return child.returncode, (output or errors or b'').decode(errors='replace')


def run(*command: Word, **options: Any) -> str:
    """Run a program that must succeed, and return its standard output."""
    with tempfile.TemporaryFile() as errors:
        status, output = attempt(*command, stderr=errors, **options)
        if status:
            errors.seek(0)
            said = (output + errors.read().decode(errors='replace')).strip().splitlines()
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
def _scratch_root(parent: Path | None) -> str:
    root = tempfile.mkdtemp(prefix=setting('HANOI_SCRATCH', 'hanoi.'), dir=parent)
    janitor = subprocess.Popen(['sh', '-c', JANITOR, root], stdin=subprocess.PIPE, cwd='/',
                               stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                               start_new_session=True)
    atexit.register(janitor.communicate)
    return root


_scratch_lock = threading.Lock()


def scratch(parent: Path | None = None) -> Path:
    """A new, empty folder in @parent or TMPDIR, which goes when the harness ends.

    @parent is the cache or build/. scripts/host/container tidies those two, by HANOI_SCRATCH.
    """
    with _scratch_lock:
        return Path(tempfile.mkdtemp(dir=_scratch_root(parent)))
