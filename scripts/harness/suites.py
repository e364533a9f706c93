# SPDX-License-Identifier: GPL-2.0
"""Finding the tests. A suite is a file tests/FOLDER/NAME_test.*; its folder says how it runs."""
import enum
import re
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from . import process, programs, selection
from .arch import I386, host
from .machine import Machine
from .settings import TOP, Refusal


class Runner(enum.Enum):
    KUNIT = enum.auto()
    PROGRAM = enum.auto()   # a static C program, in a guest
    SHELL = enum.auto()     # shunit2, in a guest that sees the host's files
    NATIVE = enum.auto()    # a C program, on the host


RUNNERS = {'kunit': Runner.KUNIT, 'device': Runner.PROGRAM, 'commands': Runner.SHELL,
           'planner': Runner.NATIVE, 'parser': Runner.NATIVE}
WITH_TARGETS_OF_THEIR_OWN = ('harness', 'targets')

CASE = re.compile(r'^\s*(?:TEST|KUNIT_CASE)\((\w+)\)|^test_(\w+)\(\)', re.M)


@dataclass(frozen=True)
class Suite:
    name: str
    file: Path
    runner: Runner
    cases: tuple[str, ...]
    tags: frozenset[str]    # from a comment "Tags: ..."; docs/testing.md lists them

    @staticmethod
    def read(file: Path, runner: Runner) -> 'Suite':
        return Suite(file.stem.removesuffix('_test'), file, runner,
                     tuple(c or shell for c, shell in CASE.findall(file.read_text())),
                     frozenset(selection.fields(file).get('Tags', '').split()))


@dataclass(frozen=True)
class Step:
    """A suite, or some of its cases, on one load of the module."""
    suite: Suite
    cases: tuple[str, ...] = ()
    compat: bool = False    # as a 32-bit program

    @property
    def name(self) -> str:
        case = f'.{self.cases[0]}' if len(self.cases) == 1 else ''
        return self.suite.name + case + ('@32' if self.compat else '')

    def names(self) -> list[str]:
        """What TEST can call it: SUITE or FOLDER for a whole suite, and else CASE or SUITE.CASE."""
        if self.cases:
            return [self.name, self.name.partition('.')[2]]
        return [self.name, self.name.replace(self.suite.name, self.suite.file.parent.name, 1)]


def discover() -> list[Suite]:
    found = []
    for file in sorted(TOP.glob('tests/**/*_test.*')):
        folder = str(file.parent.relative_to(TOP / 'tests'))
        if file.suffix in ('.c', '.sh', '.py') and folder not in WITH_TARGETS_OF_THEIR_OWN:
            if folder not in RUNNERS or (file.suffix == '.sh') != (RUNNERS[folder] is Runner.SHELL):
                raise Refusal(f'nothing would run tests/{folder}/{file.name}; '
                              'docs/testing.md says which folder takes which kind of suite')
            found.append(Suite.read(file, RUNNERS[folder]))
    return found


def named(suites: Iterable[Suite]) -> list[Step]:
    """The steps that TEST names."""
    steps = []
    for suite in suites:
        steps += [Step(suite), *(Step(suite, (case,)) for case in suite.cases)]
    steps += [Step(step.suite, step.cases, compat=True) for step in steps
              if step.suite.runner is Runner.PROGRAM]
    return selection.choose(steps, Step.names)


def _program(step: Step, machine: Machine) -> str:
    arch = I386 if step.compat else machine.kernel.arch
    return f'{arch.name}/{step.suite.file.relative_to(TOP).with_suffix("")}'


def case_options(step: Step) -> list[str]:
    return [word for case in step.cases for word in ('-t', case)]


def command(step: Step, machine: Machine) -> str:
    """The step as a line for scripts/guest/steps."""
    if step.suite.runner is Runner.KUNIT:
        return f'kunit hanoi_test.ko hanoi_{step.name}'
    if step.suite.runner is Runner.SHELL:
        return ' '.join(['shell_suite', step.suite.name, *(f'test_{c}' for c in step.cases)])
    return ' '.join([f'./{_program(step, machine)}', *case_options(step)])


def equip(machine: Machine, steps: list[Step], rules: Path | None = None) -> None:
    """Give the guest the programs that these steps run. @rules is as for programs.build()."""
    wanted = {_program(step, machine) for step in steps if step.suite.runner is Runner.PROGRAM}
    for arch in dict.fromkeys([machine.kernel.arch, I386]):
        if names := sorted(name for name in wanted if name.startswith(f'{arch.name}/')):
            for name, file in zip(names, programs.build(arch, *names, rules=rules)):
                machine.add(name, file)
    if any(step.suite.runner is Runner.SHELL for step in steps):
        if machine.kernel.arch != host():
            raise Refusal("the suites in tests/commands need a guest of the host's architecture")
        process.need('test')
        machine.shared = [Path('/')]
        machine.add('top', str(TOP))
        machine.add('bin/hanoi', programs.client())
        # The guest would take its time over a compiler, so the helpers are built here.
        for file in programs.build(host(), 'helpers')[0].iterdir():
            shutil.copy(file, machine.job / 'bin')
