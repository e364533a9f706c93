# SPDX-License-Identifier: GPL-2.0
"""A grade in words: one screen for the student, and the whole log."""
import re
import textwrap

from harness import results, symbols
from harness.kbuild import Build
from harness.results import Result, Status

from .build import first_error
from .intake import Work
from .lab import Check
from .pipeline import Grade, State
from .scoring import Fault, Mark, Verdict

WIDTH, HEIGHT, MOST_REMARKS = 80, 23, 5
# kselftest starts a message with the test's file, line and case.
WHERE = re.compile(r'# \S+\.c:\d+:\w+:|^# ')
OWN_LINE = re.compile(r'\b(?:module|tests)/[\w/-]+\.[ch]:\d+')
# The lines of a kernel report that say what the frames beneath them are.
HEADING = re.compile(r'(Read|Write) of size|(Allocated|Freed) by|shift exponent|-> #\d|'
                     r'.* is trying to acquire|but task is already|\S+: (addition|underflow)')
KASAN_HISTORY = re.compile('(Allocated|Freed) by')
COMPLAINT = re.compile(r'(?!your module|watch:)\w+: .* [a-z_]\w* \[hanoi\] .*')
# The compiler decides whether KASAN or the processor meets a null pointer first.
WAS_NULL = 'a pointer was NULL; was the result of an allocation checked?'
# What to do, where the kernel's own words do not say.
ADVICE = {
    'user-memory-access': "a user's pointer must go through copy_to_user() or copy_from_user()",
    'ODEBUG: free active': 'memory was freed while its work or timer could be running',
    'null-ptr-deref': WAS_NULL,
    'NULL pointer dereference': WAS_NULL,
    'sleeping function called': 'nothing may sleep in a timer or a handler, or while a spinlock '
                                'or rcu_read_lock() is held; was an unlock left out?',
    'lock held when returning': 'some way out of the function does not unlock',
}


def printable(text: str) -> str:
    """A student's words must not drive the teacher's terminal."""
    return ''.join(each if each.isprintable() or each in '\n\t' else '?' for each in text)


def _translated(build: Build, line: str) -> str:
    """A line of any length may come from the guest, and would make the patterns slow."""
    line = re.sub(r'/\S*/module-builds/[^/]+/(work/)?', '', line[:600])
    return symbols.translate(build, line)


def _from_the_test(result: Result, build: Build) -> list[str]:
    """The first failure in the test's words. A message of its own beats the bare assertion."""
    lines = [line.strip()[:600] for line in result.evidence]
    lines = lines[:next((at for at, line in enumerate(lines) if line.startswith('not ok')), None)]
    worded = [line for line in lines if not re.match(
        rf'({WHERE.pattern})?Expected .*([=<>]|to be true)|# \w+: \w+ FAILED at tests/kunit',
        line)]
    return [_translated(build, WHERE.sub('', line)) for line in (worded or lines)[:6]]


def _from_the_kernel(result: Result, build: Build) -> list[str]:
    """The report's headings, each with the first place beneath it in the student's code."""
    assert result.report
    places = {'': ''}
    heading = ''
    for line in result.report.lines:
        if HEADING.match(line):
            heading = line.split(' at addr')[0].rstrip(':')
            places.setdefault(heading, '')
        elif not places[heading] and (place := symbols.PLACE.search(_translated(build, line))):
            places[heading] = f'in {place[0]}'
    lines = []
    for heading, place_found in places.items():
        if heading and not place_found and KASAN_HISTORY.match(heading):
            place_found = "in the kernel's own code"
        lines.append(', '.join(filter(None, [heading, place_found])))
    return list(filter(None, lines))


def _complaint(grade: Grade) -> list[str]:
    """The kernel's first remark on a function of the module. It is no report, but may say why."""
    for run in grade.runs:
        for message in run.test.transcript.log:
            if message.from_kernel and COMPLAINT.fullmatch(message.text):
                return [f'the kernel complains: {message.text[:200].replace(" [hanoi]", "()")}']
    return []


def explain(fault: Fault, check: Check) -> list[str]:
    """A line that gives the reason, and any that add to it."""
    run, result, build = fault.run, fault.result, fault.run.build
    if not result:
        return ['your tests all pass on it']
    step = f'unloading after {run.name}' if result is run.unloading else run.name
    # Of a suite's cases, name the first that failed, or else the one that never ended.
    cases = re.findall(r'^not ok \d+ global\.(\w+)', result.transcript.output, re.M)[:1] or \
        re.findall(r'# +RUN +global\.(\w+)', result.transcript.output)[-1:]
    if cases and '.' not in step and not result.succeeded:
        step = re.sub('(@32)?$', rf'.{cases[0]}\1', step, count=1)
    cause = _translated(build, results.describe(result))
    if check.mutant:
        return [f'a crash or a hang is not a failed case: {cause}']
    said = _from_the_test(result, build)
    doing = re.findall('^# RUN (while .*)', result.transcript.output, re.M)[-1:]
    stuck = [each.text for each in result.transcript.log if each.text.startswith('watch: it ')]
    if stuck and result.status is Status.HUNG:
        cause = f'it hung: {_translated(build, stuck[-1].removeprefix("watch: "))}'
    if result.report:
        more = _from_the_kernel(result, build)
        place = OWN_LINE.search(' '.join(more))
        if place and place[0] not in cause:
            cause += f', at {place[0]}'
        elif more and more[0].strip() in cause:
            del more[0]
        failed = result.tally and result.tally.failed
        advice = [text for words, text in ADVICE.items() if words in result.report.headline]
        return [f'{step}: {cause}', *more, *advice, *(said[:1] if failed and said else doing)]
    if result.status is Status.FAILED and said:
        return [f'{step}: {said[0]}', *said[1:]]
    return [f'{step}: {cause}', *doing, *said]


