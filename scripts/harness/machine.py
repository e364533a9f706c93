# SPDX-License-Identifier: GPL-2.0
"""What a guest is made of, and the command with which QEMU boots it."""
import functools
import os
import re
import shutil
from collections.abc import Callable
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

# It gives the start of a command that may change only some paths, and read some others.
Sandbox = Callable[[list[Path], list[Path]], list[str]]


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


def qemu_command(machine: Machine, interactive: bool, folder: Path) -> list[str]:
    """The caller adds the console and the ports. @folder gets the initramfs."""
    _pack(machine, interactive, folder / 'initramfs')
    return [*_confinement(machine, folder), f'qemu-system-{machine.kernel.arch.qemu}',
            *_hardware(machine, interactive), '-initrd', str(folder / 'initramfs')]
