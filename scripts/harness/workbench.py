# SPDX-License-Identifier: GPL-2.0
"""A guest in which a person tries modules by hand, and can load a new build of them."""
import contextlib
import graphlib
import os
import select
import shlex
import socket
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from . import cache, kbuild, process, programs, settings, symbols
from .arch import host
from .machine import SCRIPTS, Machine, quoted
from .settings import TOP, Refusal, setting

RELOAD_PORT = 4
GDB_SOCKET = 'qemu/socket'
NEEDS = ('cc', 'client', 'module', 'unpack', 'vm', 'vm-native', 'man')


def gdb_folder(work: Path) -> Path:
    return cache.root() / f'gdb-{cache.digest(work.resolve())}'


def own_module() -> Path | None:
    """The folder that MODULE names."""
    if not setting('MODULE'):
        return None
    if setting('DIR'):
        raise Refusal('give either DIR or MODULE; with MODULE, the guest starts in that folder')
    folder = settings.path('MODULE', TOP)
    if not folder.is_dir():
        raise Refusal(f"MODULE must name a folder, and '{folder}' is not one")
    return folder


def _users_qemu_options() -> list[str]:
    try:
        return shlex.split(setting('QEMU_OPTIONS'))
    except ValueError as error:
        raise Refusal(f'QEMU_OPTIONS cannot be split into words: {error}') from None


def _files_for_the_guest(products: Path) -> list[Path]:
    """The modules, any overlays, and the file that gives scripts/guest/modules their order."""
    modules = sorted(products.glob('*.ko'))
    if not modules:
        raise Refusal('the build made no module; its makefile needs a line like obj-m += hello.o')
    needs = {file.stem: process.run('modinfo', '--field=depends', file).replace(',', ' ').split()
             for file in modules}
    order = graphlib.TopologicalSorter(needs).static_order()
    (products / 'order').write_text(''.join(f'{name}\n' for name in order))
    return [*modules, *products.glob('*.dtbo'), products / 'order']


class Workbench:
    """@build makes the modules. The guest starts in @work, and its shell prints @advice.

    Of the host's other files it sees the folders that are @shared.
    """

    def __init__(self, machine: Machine, work: Path, build: Callable[[], kbuild.Build],
                 advice: str, shared: Sequence[Path] = (Path('/'),)) -> None:
        process.need(*NEEDS)
        self.machine, self._build = machine, build
        machine.qemu_options += _users_qemu_options()
        self._for_gdb: Path | None = None
        self.built = build()
        for file in *_files_for_the_guest(self.built.require()), SCRIPTS / 'modules':
            machine.add(file.name, file)
        machine.add('main', SCRIPTS / 'session')
        machine.add('bin/reload', SCRIPTS / 'reload')
        machine.add('advice', f'{advice}\n')
        # The host's programs, the client among them, run only on its own architecture.
        if machine.kernel.arch == host():
            if work.resolve() == Path('/'):
                raise Refusal('the guest cannot work in /, which it would then be free to change')
            machine.shared, machine.work = list(shared), work.resolve()
            machine.add('bin/hanoi', programs.client())
            for page in (TOP / 'userspace/man').glob('hanoi.?'):
                machine.add(f'man/man{page.suffix[1]}/{page.name}', page)

    def offer_gdb(self) -> None:
        """Write gdb's commands where the guest cannot change them."""
        machine, kernel = self.machine, self.machine.kernel
        if kernel.name != 'debug' or not machine.work:
            raise Refusal("GDB=1 needs KERNEL=debug, the one kernel that has gdb's symbols")
        process.need('gdb')
        # make gdb may run in another container, which shares the cache with this one.
        self._for_gdb = folder = gdb_folder(machine.work)
        port = folder / GDB_SOCKET
        machine.sockets = port.parent
        port.parent.mkdir(parents=True, exist_ok=True)
        machine.qemu_options += ['-chardev', f'socket,id=gdb,path={quoted(port)},'
                                 'server=on,wait=off', '-gdb', 'chardev:gdb']
        (folder / 'commands').write_text(
            f'directory {kernel.build.resolve()}/source\nfile {kernel.build}/vmlinux\n'
            f'source {kernel.build}/vmlinux-gdb.py\ntarget remote {port}\n'
            f'lx-symbols {folder}\n')
        machine.add('gdb', 'To debug, give make gdb the same settings, in another terminal.\n')
        self._give_gdb_the_symbols()

    def _give_gdb_the_symbols(self) -> None:
        if not self._for_gdb:
            return
        for module in self.built.products.glob('*.ko'):
            # gdb misplaces a module's variables unless all its sections start at 0.
            process.run('objcopy', '--change-section-address', '*=0',
                        module, self._for_gdb / module.name)

    def ports(self) -> dict[int, socket.socket]:
        """The ports for a Guest, in which the reload command is then to work."""
        ours, theirs = socket.socketpair()
        threading.Thread(target=self._serve_reloads, args=[ours], daemon=True).start()
        return {RELOAD_PORT: theirs}

    def _serve_reloads(self, port: socket.socket) -> None:
        """The other end of scripts/guest/reload."""
        archive = b''
        with contextlib.suppress(ConnectionError):
            for request in port.makefile('rb'):
                if request == b'send\n':
                    port.sendall(archive)
                else:
                    messages, archive = self._rebuild()
                    port.sendall(messages.encode())
                    port.sendall(b'@@ %s %d\n' % (request.strip(), len(archive)))

    def _rebuild(self) -> tuple[str, bytes]:
        try:
            build = self._build()
            if not build.succeeded:
                return build.messages, b''
            self.built = build
            self._give_gdb_the_symbols()
            names = [file.name for file in _files_for_the_guest(build.products)]
            process.run('tar', '-cf', 'all.tar', '--', *names, cwd=build.products)
            return build.messages, (build.products / 'all.tar').read_bytes()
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
