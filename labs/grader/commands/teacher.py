# SPDX-License-Identifier: GPL-2.0
"""make grade-all."""
import contextlib
import dataclasses
import json
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from harness import cache, process, settings
from harness.machine import Sandbox
from harness.settings import TOP, Refusal, setting

from .. import archives, handout, intake, report, result_files, review, sandbox, students
from ..gradebook import Gradebook
from ..handout import Handout
from ..pipeline import Grade, Pipeline, State
from ..result_files import Record, Results
from ..students import Student

# What a run puts in OUT, which may be the folder of the submissions too.
OUTPUTS = ('reports', 'diffs', 'grades.json', 'grades.csv', 'gradebook.csv', 'grade*-old-*',
           '.progress', '.lock', '.*.checksum')


def _version_of_the_code() -> str:
    return cache.digest([file.read_bytes() for part in ('labs', 'tests', 'scripts', 'module')
                         for file in sorted((TOP / part).rglob('*.*'))
                         if file.is_file() and file.suffix != '.pyc'])


class ClassRun:
    """Each finished record is kept in @progress, so that an interrupted run can carry on."""

    def __init__(self, given: Handout, box: Sandbox, progress: Path) -> None:
        self.handout = given
        self.progress = progress
        seed_file = progress / 'seed'
        if seed_file.exists():
            seed = settings.seed(int(seed_file.read_text()))
        else:
            seed = settings.fresh_seed()
        result_files.save(seed_file, str(seed))
        self.pipeline = Pipeline(given.lab, box, seed)
        self.version = cache.digest(_version_of_the_code(), self.pipeline.kernel, seed)

    def _graded(self, student: Student) -> Record:
        work, seed = intake.find(self.handout, student.read()), self.pipeline.seed
        kept = self.progress / cache.digest(student.owner, student.late, work, self.version)
        if kept.exists():
            return Record(**json.loads(kept.read_text()))
        grade = self.pipeline.grade(work).beyond_doubt(work)
        log_name = f'{result_files.file_name(student.owner)}.log'
        record = Record(result_files.row(student.owner, work.lab, grade, seed, student.late),
                        [report.screen(work, grade, seed, log_name) + '\n',
                         report.log(work, grade, seed), report.printable(review.diff(work))])
        shutil.rmtree(grade.build.products, ignore_errors=True)
        if grade.state.has_score:
            result_files.save(kept, json.dumps(dataclasses.asdict(record)))
        return record

    def _record(self, student: Student) -> Record:
        """Whatever happens to one submission, the others get their rows."""
        try:
            return self._graded(student)
        except cache.Damaged:
            raise
        except intake.NoWork as reason:
            grade = Grade(State.NO_WORK, str(reason))
        except archives.Unidentified as reason:
            grade = Grade(State.REFUSED, str(reason))
        except Exception as error:
            grade = Grade(State.HARNESS_ERROR, f'{type(error).__name__}: {error}')
        row = result_files.row(student.owner, self.handout.lab, grade, self.pipeline.seed,
                               student.late)
        return Record(row, [report.printable(f'{grade.why}\n'), '', ''])

    def grade(self, everyone: list[Student]) -> list[Record]:
        with ThreadPoolExecutor(settings.number('JOBS', settings.cores(), digits=3)) as pool:
            try:
                pending = [pool.submit(self._record, student) for student in everyone]
                for count, done in enumerate(as_completed(pending), 1):
                    row = done.result().row
                    score = f'{row["score"]}/{row["out_of"]}'
                    outcome = row['status'] if row['score'] is None else score
                    _tell([f'[{count}/{len(everyone)}] {outcome}\t{row["name"]}'])
            finally:
                pool.shutdown(cancel_futures=True)
        return [each.result() for each in pending]

    def description(self, records: list[Record]) -> dict[str, object]:
        kernel = self.pipeline.kernel
        formats = Counter(record.row['format'] for record in records)
        return {'format': formats.most_common(1)[0][0], 'seed': str(self.pipeline.seed),
                'kernel': kernel.release, 'architecture': kernel.arch.name,
                'compiler': process.run('gcc', '--version').splitlines()[0]}


