# SPDX-License-Identifier: GPL-2.0
"""What the grader builds of its own, apart from any student's files: modules, tests and rules."""
import functools
import re
from pathlib import Path

from harness import cache, kbuild, kernels, process
from harness.arch import I386
from harness.kbuild import Sources
from harness.kernels import Kernel
from harness.machine import Machine
from harness.settings import TOP, Refusal
from harness.suites import Runner, Step, Suite

from . import starters
from .build import HOOK, Target
from .lab import LABS, Check, Edit, Lab, Test

GUEST = LABS / 'grader/guest'
# These compute with what they are given, and share nothing, so watch.ko need not follow them.
PLAIN_FILES = ('board', 'moves', 'route', 'transfer')
# With these flags, in place of KASAN's, a file calls watch.ko before each access to memory.
WATCHED = ('-fsanitize=thread --param tsan-distinguish-volatile=1 '
           '--param tsan-instrument-func-entry-exit=0 -Wno-tsan '
           '-fno-builtin-memcpy -fno-builtin-memmove -fno-builtin-memset '
           '-fstack-protector-strong -mstack-protector-guard=global')
# sparse's remarks are for the report. Whatever becomes of it, the build goes on.
SPARSE = ('override cmd_checksrc = timeout 10 sparse $(CHECKFLAGS) $(c_flags) $< 2>&1 | '
          'sed -En "s/: (warning|error): /: sparse: /p" || true\n')


def debug_kernel(name: str = 'debug') -> Kernel:
    """All packages at once, so that sudo asks before the long wait and not after it."""
    process.need('cc', 'module', 'unpack', 'vm', 'vm-native', 'kernel', 'compat', 'sandbox',
                 'patch', 'sparse')
    return kernels.get(name)


@functools.cache
def step_of(lab: Lab, test: Test) -> Step:
    """A test is a suite or a case: of the lab, of the grader, of tests/device, or KUnit's moves."""
    files = [file for folder in (lab.files, GUEST, TOP / 'tests/device')
             for file in sorted(folder.glob('*_test.c'))]
    known = [Suite.read(file, Runner.PROGRAM) for file in files]
    known.append(Suite.read(TOP / 'tests/kunit/moves_test.c', Runner.KUNIT))
    suite_name, _, case = test.name.partition('.')
    for suite in known:
        if suite.name == suite_name and (not case or case in suite.cases):
            return Step(suite, (case,) if case else suite.cases, test.program_32)
    raise Refusal(f"labs/{lab.number:02}/lab.toml: no test is called '{test.name}'")


def steps_of(lab: Lab) -> list[Step]:
    return [step_of(lab, test) for check in lab.check for test in check.tests]


def _build(kernel: Kernel, kind: str, sources: Sources, rules: str, *flags: str) -> Path:
    built = kbuild.build(kernel, kind, sources | {'Kbuild': rules.encode()}, flags)
    return built.products if built.succeeded else built.require()


@functools.cache
def watch(kernel: Kernel) -> Path:
    """A folder with watch.ko, and lists of the kernel's functions that it stands in for."""
    built = kbuild.build(kernel, 'watch', kbuild.read_sources(LABS / 'grader/watch', '.')).require()
    wrapped = re.findall(r'__ksymtab_watch_(\w+)', process.run('nm', built / 'watch.ko'))
    (built / 'hanoi').write_text(''.join(f'{name} watch_{name}\n' for name in wrapped))
    (built / 'grader.symvers').write_text(''.join(
        f'0x0\t{name}\twatch\tEXPORT_SYMBOL\t\n' for name in filter(HOOK.match, wrapped)))
    (built / 'hanoi_test').write_text('_printk watch__printk\n')
    return built


@functools.cache
def command_to_watch(kernel: Kernel) -> str:
    """Each parameter of watch.ko is the address of the kernel's function of that name."""
    parameters = process.run('modinfo', '--field=parm', watch(kernel) / 'watch.ko')
    symbols = (kernel.build / 'System.map').read_text()
    words = ['insmod', 'watch.ko']
    for name in re.findall(r'^\w+', parameters, re.M):
        address = re.search(rf'^(\w+) [Tt] {name}$', symbols, re.M)
        if not address:
            raise Refusal(f'the grader must watch {name}(), which this kernel does not have')
        words.append(f'{name}=0x{address[1]}')
    return ' '.join(words)


