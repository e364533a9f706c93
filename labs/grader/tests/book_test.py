# SPDX-License-Identifier: GPL-2.0
"""Each chapter shows the real thing, and teaches all that its lab needs."""
import difflib
import re
import subprocess
import unittest

from grader import book, starters
from harness.settings import TOP

NOT_CODE = re.compile(r'/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\])*"|#include[^\n]*', re.S)
# A call, a macro, a structure or one of the kernel's own types.
NAME = re.compile(r'\b(\w+)(?=\()|\b([A-Z][A-Z0-9_]{2,}|__\w+|\w+_t|[su](?:8|16|32|64))\b|'
                  r'\bstruct (\w+)')


def code_of(sources):
    return {name: NOT_CODE.sub('', text.decode()) for name, text in sources.items()
            if name.endswith(('.c', '.h'))}


def kernel_names_added(lab):
    before, after = code_of(starters.starter(lab.number)), code_of(starters.solution(lab.number))
    added = [line for name, text in after.items() for line in difflib.unified_diff(
        before.get(name, '').splitlines(), text.splitlines(), n=0) if line.startswith('+')]
    names = {''.join(groups) for line in added for groups in NAME.findall(line)}
    own = book.defined_in(starters.solution(lab.number)) | {'sizeof'}
    return {name for name in names - own if 'hanoi' not in name.lower()}


def flat(code):
    return re.sub(r'^[ \t]+', '', code, flags=re.M).strip()


def not_taught(lab, chapters):
    prose = ''.join(each.prose() for each in chapters)
    taught = set(re.findall(r'\w+', ' '.join(re.findall(r'`([^`]*)`', prose))))
    return sorted(kernel_names_added(lab) - taught)


class Routes(unittest.TestCase):
    def check(self, route):
        self.assertEqual('start', route[0].name)
        self.assertIn('20', [chapter.name for chapter in route])
        for count, chapter in enumerate(route, 1):
            if chapter.lab:
                with self.subTest(chapter.name):
                    self.assertEqual([], not_taught(chapter.lab, route[:count]))

    def test_no_lab_needs_what_was_not_yet_taught(self):
        self.check(book.chapters())

    def test_the_short_route_needs_no_other_chapter(self):
        text = (TOP / 'labs/README.md').read_text().partition('**The short route')[2]
        names = re.findall(r'(\w+)/chapter.md', text.partition('\n\n')[0])
        self.check([chapter for chapter in book.chapters() if chapter.name in names])


class Conventions(unittest.TestCase):
    def test_a_prompt_always_means_the_guest(self):
        """A console block is for the guest, and an sh block for the host."""
        pages = list(TOP.glob('labs/**/*.md'))
        self.assertTrue(pages)
        for page in pages:
            for language, text in book.blocks_in(page):
                self.assertEqual(language == 'console', text.lstrip().startswith('$ '), text)
                if language == 'sh':
                    self.assertRegex(text, r'\b(make|git) ')


class ChapterChecks:
    def test_the_code_is_the_examples(self):
        files = [flat(file.read_text()) for file in self.chapter.example.rglob('*.[ch]')]
        self.assertTrue(self.chapter.blocks('c'))
        for block in self.chapter.blocks('c'):
            for piece in map(flat, block.split('/* ... */')):
                self.assertTrue(any(piece in text for text in files), piece)

    def test_the_output_is_real(self):
        """In a console block, ... stands for any text in a line, or alone for any lines."""
        lines = ''.join(self.chapter.blocks('console')).splitlines()
        self.assertTrue(lines)
        pattern = ''.join(r'(?:.*\n)*?' if line == '...' else
                          '.*'.join(map(re.escape, line.rstrip().split('...'))) + r' *\n'
                          for line in lines)
        ran = subprocess.run(['make', '-s', 'example', f'LAB={self.chapter.name}'], cwd=TOP,
                             stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=900)
        self.assertTrue(re.fullmatch(pattern, ran.stdout), f'\n{ran.stdout}\n{ran.stderr}')

    def test_there_are_questions_and_hints(self):
        self.assertIn('<details>', self.chapter.page.read_text())
        if lab := self.chapter.lab:
            for each in lab, *lab.check:
                self.assertIn(len(each.hints), (2, 3), each.title)


for chapter in book.chapters():
    name = f'chapter_{chapter.name}'
    globals()[name] = type(name, (ChapterChecks, unittest.TestCase), {'chapter': chapter})
