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
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from . import kernels, process
from .arch import ARM64, Arch, host
from .settings import TOP, Refusal, say, setting

SCRIPTS = TOP / 'scripts/guest'
# What Debian's kernels do at boot, slowly under emulation, that no guest of ours needs.
QUICK_BOOT = ['cryptomgr.notests', 'acpi=off', 'initcall_blacklist=cubictcp_register']
SYSTEM = ('/usr', '/bin', '/sbin', '/lib', '/lib64')
# What those programs need of /etc, which has the host's secrets too.
SYSTEM_SETTINGS = ('alternatives', 'groff', 'ld.so.cache', 'manpath.config')


class Stream(enum.Enum):
    CONSOLE = enum.auto()
    OUTPUT = enum.auto()
    ERRORS = enum.auto()


class Ending(enum.Enum):
    """Why QEMU ended. Its exit status does not tell: that is 0 after a SIGTERM too."""
    NORMAL = enum.auto()    # the guest stopped or panicked, or the user pressed Ctrl-] x
    CRASH = enum.auto()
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


def _initramfs(machine: Machine, interactive: bool) -> int:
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
    archive = os.memfd_create('initramfs')
    process.run('cpio', '-0', '-o', '-H', 'newc', '-R', '0:0', '-C', '65536', '--quiet', cwd=tree,
                text=b''.join(os.fsencode(file.relative_to(tree)) + b'\0' for file in files),
                stdout=archive)
    return archive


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
             'dma_debug_entries=256',
             *(QUICK_BOOT if machine.kernel.name.startswith('stock') else []),
             *_fine_clock(arch), *machine.boot_options]
    return [*options, '-append', ' '.join(boot), *machine.qemu_options]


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
        self._monitor.sendall(b'{"execute": "qmp_capabilities"}')
        self._theirs = [monitor.detach(), _initramfs(machine, interactive)]
        options = [*_hardware(machine, interactive), '-initrd', f'/dev/fd/{self._theirs[1]}',
                   '-chardev', f'socket,id=qmp,fd={self._theirs[0]}', '-mon', 'qmp,mode=control']
        devices = {}
        for number, port in (ports or {}).items():
            self._theirs.append(port.detach())
            devices[number] = f'socket,fd={self._theirs[-1]}'
        if interactive:
            self.console_copy, theirs = os.pipe()
            self._theirs.append(theirs)
            options += ['-echr', '0x1d', '-chardev',
                        f'stdio,id=console,mux=on,signal=off,logfile=/dev/fd/{theirs},logappend=on']
        else:
            options += ['-chardev', f'{self._sink(Stream.CONSOLE)},id=console']
            devices |= {1: 'stdio', 2: self._sink(Stream.OUTPUT), 3: self._sink(Stream.ERRORS)}
        for number, device in devices.items():
            options += ['-chardev', f'{device},id=port{number}',
                        '-device', f'virtserialport,chardev=port{number},nr={number}']
        self.qemu = process.start(f'qemu-system-{machine.kernel.arch.qemu}', *options,
                                  '-serial', 'chardev:console', stdin=stdin, pass_fds=self._theirs,
                                  stdout=None if interactive else subprocess.DEVNULL,
                                  stderr=self._complaints)
        for descriptor in self._theirs:
            os.close(descriptor)

    def _sink(self, stream: Stream) -> str:
        """Output leaves as a log, the one thing for which QEMU waits for a slow reader."""
        ours, theirs = os.pipe()
        self._theirs.append(theirs)
        self._selector.register(ours, selectors.EVENT_READ, stream)
        return f'file,path=/dev/null,logfile=/dev/fd/{theirs},logappend=on'

    @property
    def silent(self) -> bool:
        """Whether all that QEMU will ever write has been read."""
        return not self._selector.get_map()

    def read(self, seconds: float | None) -> list[tuple[Stream, bytes]]:
        """Wait at most so long for the guest to write something."""
        pieces = []
        for key, _ in self._selector.select(seconds):
            if data := os.read(key.fd, 1 << 16):
                pieces.append((key.data, data))
            else:
                self._selector.unregister(key.fd)
                os.close(key.fd)
        return pieces

    def wait(self) -> tuple[Ending, str]:
        """Wait for QEMU to end. Return why it did, and any message of its own."""
        status = self.qemu.wait()
        events = b''
        with contextlib.suppress(ConnectionError):
            while data := self._monitor.recv(1 << 16):
                events += data
        self._complaints.seek(0)
        said = self._complaints.read().decode(errors='replace').strip()
        if status in (-signal.SIGSEGV, -signal.SIGABRT):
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
