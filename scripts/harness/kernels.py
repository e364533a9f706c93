# SPDX-License-Identifier: GPL-2.0
"""Which kernel each KERNEL= is, and getting it ready."""
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from . import cache, debug_kernel, process, stock_kernel
from .arch import ARM64, I386, Arch, host
from .debian import Archive
from .debug_kernel import SERIES
from .settings import Refusal, codename, path, setting


@dataclass(frozen=True)
class Choice:
    """Where a kernel comes from: Debian's linux-image package, or its source @series."""
    arch: Arch | None = None    # None is the host's
    flavour: str = '{}'         # what follows linux-image-, with {} for the architecture
    suite: str = ''             # where to find that package, if not in the host's release
    series: str = ''


CHOICES = {
    'stock': Choice(),
    'stock-5.10': Choice(suite='bullseye'),
    'stock-6.12': Choice(),
    'stock-7': Choice(suite='trixie-backports'),
    'stock-i386': Choice(I386, flavour='686', suite='bookworm'),
    'stock-arm64': Choice(ARM64),
    'debug': Choice(series=SERIES),
    'debug-i386': Choice(I386, series=SERIES),
    'debug-arm64': Choice(ARM64, series=SERIES),
}
# That table is for Debian 13. Debian 12 differs in these.
if codename() == 'bookworm':
    CHOICES |= {'stock-6.12': Choice(flavour='6.12-{}'), 'debug-i386': Choice(I386, series='6.1')}


@dataclass(frozen=True)
class Kernel:
    """A folder with the image that QEMU boots, the build tree, and any drivers/ for the guest."""
    name: str
    arch: Arch
    folder: Path
    compiler: str = ''      # in place of the one that its build tree names

    @property
    def build(self) -> Path:
        return self.folder / 'build'

    @property
    def release(self) -> str:
        return stock_kernel.release_of(self.build)

    @property
    def is_debug(self) -> bool:
        return self.name.startswith('debug')


def chosen(default: str) -> str:
    """The name of the kernel that the user asked for."""
    name = 'own' if setting('KIMAGE') else setting('KERNEL', default).strip().lower()
    if name != 'own' and name not in CHOICES:
        raise Refusal(f"no kernel is called '{name}'; choose one of {', '.join(CHOICES)}")
    return name


def arch_of(name: str) -> Arch:
    return CHOICES.get(name, Choice()).arch or host()


def _own() -> Path:
    image, build = path('KIMAGE', Path()).resolve(), path('KDIR', Path()).resolve()
    if not image.is_file() or not os.access(image, os.R_OK):
        raise Refusal('KIMAGE must name a kernel image that you can read')
    if not (build / 'include/generated/utsrelease.h').is_file():
        raise Refusal(f'KDIR must name the headers or build tree of {image}')
    cache.require_plain(build, 'move it')
    release = stock_kernel.release_of(build)
    modules = path('KMODULES', Path('/lib/modules', release))

    def link(folder: Path) -> None:
        (folder / 'lib/modules').mkdir(parents=True)
        (folder / 'lib/modules' / release).symlink_to(modules)
        (folder / 'image').symlink_to(image)
        (folder / 'build').symlink_to(build)
        stock_kernel.collect_drivers(folder, release)

    key = cache.digest(image, image.stat().st_mtime, build, modules, modules.exists())
    return cache.entry(f'own-{key}', link, ['image'])


def get(name: str) -> Kernel:
    """Download or build the kernel, unless the cache has it."""
    arch = arch_of(name)
    arch.need_compiler()
    if name == 'own':
        return Kernel(name, arch, _own())
    choice, compiler = CHOICES[name], f'{arch.cross}gcc'
    if choice.series:
        return Kernel(name, arch, debug_kernel.get('debug', arch, choice.series))
    flavour = choice.flavour.format(arch.name)
    folder = cache.entry(f'stock-{choice.suite or codename()}-{flavour}-whole',
                         lambda folder: stock_kernel.fetch(folder, arch, flavour, choice.suite),
                         ['image', 'build/Makefile'])
    return Kernel(name, arch, folder, compiler if choice.suite else '')


def for_clang() -> Kernel:
    process.need('clang')
    return Kernel('clang', host(), debug_kernel.get('clang', host()), 'clang')


def small(arch: Arch) -> Kernel:
    """A kernel from the debug kernel's source, so that a module finds the same functions in it."""
    arch.need_compiler()
    return Kernel('small', arch, debug_kernel.get('small', arch))


def busybox(arch: Arch) -> Path:
    def fetch(folder: Path) -> None:
        archive = Archive(folder, arch.name)
        archive.unpack('busybox-static', archive.folder)
        shutil.copy(next(archive.folder.glob('**/bin/busybox')), folder)

    if not setting('BUSYBOX'):
        return cache.entry(f'busybox-{arch.name}', fetch, ['busybox']) / 'busybox'
    if not path('BUSYBOX', Path()).is_file():
        raise Refusal('BUSYBOX must name a static BusyBox')
    return path('BUSYBOX', Path())
