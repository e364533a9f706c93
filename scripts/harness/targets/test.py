# SPDX-License-Identifier: GPL-2.0
"""make test and make list-tests."""
import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

from .. import cache, kbuild, kernels, process, programs, results, settings, suites
from ..arch import AMD64, host
from ..machine import Machine
from ..results import Result, Status
from ..session import Session
from ..settings import Refusal, setting
from ..suites import Step, Runner

Counts = tuple[int, int]

# The kernels that are known to let their own code run until it gives way.
NEVER_PREEMPT = ('stock', 'stock-5.10', 'stock-6.12', 'stock-i386', 'stock-arm64')


def _steps_for(kernel: str) -> list[Step]:
    """Without TEST: all that suits the kernel, but the long ones only if the user named it."""
    arch, everything = kernels.arch_of(kernel), kernel == 'debug' and bool(setting('KERNEL'))
    suitable = {Runner.KUNIT: kernel.startswith('debug'), Runner.PROGRAM: True,
                Runner.SHELL: arch == host(), Runner.NATIVE: kernel == 'debug'}
    left_out = set() if everything else {'long'}
    if kernel not in NEVER_PREEMPT:
        left_out.add('no-preemption')
    chosen = [suite for suite in suites.discover()
              if suitable[suite.runner] and not suite.tags & left_out]
    steps = [Step(suite) for suite in sorted(chosen, key=lambda suite: suite.runner.value)]
    if kernel == 'debug' and arch == AMD64:
        steps += [Step(suite, compat=True) for suite in chosen if suite.runner is Runner.PROGRAM
                  if '32-bit' in suite.tags or (everything and 'long' not in suite.tags)]
    return steps


def _run_by(steps: list[Step], *runners: Runner) -> list[Step]:
    return [step for step in steps if step.suite.runner in runners]


def show(name: str, result: Result, seconds: float) -> Counts:
    if result.status is Status.PASSED:
        print(f'ok    {name:16} {result.counts[0]:3} passed  {seconds:3.0f} s\n', end='')
    else:
        lines = [f'FAIL  {name}: {results.describe(result)}', *results.details(result), '']
        print('\n'.join(lines), end='')
    return result.counts


def machine_for(kernel: kernels.Kernel, steps: list[Step], cpus: int = 2) -> Machine:
    machine, flags = Machine(kernel, cpus), kbuild.users_flags()
    machine.add('hanoi.ko',
                kbuild.build(kernel, 'driver', kbuild.driver(), flags).require() / 'hanoi.ko')
    if _run_by(steps, Runner.KUNIT):
        if not kernel.is_debug:
            raise Refusal('only the debug kernels have KUnit')
        built = kbuild.build(kernel, 'kunit', kbuild.kunit(), flags, 'tests/kunit').require()
        machine.add('hanoi_test.ko', built / 'hanoi_test.ko')
    suites.equip(machine, steps)
    return machine


def run_steps(session: Session, steps: list[Step], seed: int) -> Iterator[tuple[str, Result]]:
    """Each on a fresh load of the module. Stop at the first trouble in the kernel."""
    # Linux 6.1 cannot filter the KUnit tests of a module, so there one step runs them all.
    cannot_filter = session.machine.kernel.release.startswith('6.1.')
    as_one = _run_by(steps, Runner.KUNIT) if cannot_filter else []
    for step in (step for step in steps if step not in as_one[1:]):
        line, name = suites.command(step, session.machine), 'kunit' if step in as_one else step.name
        yield name, session.run(f'export SEED={seed}; load && {line}')
        if session.running:
            unloading = session.run('unload', is_test=False)
            if unloading.status is not Status.PASSED:
                yield f'unloading after {step.name}', unloading
        if not session.running:
            return


def finish(session: Session) -> Iterator[tuple[str, Result]]:
    if session.running and session.machine.kernel.is_debug:
        yield 'leaks', session.run('leaks')
    if (shutdown := session.shut_down()).status is not Status.PASSED:
        yield 'the shutdown', shutdown


