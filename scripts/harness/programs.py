# SPDX-License-Identifier: GPL-2.0
"""Building the client and the test programs."""
from pathlib import Path

from . import debug_kernel, process
from .arch import Arch
from .settings import TOP, codename

# A host and a container can share one checkout, but not the programs in it.
OUT = Path('build', codename())


def client() -> Path:
    process.need('cc', 'client')
    process.make(TOP / 'userspace', f'OUT=../{OUT}')
    return TOP / OUT / 'hanoi'


def build(arch: Arch, *targets: str) -> list[Path]:
    """Make targets of tests/Makefile, such as amd64/device/read_test or native/stream_bench."""
    arch.need_compiler()
    process.make(TOP / 'tests', f'OUT=../{OUT}', f'ARCH={arch.name}', f'CROSS_COMPILE={arch.cross}',
                 f'HARNESS={debug_kernel.source()}/tools/testing/selftests',
                 *(f'../{OUT}/{target}' for target in targets))
    return [TOP / OUT / target for target in targets]
