# SPDX-License-Identifier: GPL-2.0
"""One run of QEMU: scripts/guest/init boots, runs the job's main script, and stops."""
import contextlib
import enum
import functools
import os
import re
import selectors
import shutil
import signal
import socket
import struct
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from . import kernels, process
from .arch import ARM64, Arch, host
from .clock import Clock
from .settings import TOP, Refusal, say, setting

SCRIPTS = TOP / 'scripts/guest'
# What Debian's kernels do at boot, slowly under emulation, that no guest of ours needs.
QUICK_BOOT = ['cryptomgr.notests', 'acpi=off', 'initcall_blacklist=cubictcp_register']
SYSTEM = ('/usr', '/bin', '/sbin', '/lib', '/lib64')
# What those programs need of /etc, which has the host's secrets too.
SYSTEM_SETTINGS = ('alternatives', 'groff', 'ld.so.cache', 'manpath.config')
BOOT_PATIENCE = 120     # in seconds, by a Clock

# It gives the start of a command that may change only some paths, and read some others.
Sandbox = Callable[[list[Path], list[Path]], list[str]]


class Stream(enum.Enum):
    CONSOLE = enum.auto()
    OUTPUT = enum.auto()
    ERRORS = enum.auto()


class Ending(enum.Enum):
    """Why QEMU ended. Its exit status does not tell: that is 0 after a SIGTERM too."""
    NORMAL = enum.auto()    # the guest stopped or panicked, or the user pressed Ctrl-] x
    CRASH = enum.auto()     # or the guest stalled while it booted
    BROKEN = enum.auto()


@dataclass
class Machine:
    """A guest to be booted. @job is its /run/job, in which it runs the script called main."""
    kernel: kernels.Kernel
    cpus: int = 2
    megabytes: int = 1024
    # The host's folders that it sees. It keeps its changes to them to itself.
    shared: list[Path] = field(default_factory=list)
    work: Path | None = None    # with those: where it starts, and its changes reach the host
    boot_options: list[str] = field(default_factory=list)
    qemu_options: list[str] = field(default_factory=list)
    drivers: list[Path] = field(default_factory=list)   # modules to load before the job starts
    sandbox: Sandbox | None = None  # for QEMU itself, if the guest's code is not trusted
    sockets: Path | None = None     # a folder in which QEMU makes some
    tree: Path = field(default_factory=process.scratch)

    @property
    def job(self) -> Path:
        return self.tree / 'run/job'

    def add(self, name: str, content: Path | str) -> None:
        """Give the job a file, or some text as a file."""
        file = self.job / name
        file.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Path):
            shutil.copy(content, file)
        else:
            file.write_bytes(os.fsencode(content))


def system_folders() -> list[Path]:
    """What a guest must see to run the host's programs. On most systems that is only /usr."""
    return [path for path in map(Path, SYSTEM) if path.is_dir() and not path.is_symlink()]


@functools.cache
def _kvm_works() -> bool:
    """/dev/kvm can open and yet not run a guest: beside VirtualBox, or inside a virtual machine."""
    if not os.access('/dev/kvm', os.W_OK):
        return False
    if host() == ARM64:
        # It has no firmware to run, so QEMU only sets the processor up.
        trial = ['-machine', 'virt,gic-version=max', '-S', '-monitor', 'stdio']
    elif re.search(r'\b(vmx|svm)\b', Path('/proc/cpuinfo').read_text()):
        # The firmware finds nothing to boot, and resets the machine, which ends QEMU.
        trial = ['-boot', 'reboot-timeout=0', '-no-reboot']
    else:
        return False
    process.need('vm-native')
    try:
        process.run('timeout', '--foreground', '5', f'qemu-system-{host().qemu}', '-accel', 'kvm',
                    '-cpu', 'host', '-nodefaults', '-display', 'none', *trial, text=b'quit\n')
    except Refusal:
        say('hanoi: KVM does not work here, so the guest is emulated. '
            'ACCEL=tcg skips this check, and ACCEL=kvm shows what goes wrong.')
        return False
    return True


def accelerator(arch: Arch) -> str:
    chosen = setting('ACCEL').strip().lower()
    if chosen not in ('', 'kvm', 'tcg'):
        raise Refusal(f"ACCEL must be kvm or tcg, not '{chosen}'")
    return chosen or ('kvm' if arch == host() and _kvm_works() else 'tcg')


def quoted(path: Path) -> str:
    """A path as the value of one of QEMU's options."""
    return str(path).replace(',', ',,')


def _make_a_root(root: Path) -> None:
    """For a guest that sees only some of the host's folders, the rest of a root folder."""
    (root / 'etc').mkdir(parents=True, exist_ok=True)
    (root / 'tmp').mkdir(exist_ok=True)
    (root / 'etc/passwd').write_text('root:x:0:0::/tmp:/bin/bash\n')
    links = [path for path in map(Path, SYSTEM) if path.is_symlink()]
    files = [Path('/etc', name) for name in SYSTEM_SETTINGS]
    process.run('cp', '--archive', '--no-preserve=ownership', '--parents',
                *links, *filter(Path.exists, files), root)


