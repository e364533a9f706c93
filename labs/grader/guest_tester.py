# SPDX-License-Identifier: GPL-2.0
"""Running a lab's tests on a student's module, in a guest."""
import dataclasses
import re
import shlex
import shutil
import time
from dataclasses import dataclass

from harness import cache, process, results, settings, suites
from harness.arch import I386
from harness.kbuild import Build
from harness.kernels import Kernel
from harness.machine import Sandbox
from harness.results import Result, Status
from harness.session import Session
from harness.suites import Runner, Step

from . import fixtures, sandbox
from .build import Trouble
from .lab import Check, Lab, Test
from .scoring import Fault, Run

# How many seconds a test may be silent, after 0, 1 and 2 hangs. After a third, no more are run.
PATIENCE = (8, 4, 4)
# On a host that needs more processor time than this for a boot, those times grow in proportion.
USUAL_BOOT_SECONDS = 2.5
# A test that is silent so long after a kernel report has been stopped by what was reported.
PATIENCE_AFTER_A_REPORT = 2.5
KMEMLEAK_SECONDS = 10
# How many ioctls the course knows of. One that the driver gains later is not tested.
REQUESTS = 9
# These tidy ftrace's lists for a person to read, which takes a fifth of the boot.
QUICK_BOOT = 'initcall_blacklist=ftrace_check_for_weak_functions,trace_eval_init,trace_eval_sync'


@dataclass(frozen=True)
class Command:
    name: str
    line: str
    catch_all: bool = False


def passed(run: Run | None) -> bool:
    return run is not None and run.test.status is Status.PASSED


