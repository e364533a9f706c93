# SPDX-License-Identifier: GPL-2.0
"""make lint: lint and type-check all the code, tests too. Any warning is a failure."""
import re
import shlex
from collections.abc import Callable, Iterable
from functools import partial

from .. import debug_kernel, kbuild, kernels, process, programs, selection
from ..process import Word
from ..settings import TOP
from . import editor
from .test import run_checks

# What checkpatch asks for that only the kernel has, or that C outside it needs. Messages
# are kept whole; test macros and stand-ins use their arguments freely.
NOT_FOR_USER_CODE = ('BIT_MACRO,CAMELCASE,PREFER_DEFINED_ATTRIBUTE_MACRO,PREFER_KERNEL_TYPES,'
                     'VOLATILE,LONG_LINE_STRING,QUOTED_WHITESPACE_BEFORE_NEWLINE,MACRO_ARG_REUSE,'
                     'MACRO_ARG_UNUSED,MACRO_ARG_PRECEDENCE')
# A proof declares the functions that CBMC supplies.
NOT_FOR_PROOFS = ',AVOID_EXTERNS'
STRICT = ['W=1', 'KCFLAGS=-Werror']
# Without a whole kernel there is nothing to link to.
UNLINKED = re.compile(r'^(WARNING: (modpost: (.*undefined|suppressed)|Module.symvers)|'
                      r' +(Modules may not|You may get|You can set|if you want)).*\n', re.M)
SHELL = re.compile(rb'^(#!.*sh$|# shellcheck )', re.M)
TIDY = TOP / 'scripts/lint/tidy'

# Each check returns its complaints.
Checks = dict[str, Callable[[], str]]


def matching(*patterns: str) -> list[str]:
    return sorted({str(file.relative_to(TOP)) for pattern in patterns for file in TOP.glob(pattern)
                   if file.is_file() and not file.name.endswith('.mod.c')})


def says(*command: Word) -> str:
    status, output = process.attempt(*command, cwd=TOP)
    return output or (f'{command[0]} ended with status {status}\n' if status else '')


def _each(files: Iterable[str], *command: Word) -> str:
    return ''.join(says(*command, file) for file in files)


def builds(kernel: str, kind: str, sources: kbuild.Sources, where: str = '') -> str:
    """With sparse on the debug kernel, and with clang-tidy on the one for clang."""
    flags = {'debug': ['C=1'],
             'clang': ['C=1', f'CHECK={shlex.quote(str(TIDY))}', 'CHECKFLAGS=',
                       'KBUILD_MODPOST_WARN=1']}.get(kernel, [])
    built = kbuild.build(kernels.for_clang() if kernel == 'clang' else kernels.get(kernel),
                         f'lint-{kind}', sources, STRICT + flags, where, afresh=True)
    return UNLINKED.sub('', built.messages) or ('' if built.succeeded else 'no module')


def user_code(files: list[str], *extra: Word) -> str:
    flags = [*programs.user_flags(), '-O2', '-Werror', *extra]
    return _each(files, 'gcc', *flags, '-S', '-o', '/dev/null') + _each(files, TIDY, *flags)


def _header_alone() -> str:
    return ''.join(says(*compiler, '-pedantic', '-Wall', '-Wextra', '-fsyntax-only',
                        'module/uapi/linux/hanoi.h')
                   for compiler in (['gcc', '-x', 'c', '-std=c89'], ['g++', '-x', 'c++']))


def _clangd() -> str:
    """Its --check also tries every refactoring on each line, so give it just the first."""
    database = process.scratch()
    (database / 'compile_commands.json').write_text(editor.as_json(editor.for_the_project()))
    return _each(matching('module/*.c', 'userspace/**/*.c'), 'sh', '-c',
                 'exec clangd --log=error --clang-tidy=false --compile-commands-dir="$0" '
                 '--check-lines=1 --check="$1"', database)


def checkpatch(ignored: str, files: Iterable[str]) -> str:
    return says(debug_kernel.source() / 'scripts/checkpatch.pl', '--ignore', ignored, *files)