def build_errors(grade: Grade) -> list[str]:
    error, *place = first_error(grade.build)
    return [f'it does not build: {error}', *place]


def reason(mark: Mark, grade: Grade) -> str:
    if grade.state is State.DOES_NOT_BUILD:
        return printable(build_errors(grade)[0])
    if mark.verdict is Verdict.EXCUSED:
        return 'it failed, but keeps its marks, since one mistake is charged only once'
    if mark.fault:
        return printable(explain(mark.fault, mark.check)[0])
    return {Verdict.HELD: 'it counts only when every needed check passes',
            Verdict.NOT_RUN: 'not run, because of a failure above'}.get(mark.verdict, '')


def first_to_fix(grade: Grade) -> Mark | None:
    failed = [mark for mark in grade.marks if mark.verdict is Verdict.FAILED]
    return next(iter([mark for mark in failed if not mark.check.points] + failed), None)


def _row(work: Work, mark: Mark) -> str:
    points = f'{mark.points}/{mark.check.points}' if mark.check.points else 'needed'
    number = work.lab.check.index(mark.check) + 1
    return f'{number:2} {mark.verdict.value:4} {points:>7}  {mark.check.title}'


def what_to_fix(grade: Grade) -> list[str]:
    """The reason for the first failure, the compiler's first warning, and more of the reason."""
    first = first_to_fix(grade)
    if grade.state is State.DOES_NOT_BUILD:
        return build_errors(grade)
    if not first or not first.fault:
        return []
    reason, *more = explain(first.fault, first.check)
    return [*_complaint(grade), reason,
            *[remark for remark in grade.remarks if ': compiler: ' in remark][:1], *more]


def screen(work: Work, grade: Grade, seed: int, log_name: str) -> str:
    """The first thing to fix, the checks, the score, and then any remarks."""
    if grade.state is State.HARNESS_ERROR:
        return printable(f'No grade: {grade.why}.\nThat is no fault of the work. Try again.')
    if grade.state is State.REFUSED:
        return printable(f'No grade: {grade.why}.')
    title, again = 'Fix this first:', f'SEED={seed} repeats this run'
    if (first := first_to_fix(grade)) and first.fault:
        number = work.lab.check.index(first.check) + 1
        title = f'Fix this first, for check {number}:'
        again += f'; CHECK={number} tries just that check'
    total = f'Score: {grade.score}/{work.lab.full_marks}'
    if len(grade.marks) < len(work.lab.check):
        total = 'Only one check was run, so there is no score.'
    lines = [f'Lab {work.lab.number}: {work.lab.title}',
             *(_row(work, mark) for mark in grade.marks),
             *(f'Note: {note}.' for note in grade.notes[:4]), f'{again}.',
             f'The whole log is in {log_name}', total]
    head = [piece for line in what_to_fix(grade) for piece in textwrap.wrap(
        line, WIDTH, initial_indent='  ', subsequent_indent='    ', max_lines=6,
        break_on_hyphens=False)]
    if head:
        lines = [title, *head[:max(HEIGHT - len(lines) - 2, 8)], '', *lines]
    if grade.remarks:
        lines += ['', f'Remarks, which cost no marks ({len(grade.remarks)} in the log):',
                  *(f'  {remark}' for remark in grade.remarks[:MOST_REMARKS])]
    return printable('\n'.join(lines))


def log(work: Work, grade: Grade, seed: int) -> str:
    lines = [f'Lab {work.lab.number}, format {work.lab.format}, SEED={seed}', *grade.notes,
             grade.why]
    for mark in grade.marks:
        lines += [_row(work, mark), *(f'{"":17}{why}' for why in [reason(mark, grade)] if why)]
    lines += ['', '== The build', grade.build.messages, '== Remarks', *grade.remarks, '']
    for run in grade.runs:
        for title, result in (run.name, run.test), (f'unloading after {run.name}', run.unloading):
            if result and (result is run.test or result.status is not Status.PASSED):
                text = [*result.transcript.output.splitlines(),
                        *(each.text for each in result.transcript.log if each.from_kernel)]
                lines += [f'== {title}: {result.status.name.lower().replace("_", " ")}',
                          *(_translated(run.build, line) for line in text[:600] if line), '']
    if grade.kmemleak:
        lines += ['== What kmemleak found, which earns and costs no marks',
                  *(_translated(grade.build, line) for line in grade.kmemleak.splitlines())]
    return printable('\n'.join(lines) + '\n')
