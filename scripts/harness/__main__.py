# SPDX-License-Identifier: GPL-2.0
"""python3 -m harness TARGET, as scripts/host/route runs it for the Makefile."""
import importlib
import os
import signal
import sys

from . import cache
from .settings import Refusal, say

TARGETS = {
    'run': 'targets.run:command', 'shell': 'targets.run:shell', 'gdb': 'targets.run:gdb',
    'test': 'targets.test:test', 'list-tests': 'targets.test:list_tests',
    'test-harness': 'targets.host_tests:harness', 'test-scripts': 'targets.host_tests:scripts',
    'test-container': 'targets.host_tests:container', 'test-install': 'targets.host_tests:install',
    'test-all': 'targets.total:test_all', 'ci': 'targets.total:ci',
    'stress': 'targets.stress:stress', 'fuzz': 'targets.fuzz:fuzz', 'prove': 'targets.prove:prove',
    'coverage': 'targets.coverage:coverage', 'bench': 'targets.bench:bench',
    'lint': 'targets.lint:lint', 'compile_commands.json': 'targets.editor:compile_commands',
    'dist': 'targets.package:dist', 'deb': 'targets.package:deb', 'clean-cache': 'cache:clean',
    'lab': 'targets.student:lab', 'grade': 'targets.student:grade',
    'submit': 'targets.student:submit', 'grade-all': 'targets.teacher:grade_all',
    'test-labs': 'targets.test_labs:test_labs',
    'stage-autograder': 'targets.autograder:stage', 'autograde': 'targets.autograder:grade',
}


def run(target: str) -> int:
    module, function = TARGETS[target].split(':')
    action = getattr(importlib.import_module(f'.{module}', __package__), function)
    for _ in range(3):
        try:
            return int(action())
        except cache.Damaged as damage:
            say(f'hanoi: {damage}; starting again.')
    return int(action())


def main() -> int:
    # A signal simply ends the harness; process.py sees to the rest. The first
    # process of a container is deaf to any signal that it does not catch.
    for number in signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM:
        if os.getpid() == 1:
            signal.signal(number, lambda caught, _: os._exit(128 + caught))
        elif signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, signal.SIG_DFL)
    sys.stdout = open(1, 'w', buffering=1, errors='backslashreplace', closefd=False)
    try:
        return run(sys.argv[1])
    except Refusal as refusal:
        say(f'hanoi: {refusal}')
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    except OSError as error:
        say(f'hanoi: {f"{error.filename}: " if error.filename else ""}{error.strerror or error}')
    return 2


sys.exit(main())
