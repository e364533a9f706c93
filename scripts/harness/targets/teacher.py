# SPDX-License-Identifier: GPL-2.0
"""make grade-all."""
import json
import shutil
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

from .. import cache, kbuild, settings
from ..course import archives, gradebook, grading, report, starters, submissions
from ..course import lab as labs
from ..course.gradebook import Row
from ..course.grading import Grade, State
from ..kernels import Kernel
from ..settings import TOP, Refusal, setting
from .student import debug_kernel


@dataclass(frozen=True)
class Marker:
    """Grades submissions, and keeps each finished row in @progress until all are done."""
    lab: labs.Lab
    kernel: Kernel
    seed: int
    out: Path
    progress: Path
    tests: str      # a digest of them, so that no row outlives an edit

    def mark(self, name: str, path: Path) -> Row:
        text, log = self.out / f'reports/{name}.txt', self.out / f'reports/{name}.log'
        try:
            work = submissions.find(self.lab, archives.read(path))
        except Refusal as refusal:
            state = State.NO_WORK if isinstance(refusal, submissions.NoWork) else State.REFUSED
            text.write_text(report.printable(f'{refusal}\n'))
            log.unlink(missing_ok=True)
            return gradebook.row(name, self.lab, Grade(state, why=str(refusal)), [])
        kept = self.progress / cache.digest(name, work, self.seed, self.tests)
        if kept.exists() and text.exists():
            row: Row = json.loads(kept.read_text())
            return row
        grade = grading.grade(self.kernel, work, self.seed)
        row = gradebook.row(name, work.lab, grade, work.notes)
        text.write_text(report.screen(work, grade, self.seed, log.name) + '\n')
        log.write_text(report.log(work, grade, self.seed))
        if grade.products:
            shutil.rmtree(grade.products)
        if grade.state.has_score:
            gradebook.replace(kept, json.dumps(row))
        return row


def _named(paths: list[Path]) -> dict[str, Path]:
    """A file goes by its name less its suffix, unless two would then have the same."""
    def short(path: Path) -> str:
        suffixes = [each for each in (*archives.SUFFIXES, '.c') if path.name.lower().endswith(each)]
        return path.name[:-len(suffixes[0])] if suffixes and not path.is_dir() else path.name
    taken = Counter(name for path in paths for name in {short(path), path.name})
    return {short(path) if taken[short(path)] == 1 else path.name: path for path in paths}


def _seed(progress: Path) -> int:
    """An interrupted run carries on with its own seed."""
    file = progress / 'seed'
    seed = settings.seed(int(file.read_text())) if file.exists() else settings.fresh_seed()
    gradebook.replace(file, str(seed))
    return seed


def grade_all() -> int:
    if not setting('DIR'):
        raise Refusal('give the folder that holds the submissions, as DIR=...')
    lab, jobs = labs.chosen(), settings.number('JOBS', settings.cores(), digits=3)
    if not lab.folder().is_dir():
        raise Refusal(f'there is no folder {lab.folder()}; check DIR')
    if (lab.folder() / 'lab.txt').exists():
        raise Refusal(f'{lab.folder()} is one lab folder; use make grade, or give its parent')
    out = settings.path('OUT', TOP / f'build/grades/lab{lab.number}')
    ours = {out, out / 'reports', out / 'grades.json', out / 'grades.csv', out / '.progress'}
    paths = sorted(set(lab.folder().iterdir()) - ours)
    ignored = [path.name for path in paths if archives.is_litter(path.name)]
    handed_in = _named([path for path in paths if path.name not in ignored])
    if not handed_in:
        raise Refusal(f'there are no submissions in {lab.folder()}')

    starters.require_sound(lab.number)
    kernel, progress = debug_kernel(), out / '.progress'
    for each in progress, out / 'reports':
        each.mkdir(parents=True, exist_ok=True)
    marker = Marker(lab, kernel, _seed(progress), out, progress,
                    cache.digest(kbuild.read_sources(TOP, 'labs', 'tests/device', 'tests/oracle')))
    if ignored:
        print(f'Not students: {report.printable(", ".join(ignored))}')
    rows = {}
    with ThreadPoolExecutor(jobs) as pool:
        try:
            pending = [pool.submit(marker.mark, *each) for each in handed_in.items()]
            for done in as_completed(pending):
                row = done.result()
                rows[row['name']] = row
                score = row['status'] if row['score'] is None else f'{row["score"]}/{row["out_of"]}'
                print(f'[{len(rows)}/{len(handed_in)}] {score}\t{report.printable(row["name"])}')
        finally:
            pool.shutdown(cancel_futures=True)
    gradebook.write(out, lab, marker.seed, [rows[name] for name in handed_in], ignored)

    print(f'With SEED={marker.seed}: grades.json, grades.csv and reports/ are in {out}')
    for row in (rows[name] for name in handed_in if rows[name]['score'] is None):
        print(report.printable(f'No grade for {row["name"]}: {row["reason"]}'))
    if any(gradebook.state(row) is State.HARNESS_ERROR for row in rows.values()):
        raise Refusal('the harness failed for some; run the same command again to grade just those')
    shutil.rmtree(progress)
    return 0