def _tell(lines: Iterable[str]) -> None:
    for line in lines:
        print(report.printable(line))


def _gradebook() -> Gradebook | None:
    if bool(setting('GRADEBOOK')) != bool(setting('COLUMN')):
        raise Refusal("GRADEBOOK and COLUMN go together: GRADEBOOK=export.csv COLUMN='Lab 3 (71)'")
    if not setting('GRADEBOOK'):
        return None
    groups = settings.path('ROSTER', TOP) if setting('ROSTER') else None
    return Gradebook(settings.path('GRADEBOOK', TOP), setting('COLUMN'), groups)


def _students(out: Path, gradebook: Gradebook | None) -> tuple[list[Student], list[str]]:
    download = settings.path('DIR', Path('/nonexistent'))
    if not download.exists():
        raise Refusal("DIR must name the class's download, or a folder of submissions")
    not_work = [out, *(settings.path(name, out) for name in ('GRADEBOOK', 'ROSTER', 'STARTER')),
                *(path for pattern in OUTPUTS for path in out.glob(pattern))]
    everyone, ignored = students.find(
        download, not_work, lambda owner: gradebook is not None and gradebook.confirms(owner))
    if not everyone:
        raise Refusal(f'there are no submissions in {download}')
    if gradebook and not any(gradebook.confirms(student.owner) for student in everyone):
        raise Refusal(f'no student of the download is in {gradebook.file}, by id and name or by '
                      "group; GRADEBOOK needs Canvas's download with its export, or Moodle's with "
                      'its worksheet, and group work in Canvas needs ROSTER too')
    return everyone, ignored


@contextlib.contextmanager
def _sole_writer(out: Path) -> Iterator[None]:
    out.mkdir(parents=True, exist_ok=True)
    with contextlib.ExitStack() as stack:
        try:
            stack.enter_context(process.locked(out / '.lock', wait=False))
        except BlockingIOError:
            raise Refusal(f'another run is writing to {out}; wait, or give another OUT') from None
        yield


def _fill(gradebook: Gradebook, results: Results) -> None:
    _tell(gradebook.fill(list(results.rows.values())))
    _tell(results.replace('gradebook.csv', gradebook.table.as_csv()))
    print(f'Upload {results.folder}/gradebook.csv to {gradebook.system}')


def grade_all() -> int:
    given, gradebook = handout.chosen(), _gradebook()
    out = settings.path('OUT', TOP / f'grades/lab{given.lab.number}')
    if out.resolve().is_relative_to(TOP / 'build'):
        raise Refusal('make clean would delete grades that are in build/; give another OUT')
    everyone, ignored = _students(out, gradebook)
    box = sandbox.choose()

    with _sole_writer(out):
        results = Results(out, given.lab)
        run = ClassRun(given, box, out / '.progress')
        print(f'Grading {len(everyone)} submissions of lab {given.lab.number}')
        if ignored:
            _tell([f'Not students: {", ".join(ignored)}'])
        records = run.grade(everyone)
        for record in records:
            _tell(results.add(record))
        _tell(results.write(run.description(records) | {'ignored': ignored}))
        print(f'With SEED={run.pipeline.seed}: grades.json, grades.csv, reports/ and diffs/ '
              f'are in {out}')
        if gradebook:
            _fill(gradebook, results)
        elif (out / 'gradebook.csv').exists():
            print('gradebook.csv is from an earlier run; GRADEBOOK and COLUMN fill it again')
        if any(record.row['status'] == State.HARNESS_ERROR.value for record in records):
            raise Refusal('the harness failed for some; the same command again grades just those')
        shutil.rmtree(out / '.progress')
    return 0