def show_all(outcomes: Iterator[tuple[str, Result]]) -> list[Counts]:
    counts, started = [], time.monotonic()
    for name, result in outcomes:
        if result.status is Status.HARNESS_ERROR:
            cache.rule_out_damage()
        counts.append(show(name, result, time.monotonic() - started))
        started = time.monotonic()
    return counts


def _in_a_guest(kernel: kernels.Kernel, steps: list[Step], cpus: int, seed: int) -> list[Counts]:
    names = ' '.join(step.name for step in steps)
    print(f'On the {kernel.name} kernel, {kernel.release}, with SEED={seed}: {names}\n', end='')
    with Session(machine_for(kernel, steps, cpus), settings.number('PATIENCE', 180)) as session:
        return show_all(run_steps(session, steps, seed)) + show_all(finish(session))


def _natively(steps: list[Step], seed: int) -> Iterator[tuple[str, Result]]:
    environment = {name: value for name, value in os.environ.items() if value} | {'SEED': str(seed)}
    for step in steps:
        program, = programs.build(host(), f'native/{step.suite.file.parent.name}/'
                                          f'{step.suite.file.stem}')
        status, output = process.attempt('prlimit', '--cpu=3600', program,
                                         *suites.case_options(step), env=environment)
        yield step.name, results.judge(results.Transcript(output, exit_status=status))


def conclude(counts: list[Counts]) -> int:
    passed, failed = sum(each[0] for each in counts), sum(each[1] for each in counts)
    print(f'{passed} passed, {failed} failed')
    return 1 if failed or not passed else 0


def run_checks(checks: dict[str, Callable[[], str]]) -> int:
    """Run them side by side. Each returns its complaints, and passes if it has none."""
    def run(title: str) -> Counts:
        started = time.monotonic()
        try:
            complaints = checks[title]()
        except Refusal as refusal:
            complaints = str(refusal)
        if complaints:
            print(f'FAIL  {title}\n{complaints.rstrip()}\n', end='')
            return 0, 1
        print(f'ok    {title:48} {time.monotonic() - started:3.0f} s\n', end='')
        return 1, 0

    with ThreadPoolExecutor(settings.cores()) as pool:
        return conclude(list(pool.map(run, checks)))


def test() -> int:
    name, seed, named = kernels.chosen('debug'), settings.seed(1), settings.names('TEST')
    steps = suites.named(suites.discover()) if named else _steps_for(name)
    # The packages come first, so that sudo asks before the long wait and not after it.
    arch = kernels.arch_of(name)
    process.need('cc', 'client', 'module', 'unpack', 'vm', f'vm-{arch.name}', 'kernel', 'test')
    if any(step.compat for step in steps):
        process.need('compat')
    # Two guests run side by side. The stock kernel starts programs in half the time.
    quick = name == 'debug' and not (named or setting('KERNEL') or setting('KSRC'))
    guests = []
    if in_c := _run_by(steps, Runner.KUNIT, Runner.PROGRAM):
        guests.append((kernels.get(name), in_c, 2))
    if in_shell := _run_by(steps, Runner.SHELL):
        guests.append((kernels.get('stock' if quick else name), in_shell, 1))
    with ThreadPoolExecutor() as pool:
        running = [pool.submit(_in_a_guest, *guest, seed) for guest in guests]
        counts = show_all(_natively(_run_by(steps, Runner.NATIVE), seed))
        return conclude(counts + [each for guest in running for each in guest.result()])


def list_tests() -> int:
    found = suites.discover()
    steps = suites.named(found) if settings.names('TEST') else [Step(suite) for suite in found]
    for step in steps:
        for case in step.cases or step.suite.cases:
            print(f'{step.suite.file.parent.name:10}{step.suite.name}.{case}')
    return 0
