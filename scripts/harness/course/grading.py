# SPDX-License-Identifier: GPL-2.0
"""Grading one student's work: build it, run its lab's checks in a guest, and mark them."""
import enum
import shutil
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from .. import cache, kbuild, results, settings, suites
from ..guest import Machine
from ..kernels import Kernel
from ..results import Result, Status
from ..session import Session
from ..settings import TOP, Refusal
from ..suites import Step, Way
from . import marking, staging
from .folder import Work
from .lab import MUST_FAIL, Check
from .marking import Mark, Run

# Each hang costs PATIENCE, so after this many the remaining checks are not run.
MOST_HANGS = 3
LEAST_FREE_BYTES = 100 << 20


class State(enum.Enum):
    """The values are the status in grades.json and grades.csv."""
    GRADED = 'graded'
    DOES_NOT_BUILD = 'does-not-build'
    NO_WORK = 'no-work'
    REFUSED = 'refused'
    HARNESS_ERROR = 'harness-error'

    @property
    def has_score(self) -> bool:
        return self not in (State.REFUSED, State.HARNESS_ERROR)


@dataclass
class Grade:
    state: State
    marks: list[Mark] = field(default_factory=list)
    why: str = ''               # for any state but GRADED
    runs: list[Run] = field(default_factory=list)
    build_messages: str = ''
    products: Path | None = None
    kmemleak: str = ''

    @property
    def score(self) -> int:
        return sum(mark.points for mark in self.marks)


def _require_room() -> None:
    """On a full disk, the compiler's failure would look like the student's."""
    for folder in cache.root(), Path(tempfile.gettempdir()):
        if shutil.disk_usage(folder).free < LEAST_FREE_BYTES:
            raise Refusal(f'less than 100 MB is free in {folder}; make room')


def _machine(kernel: Kernel, work: Work, steps: list[Step], products: Path) -> Machine:
    """On one processor the order of events does not depend on the host's load."""
    lab = work.lab
    machine = Machine(kernel, 2 if any('two-cpus' in step.suite.tags for step in steps) else 1,
                      1024 if any('long' in step.suite.tags for step in steps) else 384,
                      boot_options=['kmemleak=off'] * (not lab.kmemleak) + lab.boot_options,
                      qemu_options=lab.qemu_options)
    for file in *products.glob('[!.]*'), staging.watch(kernel) / 'watch.ko':
        machine.add(file.name, file)
    machine.add('extras', TOP / 'labs/grader/guest.sh')
    suites.equip(machine, steps)
    return machine


def _line(step: Step, machine: Machine) -> str:
    loaded = step.suite.way is not Way.KUNIT and 'loads-itself' not in step.suite.tags
    return 'load && ' * loaded + suites.command(step, machine)


def _plan(work: Work, check: Check, machine: Machine) -> list[tuple[list[str], str, str]]:
    """The check's steps: which of its names each answers for, what it is called, and its line.

    Cases of one program share a load of the module, which saves much of the time.
    """
    known = staging.steps_of(work.lab)
    groups: dict[object, tuple[list[str], Step]] = {}
    for name in check.steps:
        for step in known.get(name, []):
            alone = step.suite.way is not Way.PROGRAM or f'{MUST_FAIL}{name}' in check.words
            key = step if alone else (step.suite, step.compat)
            names, so_far = groups.get(key, ([], Step(step.suite)))
            groups[key] = [*names, name], Step(step.suite, so_far.cases + step.cases, step.compat)
    return [(names, step.name, _line(step, machine)) for names, step in groups.values()] + [
        ([name], name, work.lab.commands[name]) for name in check.steps if name not in known]


def _run(session: Session, name: str, line: str, grade: Grade, kmemleak: bool) -> Run:
    test, unloading = session.run(line), None
    if session.running:
        unloading = session.run('unload_and_look', is_test=False)
    if session.running and unloading and unloading.status is not Status.PASSED:
        if kmemleak and not grade.kmemleak:
            grade.kmemleak = session.run('leaks').transcript.output
        # What the module left behind must not spoil the next step.
        session.abandon()
    run = Run(name, test, unloading)
    grade.runs.append(run)
    for result in test, unloading:
        _require_sound(result)
    return run


def _require_sound(result: Result | None) -> None:
    if result and result.status is Status.HARNESS_ERROR:
        cache.rule_out_damage()
        raise Refusal(results.describe(result))


def _examine(kernel: Kernel, work: Work, seed: int, checks: tuple[Check, ...],
             grade: Grade) -> None:
    assert grade.products
    steps = staging.steps_of(work.lab)
    needed = [step for check in checks for name in check.steps for step in steps.get(name, [])]
    machine = _machine(kernel, work, needed, grade.products)
    prefix = f'export SEED={seed} CONTRACT={work.lab.format}; '
    done: dict[str, Run] = {}
    lines: dict[Check, dict[str, list[str]]] = {check: {} for check in checks}
    with Session(machine, settings.number('PATIENCE', 40), 'insmod watch.ko') as session:
        for check in checks:
            for names, title, line in _plan(work, check, machine):
                hangs = sum(run.test.status is Status.HUNG for run in done.values())
                if line not in done and hangs < MOST_HANGS:
                    done[line] = _run(session, title, prefix + line, grade, work.lab.kmemleak)
                for name in names:
                    lines[check].setdefault(name, []).append(line)
        shutdown = session.shut_down()
    shutil.rmtree(machine.tree)
    _require_sound(shutdown)
    if shutdown.status is not Status.PASSED:
        # A step that failed is charged already, and would hide this.
        line = max(reversed(done), key=lambda each: done[each].test.succeeded)
        last = done[line]
        grade.runs[grade.runs.index(last)] = done[line] = Run(last.name, last.test, shutdown)
    runs = {check: {name: [done[line] for line in its_lines] for name, its_lines in each.items()
                    if all(line in done for line in its_lines)} for check, each in lines.items()}
    grade.marks = marking.marks(runs, work.lab.checks)


def grade(kernel: Kernel, work: Work, seed: int, only: Check | None = None) -> Grade:
    """A fault of the harness or of the machine gives no marks at all, not low ones."""
    checks = (only,) if only else work.lab.checks
    given = Grade(State.GRADED)
    try:
        _require_room()
        staging.watch(kernel)
        built = staging.for_grading(kernel, work)
        given.build_messages, given.products = built.messages, built.products
        if built.outcome is kbuild.Outcome.BUILT:
            _examine(kernel, work, seed, checks, given)
        elif built.outcome is kbuild.Outcome.KILLED:
            raise Refusal('the compiler was killed, or the machine was too busy to run it')
        else:
            _require_room()
            given.state, given.marks = State.DOES_NOT_BUILD, marking.marks(
                {check: {} for check in checks}, checks)
    except cache.Damaged:
        raise
    except (Refusal, OSError) as trouble:
        given.state, given.marks, given.why = State.HARNESS_ERROR, [], str(trouble)
    return given