@functools.cache
def board(kernel: Kernel) -> Path:
    return kbuild.build(kernel, 'board', kbuild.read_sources(LABS / 'board', '.')).require()


def machine_for(lab: Lab, kernel: Kernel) -> Machine:
    """A guest with the lab's hardware."""
    machine = Machine(kernel, boot_options=[*lab.boot_options], qemu_options=[*lab.qemu_options])
    if lab.board and kernel.is_debug:
        # Otherwise the kernel waits for a missing GPIO chip by itself, and no driver has to.
        machine.boot_options.append('fw_devlink=off')
        machine.drivers.append(board(kernel) / 'board.ko')
        machine.add('board/consoles.dtbo', board(kernel) / 'consoles.dtbo')
    return machine


@functools.cache
def kunit(kernel: Kernel) -> Path:
    """The product's tests of moves.c, as a module that calls the student's."""
    return _build(kernel, 'moves-tests', kbuild.kunit(), (
        'obj-m := hanoi_test.o\nccflags-y := -I$(src)/module -I$(src)/tests/oracle\n'
        'hanoi_test-y := tests/kunit/main.o tests/kunit/moves_test.o tests/oracle/lucas.o '
        'tests/oracle/samples.o\n'), 'KBUILD_MODPOST_WARN=1') / 'hanoi_test.ko'


@functools.cache
def moves(kernel: Kernel, mutant: tuple[Edit, ...]) -> Path:
    """A folder with a hanoi.ko of just moves.c, for a student's own tests to call."""
    sources = kbuild.read_sources(TOP, 'module/moves.c', 'module/moves.h')
    sources = starters.edited(sources, mutant)
    sources |= kbuild.read_sources(GUEST, 'exports.c', 'licence.c')
    return _build(kernel, f'moves-{cache.digest(mutant)}', sources, (
        'obj-m := hanoi.o\nccflags-y := -I$(src)/module\n'
        'hanoi-y := module/moves.o exports.o licence.o\n'))


def name_of_mutant(lab: Lab, check: Check) -> str:
    return f'moves{lab.check.index(check) + 1}.ko'


def mutants(kernel: Kernel, lab: Lab) -> dict[str, Path]:
    """The modules on which the lab's checks run a student's own tests."""
    return {name_of_mutant(lab, check): moves(kernel, check.mutant) / 'hanoi.ko'
            for check in lab.check if check.own_tests}


def for_grading(kernel: Kernel, lab: Lab) -> Target:
    linked = 'KBUILD_EXTRA_SYMBOLS := $(src)/grader.symvers\n' + SPARSE
    if lab.writes_tests:
        symbols = (moves(kernel, ()) / 'Module.symvers').read_bytes()
        ours = kbuild.read_sources(GUEST, 'licence.c') | {'grader.symvers': symbols}
        return Target('tests', kernel, ours, linked, module='hanoi_test', part='tests/')
    headers = ['watched.h', 'watched-dma.h'] if lab.dma else ['watched.h']
    ours = kbuild.read_sources(LABS / 'grader/watch', *headers)
    ours['grader.symvers'] = (watch(kernel) / 'grader.symvers').read_bytes()
    if any(step.suite.runner is Runner.KUNIT for step in steps_of(lab)):
        ours |= kbuild.read_sources(GUEST, 'exports.c')
    plain = ' '.join(f'module/{name}.o' for name in PLAIN_FILES)
    flags = ' '.join([WATCHED, *(f'-include $(src)/{name}' for name in headers)])
    return Target('grading', kernel, ours, linked + (
        f'watched := $(filter-out {plain} exports.o,$(hanoi-y))\n'
        f'$(addprefix $(obj)/,$(watched)): CFLAGS_KASAN = {flags}\n'))


@functools.cache
def for_32_bits() -> Target:
    """That kernel is compiled for size, so every 64-bit % or / is a call of a library."""
    process.need('vm-i386')
    return Target('narrow', kernels.small(I386))
