# SPDX-License-Identifier: GPL-2.0
"""Building a student's C files, in a sandbox, with our own Kbuild. Nothing else of theirs is used.

Each build starts from a copy of the build of the class's starter. So only the files that differ
from the starter's are compiled, and nothing of the student before is left to be read.
"""
import dataclasses
import os
import re
import shutil
import time
from dataclasses import dataclass, field
from pathlib import Path

from harness import cache, debug_kernel, kbuild, process
from harness.kbuild import Build, Sources
from harness.kernels import Kernel
from harness.machine import Sandbox
from harness.settings import Refusal

from . import file_kinds, intake, linking, sandbox
from .archives import Unidentified
from .intake import Work

CFLAGS = (
    '-fmax-errors=20',
    '-ftrack-macro-expansion=0',    # an error in a macro is shown at the line that uses it
    '-Wno-error=int-conversion',    # gcc 12 only warns, and a grade must not depend on the host
)
# The names that only a watched file calls. watch.ko has to define them, and not the student.
HOOK = re.compile('__tsan|_*kcsan|__stack_chk|__watched')
# The compiler and make have no status of their own for a death by a signal.
KILLED = re.compile(r'^(\S*gcc\S*: fatal error: (Killed|Terminated) signal|Killed$|Terminated$)',
                    re.M)


class Trouble(Refusal):
    """The machine or the grader failed, which says nothing about the work."""


@dataclass(frozen=True)
class Target:
    """One kind of build. @ours are the grader's own files, and @rules its lines of the Kbuild."""
    name: str
    kernel: Kernel
    ours: Sources = field(default_factory=dict)
    rules: str = ''
    flags: tuple[str, ...] = ()
    module: str = 'hanoi'
    part: str = 'module/'   # the folder whose C files make the module


def first_error(build: Build) -> list[str]:
    """The compiler's or the linker's first error, and the lines that show its place."""
    lines = [line[:300] for line in build.messages.splitlines()] or ['']
    first = next((at for at, line in enumerate(lines)
                  if re.search(r'\b(error|Error|ERROR):|multiple def', line)), 0)
    return lines[first:first + 4]


