# SPDX-License-Identifier: GPL-2.0
"""The book's chapters, each with its worked example."""
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from harness import kbuild, settings
from harness.kbuild import Sources
from harness.settings import Refusal

from . import lab as labs

DEFINITION = re.compile(r'^(?:#define |struct (?=\w+ \{)|[a-z][\w *]*[ *](?=[a-z]\w*\())(\w+)',
                        re.M)
# A block of code in a page.
FENCE = re.compile(r'(^ *```.*?^ *```\n)', re.M | re.S)


def blocks_in(page: Path) -> list[tuple[str, str]]:
    """The language and the text of each block of code."""
    blocks = [block.splitlines(keepends=True) for block in FENCE.findall(page.read_text())]
    return [(lines[0].strip('` \n'), ''.join(lines[1:-1])) for lines in blocks]


@dataclass(frozen=True)
class Chapter:
    name: str   # of its folder in labs/
    lab: labs.Lab | None = None

    @property
    def page(self) -> Path:
        return labs.LABS / self.name / 'chapter.md'

    @property
    def example(self) -> Path:
        return labs.LABS / self.name / 'example'

    def sources(self) -> Sources:
        """What it takes to build the example. With no makefile, its files go in module/."""
        if (self.example / 'Makefile').exists():
            return kbuild.read_folder(self.example)
        sources = {f'module/{file.name}': file.read_bytes()
                   for file in sorted(self.example.glob('*.*'))}
        return sources | {'Kbuild': kbuild.rules('example', sources).encode()}

    def blocks(self, language: str) -> list[str]:
        return [text for its_language, text in blocks_in(self.page) if its_language == language]

    def prose(self) -> str:
        return FENCE.sub('', self.page.read_text())

    def script(self) -> str:
        """It prints each command of the console blocks, and runs it. It goes on after an oops."""
        lines = ['echo 0 >/proc/sys/kernel/panic_on_oops', 'exec 2>&1']
        for command in re.findall(r'^\$ (.*)', ''.join(self.blocks('console')), re.M):
            lines += [f'printf "%s\\n" {shlex.quote(f"$ {command}")}', command]
        return '\n'.join([*lines, 'true'])


def defined_in(sources: Sources) -> set[str]:
    """The names of their macros, structures and functions."""
    return set(DEFINITION.findall(b'\n'.join(sources.values()).decode()))


def chapters() -> list[Chapter]:
    """In the order of reading. An instructor's own lab need not have one."""
    middle = [Chapter(f'{number:02}', labs.load(number)) for number in labs.numbers()]
    every = [Chapter('start'), Chapter('own'), *middle, Chapter('finish')]
    return [chapter for chapter in every if chapter.page.exists()]


def chosen() -> Chapter:
    name = settings.setting('LAB').strip().lower()
    if name not in ('start', 'own', 'finish'):
        name = labs.chosen().files.name
    for chapter in chapters():
        if chapter.name == name and chapter.example.is_dir():
            return chapter
    raise Refusal(f'labs/{name} has no chapter with an example')
