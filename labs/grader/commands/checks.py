# SPDX-License-Identifier: GPL-2.0
"""make test-course and test-newest, and the course's share of make lint, test-all and ci."""
import sys
from collections.abc import Callable
from functools import partial

from harness import kbuild, kernels
from harness.kbuild import Sources
from harness.settings import setting
from harness.targets import host_tests, total
from harness.targets import lint as linting
from harness.targets.test import conclude

from .. import book, starters
from .. import lab as labs

# watch.ko defines its functions by macros, takes the kernel's own volatile pointers, and yields.
NOT_FOR_WRAPPERS = ('AVOID_EXTERNS,COMPLEX_MACRO,EXPORT_SYMBOL,LEADING_SPACE,LONG_LINE_STRING,'
                    'MACRO_ARG_REUSE,MACRO_WITH_FLOW_CONTROL,MULTISTATEMENT_MACRO_USE_DO_WHILE,'
                    'MACRO_ARG_PRECEDENCE,SPACING,USLEEP_RANGE,VOLATILE,YIELD')


def _together(folders: dict[str, Sources]) -> Sources:
    """To compile each folder's C files, but for those that are as in the driver."""
    driver, sources, rules = kbuild.driver(), {}, ['ccflags-y := -DHANOI_VERSION=\\"0\\"']
    for folder, files in folders.items():
        headers = folder if 'Makefile' in files else f'{folder}/module'
        for name, text in files.items():
            place = f'{folder}/{name}'
            sources[place] = text
            if name.endswith('.c') and text != driver.get(name):
                rules += [f'always-y += {place[:-1]}o',
                          f'CFLAGS_{place[:-1]}o := -I$(src)/{headers}']
    return sources | {'Kbuild': '\n'.join([*rules, '']).encode()}


def _each_lab(make: Callable[[int], Sources]) -> Sources:
    return _together({f'lab{number}': make(number) for number in labs.numbers()})


def _the_books_code() -> dict[str, Sources]:
    examples = {f'chapter-{chapter.name}': chapter.sources() for chapter in book.chapters()}
    return {'starters': _each_lab(starters.starter), 'solutions': _each_lab(starters.solution),
            'examples': _together(examples),
            'board': kbuild.read_sources(labs.LABS / 'board', '.')}


def _checks() -> linting.Checks:
    code = linting.matching('labs/**/*')
    wrappers = linting.matching('labs/grader/watch/*.[ch]', 'labs/grader/guest/exports.c')
    in_the_kernel = linting.matching('labs/*/starter/**/*.[ch]', 'labs/*/solution/**/*.[ch]',
                                     'labs/*/example/*.[ch]', 'labs/board/*.[ch]',
                                     'labs/grader/guest/licence.c')
    in_a_guest = [name for name in code
                  if name.endswith(('.c', '.h')) and name not in wrappers + in_the_kernel]
    checks: linting.Checks = {
        'guest tests: gcc, clang-tidy': partial(
            linting.user_code, [name for name in in_a_guest if name.endswith('.c')],
            *linting.test_flags(), '-Ilabs/grader/guest', '-Ilabs/grader/watch',
            '-Wno-unused-parameter', '-Wno-missing-field-initializers'),
        'kernel code: checkpatch': partial(linting.checkpatch, '', in_the_kernel),
        'watch.ko: checkpatch': partial(linting.checkpatch, NOT_FOR_WRAPPERS, wrappers),
        'user code: checkpatch': partial(linting.checkpatch, linting.NOT_FOR_USER_CODE, in_a_guest),
        **{f'{kind}: W=1, sparse': partial(linting.builds, 'debug', kind, sources)
           for kind, sources in _the_books_code().items()},
        'watch.ko: W=1, sparse': partial(linting.builds, 'debug', 'watch',
                                         kbuild.read_sources(labs.LABS / 'grader/watch', '.')),
        'mypy --strict': partial(linting.mypy, 'scripts/harness', 'labs/grader'),
        **linting.of_any_code(code),
    }
    return {f'the course: {name}': check for name, check in checks.items()}


def lint() -> int:
    return linting.lint(_checks)


def test_course() -> int:
    """The test of the autograder's image takes long, and runs only as TEST=Autograder."""
    tests = labs.LABS / 'grader/tests'
    sys.path.append(str(tests))
    is_long = setting('TEST') == 'Autograder'
    return conclude([host_tests.unit_tests(tests / 'autograder' if is_long else tests)])


def test_newest() -> int:
    kernel, code = kernels.get(kernels.chosen('stock-7')), _the_books_code()
    failed = 0
    for kind in 'examples', 'solutions':
        built = kbuild.build(kernel, f'newest-{kind}', code[kind], afresh=True)
        print(f'{built.messages}{"ok" if built.succeeded else "FAIL"}: the {kind}, '
              f'for Linux {kernel.release}')
        failed += not built.succeeded
    return conclude([(2 - failed, failed)])


def test_all() -> int:
    return total.test_all('test-newest')


def ci() -> int:
    return total.ci('test-course', 'test-labs TEST=quick')