class Builder:
    def __init__(self, work: Work, target: Target, box: Sandbox, deadline: float) -> None:
        self.work, self.target, self.box, self.deadline = work, target, box, deadline
        self.starter = {name: text for name, text in work.handout.starter.items()
                        if file_kinds.is_source(name)}

    def _c_files(self, sources: Sources) -> list[str]:
        return sorted(name for name in sources
                      if name.startswith(self.target.part) and name.endswith('.c'))

    def _files(self, sources: Sources, linked: list[str]) -> Sources:
        """The @sources, with a Kbuild that makes the module of those that are @linked."""
        overlays = [name for name in sources if name.endswith('.dtso')]
        rules = (kbuild.rules(self.target.module, [*linked, *overlays, *self.target.ours]) +
                 f'ccflags-y += {" ".join(CFLAGS)}\n{self.target.rules}')
        return sources | self.target.ours | {'Kbuild': rules.encode()}

    def _make(self, folder: Path, files: Sources) -> Build:
        kernel = self.target.kernel
        kbuild.write(folder, files)
        readable = [kernel.folder, debug_kernel.source()]
        command = [*kbuild.command(kernel, folder, flags=self.target.flags), '-k', 'modules']
        status, said = sandbox.run(self.box, command, folder, readable,
                                   min(self.deadline - time.monotonic(), 3600))
        if status == sandbox.TIMED_OUT:
            raise TimeoutError
        if status not in (0, kbuild.MAKE_FAILED) or KILLED.search(said):
            raise Trouble(f'the compiler was killed, or could not start: {said[-200:].strip()}')
        return Build(status == 0, kbuild.tidy(said, folder), folder, kernel.arch,
                     frozenset(files.keys() - self.target.ours.keys()))

    def _build_the_starter(self, place: Path) -> None:
        """Leave its build in @place/starter. It is made in @place/work, where it will be used.

        Of another lab's starter, only the objects that this one has too are kept.
        """
        files = self._files(self.starter, self._c_files(self.starter))
        config = self.target.kernel.build / '.config'
        kernel = cache.digest(self.target.flags, place, config.stat().st_mtime)
        stamp = place / 'stamp'
        last = stamp.read_text().split() if stamp.exists() else []
        if last == [kernel, cache.digest(files)]:
            return
        stamp.unlink(missing_ok=True)
        shutil.rmtree(place / 'work', ignore_errors=True)
        if last[:1] == [kernel]:
            for source in map(Path, files):
                command = source.with_name(f'.{source.stem}.o.cmd')
                for name in source, source.with_suffix('.o'), command:
                    if (place / 'starter' / name).exists():
                        os.renames(place / 'starter' / name, place / 'work' / name)
        shutil.rmtree(place / 'starter', ignore_errors=True)
        made = self._make(place / 'work', files)
        # A starter need not link, but its files compile unless the machine is at fault.
        if not all((made.products / name).with_suffix('.o').exists()
                   for name in self._c_files(self.starter)):
            cache.rule_out_damage()
            raise Trouble(f'the starter itself does not compile here:\n{made.messages[:1000]}')
        (place / 'work').rename(place / 'starter')
        stamp.write_text(f'{kernel} {cache.digest(files)}')

    def _copy_of_the_starter(self, place: Path, sources: Sources) -> Path:
        """A folder with what can be kept of the starter's build, for a build of @sources."""
        folder = place / 'work'
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(place / 'starter', folder)
        for name, text in self.starter.items():
            if sources.get(name) != text:
                (folder / name).unlink()
                if name.endswith('.c'):
                    (folder / name).with_suffix('.o').unlink(missing_ok=True)
        return folder

    def _doubt_the_starter(self, failed: Build, compiled: set[str]) -> None:
        """Loose files that disagree with today's starter may have been written for another."""
        work = self.work
        borrowed = work.borrowed()
        if work.has_label or work.handout.is_declared or not borrowed:
            return
        all_compile = compiled.issuperset(self._c_files(work.sources))
        if all_compile or any(f'{name}:' in failed.messages for name in borrowed):
            work.doubts.append(f"it does not build with today's starter; {intake.GIVE_THE_STARTER}")

    def _rule_out_a_missing_hook(self, wanted: set[str]) -> None:
        ours = self.target.ours.get('grader.symvers', b'').decode().split()
        for name in filter(HOOK.match, wanted.difference(ours)):
            raise Trouble(f'the compiler calls {name}(), which watch.ko lacks')

    def _link(self, place: Path) -> Build:
        work = self.work
        sources = work.borrowed() | work.sources
        names = self._c_files(sources)
        folder = self._copy_of_the_starter(place, sources)
        with_all = self._make(folder, self._files(sources, names))

        made, chosen, symbols = with_all, names, {}
        if not made.succeeded or self._c_files(work.sources) != self._c_files(self.starter):
            symbols = linking.read_symbols(folder, names, f'{self.target.kernel.arch.cross}nm')
            chosen = linking.choose(work, names, symbols)
        if chosen != names:
            made = self._make(folder, self._files(sources, chosen))
        unused = linking.left_out(work, chosen, symbols)
        if not made.succeeded:
            self._rule_out_a_missing_hook(linking.missing(chosen, symbols))
            self._doubt_the_starter(with_all, set(symbols))
        if not made.succeeded and unused and all(name in symbols for name in chosen):
            # What is linked compiles, so a file that was left out may have what it lacks.
            not_compiled = unused.keys() & set(names) - symbols.keys()
            if not not_compiled:
                raise Unidentified(f'it does not link, and nothing uses {min(unused)}; remove it')
            made = with_all
            unused = {name: why for name, why in unused.items() if name not in not_compiled}
        intake.account_for(work, set(unused))
        work.notes += [f'{name} is left out, since {why}' for name, why in unused.items()]
        return made

    def build(self) -> Build:
        """The module ends up in a private folder."""
        target, products = self.target, process.scratch()
        with kbuild.workplace(f'{target.kernel.folder.name}-{target.name}') as place:
            try:
                self._build_the_starter(place)
                made = self._link(place)
                if made.succeeded:
                    shutil.copy(made.products / f'{self.target.module}.ko', products)
                    for overlay in made.products.glob('module/*.dtbo'):
                        shutil.copy(overlay, products)
            finally:
                shutil.rmtree(place / 'work', ignore_errors=True)
        return dataclasses.replace(made, products=products)
