# SPDX-License-Identifier: GPL-2.0
"""The project's pages as MkDocs wants them. Their own Markdown is written for a plain viewer."""
import html
import posixpath
import re
from collections import defaultdict
from pathlib import Path

from harness import process
from harness.kbuild import Sources
from harness.settings import TOP, Refusal, shown

from . import book
from .book import FENCE
from .lab import LABS

FRONT = LABS / 'README.md'
NAMES = 'names.md'
LINK = re.compile(r'(!?)\[([^][]*)\]\((?!\w+:|#)([^)#\s]+)(#[^)]*)?\)')
# The languages that have a meaning of their own here.
TITLES = {'sh': 'On the host', 'console': 'In the guest'}
LANGUAGES = {'.c': 'c', '.h': 'c', '.py': 'python', '.dtso': 'dts', '.yaml': 'yaml',
             '.toml': 'toml'}
# In backquotes: a function, a structure, a constant or a type.
KERNEL_NAME = re.compile(r'`(?:(\w+\()[^`]*|(struct \w+|[A-Z]+_[A-Z0-9_]+|\w+_t)\b[^`(]*)`')


def _is_a_manual(file: Path) -> bool:
    return file.parent.name == 'man'


def place_of(file: Path) -> str:
    """A file's name in the site's source."""
    name = str(file.relative_to(TOP))
    if file == FRONT:
        return 'index.md'
    if name == 'README.md':
        return 'hanoi.md'
    if file.suffix in ('.md', '.svg'):
        return name
    return f'{name}.md' if _is_a_manual(file) else f'files/{name}.md'


def _manual(file: Path) -> str:
    """Its headings become Markdown's, so that they are in the contents and in the search."""
    def heading(found: re.Match[str]) -> str:
        words = html.unescape(re.sub('<.*?>', '', found[2])).split()
        return f'\n\n#{"#" * int(found[1])} {" ".join(words).capitalize()}\n\n'

    text = process.run('mandoc', '-T', 'html', '-O', 'fragment', file)
    text = re.sub(r'<table class="(head|foot)">.*?</table>|</?section.*?>|<br/>\n', '', text,
                  flags=re.S)
    text = re.sub(r'<a class="permalink".*?>(.*?)</a>', r'\1', text, flags=re.S)
    text = text.replace('<div class="manual-text">', '').strip().removesuffix('</div>')
    text = re.sub(r'(<pre.*?>)\n?(.*?)</pre>', r'\1<code>\2</code></pre>', text, flags=re.S)
    return f'# {file.stem}({file.suffix[1:]})\n' + re.sub(r'<h(\d).*?>(.*?)</h\d>', heading, text,
                                                          flags=re.S)


def _listing(file: Path) -> str:
    return (f'# {file.relative_to(TOP)}\n\n'
            f'````{LANGUAGES.get(file.suffix, "text")}\n{file.read_text()}````\n')


def _prose(page: Path, text: str, linked: list[Path]) -> str:
    """Adds each file that it links to to @linked. A figure becomes a link to itself."""
    def link(found: re.Match[str]) -> str:
        target = (page.parent / found[3]).resolve()
        if not target.is_file():
            raise Refusal(f'{shown(page)} links to {found[3]}, which is not a file')
        linked.append(target)
        path = posixpath.relpath(place_of(target), posixpath.dirname(place_of(page)) or '.')
        if found[1]:
            return f'[![{found[2]}]({path})]({path})'
        return f'[{found[2]}]({path}{found[4] or ""})'

    return LINK.sub(link, text).replace('<details>', '<details class="question" markdown="1">')


def _code(page: Path, text: str) -> str:
    """Outside the course, a console block may be on a host that has the driver."""
    language = text.split()[0].strip('`')
    if language in TITLES and page.is_relative_to(LABS):
        text = text.replace(language, f'{language} title="{TITLES[language]}"', 1)
    # MkDocs's Markdown wants four spaces before a block that is part of a list.
    return re.sub('^   ', '    ', text, flags=re.M) if text.startswith(' ') else text


def _markdown(page: Path, linked: list[Path]) -> str:
    return ''.join(_code(page, piece) if FENCE.fullmatch(piece) else _prose(page, piece, linked)
                   for piece in FENCE.split(page.read_text()))


def _names() -> str:
    """For each of the kernel's names, the first section of each chapter that speaks of it."""
    places: dict[str, dict[str, str]] = defaultdict(dict)
    for chapter in book.chapters():
        own = book.defined_in(chapter.sources())
        prose = chapter.prose().partition('\n## Questions')[0]
        for heading, text in re.findall(r'^#+ (.*)\n((?:(?!#+ ).*\n)*)', prose, re.M):
            anchor = re.sub(r'[-\s]+', '-', re.sub(r'[^\w\s-]', '', heading).strip().lower())
            link = f'[{chapter.name.lstrip("0")}]({place_of(chapter.page)}#{anchor})'
            for function, other in KERNEL_NAME.findall(text):
                name = f'{function})' if function else other
                if name.split()[-1].rstrip('()') not in own and 'hanoi' not in name.lower():
                    places[name].setdefault(chapter.name, link)
    in_order = sorted(places, key=lambda name: name.split()[-1].strip('_').lower())
    rows = [f'| `{name}` | {", ".join(places[name].values())} |\n' for name in in_order]
    return ('# Index of names\n\nEach link leads to the section of a chapter that teaches or uses '
            'the name.\n\n| Name | Chapters |\n| --- | --- |\n' + ''.join(rows))


def everything(pages: list[Path]) -> Sources:
    """The @pages, all that they link to, and the index of names."""
    made, waiting = {NAMES: _names()}, list(pages)
    while waiting:
        file = waiting.pop()
        if place_of(file) in made:
            continue
        if file.suffix == '.md':
            made[place_of(file)] = _markdown(file, waiting)
        elif file.suffix == '.svg':
            made[place_of(file)] = file.read_text()
        else:
            made[place_of(file)] = _manual(file) if _is_a_manual(file) else _listing(file)
    return {name: text.encode() for name, text in made.items()}
