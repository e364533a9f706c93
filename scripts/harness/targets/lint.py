# SPDX-License-Identifier: GPL-2.0
"""make lint: lint and type-check all the code, tests too. Any warning is a failure."""
import re
import shlex
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from .. import debug_kernel, kbuild, kernels, process, programs, settings
from ..course import folder, lab, staging, starters
from ..process import Word
from ..settings import TOP, Refusal
from . import editor
from .test import Counts, conclude

# What checkpatch asks for that only the kernel has, or that C outside it needs. Messages
# are kept whole; test macros and stand-ins use their arguments freely.
NOT_FOR_USER_CODE = ('BIT_MACRO,CAMELCASE,PREFER_DEFINED_ATTRIBUTE_MACRO,PREFER_KERNEL_TYPES,'
                     'VOLATILE,LONG_LINE_STRING,QUOTED_WHITESPACE_BEFORE_NEWLINE,MACRO_ARG_REUSE,'
                     'MACRO_ARG_UNUSED,MACRO_ARG_PRECEDENCE')
# A proof declares the functions that CBMC supplies.
NOT_FOR_PROOFS = ',AVOID_EXTERNS'
# watch.ko defines its functions by a macro, and portable.c redefines the kernel's.
NOT_FOR_WRAPPERS = ('AVOID_EXTERNS,COMPLEX_MACRO,EXPORT_SYMBOL,LEADING_SPACE,LONG_LINE_STRING,'
                    'MACRO_ARG_REUSE,MACRO_WITH_FLOW_CONTROL,MULTISTATEMENT_MACRO_USE_DO_WHILE,'
                    'USLEEP_RANGE')
STRICT = ['W=1', 'KCFLAGS=-Werror']
# Without a whole kernel there is nothing to link to.
UNLINKED = re.compile(r'^(WARNING: (modpost: (.*undefined|suppressed)|Module.symvers)|'
                      r' +(Modules may not|You may get|You can set|if you want)).*\n', re.M)
TIDY = TOP / 'scripts/lint/tidy'


def _files(*patterns: str) -> list[str]:
    return sorted({str(file.relative_to(TOP)) for pattern in patterns for file in TOP.glob(pattern)
                   if file.is_file() and not file.name.endswith('.mod.c')})


def _says(*command: Word) -> str:
    status, output = process.attempt(*command, cwd=TOP)
    return output or (f'{command[0]} ended with status {status}\n' if status else '')


def _each(files: Iterable[str], *command: Word) -> str:
    return ''.join(_says(*command, file) for file in files)


def _builds(kernel: str, kind: str, sources: kbuild.Sources, where: str = '') -> str:
    """With sparse on the debug kernel, and with clang-tidy on the one for clang."""
    flags = {'debug': ['C=1'], 'clang': ['C=1', f'CHECK={shlex.quote(str(TIDY))}', 'CHECKFLAGS=',
                                         'KBUILD_MODPOST_WARN=1']}.get(kernel, [])
    built = kbuild.build(kernels.for_clang() if kernel == 'clang' else kernels.get(kernel),
                         f'lint-{kind}', sources, STRICT + flags, where, afresh=True)
    failed = built.outcome is not kbuild.Outcome.BUILT
    return UNLINKED.sub('', built.messages) or 'no module' * failed


def _solutions() -> str:
    """The C files of the labs' solutions that are not the driver's own."""
    driver, sources, rules = kbuild.driver(), {}, ['ccflags-y := -DHANOI_VERSION=\\"0\\"']
    for chosen in map(lab.load, lab.numbers()):
        for name, text in starters.make(chosen.number, 'solution').items():
            place = f'lab{chosen.number}/{name}'
            if folder.wanted(chosen, name):
                sources[place] = text
            if staging.is_watched(name) and text != driver.get(name):
                rules += [f'always-y += {place[:-1]}o',
                          f'CFLAGS_{place[:-1]}o := -I$(src)/lab{chosen.number}/module']
    return _builds('debug', 'labs', sources | {'Kbuild': '\n'.join([*rules, '']).encode()})


def _user_code(files: list[str], *extra: Word) -> str:
    flags = [*programs.user_flags(), '-O2', '-Werror', *extra]
    return _each(files, 'gcc', *flags, '-S', '-o', '/dev/null') + _each(files, TIDY, *flags)


def _header_alone() -> str:
    return ''.join(_says(*compiler, '-pedantic', '-Wall', '-Wextra', '-fsyntax-only',
                         'module/uapi/linux/hanoi.h')
                   for compiler in (['gcc', '-x', 'c', '-std=c89'], ['g++', '-x', 'c++']))


def _clangd() -> str:
    """Its --check also tries every refactoring on each line, so give it just the first."""
    database = process.scratch()
    (database / 'compile_commands.json').write_text(editor.commands())
    return _each(_files('module/*.c', 'userspace/**/*.c'), 'sh', '-c',
                 'exec clangd --log=error --clang-tidy=false --compile-commands-dir="$0" '
                 '--check-lines=1 --check="$1"', database)


def _is_shell(name: str) -> bool:
    return name.endswith(('.sh', '.bash')) or (
        not Path(name).suffix and b'sh' in b''.join(re.findall(
            rb'^(?:#!.*|# shellcheck.*)', (TOP / name).read_bytes(), re.M)))


