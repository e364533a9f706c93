# SPDX-License-Identifier: GPL-2.0
"""make compile_commands.json."""
import json
import re
import shlex
from pathlib import Path

from .. import kbuild, kernels, process, programs, workbench
from ..kbuild import Sources
from ..settings import TOP, shown

# The folder in which a command runs, and its words.
Command = tuple[Path, list[str]]

# Each C file is built as this, since the real one need not compile yet.
STAND_IN = b'static const char text[] __attribute__((used, section(".modinfo"))) = "license=GPL";\n'


def for_the_kernel(top: Path, sources: Sources) -> list[Command]:
    """The commands that kbuild gives clang, which clangd knows every flag of."""
    kernel = kernels.for_clang()
    stand_ins = {name: STAND_IN for name in sources if name.endswith('.c')}
    # That kernel has no compiler for overlays.
    made = kbuild.build(kernel, 'editor', sources | stand_ins, ['KBUILD_MODPOST_WARN=1', 'dtb-y='])
    if not made.succeeded:
        made.require()
    commands = []
    for file in map(Path, sorted(stand_ins)):
        record = made.products / file.with_name(f'.{file.stem}.o.cmd')
        if record.exists():
            saved = record.read_text().partition(':= ')[2].partition(' -c -o ')[0]
            work = re.findall('-ffile-prefix-map=(.*?)/=', saved)[-1]
            flags = [word.replace(work, str(top)) for word in shlex.split(saved)
                     if not word.startswith('-Wp,')]
            commands.append((kernel.build, [*flags, '-c', str(top / file)]))
    return commands


def for_the_project() -> list[Command]:
    user = [(TOP, ['cc', *programs.user_flags(), '-c', str(file)])
            for file in sorted(TOP.glob('userspace/**/*.c'))]
    return for_the_kernel(TOP, kbuild.driver()) + user


def as_json(commands: list[Command]) -> str:
    return json.dumps([{'directory': str(folder), 'arguments': words, 'file': words[-1]}
                       for folder, words in commands], indent=1) + '\n'


def write(folder: Path, commands: list[Command]) -> int:
    database = folder / 'compile_commands.json'
    database.unlink(missing_ok=True)    # it may be a link, in someone else's folder
    database.write_text(as_json(commands))
    print(f'Wrote {shown(database)}')
    return 0


def compile_commands() -> int:
    process.need('cc', 'client')
    if folder := workbench.own_module():
        return write(folder, for_the_kernel(folder, kbuild.read_folder(folder)))
    return write(TOP, for_the_project())
