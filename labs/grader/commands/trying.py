# SPDX-License-Identifier: GPL-2.0
"""make run, make shell and make gdb on a student's module, and make example."""
import math
import os

from harness import kbuild, process, settings
from harness.machine import Machine, system_folders
from harness.targets import run
from harness.workbench import Workbench

from .. import book, fixtures, sandbox
from .. import lab as labs
from ..build import Builder, Target
from .student import must_hide_other_files, read_work, sandbox_for_one_folder


def _machine(lab: labs.Lab) -> Machine:
    if lab.board or lab.dma:
        process.need('hardware')
    return fixtures.machine_for(lab, fixtures.debug_kernel())


def _students_module() -> Workbench:
    if settings.setting('MODULE'):
        raise settings.Refusal('give either LAB or MODULE, not both')
    lab, box = read_work().lab, sandbox_for_one_folder()
    machine = _machine(lab)
    if must_hide_other_files():
        machine.sandbox = sandbox.for_qemu(box)
    target = Target('shell', machine.kernel, flags=tuple(kbuild.users_flags()))

    def build() -> kbuild.Build:
        return Builder(read_work(), target, box, math.inf).build()

    return Workbench(machine, lab.folder(), build, lab.advice,
                     shared=[*system_folders(), labs.LABS])


def command() -> int:
    return run.run_command(settings.setting('CMD', run.SHOW_THE_MOVES), _students_module)


def shell() -> int:
    return run.shell(_students_module)


def gdb() -> int:
    return run.gdb(labs.chosen().folder())


def _example(chapter: book.Chapter) -> Workbench:
    machine = _machine(chapter.lab or labs.Lab(0, labs.FORMAT))
    kernel = machine.kernel
    for source in chapter.example.glob('programs/*.c'):
        program = process.scratch() / source.stem
        process.run('gcc', '-Wall', '-D_GNU_SOURCE', '-pthread', '-static', '-o', program, source)
        machine.add(f'bin/{program.name}', program)
    return Workbench(machine, chapter.example,
                     lambda: kbuild.build(kernel, f'example-{chapter.name}', chapter.sources()),
                     f'Type the commands that {settings.shown(chapter.page)} shows.')


def example() -> int:
    """A shell with the example loaded. With no terminal, it types the chapter's commands itself."""
    chapter = book.chosen()
    if os.isatty(0) and os.isatty(1) and not settings.setting('CMD'):
        return run.shell(lambda: _example(chapter))
    return run.run_command(settings.setting('CMD') or chapter.script(), lambda: _example(chapter))
