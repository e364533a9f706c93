# SPDX-License-Identifier: GPL-2.0
"""The cache, in a folder that holds other things too."""
import os
import unittest
from unittest import mock

from harness import cache, process


class Cleaning(unittest.TestCase):
    def test_only_our_own_entries_go(self):
        ours = ['busybox-amd64', 'busybox-amd64.lock', 'stock-amd64', 'stock-bookworm-6.12-amd64',
                'stock-trixie-backports-amd64', 'debug-i386-634737594186', 'source-6.1.lock']
        theirs = ['busybox-static_1.35_amd64.deb', 'clang-19_amd64.deb', 'debug-notes-arm64.txt',
                  'source-6.10-notes']
        root = process.scratch()
        for name in ours + theirs:
            (root / name).touch()
        with mock.patch.dict(os.environ, HANOI_CACHE=str(root)):
            cache.clean()
        self.assertEqual(theirs, sorted(os.listdir(root)))
