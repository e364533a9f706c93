# SPDX-License-Identifier: GPL-2.0
"""Building modules for a guest's kernel.

The work is done on a copy in the cache, because kbuild cannot cope with a space
in a path. The copy is kept, so the next build compiles only what has changed.
"""
import contextlib
import itertools
import os
import re
import shutil
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from . import cache, process
from .arch import Arch
from .kernels import Kernel
from .settings import TOP, Refusal, cores, names, say, setting, version

Sources = dict[str, bytes]

# Plain kbuild in the checkout leaves *.mod.c beside the real sources.
SOURCE_NAME = re.compile(r'(.*/)?(Kbuild|dkms\.conf|[^/]*(?<!\.mod)\.([ch]|dtso))')
NOISE = re.compile(r'^(Skipping BTF generation|make(\[\d\])?: (\*\*\*|Entering|Leaving)).*\n', re.M)

# How the names of the files that kbuild makes end.
BUILD_PRODUCTS = ('.o', '.ko', '.mod', '.mod.c', '.dtbo', '.cmd', '.symvers', '.order')
MOST_FILES, MOST_MEGABYTES = 5000, 100

MAKE_FAILED = 2


@dataclass(frozen=True)
class Build:
    """What kbuild said, and a private folder with what it made."""
    succeeded: bool
    messages: str
    products: Path
    arch: Arch
    sources: frozenset[str] = frozenset()

    def require(self) -> Path:
        if self.messages:
            say(self.messages.rstrip())
        if not self.succeeded:
            raise Refusal('the module does not build')
        return self.products


def read_sources(root: Path, *parts: str) -> Sources:
    files = [file for part in parts for file in [root / part, *sorted((root / part).rglob('*'))]]
    return {str(file.relative_to(root)): file.read_bytes() for file in files
            if file.is_file() and SOURCE_NAME.fullmatch(file.name)}


def _is_from_a_tool(name: str) -> bool:
    return name.startswith('.') or name.endswith(BUILD_PRODUCTS) or name == 'compile_commands.json'


def read_folder(top: Path) -> Sources:
    """All that the makefile in a folder of the user's might need."""
    if not any((top / name).is_file() for name in ('Kbuild', 'Makefile')):
        raise Refusal(f"there is no Kbuild or Makefile in '{top}'; labs/own/chapter.md shows one")
    sources: Sources = {}
    size = 0
    for folder, inner, files in os.walk(top, followlinks=True):
        inner[:] = sorted(name for name in inner if not _is_from_a_tool(name))
        for file in [Path(folder, name) for name in sorted(files)]:
            if _is_from_a_tool(file.name) or not file.is_file():
                continue
            size += file.stat().st_size
            if len(sources) == MOST_FILES or size > MOST_MEGABYTES << 20:
                raise Refusal(f"'{top}' has more than {MOST_FILES} files or {MOST_MEGABYTES} MB; "
                              'give the module a folder of its own')
            sources[str(file.relative_to(top))] = file.read_bytes()
    return sources


def rules(module: str, files: Collection[str]) -> str:
    """A Kbuild file for one module of the C @files, with headers in module/, and any overlays."""
    objects = ' '.join(f'{name[:-1]}o' for name in files if name.endswith('.c'))
    overlays = ' '.join(f'{name[:-4]}dtbo' for name in files if name.endswith('.dtso'))
    return (f'obj-m := {module}.o\n{module}-y := {objects}\ndtb-y := {overlays}\n'
            f'ccflags-y := -DHANOI_VERSION=\'"{version()}"\' -std=gnu11 -I$(src)/module\n')


def driver() -> Sources:
    return read_sources(TOP, 'Kbuild', 'dkms.conf', 'module')


def kunit() -> Sources:
    return read_sources(TOP, 'module', 'tests/kunit', 'tests/oracle')


def users_flags() -> list[str]:
    if setting('C', '0') != '0':
        process.need('sparse')
    return [f'{name}={setting(name)}' for name in ('W', 'C', 'V', 'KCFLAGS') if setting(name)]


