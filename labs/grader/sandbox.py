# SPDX-License-Identifier: GPL-2.0
"""Running a build, or QEMU, so that it sees only its own folder, the kernel and the toolchain.

A C file can read any other, with #include or with the assembler's .incbin. And a module
can attack QEMU, some versions of which let the edu card write to QEMU's own memory.
"""
import functools
import os
import sys
from pathlib import Path

from harness import process
from harness.arch import ARM64, I386
from harness.machine import Sandbox
from harness.settings import TOP, Refusal, say

# Each process of a build gets 30 seconds of processor time, 1 GB of memory and files of 50 MB.
LIMITS = ['prlimit', '--cpu=30:35', '--as=1000000000', '--fsize=50000000', '--core=0']
MOST_OUTPUT = 1 << 16
TIMED_OUT = 124
NOBODY = '65534'
PROC = Path('/proc')


def bubblewrap(writable: list[Path], readable: list[Path]) -> list[str]:
    """This needs user namespaces, which Docker does not allow."""
    command = ['bwrap', '--unshare-all', '--die-with-parent', '--new-session', '--cap-drop', 'ALL']
    for path in readable:
        command += ['--proc', str(path)] if path == PROC else ['--ro-bind', str(path), str(path)]
    for path in Path('/dev/null'), *writable:
        command += ['--dev-bind', str(path), str(path)]
    return command


def landlock(writable: list[Path], readable: list[Path]) -> list[str]:
    """This needs the setpriv of Debian 13, which the container has, and a kernel with Landlock."""
    on_files = 'execute,read-file,write-file'
    on_folders = f'{on_files},make-dir,make-reg,make-sym,remove-dir,remove-file'
    command = ['setpriv', '--no-new-privs', '--landlock-access', f'fs:{on_folders}']
    for path in Path('/dev/null'), *writable:
        rights = on_folders if path.is_dir() else on_files
        command += ['--landlock-rule', f'path-beneath:{rights}:{path}']
    for path in readable:
        command += ['--landlock-rule', f'path-beneath:execute,read-file:{path}']
    return command


def another_user(writable: list[Path], readable: list[Path]) -> list[str]:
    """This is enough only in the autograder's image, where all that is private is root's."""
    process.attempt('chown', '-R', NOBODY, *filter(Path.is_dir, writable))
    return ['setpriv', '--reuid', NOBODY, '--regid', NOBODY, '--clear-groups', '--no-new-privs',
            '--pdeathsig', 'keep']


def none(writable: list[Path], readable: list[Path]) -> list[str]:
    """For one's own work, on a machine that has no other."""
    return []


def _toolchain() -> list[Path]:
    """In the autograder's image, Python's prefix is that of the compiler too."""
    parts = ['bin', 'sbin', 'include', 'lib', 'lib64', 'libexec', 'local/bin',
             'share/qemu', 'share/seabios', I386.triplet, ARM64.triplet]
    prefixes = '/', '/usr', '/usr/local', sys.prefix
    paths = [Path(prefix, part) for prefix in prefixes for part in parts]
    paths += [Path('/etc/alternatives'), Path('/etc/ld.so.cache')]
    return [path for path in dict.fromkeys(paths) if path.exists()]


def for_qemu(sandbox: Sandbox) -> Sandbox:
    def confine(writable: list[Path], readable: list[Path]) -> list[str]:
        return ['env', '-i', f'PATH={os.environ["PATH"]}',
                *sandbox(writable, _toolchain() + readable)]

    return confine


def run(sandbox: Sandbox, command: list[str], folder: Path, readable: list[Path],
        seconds: float) -> tuple[int, str]:
    """Return the status and the start of the output. timeout ends every process that is left."""
    log = process.scratch() / 'log'
    # If gcc is really ccache, it needs a HOME, and its cache is no place for other people's code.
    environment = {'PATH': os.environ['PATH'], 'LANG': 'C.UTF-8', 'TMPDIR': str(folder),
                   'HOME': str(folder), 'CCACHE_DISABLE': '1'}
    # The output goes to a file that the build cannot open. It could wait for ever on a pipe.
    with log.open('w+b') as output:
        log.chmod(0o600)
        log.unlink()
        status = process.start('timeout', str(max(seconds, 1)), *LIMITS,
                               *sandbox([folder], _toolchain() + readable), *command, cwd=folder,
                               env=environment, stdout=output, stderr=output).wait()
        output.seek(0)
        return status, output.read(MOST_OUTPUT).decode(errors='replace')


def _fault_of(sandbox: Sandbox) -> str:
    """Why it will not do, if it will not: the compiler must run, and the solution be hidden."""
    script = ('gcc --version >/dev/null || exit\n'
              'if cat "$0" >/dev/null 2>&1; then echo "it does not hide $0"; exit 1; fi')
    command = ['sh', '-c', script, str(TOP / 'module/file.c')]
    status, said = run(sandbox, command, process.scratch(), [], 60)
    if not status:
        return ''
    return said.strip().partition('\n')[0] or f'it ended with status {status}'


@functools.cache
def choose(*last_resorts: Sandbox) -> Sandbox:
    process.need('cc', 'sandbox')
    faults: list[str] = []
    for sandbox in bubblewrap, landlock, *last_resorts:
        if sandbox is none:
            say(f'hanoi: no sandbox works here ({"; ".join(faults)}), so this is built without.')
            return none
        fault = _fault_of(sandbox)
        if not fault:
            return sandbox
        faults.append(f'{sandbox.__name__}: {fault}')
    raise Refusal("work that may be someone else's is built only in a sandbox, and none works "
                  f'here ({"; ".join(faults)}); mend that, or give CONTAINER=1')
