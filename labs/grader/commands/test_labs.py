# SPDX-License-Identifier: GPL-2.0
"""make test-labs: the grader must judge each starter and each stored solution rightly.

labs/NN/solutions/NAME.patch turns a starter into a solution. Above the patch
stand a description and these fields:

    Format: 2           the format of the starter
    Base: right-plain   another solution, to apply first
    Fails: 3 7          the checks that it must fail, or "build"; without this, none
    Says: some words    they must be in the report, as the first thing to fix
    Quick: yes          TEST=quick runs it

TEST=mutants grades mutants of each lab's solution. Each must lose marks, unless
tests/survivors.toml says why it does not.
"""
import time
import tomllib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from harness import kernels, selection, settings
from harness.kbuild import Sources
from harness.settings import setting
from harness.targets.test import Counts, conclude

from .. import intake, mutation, report, sandbox, starters
from .. import lab as labs
from ..grading import Grade, Grader, State
from ..lab import Lab
from ..marking import Verdict

MOST_FOR_A_STARTER = 25


@dataclass(frozen=True)
class Sample:
    lab: Lab
    name: str
    files: Sources
    fields: dict[str, str]

    def misjudgement(self, grade: Grade) -> str:
        if self.name == 'starter' or not grade.state.has_score:
            return grade.why or ('too many marks' if grade.score > MOST_FOR_A_STARTER else '')
        failed = ' '.join(str(number + 1) for number, mark in enumerate(grade.marks)
                          if mark.verdict in (Verdict.FAILED, Verdict.NOT_RUN))
        if grade.state is State.DOES_NOT_BUILD:
            failed = 'build'
        elif self.fields.get('Fails') == 'any':
            return '' if failed else 'it survives'
        if failed != self.fields.get('Fails', ''):
            return f'it fails [{failed}], not [{self.fields.get("Fails", "")}]'
        if self.fields.get('Says', '') not in ' '.join(report.what_to_fix(grade)):
            return f'the report does not say "{self.fields["Says"]}"'
        return ''


def _stored(lab: Lab) -> Iterator[Sample]:
    yield Sample(lab, 'starter', starters.starter(lab), {})
    yield Sample(lab, 'solution', starters.solution(lab.number), {'Quick': 'yes'})
    for patch in sorted(lab.files.glob('solutions/*.patch')):
        fields = selection.fields(patch)
        as_handed_out = labs.load(lab.number, int(fields['Format']))
        files = starters.starter(as_handed_out)
        for name in *fields.get('Base', '').split(), patch.stem:
            files = starters.patched(files, patch.with_stem(name))
        yield Sample(as_handed_out, patch.stem, files, fields)


def _mutants(lab: Lab) -> Iterator[Sample]:
    survivors = tomllib.loads((labs.LABS / 'grader/tests/survivors.toml').read_text())
    for name, files in mutation.mutants(lab).items():
        survives = name.removeprefix('mutants-') in survivors.get(str(lab.number), {})
        yield Sample(lab, name, files, {} if survives else {'Fails': 'any'})


def _try(sample: Sample, seed: int) -> Counts:
    grader = Grader(sample.lab, sandbox.choose(sandbox.none), seed, kernels.chosen('debug'))
    work = intake.find(sample.lab, {**sample.files, **starters.label(sample.lab)})
    started = time.monotonic()
    grade = grader.grade(work, to_the_end=sample.fields.get('Fails') != 'any')
    wrong = sample.misjudgement(grade)
    lines = [f'{"FAIL" if wrong else "ok":5} lab {sample.lab.number:<2} {sample.name:40} '
             f'{grade.score:3}  {time.monotonic() - started:3.0f} s']
    if wrong:
        lines += [f'      {wrong}, with SEED={seed}',
                  *(f'      {line}' for line in report.what_to_fix(grade)[1:]),
                  *(f'      {number + 1}: {report.reason(mark, grade)}'
                    for number, mark in enumerate(grade.marks)
                    if mark.verdict not in (Verdict.PASSED, Verdict.HELD))]
    print('\n'.join([*lines, '']), end='')
    return int(not wrong), int(bool(wrong))


def _names(sample: Sample) -> list[str]:
    names = [f'lab_{sample.lab.number}', sample.name, sample.name.partition('-')[0]]
    return [*names, 'quick'] if 'Quick' in sample.fields else names


def test_labs() -> int:
    chosen = [labs.chosen()] if setting('LAB') else [labs.load(each) for each in labs.numbers()]
    source, seed = _mutants if setting('TEST').startswith('mutants') else _stored, settings.seed(1)
    samples = selection.choose([sample for lab in chosen for sample in source(lab)], _names)
    with ThreadPoolExecutor(settings.number('JOBS', settings.cores(), digits=3)) as pool:
        return conclude(list(pool.map(lambda sample: _try(sample, seed), samples)))
