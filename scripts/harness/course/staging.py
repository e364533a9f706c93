# SPDX-License-Identifier: GPL-2.0
"""Building a student's C files, with our build files and tests. Nothing else of theirs is used."""
import dataclasses
import functools
import re
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from .. import kbuild, process, suites
from ..arch import AMD64
from ..kbuild import Build, Outcome, Sources
from ..kernels import Kernel
from ..settings import TOP, Refusal, version
from ..suites import Step, Suite, Way
from . import formats
from .lab import Lab

if TYPE_CHECKING:
    from .folder import Work

# These know nothing of files, locks or users, so the grader need not stop inside them.
PLAIN_FILES = ('board', 'moves', 'plan', 'route', 'stream', 'transfer')
# With these flags a file calls watch.ko at each branch and each access to memory.
WATCHED = '--param asan-instrumentation-with-call-threshold=0 -fsanitize-coverage=trace-pc'
# Otherwise x86 copies a structure with one instruction, which nothing can get into.
COPY_BY_CALLS = '-mstringop-strategy=libcall'
EXTRA_SYMBOL = b'0x00000000\t__sanitizer_cov_trace_pc\twatch\tEXPORT_SYMBOL\t\n'


def is_watched(name: str) -> bool:
    return name.startswith('module/') and name.endswith('.c') and Path(name).stem not in PLAIN_FILES


def _suites(lab: Lab) -> list[Suite]:
    """The lab's own suites, other labs', and as much of the product's as its format had."""
    files = sorted(TOP.glob('labs/*/*_test.c'), key=lambda file: file.parent != lab.files)
    found = [Suite.read(file, Way.PROGRAM) for file in files]
    product = [suite for suite in suites.discover() if suite.way in (Way.PROGRAM, Way.SHELL)]
    for name, text in formats.kunit(lab.format).items():
        if name.endswith('_test.c'):
            product.append(Suite.parse(TOP / name, text.decode(), Way.KUNIT))
    for suite in product:
        cases = tuple(case for case in suite.cases
                      if f'{suite.name}.{case}' in formats.cases(lab.format))
        found += [dataclasses.replace(suite, cases=cases)] * bool(cases)
    return list({suite.name: suite for suite in reversed(found)}.values())


@functools.cache
def steps_of(lab: Lab) -> dict[str, list[Step]]:
    """What each name in the lab's checks stands for, but for those in its own commands."""
    known = _suites(lab)
    try:
        return {name: [step if step.suite.way is Way.KUNIT else
                       dataclasses.replace(step, cases=step.cases or step.suite.cases)
                       for step in suites.select(name, known)]
                for check in lab.checks for name in check.steps if name not in lab.commands}
    except Refusal as refusal:
        raise Refusal(f'lab {lab.number}, for format {lab.format}: {refusal}') from None


def _objects(sources: Sources) -> list[str]:
    """A C file that another one includes is not compiled by itself."""
    included = {Path(name.decode('latin-1')).name for text in sources.values()
                for name in re.findall(rb'^\s*#\s*include\s*"(.*\.c)"', text, re.M)}
    return [f'{name[:-1]}o' for name in sorted(sources)
            if name.startswith('module/') and name.endswith('.c') and
            Path(name).name not in included]


def _kbuild(sources: Sources) -> str:
    return (f'ccflags-y := -DHANOI_VERSION=\'"{version()}"\' -g -I$(src)/module\n'
            f'obj-m := hanoi.o\nhanoi-y := {" ".join(_objects(sources))}\n')


def for_the_shell(kernel: Kernel, work: 'Work', flags: Sequence[str]) -> Build:
    sources = work.sources | {'Kbuild': _kbuild(work.sources).encode()}
    return kbuild.build(kernel, f'lab{work.lab.number}', sources, flags)


_watch_lock = threading.Lock()


@functools.cache
def _watch(kernel: Kernel) -> Path:
    """A folder with watch.ko, and the list of the kernel's functions that it stands in for."""
    sources = kbuild.read_sources(TOP / 'labs/grader', 'watch.h', 'watch')
    built = kbuild.build(kernel, 'watch', sources, folder='watch').require()
    wrapped = re.findall(r'__ksymtab_watch_(\w+)', process.run('nm', built / 'watch.ko'))
    (built / 'hanoi').write_text(''.join(f'{name} watch_{name}\n' for name in wrapped))
    (built / 'others').write_text('_printk watch__printk\n')
    return built


def watch(kernel: Kernel) -> Path:
    with _watch_lock:
        return _watch(kernel)


def _with_kunit(work: 'Work', names: set[str]) -> tuple[Sources, str]:
    """The suites' own files, and Kbuild's lines for hanoi_test.ko. It has its own objects."""
    tested = ['moves'] if names == {'moves'} else PLAIN_FILES
    helpers = [name[7:-2] for name in _objects(work.sources)
               if f'{name[:-1]}c' not in formats.driver(work.lab.format)]
    copies = {f'tests/copy_of_{name.replace("/", "_")}.c': f'#include "{name}.c"\n'.encode()
              for name in [*tested, *helpers]}
    objects = ['tests/kunit/main', 'tests/oracle/lucas', 'tests/oracle/samples',
               *(f'tests/kunit/{name}_test' for name in sorted(names)), *(n[:-2] for n in copies)]
    return formats.kunit(work.lab.format) | copies, ''.join([
        'obj-m += hanoi_test.o\n',
        *(f'hanoi_test-y += {name}.o\nCFLAGS_{name}.o := -I$(src)/tests/oracle -DNOTRACE\n'
          for name in objects)])


def for_grading(kernel: Kernel, work: 'Work') -> Build:
    """All the modules that the lab's checks load, with their calls led through watch.ko."""
    from . import starters
    steps = [step for each in steps_of(work.lab).values() for step in each]
    rules = _kbuild(work.sources) + 'KBUILD_EXTRA_SYMBOLS := $(src)/watch.symvers\n' + ''.join(
        f'$(obj)/{name}: CFLAGS_KASAN += {WATCHED} {COPY_BY_CALLS * (kernel.arch == AMD64)}\n'
        for name in _objects(work.sources) if is_watched(f'{name[:-1]}c'))
    sources = work.sources | {'watch.symvers': EXTRA_SYMBOL}
    if in_kunit := {step.suite.name for step in steps if step.suite.way is Way.KUNIT}:
        tests, more = _with_kunit(work, in_kunit)
        sources, rules = sources | tests, rules + more
    stage = process.scratch()
    starters.write(stage, sources | {'Kbuild': rules.encode()})
    work.lab.call('stage', stage)
    sources = {str(file.relative_to(stage)): file.read_bytes()
               for file in sorted(stage.rglob('*')) if file.is_file()}
    built = kbuild.build(kernel, f'grading{work.lab.number}.{work.lab.format}', sources)
    if built.outcome is Outcome.BUILT:
        for module in built.products.glob('*.ko'):
            names = watch(kernel) / ('hanoi' if module.stem == 'hanoi' else 'others')
            process.run('objcopy', f'--redefine-syms={names}', module)
    return built
