# SPDX-License-Identifier: GPL-2.0
"""Mutants of a lab's own solution, made by rule, to measure how many mistakes the grader finds."""
import difflib
import re
from collections.abc import Iterator

from harness.kbuild import Sources

from . import starters
from .lab import Lab

# In the kernel's style, a function's braces stand alone on their lines.
FUNCTION = re.compile(r'^\w[^\n;(]*?(\w+)\([^;{]*\n\{\n(.*?)^\}', re.M | re.S)
ARGUMENTS = r'\((?:[^()]|\([^()]*\))*\)'
LOCK = re.compile(rf'\b(?:(?:mutex|spin|rcu_read|hanoi_file)_lock\w*|lock_file){ARGUMENTS}')
# Each rule is a pattern, and what a match becomes.
RULES = {
    'free': (rf'(?<=\t)\w*(free|put|destroy|_del|register|release|unmap|disable|remove)\w*'
             rf'{ARGUMENTS};', ';'),
    'check': (r'\bif \(((?:err|ret|![\w>\[\]-]+|'
              r'.*(?:IS_ERR|_user|_iter|_lock|lock_file|_init|wait_event).*))\)(?= \{$|$)',
              r'if ((\1) && 0)'),
    'cancel': (rf'\b(cancel_\w+|timer_shutdown\w*|wake_up\w*|hanoi_pace_stop){ARGUMENTS};', ';'),
    'sync': (r'(timer_shutdown|cancel_work)_sync\(', r'\1('),
    'interruptible': (rf'\b(mutex_lock|wait_event)_interruptible({ARGUMENTS})', r'({ \1\2; 0; })'),
}


def _without_the_lock(body: str, lock: re.Match[str]) -> str:
    """The unlocks that go with it are those of the same lock, up to its next use."""
    which = re.sub(r'hanoi_file_lock.*', '(&hf->lock)', lock[0]).partition('(')[2]
    unlock = r'unlock_file\(file\)'
    if 'lock_file' not in lock[0]:
        unlock = rf'\w+_unlock\w*\({re.escape(which)}'
    rest, again, later = body[lock.end():].partition(lock[0])
    return body[:lock.start()] + '({ 0; })' + re.sub(unlock, '(void)0', rest) + again + later


def _variants(body: str) -> Iterator[tuple[str, int, str]]:
    """Each is a rule, the place where it applied, and the new body."""
    for lock in LOCK.finditer(body):
        yield 'lock', lock.start(), _without_the_lock(body, lock)
        if '_bh' in lock[0]:
            yield 'bh', lock.start(), body.replace('_bh(', '(')
    for rule, (pattern, new) in RULES.items():
        for found in re.finditer(pattern, body, re.M):
            yield rule, found.start(), body[:found.start()] + found.expand(new) + body[found.end():]


def mutants(lab: Lab) -> dict[str, Sources]:
    """Only the lines that the solution adds to the starter are changed."""
    solution, starter, made = starters.solution(lab.number), starters.starter(lab.number), {}
    for name in (name for name in solution if name.endswith('.c')):
        text = solution[name].decode()
        kept = difflib.SequenceMatcher(None, starter.get(name, b'').decode().split('\n'),
                                       text.split('\n'), autojunk=False).get_matching_blocks()
        old_lines = {block.b + offset for block in kept for offset in range(block.size)}
        for function in FUNCTION.finditer(text):
            start, end = function.span(2)
            counts: dict[str, int] = {}
            for rule, place, body in _variants(function[2]):
                counts[rule] = counts.get(rule, 0) + 1
                if text.count('\n', 0, start + place) not in old_lines:
                    made[f'mutants-{function[1]}-{rule}-{counts[rule]}'] = solution | {
                        name: (text[:start] + body + text[end:]).encode()}
    return made
