# SPDX-License-Identifier: GPL-2.0
"""What a file that a student hands in is, by its name and by a glance at its text."""
import re
from pathlib import PurePosixPath

from harness.kbuild import BUILD_PRODUCTS

from . import labels

HIDDEN = re.compile(r'(^|/)\.\S')
OF_A_LAB_FOLDER = (labels.NAME, 'kbuild', 'dkms.conf', 'compile_commands.json', 'hanoi.gdb')
DOCUMENTS = ('.md', '.pdf', '.html', '.tex', '.rtf')
# The grader cannot see into these, or cannot apply them.
CLOSED = ('.rar', '.7z', '.gz', '.xz', '.bz2', '.zst', '.bundle', '.patch', '.diff')
# Such as file.c, file.c.txt, file.h~ and #file.c#.
NAMED_LIKE_C = re.compile(r'\.([ch]|dts[oi]?)(?![a-z0-9])', re.I)
HAS_MAIN = re.compile(rb'\bmain\s*\(')
INCLUDES_OWN_HEADER = re.compile(rb'#\s*include\s*"')


def is_hidden(name: str) -> bool:
    return bool(HIDDEN.search(name))


def is_from_a_tool(name: str) -> bool:
    """Whether it is there although the student did nothing to make it."""
    base = PurePosixPath(name).name.lower()
    return is_hidden(name) or base.endswith(BUILD_PRODUCTS) or base in OF_A_LAB_FOLDER


def is_source(name: str) -> bool:
    return name.lower().endswith(('.c', '.h', '.dtso')) and not is_from_a_tool(name)


def may_be_work(name: str, data: bytes | None) -> bool:
    """Whether a file could hold code for the lab. @data is None for a link."""
    base = PurePosixPath(name).name.lower()
    if base.endswith(BUILD_PRODUCTS + DOCUMENTS):
        return False
    if base.endswith(CLOSED):
        return True
    if data is None:
        return not is_hidden(name)
    text = labels.as_text(data)
    is_binary = b'\0' in text
    is_a_program = HAS_MAIN.search(text) and not INCLUDES_OWN_HEADER.search(text)
    if is_binary or is_a_program:
        return False
    return bool(NAMED_LIKE_C.search(base)) or b'#include' in text
