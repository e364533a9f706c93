# SPDX-License-Identifier: GPL-2.0
"""Making a kernel's folder from Debian's packages, or from the user's own kernel."""
import re
import shutil
import struct
from pathlib import Path

from . import process
from .arch import AMD64, Arch, host
from .debian import Archive

# The modules that a guest needs, where its kernel does not have them built in.
DRIVERS = {'ports': ['virtio_pci', 'virtio_console'], 'files': ['9pnet_virtio', '9p', 'overlay']}
UNPACKERS = {b'\xfd7': 'xz', b'\x28\xb5': 'zstd', b'\x1f\x8b': 'gzip'}


def release_of(build: Path) -> str:
    """What uname -r says in the kernel that this is the build tree of."""
    return (build / 'include/generated/utsrelease.h').read_text().split('"')[1]


def _unpack(data: bytes, file: Path) -> None:
    with file.open('wb') as out:
        if data[:2] in UNPACKERS:
            process.run(UNPACKERS[data[:2]], '-dc', text=data, stdout=out)
        else:
            out.write(data)


def collect_drivers(folder: Path, release: str) -> None:
    """Unpack the guest's drivers into drivers/KIND/, named in the order of loading."""
    if not (folder / 'lib/modules' / release / 'modules.dep').exists():
        return
    seen: list[str] = []
    for kind, names in DRIVERS.items():
        (folder / 'drivers' / kind).mkdir(parents=True)
        plan = process.run('modprobe', '-C', '/dev/null', '-d', folder, '-S', release,
                           '--show-depends', '-a', *names)
        for file in re.findall(r'^insmod (\S+)', plan, re.M):
            if file not in seen:
                seen.append(file)
                _unpack(Path(file).read_bytes(), folder / f'drivers/{kind}/{len(seen):02}.ko')


def _extract_vmlinux(bzimage: Path, file: Path) -> None:
    """QEMU starts a bare vmlinux by PVH, which saves an emulated guest seconds of unpacking.

    Documentation/arch/x86/boot.rst gives the offsets. The payload ends with its size.
    """
    image = bzimage.read_bytes()
    offset, length = struct.unpack_from('<II', image, 0x248)
    start = (image[0x1f1] + 1) * 512 + offset
    _unpack(image[start:start + length - 4], file)


def fetch(folder: Path, arch: Arch, flavour: str, suite: str) -> None:
    """Fill @folder from linux-image-@flavour, its headers and what they depend on."""
    archive = Archive(folder, arch.name, suite)
    tools = archive if arch == host() else Archive(folder, host().name, suite)
    packages = archive.depends(f'linux-image-{flavour}', r'linux-(?:image|binary|modules)-\d')
    release = next(name.removeprefix('linux-image-') for name in packages
                   if name.startswith('linux-image-'))
    headers = f'linux-headers-{release}'
    packages += [headers, *archive.depends(headers, r'linux-(?:headers|kbuild|base)-\d')]
    for package in packages:
        (tools if package.startswith('linux-kbuild') else archive).unpack(package, folder)

    # Debian's makefile names /usr/src; make it look beside itself, wherever that is.
    build = folder / 'usr/src' / headers
    (build / 'Makefile').write_text(
        'usr_src := $(abspath $(dir $(realpath $(lastword $(MAKEFILE_LIST))))/..)\n' +
        (build / 'Makefile').read_text().replace('/usr/src/', '$(usr_src)/'))
    # With a vmlinux at hand kbuild would ask for pahole; without, it only says so.
    (build / 'vmlinux').unlink(missing_ok=True)
    (folder / 'build').symlink_to(build)

    image = next(file for file in folder.rglob('vmlinuz*') if file.is_file())
    if arch == AMD64:
        _extract_vmlinux(image, folder / 'image')
    else:
        shutil.copy(image, folder / 'image')

    if not (folder / 'lib').exists():
        (folder / 'lib').symlink_to('usr/lib')
    modules = folder / 'lib/modules' / release
    process.run('depmod', '-b', folder, release)
    collect_drivers(folder, release)
    (modules / 'build').unlink(missing_ok=True)
    (modules / 'build').symlink_to(build)
    # A guest of another architecture sees none of the host's files.
    if arch != host():
        shutil.rmtree(modules / 'kernel')