@contextlib.contextmanager
def workplace(name: str) -> Iterator[Path]:
    """The first folder for this kind of build that nobody else is using."""
    parent = cache.root() / 'module-builds'
    parent.mkdir(exist_ok=True)
    with contextlib.ExitStack() as stack:
        for slot in itertools.count():
            with contextlib.suppress(BlockingIOError):
                stack.enter_context(process.locked(parent / f'{name}-{slot}.lock', wait=False))
                break
        yield parent / f'{name}-{slot}'


def write(work: Path, sources: Sources) -> None:
    """A file that is already right keeps its date, so that make does not compile it again."""
    for name, text in sources.items():
        file = work / name
        if not file.is_file() or file.read_bytes() != text:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(text)


def command(kernel: Kernel, work: Path, folder: str = '', flags: Sequence[str] = ()) -> list[str]:
    """The make command for the Kbuild file in @folder of @work. The caller adds the targets."""
    given = dict(flag.split('=', 1) for flag in flags)
    # Some versions of addr2line misread DWARF 5.
    ours = f'-gdwarf-4 -ffile-prefix-map={work}/='
    variables = {'W': '', 'C': '0', 'V': '0', **given, 'M': work / folder,
                 'ARCH': kernel.arch.kernel, 'CROSS_COMPILE': kernel.arch.cross,
                 'KCFLAGS': f'{given.get("KCFLAGS", "")} {ours}'}
    if kernel.compiler:
        variables['CC'] = kernel.compiler
    silence = '--silent' if variables['V'] == '0' else '--no-print-directory'
    return ['make', f'-j{cores()}', silence, '-C', str(kernel.build),
            *(f'{name}={value}' for name, value in variables.items())]


def tidy(messages: str, work: Path) -> str:
    return NOISE.sub('', messages).replace(f'{work}/', '')


def _environment(work: Path) -> dict[str, str]:
    """A user's makefile may name $(PWD), and have variables with the names of our settings."""
    ours = names('HANOI_SETTINGS')
    return {name: value for name, value in os.environ.items() if name not in ours} | {
        'PWD': str(work)}


def build(kernel: Kernel, kind: str, sources: Sources, flags: Sequence[str] = (),
          folder: str = '', afresh: bool = False) -> Build:
    """Build the Kbuild file in @folder of @sources. Builds of one @kind share their objects."""
    # kbuild notices an edit, but not a new file that hides another, nor a new W= or C=.
    shape = cache.digest(sorted(sources), command(kernel, Path(), folder, flags), cache.root(),
                         (kernel.build / '.config').stat().st_mtime)
    content = cache.digest(sources)
    products = process.scratch()
    with workplace(f'{kernel.folder.name}-{kind}') as work:
        stamp, log = work / '.stamp', work / '.messages'
        last = stamp.read_text(errors='replace').split() if stamp.exists() and not afresh else []
        if last != [shape, content, _fingerprint(work / folder)]:
            if last[:1] != [shape] or last[1:2] == [content]:
                shutil.rmtree(work, ignore_errors=True)
            # A build that is killed leaves no stamp, so the next one starts from nothing.
            stamp.unlink(missing_ok=True)
            write(work, sources)
            status, said = process.attempt(*command(kernel, work, folder, flags), 'modules',
                                           cwd=work, env=_environment(work))
            messages = tidy(said, work)
            if status:
                cache.rule_out_damage()
                if status == MAKE_FAILED:
                    stamp.write_text(shape)
                return Build(False, messages, products, kernel.arch)
            log.write_text(messages)
            stamp.write_text(f'{shape} {content} {_fingerprint(work / folder)}')
        for file in _made(work / folder):
            # Only the records of commands keep their folders.
            copy = products / (file.relative_to(work) if file.suffix == '.cmd' else file.name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, copy)
        return Build(True, log.read_text(), products, kernel.arch, frozenset(sources))


def _made(folder: Path) -> list[Path]:
    """A module that the makefile no longer names may still lie in the folder."""
    order = folder / 'modules.order'
    listed = order.read_text().split() if order.exists() else []
    modules = [(folder / name).with_suffix('.ko') for name in listed]
    others = [file for pattern in ('Module.symvers', '**/*.dtbo', '**/*.gcno', '**/.*.o.cmd')
              for file in folder.glob(pattern)]
    return sorted(filter(Path.exists, modules + others))


def _fingerprint(folder: Path) -> str:
    return cache.digest([(file.name, file.stat().st_size) for file in _made(folder)])
