# SPDX-License-Identifier: GPL-2.0
"""One run of QEMU: scripts/guest/init boots, runs the job's main script, and stops."""
import contextlib
import enum
import functools
import os
import selectors
import shutil
import signal
import socket
import struct
import subprocess
import tempfile

from . import process
from .clock import Clock
from .machine import Machine, qemu_command

BOOT_PATIENCE = 120     # in seconds, by a Clock


class Stream(enum.Enum):
    CONSOLE = enum.auto()
    OUTPUT = enum.auto()
    ERRORS = enum.auto()


class Ending(enum.Enum):
    """Why QEMU ended. Its exit status does not tell: that is 0 after a SIGTERM too."""
    NORMAL = enum.auto()    # the guest stopped or panicked, or the user pressed Ctrl-] x
    CRASH = enum.auto()     # or the guest stalled while it booted
    BROKEN = enum.auto()


class Guest:
    """A running QEMU, to be used in a with statement.

    An @interactive guest has its console on this terminal, and the descriptor
    console_copy gives a copy of it. Any other guest reads @stdin, and read() gives
    what it writes. Each of @ports becomes the guest's virtio port of that number.
    """

    def __init__(self, machine: Machine, stdin: int | None = None, interactive: bool = False,
                 ports: dict[int, socket.socket] | None = None) -> None:
        process.need('vm', f'vm-{machine.kernel.arch.name}')
        self._selector = selectors.DefaultSelector()
        self._complaints = tempfile.TemporaryFile()
        self._monitor, monitor = socket.socketpair()
        self._monitor.setsockopt(socket.SOL_SOCKET, socket.SO_PASSCRED, True)
        self._monitor.sendall(b'{"execute": "qmp_capabilities"}')
        self._theirs = [monitor.detach()]
        self._folder = process.scratch()
        self._boot_log = b''
        options = ['-chardev', f'socket,id=qmp,fd={self._theirs[0]}', '-mon', 'qmp,mode=control']
        numbers = list(ports or {})
        for number, port in (ports or {}).items():
            self._theirs.append(port.detach())
            options += ['-chardev', f'socket,fd={self._theirs[-1]},id=port{number}']
        if interactive:
            self.console_copy, theirs = os.pipe()
            options += ['-echr', '0x1d',
                        *self._logged('console', 'stdio,mux=on,signal=off', theirs)]
        else:
            options += [*self._sink('console', Stream.CONSOLE), '-chardev', 'stdio,id=port1',
                        *self._sink('port2', Stream.OUTPUT), *self._sink('port3', Stream.ERRORS)]
            numbers += [1, 2, 3]
        for number in numbers:
            options += ['-device', f'virtserialport,chardev=port{number},nr={number}']
        self.qemu = process.start(*qemu_command(machine, interactive, self._folder), *options,
                                  '-serial', 'chardev:console', stdin=stdin, pass_fds=self._theirs,
                                  stdout=None if interactive else subprocess.DEVNULL,
                                  stderr=self._complaints)
        for descriptor in self._theirs:
            os.close(descriptor)

    @functools.cached_property
    def pid(self) -> int:
        """QEMU's own, which is not that of its sandbox. It comes with the monitor's greeting."""
        with contextlib.suppress(ConnectionError):
            for _, _, sender in self._monitor.recvmsg(1, socket.CMSG_SPACE(12))[1]:
                return int(struct.unpack('iII', sender)[0])
        return self.qemu.pid

    def _logged(self, name: str, device: str, pipe: int) -> list[str]:
        """The options for a character device that copies its output to @pipe."""
        self._theirs.append(pipe)
        return ['-add-fd', f'fd={pipe},set={pipe}',
                '-chardev', f'{device},id={name},logfile=/dev/fdset/{pipe},logappend=on']

    def _sink(self, name: str, stream: Stream) -> list[str]:
        """Output leaves as a log, the one thing for which QEMU waits for a slow reader."""
        ours, theirs = os.pipe()
        self._selector.register(ours, selectors.EVENT_READ, stream)
        return self._logged(name, 'file,path=/dev/null', theirs)

    @property
    def silent(self) -> bool:
        """Whether all that QEMU will ever write has been read."""
        return not self._selector.get_map()

    def read(self) -> list[tuple[Stream, bytes]]:
        """Wait a moment for the guest to write something."""
        pieces = []
        for key, _ in self._selector.select(0.2):
            if data := os.read(key.fd, 1 << 16):
                pieces.append((key.data, data))
            else:
                self._selector.unregister(key.fd)
                os.close(key.fd)
        if not self._has_started:
            self._boot_log += b''.join(data for stream, data in pieces if stream is Stream.CONSOLE)
            self._boot_clock.tick()
            if self._has_stalled:
                self.qemu.kill()
        return pieces

    @functools.cached_property
    def _boot_clock(self) -> Clock:
        return Clock(self.pid)

    @property
    def _has_started(self) -> bool:
        """Until it has, it has read no input and changed no file, so it may be booted again."""
        return b'hanoi-vm: started' in self._boot_log

    @property
    def _has_stalled(self) -> bool:
        return not self._has_started and self._boot_clock.charged > BOOT_PATIENCE

    def wait(self) -> tuple[Ending, str]:
        """Wait for QEMU to end. Return why it did, and any message of its own."""
        status = self.qemu.wait()
        events = b''
        with contextlib.suppress(ConnectionError):
            while data := self._monitor.recv(1 << 16):
                events += data
        self._complaints.seek(0)
        said = self._complaints.read().decode(errors='replace').strip()
        if self._has_stalled:
            return Ending.CRASH, 'the guest did not start'
        # A sandbox passes a signal on as a shell does, by adding 128.
        if abs(status) % 128 in (signal.SIGSEGV, signal.SIGABRT):
            return Ending.CRASH, said or 'QEMU crashed'
        if status == 0 and b'"host-signal"' not in events:
            return Ending.NORMAL, ''
        return Ending.BROKEN, said or f'QEMU ended with status {status}'

    def __enter__(self) -> 'Guest':
        return self

    def __exit__(self, *_: object) -> None:
        self.qemu.kill()
        self.qemu.wait()
        for key in self._selector.get_map().values():
            os.close(key.fd)
        self._selector.close()
        self._monitor.close()
        self._complaints.close()
        shutil.rmtree(self._folder)
