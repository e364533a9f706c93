# SPDX-License-Identifier: GPL-2.0
"""Building the small kernel that has the debugging tools, from scripts/kconfig."""
import os
import subprocess
import time
from pathlib import Path

from . import cache, process
from .arch import AMD64, ARM64, I386, Arch, host
from .debian import Archive
from .settings import TOP, Refusal, cores, path, say, setting

# The series of Linux that the debug kernel is built from, and that the course describes.
SERIES = '6.12'
# The release of Debian that has each series for good, when the host's own has dropped it.
HOME_OF = {SERIES: 'trixie', '6.1': 'bookworm'}

# Modules get KASAN's and UBSAN's checks throughout. The kernel proper gets
# KASAN's only in the code that works on a driver's memory for it: copies,
# strings, locks, lists, timers and wait queues. To check all of it would make
# both the build and an emulated guest several times slower.
CHECKED = ('iov_iter usercopy string_helpers kstrtox vsprintf mutex spinlock_debug refcount '
           'list_debug timer hrtimer workqueue build_utility select eventpoll read_write splice '
           'params input').split()
SANITIZERS = ['KASAN_SANITIZE=n', 'UBSAN_SANITIZE=n',
              *(f'KASAN_SANITIZE_{name}.o=y' for name in CHECKED)]


def source(series: str = SERIES) -> Path:
    """The kernel's source: KSRC, or Debian's."""
    def fetch(folder: Path) -> None:
        package, archive = f'linux-source-{series}', Archive(folder, host().name)
        if not archive.offers(package):
            archive = Archive(folder, host().name, HOME_OF[series])
        archive.unpack(package, archive.folder)
        process.run('tar', '-x', '-I', f'xz -T{cores()}', '--no-same-owner', '--strip-components=1',
                    '-f', archive.folder / f'usr/src/{package}.tar.xz', '-C', folder)

    if not setting('KSRC'):
        return cache.entry(f'source-{series}', fetch, ['Makefile'])
    own = path('KSRC', Path()).resolve()
    if not (own / 'Kconfig').is_file():
        raise Refusal(f"'{own}' is not a kernel source tree; check KSRC")
    cache.require_plain(own, 'move it')
    return own


def _options(names: list[str]) -> list[str]:
    files = [TOP / f'scripts/kconfig/{name}.config' for name in names]
    return [line for file in files if file.exists()
            for line in file.read_text().splitlines() if 'CONFIG_' in line]


def _make(log: Path, *arguments: process.Word) -> None:
    """Run the kernel's make, and say now and then how far it is."""
    started = time.monotonic()
    with log.open('ab') as out:
        child = process.start('make', f'-j{cores()}', *arguments, stdout=out, stderr=out)
    while child.poll() is None:
        try:
            child.wait(30)
        except subprocess.TimeoutExpired:
            say(f'  {log.read_bytes().count(b"  CC ")} files compiled '
                f'in {time.monotonic() - started:.0f} s')
    if child.returncode:
        say('\n'.join(log.read_text(errors='replace').splitlines()[-20:]))
        cache.rule_out_damage()
        raise Refusal(f'the kernel is not built; see {log}, and to start afresh, make clean-cache')


def _configure(log: Path, tree: Path, build: Path, options: list[str], common: list[str]) -> None:
    _make(log, '-C', tree, f'O={build}', *common, 'tinyconfig')
    with (build / '.config').open('a') as config:
        config.write('\n'.join(options) + '\n')
    _make(log, '-C', build, *common, 'olddefconfig')
    # olddefconfig drops, without a word, any option whose dependencies are off.
    kept = (build / '.config').read_text().splitlines()
    lost = [line for line in options if line.startswith('CONFIG_') and line not in kept]
    if lost:
        raise Refusal(f'this kernel source or compiler does not offer: {" ".join(lost)}')


def _finish(folder: Path, tree: Path) -> None:
    """Drop what no module needs, and let the folder find the source wherever the cache is."""
    build = folder / 'build'
    for pattern in '*.o', '*.a', '.*.cmd', '.tmp_vmlinux*':
        for file in build.rglob(pattern):
            if file.relative_to(build).parts[0] not in ('scripts', 'tools'):
                file.unlink()
    if tree.is_relative_to(cache.root()):
        (build / 'Makefile').write_text('include $(dir $(realpath $(lastword $(MAKEFILE_LIST))))'
                                        f'{os.path.relpath(tree, build)}/Makefile\n')


def get(kind: str, arch: Arch, series: str = SERIES) -> Path:
    """The folder of a kernel of this @kind.

    A "debug" kernel has the debugging tools. A "small" one has none, and is quick to build.
    One for "clang" is only prepared, which is enough to compile modules.
    """
    process.need('kernel', 'module')
    tree, bootable = source(series), kind != 'clang'
    compiler = f'{arch.cross}gcc' if bootable else 'clang'
    with_tools = kind == 'debug' and arch != I386
    parts = ['common', arch.name]
    if kind != 'small':
        parts += ['debug', 'tools' if with_tools else 'no-tools', series]
    options = _options(parts)
    common = [f'ARCH={arch.kernel}', f'CROSS_COMPILE={arch.cross}', f'CC={compiler}']
    image = {AMD64: 'arch/x86/boot/compressed/vmlinux.bin',
             ARM64: 'arch/arm64/boot/Image'}.get(arch, 'arch/x86/boot/bzImage')
    boot_goals = ['Image' if arch == ARM64 else 'bzImage', 'modules']
    goals = boot_goals if bootable else ['modules_prepare']
    if with_tools:
        goals.append('scripts_gdb')

    def build(folder: Path) -> None:
        log, configured = folder / 'log', folder / 'configured'
        say(f'Building a kernel for {arch.name}, once, in {folder}.')
        if kind == 'debug':
            say('It has about 1100 files, which take 7 minutes on two cores. '
                'If it is interrupted, it carries on next time.')
        if not configured.exists():
            _configure(log, tree, folder / 'build', options, common)
            configured.touch()
        _make(log, '-C', tree, f'O={folder}/build', *common, *SANITIZERS,
              f'KCFLAGS=-fdebug-prefix-map={tree}/=', 'W=', 'C=', 'V=',
              *goals)
        if kind == 'debug':
            _make(log, '-C', folder / 'build', *common, f'INSTALL_MOD_PATH={folder}',
                  'modules_install')
        (folder / 'image').unlink(missing_ok=True)
        (folder / 'image').symlink_to(f'build/{image if bootable else ".config"}')
        _finish(folder, tree)

    key = cache.digest(setting('KSRC') and tree, (tree / 'Makefile').read_bytes()[:200], options,
                       SANITIZERS, process.run(compiler, '--version'))
    return cache.entry(f'{kind}-{arch.name}-{key}', build,
                       ['image', 'build/Makefile', 'build/.config'], resume=True)
