# SPDX-License-Identifier: GPL-2.0
"""python3 -m harness TARGET, as scripts/host/route runs it for the Makefile."""
import sys

from . import command

TARGETS = {
    'run': 'targets.run:command', 'shell': 'targets.run:shell', 'gdb': 'targets.run:gdb',
    'test': 'targets.test:test', 'list-tests': 'targets.test:list_tests',
    'test-harness': 'targets.host_tests:harness', 'test-scripts': 'targets.host_tests:scripts',
    'test-container': 'targets.host_tests:container', 'test-install': 'targets.host_tests:install',
    'test-kvm': 'targets.host_tests:kvm',
    'test-all': 'targets.total:test_all', 'ci': 'targets.total:ci',
    'stress': 'targets.stress:stress', 'fuzz': 'targets.fuzz:fuzz', 'prove': 'targets.prove:prove',
    'coverage': 'targets.coverage:coverage', 'bench': 'targets.bench:bench',
    'lint': 'targets.lint:lint', 'compile_commands.json': 'targets.editor:compile_commands',
    'dist': 'targets.package:dist', 'deb': 'targets.package:deb', 'clean-cache': 'cache:clean',
}

sys.exit(command.main(f'harness.{TARGETS[sys.argv[1]]}'))