def _checks() -> dict[str, Callable[[], str]]:
    source = debug_kernel.source()
    code = [name for name in _files('.ci/*', 'Kbuild', 'Makefile', 'Containerfile', 'dkms.conf', *(
        f'{part}/**/*' for part in ('module', 'userspace', 'scripts', 'tests', 'labs')))
        if not re.search(r'\.(gz|md|pyc|log|o|cmd|mod)$', name)]
    c_code = [name for name in code if name.endswith(('.c', '.h'))]
    proofs = _files('tests/proofs/*')
    in_a_guest = _files('tests/device/*.c', 'labs/*/*_test.c', 'labs/grader/*.c',
                        'tests/bench/device_bench.c', 'tests/bench/measure.c')
    in_the_kernel = [name for name in c_code if name not in in_a_guest and re.match(
        'module/|tests/(kunit|oracle)/|labs/(?!grader/(grader|calls))', name)]
    wrappers = _files('labs/grader/watch/*.[ch]', 'labs/02/portable.c')
    python = [name for name in code if name.endswith('.py')]
    checkpatch: list[Word] = [source / 'scripts/checkpatch.pl', '--ignore']
    support: list[Word] = ['-Itests/support', '-Itests/oracle', '-Itests/device', '-Ilabs/grader',
                           '-Iuserspace/client', '-isystem', source / 'tools/testing/selftests']
    watch = kbuild.read_sources(TOP / 'labs/grader', 'watch.h', 'watch')
    return {
        'guest tests: gcc, clang-tidy': partial(_user_code, in_a_guest, *support),
        'the client: gcc, clang-tidy': partial(_user_code, _files(
            'userspace/**/*.c', 'tests/parser/*.c', 'tests/commands/*.c', 'tests/fuzz/board_fuzz.c',
            'tests/fuzz/movelist_fuzz.c'), *support),
        'native tests: gcc, clang-tidy': lambda: _user_code(_files(
            'tests/planner/*.c', 'tests/bench/stream_bench.c', 'tests/fuzz/core_fuzz.c',
            'tests/oracle/sweep.c'), *support, '-Imodule', f'-I{programs.stand_in_headers()}',
            '-include', 'tests/support/kernel.h'),
        'kernel code: checkpatch': partial(_says, *checkpatch, '', *(
            name for name in in_the_kernel if name not in wrappers)),
        "the grader's module: checkpatch": partial(_says, *checkpatch, NOT_FOR_WRAPPERS, *wrappers),
        'user code: checkpatch': partial(_says, *checkpatch, NOT_FOR_USER_CODE, *(
            name for name in c_code if name not in in_the_kernel + proofs)),
        'proofs: checkpatch': partial(_says, *checkpatch, NOT_FOR_USER_CODE + NOT_FOR_PROOFS,
                                      *proofs),
        'kernel-doc': partial(_says, source / 'scripts/kernel-doc', '-none', '-Wall',
                              *_files('module/**/*.[ch]')),
        **{f'the module on {name}: W=1{tool}': partial(_builds, name, 'driver', kbuild.driver())
           for name, tool in {'stock': '', 'stock-6.12': '', 'debug': ', sparse',
                              'clang': ', clang-tidy'}.items()},
        **{f'KUnit tests on {name}: W=1{tool}':
           partial(_builds, name, 'kunit', kbuild.kunit(), 'tests/kunit')
           for name, tool in {'debug': ', sparse', 'clang': ', clang-tidy'}.items()},
        "the labs' solutions: W=1, sparse": _solutions,
        "the grader's module: W=1, sparse": partial(_builds, 'debug', 'watch', watch, 'watch'),
        'the public header, alone, as C and C++': _header_alone,
        'clangd': _clangd,
        'shellcheck': partial(_says, 'shellcheck', *filter(_is_shell, code)),
        'flake8': partial(_says, '/usr/bin/flake8', *python),
        'mypy --strict': partial(_says, '/usr/bin/mypy', '--strict', '--no-error-summary',
                                 '--python-version=3.11', '--cache-dir=build/mypy',
                                 'scripts/harness',
                                 'userspace/example.py'),
        'mandoc': partial(_says, 'mandoc', '-T', 'lint', '-W', 'warning',
                          *_files('userspace/man/*')),
        'SPDX lines': lambda: ''.join(f'{name}\n' for name in code if b'SPDX-License-Identifier: '
                                      b'GPL-2.0' not in (TOP / name).read_bytes()),
    }


def _run(name: str, check: Callable[[], str]) -> Counts:
    try:
        said = check()
    except Refusal as refusal:
        said = str(refusal)
    print(f'FAIL  {name}\n{said.rstrip()}\n' if said else f'ok    {name}\n', end='')
    return int(not said), int(bool(said))


def lint() -> int:
    """TEST keeps the checks that have one of its words in their name."""
    process.need('cc', 'client', 'module', 'unpack', 'kernel', 'test', 'lint', 'clang', 'sparse')
    words = settings.names('TEST') or ['']
    checks = {name: check for name, check in _checks().items() if any(w in name for w in words)}
    with ThreadPoolExecutor(settings.cores()) as pool:
        return conclude(list(pool.map(_run, checks, checks.values())))