def mypy(*paths: str) -> str:
    return says('/usr/bin/mypy', '--strict', '--no-error-summary', '--python-version=3.11',
                '--exclude=/tests/', f'--cache-dir=build/mypy/{paths[-1]}', *paths)


def test_flags() -> list[Word]:
    return ['-Itests/support', '-Itests/oracle', '-Itests/device', '-Iuserspace/client',
            '-isystem', debug_kernel.source() / 'tools/testing/selftests']


def of_any_code(files: list[str]) -> Checks:
    code = [name for name in files if not re.search(r'\.(md|pyc|log|txt|svg|o|cmd|mod|xz)$', name)]
    shell = [name for name in code if SHELL.search((TOP / name).read_bytes())]
    return {
        'shellcheck': partial(says, 'shellcheck', *shell),
        'flake8': partial(says, '/usr/bin/flake8', *(n for n in code if n.endswith('.py'))),
        'SPDX lines': lambda: ''.join(f'{name}\n' for name in code if b'SPDX-License-Identifier: '
                                      b'GPL-2.0' not in (TOP / name).read_bytes()),
    }


def _checks() -> Checks:
    source, support = debug_kernel.source(), test_flags()
    code = matching('.ci/*', 'Kbuild', 'Makefile', 'Containerfile', 'dkms.conf', 'module/**/*',
                    'userspace/**/*', 'scripts/**/*', 'tests/**/*')
    c_code = matching('module/**/*.[ch]', 'userspace/**/*.[ch]', 'tests/**/*.[ch]')
    proofs = matching('tests/proofs/*')
    in_the_kernel = matching('module/**/*.[ch]', 'tests/kunit/*.[ch]', 'tests/oracle/*.[ch]')
    outside = [name for name in c_code if name not in in_the_kernel + proofs]
    with_the_driver = matching('tests/planner/*.c', 'tests/bench/stream_bench.c',
                               'tests/bench/every_line.c',
                               'tests/fuzz/core_fuzz.c', 'tests/oracle/sweep.c')
    others = [name for name in outside if name.endswith('.c') and name not in with_the_driver]
    return {
        'the client and tests: gcc, clang-tidy': partial(user_code, others, *support),
        'native tests of the driver: gcc, clang-tidy': lambda: user_code(
            with_the_driver, *support, '-Imodule', f'-I{programs.stand_in_headers()}',
            '-include', 'tests/support/kernel.h'),
        'kernel code: checkpatch': partial(checkpatch, '', in_the_kernel),
        'user code: checkpatch': partial(checkpatch, NOT_FOR_USER_CODE, outside),
        'proofs: checkpatch': partial(checkpatch, NOT_FOR_USER_CODE + NOT_FOR_PROOFS, proofs),
        'kernel-doc': partial(says, source / 'scripts/kernel-doc', '-none', '-Wall',
                              *matching('module/**/*.[ch]')),
        **{f'the module on {name}: W=1{tool}': partial(builds, name, 'driver', kbuild.driver())
           for name, tool in {'stock': '', 'stock-6.12': '', 'debug': ', sparse',
                              'clang': ', clang-tidy'}.items()},
        **{f'KUnit tests on {name}: W=1{tool}':
           partial(builds, name, 'kunit', kbuild.kunit(), 'tests/kunit')
           for name, tool in {'debug': ', sparse', 'clang': ', clang-tidy'}.items()},
        'the public header, alone, as C and C++': _header_alone,
        'clangd': _clangd,
        **of_any_code(code),
        'mypy --strict': partial(mypy, 'userspace/example.py', 'scripts/harness'),
        'mandoc': partial(says, 'mandoc', '-T', 'lint', '-W', 'warning',
                          *matching('userspace/man/*')),
    }


def lint(more: Callable[[], Checks] = dict) -> int:
    """Each word in the title of a check is a name for TEST."""
    process.need('cc', 'client', 'module', 'unpack', 'kernel', 'test', 'lint', 'clang', 'sparse')
    checks = _checks() | more()
    titles = selection.choose(checks, lambda title: re.split('[ :,]+', title))
    return run_checks({title: checks[title] for title in titles})