class GuestTester:
    """It runs each command once, on a fresh load of the module.

    Use it in a with statement. That starts the guest, which boots while the module is built.
    """

    def __init__(self, kernel: Kernel, lab: Lab, steps: list[Step], seed: int, deadline: float,
                 box: Sandbox) -> None:
        self.kernel, self.lab, self.seed, self.deadline = kernel, lab, seed, deadline
        self.runs: dict[Command, Run] = {}
        self.kmemleak = ''
        is_long = any('long' in step.suite.tags for step in steps)
        self.machine = machine = fixtures.machine_for(lab, kernel)
        machine.sandbox = sandbox.for_qemu(box)
        # On one processor the order of events does not depend on the host's load.
        machine.cpus, machine.megabytes = 1, 1024 if is_long else 384
        machine.boot_options.append(QUICK_BOOT)
        if not lab.kmemleak:
            machine.boot_options.append('kmemleak=off')
        if kernel.is_debug:
            machine.add('watch.ko', fixtures.watch(kernel) / 'watch.ko')
            machine.add('extras', fixtures.GUEST / 'extras.sh')
        for name, module in fixtures.mutants(kernel, lab).items():
            machine.add(name, module)
        if any(step.suite.runner is Runner.KUNIT for step in steps):
            machine.add('hanoi_test.ko', fixtures.kunit(kernel))
        suites.equip(machine, steps, fixtures.GUEST / 'Makefile')
        self._session = Session(machine, PATIENCE[0],
                                fixtures.command_to_watch(kernel) if kernel.is_debug else 'true')
        self._session.deadline = deadline

    def take(self, build: Build) -> None:
        """The guest gets a copy that calls watch.ko, and has no debugging data to load."""
        self._build = build
        module, = build.products.glob('*.ko')
        copy, options = module.with_suffix('.stripped'), ['--strip-debug']
        if self.kernel.is_debug:
            options.append(f'--redefine-syms={fixtures.watch(self.kernel) / module.stem}')
        process.run(f'{self.kernel.arch.cross}objcopy', *options, module, copy)
        self._session.late_files[module.name] = copy.read_bytes()
        for overlay in build.products.glob('*.dtbo'):
            self._session.late_files[overlay.name] = overlay.read_bytes()

    def command_for(self, step: Step, test: Test = Test()) -> Command:
        line = suites.command(step, self.machine)
        for name, parties in ('PARTIES', test.parties), ('RIVALS', test.rivals), \
                ('WITHOUT', test.without):
            if parties:
                line = f'{name}={shlex.quote(" ".join(parties))} {line}'
        if 'loads-itself' not in step.suite.tags:
            line = f'load && {line}'
        where = ', in a 32-bit kernel' if self.kernel.arch == I386 else ''
        return Command(step.name + where, line, test.catch_all)

    def command_for_own_tests(self, check: Check) -> Command:
        mutant = fixtures.name_of_mutant(self.lab, check)
        return Command('your tests', f'insmod {mutant} && kunit hanoi_test.ko')

    def _require_sound(self, result: Result) -> Result:
        if result.status is Status.HARNESS_ERROR:
            if time.monotonic() > self.deadline and not result.transcript.starved:
                raise TimeoutError
            cache.rule_out_damage()
            raise Trouble(results.describe(result))
        return result

    def _unload(self) -> Result:
        line = 'unload_and_look' if self.kernel.is_debug else 'unload'
        unloading = self._require_sound(self._session.run(line, is_test=False))
        if self._session.running and unloading.status is not Status.PASSED:
            if self.lab.kmemleak and not self.kmemleak:
                self._session.patience += KMEMLEAK_SECONDS
                self.kmemleak = self._session.run('leaks').transcript.output
            # What the module left behind must not spoil the next test.
            self._session.abandon()
        return unloading

    def _hangs(self) -> int:
        """In a module that has passed a test, hangs at one place are one mistake."""
        hung = [run for run in self.runs.values() if run.hung]
        if not any(map(passed, self.runs.values())):
            return len(hung)
        return len({Fault(run, run.test).symptoms().pop() or run for run in hung})

    def run(self, command: Command) -> Run | None:
        hangs = self._hangs()
        if command in self.runs or hangs == len(PATIENCE):
            return self.runs.get(command)
        if not self._session.running:
            self._require_sound(self._session.boot())
        # A student's own tests may be slow, and KUnit prints nothing while they run.
        usual = 40 if self.lab.writes_tests else PATIENCE[hangs]
        slowness = max(self._session.boot_seconds / USUAL_BOOT_SECONDS, 1)
        self._session.patience = settings.number('PATIENCE', round(usual * slowness))
        self._session.patience_after_a_report = PATIENCE_AFTER_A_REPORT * slowness
        test = self._require_sound(self._session.run(
            f'export SEED={self.seed} REQUESTS={REQUESTS}; {command.line}'))
        for mistake in re.findall('^# BROKEN LAB: (.*)', test.transcript.output, re.M):
            raise Trouble(f'labs/{self.lab.number:02}/lab.toml: {mistake.strip()}')
        unloading = self._unload() if self._session.running else None
        self.runs[command] = Run(command.name, self._build, test, unloading, command.catch_all)
        return self.runs[command]

    def run_check(self, commands: list[Command]) -> bool:
        """Whether all pass. After a hang the rest are left, so that other checks get their turn."""
        runs = []
        for run in map(self.run, commands):
            runs.append(run)
            if not run or run.test.transcript.out_of_patience:
                break
        return all(map(passed, runs))

    def runs_of(self, commands: list[Command]) -> list[Run | None]:
        return [self.runs.get(command) for command in commands]

    def shut_down(self) -> None:
        """A report at the very end is charged to the last test that passed."""
        shutdown = self._require_sound(self._session.shut_down())
        if shutdown.status is not Status.PASSED:
            command = max(reversed(self.runs), key=lambda each: self.runs[each].test.succeeded)
            self.runs[command] = dataclasses.replace(self.runs[command], unloading=shutdown)

    def __enter__(self) -> 'GuestTester':
        self._session.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._session.abandon()
        shutil.rmtree(self.machine.tree)
