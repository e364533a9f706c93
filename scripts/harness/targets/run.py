# SPDX-License-Identifier: GPL-2.0
"""make run, make shell and make gdb: a guest with the module loaded, for the user."""
import contextlib
import os
import select
import signal
import socket
import termios
import threading
import time
from collections.abc import Callable
from pathlib import Path

from .. import cache, kbuild, kernel_log, kernels, process, results, settings, symbols
from ..guest import Ending, Guest, Stream
from ..machine import SCRIPTS, Machine
from ..settings import TOP, Refusal, say, setting, switched_on
from ..workbench import GDB_SOCKET, NEEDS, Workbench, gdb_folder, own_module

# The status of a run that the kernel or QEMU spoiled, whatever the command's own was.
TROUBLE = 125
RESIZE_PORT = 5
# What make run does with no CMD.
SHOW_THE_MOVES = 'echo 8 > /dev/hanoi; cat /dev/hanoi'
SHOW_THE_LOG = 'dmesg | sed "1,/hanoi-vm: started/d"'


def _kernel(default: str) -> kernels.Kernel:
    # All packages at once, so that sudo asks before the long wait and not after it.
    process.need(*NEEDS)
    return kernels.get(kernels.chosen('debug' if switched_on('GDB') else default))


def _own_module(folder: Path) -> Workbench:
    kbuild.read_folder(folder)  # A folder that will not do is refused before the long wait too.
    flags, kernel = kbuild.users_flags(), _kernel('debug')
    return Workbench(Machine(kernel), folder,
                     lambda: kbuild.build(kernel, 'own', kbuild.read_folder(folder), flags),
                     'dmesg shows what it has printed.')


def _our_module() -> Workbench:
    work = settings.path('DIR', TOP)
    if not work.is_dir():
        raise Refusal(f"DIR must name a folder, and '{work}' is not one")
    makefiles = filter(Path.is_file, [work / 'Kbuild', work / 'Makefile'])
    if work.resolve() != TOP and any(b'obj-m' in file.read_bytes() for file in makefiles):
        say("hanoi: this loads the project's own driver. "
            "For the module in DIR, give MODULE in place of DIR; or, for a lab's, add LAB.")
    flags, kernel = kbuild.users_flags(), _kernel('stock')
    machine = Machine(kernel)
    machine.add('our-driver', '')
    return Workbench(machine, work,
                     lambda: kbuild.build(kernel, 'driver', kbuild.driver(), flags),
                     'Try: echo 3 > /dev/hanoi; cat /dev/hanoi')


def _driver() -> Workbench:
    folder = own_module()
    return _own_module(folder) if folder else _our_module()


def _relay_typing(pipe: int) -> None:
    """QEMU would make a terminal raw, so it gets a pipe. A background job reads nothing."""
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTTIN])
    while True:
        select.select([0], [], [])
        try:
            typed = os.read(0, 4096)
        except OSError:
            time.sleep(0.2)
            continue
        with contextlib.suppress(BrokenPipeError):
            if typed and os.write(pipe, typed):
                continue
        return os.close(pipe)


def _write(descriptor: int, data: bytes) -> None:
    while data:
        select.select([], [descriptor], [])
        with contextlib.suppress(BlockingIOError):
            data = data[os.write(descriptor, data):]


def _relay(bench: Workbench, stdin: int) -> tuple[Ending, results.Transcript]:
    console = bytearray()
    with Guest(bench.machine, stdin, ports=bench.ports()) as guest:
        while not guest.silent:
            for stream, data in guest.read():
                if stream is Stream.CONSOLE:
                    console += data
                else:
                    _write(1 if stream is Stream.OUTPUT else 2, data)
        ending, complaint = guest.wait()
    log = kernel_log.messages(console.decode(errors='replace'))
    status, taint = kernel_log.progress(log, 'finished') or (None, 0)
    return ending, results.Transcript('', log, status, taint or 0, breakdown=complaint)


def run_command(text: str, prepare: Callable[[], Workbench] = _driver) -> int:
    if switched_on('GDB'):
        raise Refusal('GDB=1 goes with make shell')
    bench = prepare()
    bench.machine.add('command', text)
    stdin = 0
    if os.isatty(0):
        stdin, pipe = os.pipe()
        threading.Thread(target=_relay_typing, args=[pipe], daemon=True).start()
    try:
        # See Session.boot() for why there can be a second try.
        for _ in range(3):
            ending, seen = _relay(bench, stdin)
            started = kernel_log.progress(seen.log, 'started') is not None
            if started or ending is not Ending.CRASH:
                break
    except BrokenPipeError:
        return 0    # Our reader has left, as head does.
    result = results.judge(seen, is_test=False)
    if result.status in (results.Status.PASSED, results.Status.FAILED):
        return seen.exit_status or 0
    if not started:
        cache.rule_out_damage()
    lines = results.details(result) if started else [message.text for message in seen.log[-20:]]
    for line in *lines, f'hanoi: {results.describe(result)}':
        say(symbols.translate(bench.built, line))
    return TROUBLE


def command() -> int:
    return run_command(setting('CMD', SHOW_THE_LOG if own_module() else SHOW_THE_MOVES))


def _follow_size(port: socket.socket) -> None:
    """A serial line does not carry the size of its terminal."""
    with contextlib.suppress(OSError, termios.error):
        known = termios.tcgetwinsize(0)
        while True:
            time.sleep(0.2)
            if (size := termios.tcgetwinsize(0)) != known:
                known = size
                port.sendall(b'%d %d\n' % size)


def shell(prepare: Callable[[], Workbench] = _driver) -> int:
    if not (os.isatty(0) and os.isatty(1)):
        raise Refusal("make shell needs a terminal; in a script, use make run CMD='...'")
    bench = prepare()
    machine = bench.machine
    if switched_on('GDB'):
        bench.offer_gdb()
    machine.add('bashrc', SCRIPTS / 'bashrc')
    machine.add('completion.bash', TOP / 'userspace/completion.bash')
    machine.add('terminal', '{} {} {}\n'.format(setting('TERM', 'vt100'), *termios.tcgetwinsize(0)))
    ours, theirs = socket.socketpair()
    threading.Thread(target=_follow_size, args=[ours], daemon=True).start()
    with Guest(machine, interactive=True, ports=bench.ports() | {RESIZE_PORT: theirs}) as guest:
        threading.Thread(target=bench.explain_reports, args=[guest.console_copy],
                         daemon=True).start()
        # The user has seen all that the kernel said.
        _, complaint = guest.wait()
    if complaint:
        raise Refusal(complaint)
    return 0


def gdb(work: Path | None = None) -> int:
    work = work or own_module() or settings.path('DIR', TOP)
    if not (gdb_folder(work) / GDB_SOCKET).exists():
        raise Refusal('no guest is waiting; first run make shell GDB=1, with the same settings')
    process.need('gdb')
    os.chdir(work)
    os.execvp('gdb', ['gdb', '-q', '-iex', 'set auto-load python-scripts off',
                      '-x', str(gdb_folder(work) / 'commands')])
