# SPDX-License-Identifier: GPL-2.0
"""make book, as a browser shows it from a file."""
import functools
import re
import unittest
import urllib.parse

from browser import Browser
from grader import site_pages
from grader.commands import site
from harness.settings import Refusal


class Site(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.site = site.render()
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self):
        errors, self.browser.errors = self.browser.errors, []
        self.assertEqual([], errors)

    def text_of(self, selector):
        return self.browser.wait_for(f'document.querySelector({selector!r})?.innerText')

    def test_each_link_leads_somewhere(self):
        read = functools.cache(lambda file: file.read_text())
        pages = [page for page in self.site.rglob('*.html') if page.name != '404.html']
        self.assertLess(80, len(pages))
        for page in pages:
            for link in set(re.findall(r'\b(?:src|href)="(?!https?:)([^"]+)', read(page))):
                name, _, anchor = urllib.parse.unquote(link).partition('#')
                target = (page.parent / name).resolve() if name else page
                self.assertTrue(target.is_file(), f'{page}: {link}')
                self.assertTrue(not anchor or f'id="{anchor}"' in read(target), f'{page}: {link}')

    def test_a_link_to_no_file_is_refused(self):
        with self.assertRaisesRegex(Refusal, 'links to none.c'):
            site_pages._prose(site_pages.FRONT, '[a](none.c)', [])

    def test_no_markdown_is_left_in_the_text(self):
        """MkDocs has a Markdown of its own, which might miss a list, a table or a link."""
        for page in self.site.rglob('*.html'):
            text = re.sub(r'<(code|script)\b.*?</\1>', '', page.read_text(), flags=re.S)
            left = re.findall(r'(?m)^ *(?:- |\d\. |\|).*|.*(?:\]\(|`|\*\*).*', text)
            self.assertEqual([], left, page)

    def test_each_kind_of_page(self):
        for page, selector, words in [
                ('index.html', 'article', 'short route'),
                ('labs/01/chapter.html', '.filename', 'On the host'),
                ('labs/09/index.html', 'li .filename', 'In the guest'),
                ('userspace/man/hanoi.4.html', '.md-sidebar--secondary', 'Reading'),
                ('files/labs/18/example/example.c.html', 'code .k', 'struct')]:
            self.browser.open(self.site / page)
            self.assertIn(words, self.text_of(selector))

    def test_an_error_and_a_missing_file_are_noticed(self):
        page = self.site.parent / 'broken.html'
        page.write_text('<img src="none.svg"><script>nothing()</script>')
        self.browser.open(page)
        self.assertEqual(2, len(self.browser.errors))
        self.browser.errors.clear()

    def test_light_and_dark(self):
        colours = set()
        for scheme in 'light', 'dark':
            self.browser.value('localStorage.clear()')
            self.browser.open(self.site / 'index.html', scheme=scheme)
            colours.add(self.browser.value('getComputedStyle(document.body).backgroundColor'))
        self.assertEqual(2, len(colours))

    def test_search_finds_the_chapter_first(self):
        for word, page in ('mutex', 'labs/03/chapter'), ('ioctl', 'labs/05/chapter'):
            self.browser.open(self.site / 'index.html')
            self.browser.value('document.querySelector("[name=query]").focus()')
            self.browser.wait_for('document.body.innerText.includes("Type to start")')
            self.browser.call('Input.insertText', text=word)
            self.browser.call('Input.dispatchKeyEvent', type='keyUp')
            first = 'document.querySelector(".md-search-result__link")'
            self.assertIn(page, self.browser.wait_for(f'{first}?.href'))
            self.assertTrue(self.text_of('.md-search-result__item p'))

    def test_the_sidebar_shows_where_you_are(self):
        self.browser.open(self.site / 'labs/20/chapter.html')
        self.assertTrue(0 < self.browser.value(
            'document.querySelector("a.md-nav__link--active").getBoundingClientRect().top') < 760)

    def test_copy_takes_only_the_commands(self):
        self.browser.open(self.site / 'labs/01/chapter.html')
        self.browser.value('addEventListener("copy", event => window.copied = event.target.value)')
        button = 'document.querySelectorAll("[data-clipboard-target]")[1]'
        self.browser.wait_for(f'!!{button}')
        self.browser.value(f'{button}.click()')
        self.assertEqual('cat /dev/example', self.browser.wait_for('window.copied').strip())

    def test_the_index_leads_to_where_a_name_is_taught(self):
        index = (self.site / 'names.html').read_text()
        row = re.search(r'<code>kref_put\(\).*?href="(.*?)"', index, re.S)
        self.assertIn('labs/07/chapter.html#', row[1])
