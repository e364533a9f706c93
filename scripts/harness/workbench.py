# SPDX-License-Identifier: GPL-2.0
"""A guest in which a person tries a module by hand, and can load a new build of it."""
import contextlib
import os
import select
import socket
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from . import cache, kbuild, process, programs, symbols
from .arch import host
from .guest import SCRIPTS, Machine, quoted
from .settings import TOP, Refusal

RELOAD_PORT = 4
NEEDS = ('cc', 'client', 'module', 'unpack', 'vm', 'vm-native', 'man')


def gdb_folder(work: Path) -> Path:
    return cache.root() / f'gdb-{cache.digest(work.resolve())}'


class Workbench:
    """@build makes the file @module. The guest starts in @work, and its shell prints @advice.

    Of the host's other files it sees the folders that are @shared.
    """

    def __init__(self, machine: Machine, work: Path, build: Callable[[], kbuild.Build],
                 advice: str, module: str = 'hanoi.ko',
                 shared: Sequence[Path] = (Path('/'),)) -> None:
        process.need(*NEEDS)
        self.machine, self._build, self._module = machine, build, module
        self._for_gdb: Path | None = None
        self.built = build()
        machine.add(module, self.built.require() / module)
        machine.add('main', SCRIPTS / 'session')
        machine.add('bin/reload', SCRIPTS / 'reload')
        machine.add('advice', f'{advice}\n')
        # The host's programs, the client among them, run only on its own architecture.
        if machine.kernel.arch == host():
            if work.resolve() == Path('/'):
                raise Refusal('DIR cannot be /, which the guest would then be free to change')
            machine.shared, machine.work = list(shared), work.resolve()
            machine.add('bin/hanoi', programs.client())
            for page in (TOP / 'userspace/man').glob('hanoi.?'):
                machine.add(f'man/man{page.suffix[1]}/{page.name}', page)

    def offer_gdb(self) -> None:
        """Write gdb's commands where the guest cannot change them, and a copy for an editor."""
        machine, kernel = self.machine, self.machine.kernel
        if kernel.name != 'debug' or not machine.work:
            raise Refusal("GDB=1 needs KERNEL=debug, the one kernel that has gdb's symbols")
        process.need('gdb')
        # make gdb may run in another container, which shares the cache with this one.
        self._for_gdb = folder = gdb_folder(machine.work)
        folder.mkdir(exist_ok=True)
        machine.qemu_options += ['-chardev', f'socket,id=gdb,path={quoted(folder)}/socket,'
                                 'server=on,wait=off', '-gdb', 'chardev:gdb']
        (folder / 'commands').write_text(
            f'directory {kernel.build.resolve()}/source\nfile {kernel.build}/vmlinux\n'
            f'source {kernel.build}/vmlinux-gdb.py\ntarget remote {folder}/socket\n'
            f'lx-symbols {folder}\n')
        process.run('cp', '--remove-destination', '--no-target-directory', folder / 'commands',
                    machine.work / 'hanoi.gdb')
        machine.add('gdb', 'To debug, give make gdb the same settings, in another terminal.\n')
        self._give_gdb_the_symbols()

    def _give_gdb_the_symbols(self) -> None:
        if self._for_gdb:
            # gdb misplaces a module's variables unless all its sections start at 0.
            process.run('objcopy', '--change-section-address', '*=0',
                        self.built.products / self._module, self._for_gdb / self._module)

    def ports(self) -> dict[int, socket.socket]:
        """The ports for a Guest, in which the reload command is then to work."""
        ours, theirs = socket.socketpair()
        threading.Thread(target=self._serve_reloads, args=[ours], daemon=True).start()
        return {RELOAD_PORT: theirs}

    def _serve_reloads(self, port: socket.socket) -> None:
        """The other end of scripts/guest/reload."""
        module = b''
        with contextlib.suppress(ConnectionError):
            for request in port.makefile('rb'):
                if request == b'send\n':
                    port.sendall(module)
                else:
                    messages, module = self._rebuild()
                    port.sendall(messages.encode() + b'@@ %s %d\n' % (request.strip(), len(module)))

    def _rebuild(self) -> tuple[str, bytes]:
        try:
            build = self._build()
            if not build.succeeded:
                return build.messages, b''
            self.built = build
            self._give_gdb_the_symbols()
            return build.messages, (build.products / self._module).read_bytes()
        except (Refusal, OSError) as error:
            return f'hanoi: {error}\n', b''

    def explain_reports(self, console: int) -> None:
        """Read a copy of the console. When it falls quiet, give the file and line of each frame."""
        while text := os.read(console, 1 << 16):
            while len(text) < 1 << 16 and select.select([console], [], [], 0.5)[0] and (
                    more := os.read(console, 1 << 16)):
                text += more
            places = symbols.places(self.built, text.decode(errors='replace').splitlines())
            if places:
                print('\r\nhanoi: the stack trace above has these lines of your code:',
                      *places, '', sep='\r\n  ', end='\r')