def _link_the_modules(kernel: kernels.Kernel, root: Path) -> None:
    """Put the kernel's modules and headers where modprobe and makefiles look for them."""
    parent = root / Path('/lib/modules').resolve().relative_to('/')
    parent.mkdir(parents=True, exist_ok=True)
    (parent / kernel.release).unlink(missing_ok=True)
    (parent / kernel.release).symlink_to(kernel.folder / 'lib/modules' / kernel.release)


def _pack(machine: Machine, interactive: bool, initramfs: Path) -> None:
    tree = machine.tree
    for name in 'dev', 'proc', 'sys', 'tmp', 'changes', 'drivers', 'run/bin':
        (tree / name).mkdir(parents=True, exist_ok=True)
    shutil.copy(kernels.busybox(machine.kernel.arch), tree / 'run/bin/busybox')
    shutil.copy(SCRIPTS / 'init', tree)
    drivers = list(machine.drivers)
    for kind in ['ports', 'files'] if machine.shared else ['ports']:
        drivers += (machine.kernel.folder / 'drivers' / kind).glob('*')
    for driver in drivers:
        shutil.copy(driver, tree / 'drivers')
    flags = {'root': bool(machine.shared), 'interactive': interactive}
    (tree / 'settings').write_text(''.join(f'{name}=1\n' for name in flags if flags[name]))
    (tree / 'work').write_bytes(os.fsencode(machine.work or ''))
    (tree / 'shared').write_bytes(b''.join(bytes(folder) + b'\n' for folder in machine.shared))
    if machine.shared == [Path('/')]:
        _link_the_modules(machine.kernel, tree / 'first-changes/upper')
    elif machine.shared:
        _make_a_root(tree / 'guest')
    files = sorted(tree.rglob('*'))
    for file in files:
        if not file.is_symlink():
            file.chmod(0o755)
    with initramfs.open('wb') as archive:
        process.run('cpio', '-0', '-o', '-H', 'newc', '-R', '0:0', '-C', '65536', '--quiet',
                    text=b''.join(os.fsencode(file.relative_to(tree)) + b'\0' for file in files),
                    cwd=tree, stdout=archive)


def _fine_clock(arch: Arch) -> list[str]:
    """Boot options without which an emulated x86 guest counts time in jiffies, of 4 or 10 ms.

    Its processors all read the host's time stamp counter. It cannot measure that counter's
    rate on a busy host, so it is told: Linux on x86 gives twice the rate, in MHz, as bogomips.
    """
    if arch == ARM64 or accelerator(arch) == 'kvm':
        return []
    found = re.findall(r'^bogomips\s*: ([\d.]+)', Path('/proc/cpuinfo').read_text(), re.M)
    return ['tsc=reliable', *(f'tsc_early_khz={float(each) * 500:.0f}' for each in found[:1])]


def _hardware(machine: Machine, interactive: bool) -> list[str]:
    arch, accel = machine.kernel.arch, accelerator(machine.kernel.arch)
    options = ['-accel', accel, '-smp', f'{machine.cpus},sockets={machine.cpus}',
               '-m', str(machine.megabytes), '-nodefaults', '-display', 'none', '-no-reboot',
               '-device', 'virtio-serial-pci', '-kernel', str(machine.kernel.folder / 'image')]
    if arch == ARM64:
        options += ['-machine', 'virt,gic-version=max', '-cpu', 'cortex-a72']
    if accel == 'kvm':
        options += ['-cpu', 'host']
    share = 'local,security_model=none,multidevs=remap,mount_tag=host-'
    for number, folder in enumerate(machine.shared, 1):
        options += ['-virtfs', f'{share}{number},path={quoted(folder)},readonly=on']
    if machine.work:
        options += ['-virtfs', f'{share}work,path={quoted(machine.work)}']
    # Someone at a shell will want to look round after an oops.
    boot = ['quiet'] if interactive else ['loglevel=5', 'oops=panic', 'console_msg_format=syslog']
    boot += [f'console={"ttyAMA0" if arch == ARM64 else "ttyS0"}', 'nokaslr', 'panic=-1',
             'printk.devkmsg=on', 'no_timer_check', 'rcupdate.rcu_expedited=1',
             *(['dma_debug_entries=256'] if machine.kernel.is_debug else []),
             *(QUICK_BOOT if machine.kernel.name.startswith('stock') else []),
             *_fine_clock(arch), *machine.boot_options]
    return [*options, '-append', ' '.join(boot), *machine.qemu_options]


def _confinement(machine: Machine, folder: Path) -> list[str]:
    """The start of a command in which QEMU reaches only what the guest is given, and @folder."""
    if not machine.sandbox:
        return []
    writable = [folder, *filter(None, [machine.work, machine.sockets])]
    if accelerator(machine.kernel.arch) == 'kvm':
        writable.append(Path('/dev/kvm'))
    readable = [machine.kernel.folder / 'image', *machine.shared]
    if machine.shared:
        readable.append(Path('/proc'))  # QEMU sets the mode of a shared file through it.
    return machine.sandbox(writable, readable)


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
        _pack(machine, interactive, self._folder / 'initramfs')
        options = [*_hardware(machine, interactive), '-initrd', f'{self._folder}/initramfs',
                   '-chardev', f'socket,id=qmp,fd={self._theirs[0]}', '-mon', 'qmp,mode=control']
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
        self.qemu = process.start(*_confinement(machine, self._folder),
                                  f'qemu-system-{machine.kernel.arch.qemu}', *options,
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
