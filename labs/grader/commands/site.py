# SPDX-License-Identifier: GPL-2.0
"""make book: the chapters, the labs and the manual as a web site that needs no network."""
import json
import shutil
from pathlib import Path

from harness import kbuild, process, settings
from harness.settings import TOP

from .. import site_pages
from ..book import chapters
from ..lab import LABS


def _matching(*patterns: str) -> list[Path]:
    return [file for pattern in patterns for file in sorted(TOP.glob(pattern))]


def _contents() -> dict[str, list[Path]]:
    """The pages of each part, in order."""
    course = [page for chapter in chapters()
              for page in (chapter.page, *sorted(chapter.page.parent.glob('*.md')))]
    return {'The course': [*dict.fromkeys(course)],
            'The driver': _matching('README.md', 'userspace/man/hanoi.?', 'docs/*.md',
                                    'CHANGELOG.md'),
            'The grader': _matching('labs/writing-a-lab.md', 'labs/grader/README.md')}


def stage() -> Path:
    """A folder for MkDocs, with each page and each file that a page links to."""
    folder, contents = process.scratch() / 'book', _contents()
    shutil.copytree(LABS / 'site', folder)
    pages = [site_pages.FRONT, *(page for part in contents.values() for page in part)]
    kbuild.write(folder / 'docs', site_pages.everything(pages))
    parts = [{title: [site_pages.place_of(page) for page in part]}
             for title, part in contents.items()]
    with (folder / 'mkdocs.yml').open('a') as config:
        nav = [{'Start here': 'index.md'}, parts[0], site_pages.NAMES, *parts[1:]]
        print(f'nav: {json.dumps(nav)}', file=config)
    return folder


def _make_the_search_a_script(site: Path) -> None:
    """See labs/site/theme/main.html. Whole files and lists of names would crowd the results."""
    file = site / 'search/search_index.json'
    index = json.loads(file.read_text())
    index['docs'] = [entry for entry in index['docs']
                     if not entry['location'].startswith(('files/', 'names.'))]
    worker, = site.glob('assets/javascripts/workers/search.*.js')
    file.with_suffix('.js').write_text(f'var __index = {json.dumps(index)};\n'
                                       f'var __worker = {json.dumps(worker.read_text())};\n')
    file.unlink()


def render() -> Path:
    process.need('site')
    folder = stage()
    process.run('/usr/bin/mkdocs', 'build', '--strict', cwd=folder)
    _make_the_search_a_script(folder / 'site')
    return folder / 'site'


def book() -> int:
    site, output = render(), TOP / 'build/book'
    shutil.rmtree(output, ignore_errors=True)
    shutil.copytree(site, output)
    print(f'Open {settings.shown(output)}/index.html in a browser.')
    return 0
