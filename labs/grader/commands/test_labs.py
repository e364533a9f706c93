# SPDX-License-Identifier: GPL-2.0
"""make test-labs: the grader must judge each starter and each stored solution rightly.

labs/NN/solutions/NAME.patch turns the starter, or another solution, into a solution.
Above the patch stand a description and these fields:

    Base: right-plain   the solution that it changes; "solution" is the lab's own
    Fails: 3 7          the checks that it must fail, or "build"; without this, none
    Says: some words    they must be in the report, as the first thing to fix
    Quick: yes          TEST=quick runs it

The folders in tests/old-folders.tar.xz are real ones of earlier formats. Each is a
right solution of what its own handout asked.

TEST=mutants grades mutants of each lab's solution. Each must lose marks, unless
tests/survivors.toml says why it does not.
"""
import functools
import time
import tomllib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from harness import kernels, selection, settings
from harness.kbuild import Sources
from harness.settings import setting
from harness.targets.test import Counts, conclude

from .. import archives, handout, intake, mutation, report, sandbox, starters
from .. import lab as labs
from ..lab import Lab
from ..pipeline import Grade, Pipeline, State
from ..scoring import Verdict

MOST_FOR_A_STARTER = 25
OLD_FOLDERS = labs.LABS / 'grader/tests/old-folders.tar.xz'


@dataclass(frozen=True)
class Sample:
    lab: Lab
    name: str
    files: archives.Tree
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


def _files_of(lab: Lab, name: str) -> Sources:
    if name == 'starter':
        return starters.starter(lab.number)
    if name == 'solution':
        return starters.solution(lab.number)
    patch = lab.files / f'solutions/{name}.patch'
    base = selection.fields(patch).get('Base', 'starter')
    return starters.patched(_files_of(lab, base), patch)


@functools.cache
def old_folders() -> dict[str, archives.Tree]:
    """By their names, such as lab3-format-1."""
    folders: dict[str, archives.Tree] = {}
    for path, data in archives.read(archives.in_folder(OLD_FOLDERS, OLD_FOLDERS.name)).items():
        _, folder, name = path.split('/', 2)
        folders.setdefault(folder, {})[name] = data
    return folders


def _stored(lab: Lab) -> Iterator[Sample]:
    fields_of: dict[str, dict[str, str]] = {'starter': {}, 'solution': {'Quick': 'yes'}}
    for patch in sorted(lab.files.glob('solutions/*.patch')):
        fields_of[patch.stem] = selection.fields(patch)
    for name, fields in fields_of.items():
        yield Sample(lab, name, {**_files_of(lab, name), **starters.label(lab.number)}, fields)
    for name, files in old_folders().items():
        if name.startswith(f'lab{lab.number}-'):
            yield Sample(lab, name.partition('-')[2], files, {})


def _mutants(lab: Lab) -> Iterator[Sample]:
    survivors = tomllib.loads((labs.LABS / 'grader/tests/survivors.toml').read_text())
    for name, files in mutation.mutants(lab).items():
        survives = name.removeprefix('mutants-') in survivors.get(str(lab.number), {})
        yield Sample(lab, name, {**files, **starters.label(lab.number)},
                     {} if survives else {'Fails': 'any'})


def _try(sample: Sample, seed: int) -> Counts:
    pipeline = Pipeline(sample.lab, sandbox.choose(sandbox.none), seed, kernels.chosen('debug'))
    work = intake.find(handout.todays(sample.lab), sample.files)
    started = time.monotonic()
    grade = pipeline.grade(work, to_the_end=sample.fields.get('Fails') != 'any')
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
