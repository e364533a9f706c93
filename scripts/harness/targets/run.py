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

from .. import cache, kbuild, kernel_log, kernels, process, programs, results, settings
from ..arch import host
from ..guest import SCRIPTS, Ending, Guest, Machine, Stream, quoted
from ..settings import TOP, Refusal, say, setting, switched_on

# The status of a run that the kernel or QEMU spoiled, whatever the command's own was.
TROUBLE = 125
RELOAD_PORT, RESIZE_PORT = 4, 5

Builder = Callable[[], kbuild.Build]


def _work_folder() -> Path:
    if setting('LAB'):
        from ..course import lab
        return lab.chosen().folder()
    return settings.path('DIR', TOP)


def _prepare() -> tuple[Machine, Builder]:
    """With LAB, the module is the student's and the kernel the debug one."""
    work, flags = _work_folder(), kbuild.users_flags()
    process.need('cc', 'client', 'module', 'unpack', 'vm', 'vm-native', 'man')
    if setting('LAB'):
        from ..course import folder, lab, staging
        chosen = lab.chosen()
        folder.read(chosen, work)
        machine = Machine(kernels.get('debug'), boot_options=chosen.boot_options,
                          qemu_options=chosen.qemu_options)

        def build() -> kbuild.Build:
            return staging.for_the_shell(machine.kernel, folder.read(chosen, work), flags)
    else:
        if not work.is_dir():
            raise Refusal(f"DIR must name a folder, and '{work}' is not one")
        machine = Machine(kernels.get(kernels.chosen('debug' if switched_on('GDB') else 'stock')))

        def build() -> kbuild.Build:
            return kbuild.build(machine.kernel, 'driver', kbuild.driver(), flags)

    machine.add('hanoi.ko', build().require() / 'hanoi.ko')
    machine.add('main', SCRIPTS / 'session')
    # The host's programs, the client among them, run only on its own architecture.
    if machine.kernel.arch == host():
        if work.resolve() == Path('/'):
            raise Refusal('DIR cannot be /, which the guest would then be free to change')
        machine.host_files, machine.work = True, work.resolve()
        machine.add('bin/hanoi', programs.client())
        for page in (TOP / 'userspace/man').glob('hanoi.?'):
            machine.add(f'man/man{page.suffix[1]}/{page.name}', page)
    return machine, build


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


def _relay(machine: Machine, stdin: int) -> tuple[Ending, results.Transcript]:
    console = bytearray()
    with Guest(machine, stdin) as guest:
        while not guest.silent:
            for stream, data in guest.read(None):
                if stream is Stream.CONSOLE:
                    console += data
                else:
                    _write(1 if stream is Stream.OUTPUT else 2, data)
        ending, complaint = guest.wait()
    log = kernel_log.messages(console.decode(errors='replace'))
    status, taint = kernel_log.progress(log, 'finished') or (None, 0)
    return ending, results.Transcript('', log, status, taint or 0, breakdown=complaint)


def run_command(text: str) -> int:
    machine, _ = _prepare()
    machine.add('command', text)
    stdin = 0
    if os.isatty(0):
        stdin, pipe = os.pipe()
        threading.Thread(target=_relay_typing, args=[pipe], daemon=True).start()
    try:
        # See Session._boot() for why there can be a second try.
        for _ in range(3):
            ending, seen = _relay(machine, stdin)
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
    say('\n'.join([*lines, f'hanoi: {results.describe(result)}']))
    return TROUBLE


def command() -> int:
    if switched_on('GDB'):
        raise Refusal('GDB=1 goes with make shell')
    return run_command(setting('CMD', 'echo 8 > /dev/hanoi; cat /dev/hanoi'))


def _offer_gdb(machine: Machine) -> Callable[[Path], None]:
    """Write hanoi.gdb. Return a function that gives gdb the symbols of a new module."""
    kernel, folder = machine.kernel, process.scratch(cache.root())
    if kernel.name != 'debug' or not machine.work:
        raise Refusal("GDB=1 needs KERNEL=debug, the one kernel that has gdb's symbols")
    process.need('gdb')
    machine.qemu_options += ['-chardev', f'socket,id=gdb,path={quoted(folder)}/socket,server=on,'
                             'wait=off', '-gdb', 'chardev:gdb']
    (machine.work / 'hanoi.gdb').write_text(
        f'directory {kernel.build.resolve()}/source\nfile {kernel.build}/vmlinux\n'
        f'source {kernel.build}/vmlinux-gdb.py\ntarget remote {folder}/socket\n'
        f'lx-symbols {folder}\n')
    given = ''.join(f" {name}='{setting(name)}'" for name in ('LAB', 'DIR') if setting(name))
    machine.add('gdb', f'To debug, in another terminal: make gdb{given}\n')

    def publish(module: Path) -> None:
        # gdb misplaces a module's variables unless all its sections start at 0.
        process.run('objcopy', '--change-section-address', '*=0', module, folder / 'hanoi.ko')
    publish(machine.job / 'hanoi.ko')
    return publish


def _serve_reloads(port: socket.socket, build: Builder, publish: Callable[[Path], None]) -> None:
    """The other end of scripts/guest/reload."""
    module = b''
    with contextlib.suppress(ConnectionError):
        for request in port.makefile('rb'):
            if request == b'send\n':
                port.sendall(module)
                continue
            module = b''
            try:
                made = build()
                said = made.messages
                if made.outcome is kbuild.Outcome.BUILT:
                    publish(made.products / 'hanoi.ko')
                    module = (made.products / 'hanoi.ko').read_bytes()
            except (Refusal, OSError) as error:
                said = f'hanoi: {error}\n'
            port.sendall(said.encode() + b'@@ %s %d\n' % (request.strip(), len(module)))


def _follow_size(port: socket.socket) -> None:
    """A serial line does not carry the size of its terminal."""
    with contextlib.suppress(OSError, termios.error):
        known = termios.tcgetwinsize(0)
        while True:
            time.sleep(0.2)
            if (size := termios.tcgetwinsize(0)) != known:
                known = size
                port.sendall(b'%d %d\n' % size)


def shell() -> int:
    if not (os.isatty(0) and os.isatty(1)):
        raise Refusal("make shell needs a terminal; in a script, use make run CMD='...'")
    machine, build = _prepare()
    publish = _offer_gdb(machine) if switched_on('GDB') else lambda _: None
    machine.add('bashrc', SCRIPTS / 'bashrc')
    machine.add('bin/reload', SCRIPTS / 'reload')
    machine.add('completion.bash', TOP / 'userspace/completion.bash')
    machine.add('terminal', '{} {} {}\n'.format(setting('TERM', 'vt100'), *termios.tcgetwinsize(0)))
    reloads, sizes = socket.socketpair(), socket.socketpair()
    threading.Thread(target=_serve_reloads, args=[reloads[0], build, publish], daemon=True).start()
    threading.Thread(target=_follow_size, args=[sizes[0]], daemon=True).start()
    with Guest(machine, interactive=True,
               ports={RELOAD_PORT: reloads[1], RESIZE_PORT: sizes[1]}) as guest:
        # The user has seen all that the kernel said.
        _, complaint = guest.wait()
    if complaint:
        raise Refusal(complaint)
    return 0


def gdb() -> int:
    work = _work_folder()
    script = work / 'hanoi.gdb'
    if not script.exists() or not Path(script.read_text().split()[-1]).exists():
        raise Refusal('no guest is waiting; first run make shell GDB=1, with the same LAB and DIR')
    process.need('gdb')
    os.chdir(work)
    os.execvp('gdb', ['gdb', '-q', '-iex', 'set auto-load python-scripts off', '-x', script.name])
