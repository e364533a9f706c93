# SPDX-License-Identifier: GPL-2.0
"""The files that make grade-all writes. Their fields are interface: add to them, and change none.

The folder holds every run's grades. No run loses one, or changes one without naming it.
"""
import csv
import hashlib
import io
import itertools
import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict

from harness import cache
from harness.settings import Refusal

from . import report
from .lab import Lab
from .layouts import Owner
from .pipeline import Grade

TEXT_FILES = ('reports/{}.txt', 'reports/{}.log', 'diffs/{}.diff')

# A spreadsheet makes a formula, number, date or truth value of whatever it can,
# quoted or not. An apostrophe in front stops that.
NOT_PLAIN_TEXT = re.compile(r'[\W\d_]|(true|false)$|'
                            r'(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d', re.I)
# One that expects another separator also starts a cell in the middle of ours.
INNER_FORMULA = re.compile(r'([;,\t\r\n])(?=[\s"]*[=+@-])')


class CheckRow(TypedDict):
    title: str
    points: int
    out_of: int
    reason: str


class Row(TypedDict):
    name: str
    score: int | None
    out_of: int
    reason: str
    checks: list[CheckRow]
    status: str
    notes: list[str]
    id: str
    late: bool | None
    format: int
    seed: str


@dataclass
class Record:
    """A row and the texts of its TEXT_FILES. They are kept together, so that they always agree."""
    row: Row
    texts: list[str]


def owner_of(row: Row) -> Owner:
    return Owner(row['name'], row['id'])


def row(owner: Owner, lab: Lab, grade: Grade, seed: int, late: bool | None = None) -> Row:
    checks = [CheckRow(title=mark.check.title, points=mark.points, out_of=mark.check.points,
                       reason=report.reason(mark, grade)) for mark in grade.marks]
    first = report.first_to_fix(grade) or next(iter(grade.marks), None)
    why = report.reason(first, grade) if first and grade.score < lab.full_marks else grade.why
    return Row(name=owner.name, score=grade.score if grade.state.has_score else None,
               out_of=lab.full_marks, reason=report.printable(why), checks=checks,
               status=grade.state.value, notes=grade.notes, id=owner.id, late=late,
               format=lab.format, seed=str(seed))


def _text(value: str) -> str:
    value = INNER_FORMULA.sub(r"\1'", value)
    return f"'{value}" if NOT_PLAIN_TEXT.match(value) else value


def as_csv(lab: Lab, rows: list[Row]) -> str:
    count = max([len(lab.check), *(len(each['checks']) for each in rows)])
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC, lineterminator='\n')
    writer.writerow(['name', 'score', 'out_of', 'reason', 'status',
                     *(f'check_{number + 1}' for number in range(count)), 'id', 'late', 'notes'])
    for each in rows:
        points: list[int | None] = [check['points'] for check in each['checks']]
        points += [None] * (count - len(points))
        late = {True: 'yes', False: 'no', None: ''}[each['late']]
        writer.writerow([_text(each['name']), each['score'], each['out_of'], _text(each['reason']),
                         each['status'], *points, _text(each['id']), late,
                         _text(report.printable('; '.join(each['notes'])))])
    return out.getvalue()


def save(file: Path, text: str) -> None:
    """An interruption leaves the old file or the new one, never half of one.

    Excel reads a CSV file as UTF-8 only if it starts with a byte order mark.
    """
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f'.{file.name}.new')
    encoding = 'utf-8-sig' if file.suffix == '.csv' else 'utf-8'
    draft.write_bytes(text.encode(encoding, errors='backslashreplace'))
    draft.replace(file)


def file_name(owner: Owner) -> str:
    """A file's name may have 255 bytes, and needs room for its suffix."""
    name = os.fsencode(owner.title)
    if len(name) <= 200:
        return owner.title
    return f'{name[:180].decode(errors="ignore")}-{cache.digest(name)}'


class Results:
    """The grades in a folder. Each method that changes it returns lines for the instructor."""

    def __init__(self, folder: Path, lab: Lab) -> None:
        self.folder = folder
        self.lab = lab
        self.rows: dict[str, Row] = {}      # by the owner's title
        file = folder / 'grades.json'
        if not file.exists():
            return
        try:
            stored = json.loads(file.read_text())
            number = stored['lab']
            # Earlier releases had one format and one seed for all, and the first had no ids.
            older = {'format': stored.get('format'), 'seed': stored.get('seed'), 'notes': [],
                     'id': '', 'late': None, 'status': 'graded'}
            for each in stored['submissions']:
                whole: Any = older | each
                self.rows[owner_of(whole).title] = whole
        except (ValueError, KeyError, TypeError):
            raise Refusal(f'{file} is not as make grade-all wrote it; move it away, '
                          'or give another OUT') from None
        if number != lab.number:
            raise Refusal(f'{folder} has the grades of lab {number}; give another OUT')

    def add(self, record: Record) -> list[str]:
        owner, score = owner_of(record.row), record.row['score']
        earlier = self.rows[owner.title]['score'] if owner.title in self.rows else None
        if score is None and earlier is not None:
            return [f'{owner.title} keeps {earlier} from an earlier run; this run gave no grade: '
                    f'{record.row["reason"]}']
        self.rows[owner.title] = record.row
        for pattern, text in zip(TEXT_FILES, record.texts):
            file = self.folder / pattern.format(file_name(owner))
            if text:
                save(file, text)
            else:
                file.unlink(missing_ok=True)
        if score is None:
            return [f'No grade for {owner.title}: {record.row["reason"]}']
        if earlier not in (None, score):
            return [f'Changed since an earlier run: {owner.title}, from {earlier} to {score}']
        return []

    def replace(self, name: str, text: str) -> list[str]:
        """If someone has edited the file since we wrote it, it is kept under another name."""
        file, stamp, lines = self.folder / name, self.folder / f'.{name}.checksum', []
        if file.exists() and not (stamp.exists() and stamp.read_text() == _checksum(file)):
            names = (file.with_stem(f'{file.stem}-old-{number}') for number in itertools.count(1))
            kept = next(each for each in names if not each.exists())
            kept.write_bytes(file.read_bytes())
            lines.append(f'{name} may have been edited, so it is kept as {kept.name}')
        save(file, text)
        save(stamp, _checksum(file))
        return lines

    def write(self, about_the_run: dict[str, object]) -> list[str]:
        rows = list(self.rows.values())
        whole = {'lab': self.lab.number, **about_the_run, 'submissions': rows}
        lines = self.replace('grades.json', json.dumps(whole, indent=2) + '\n')
        return lines + self.replace('grades.csv', as_csv(self.lab, rows))


def _checksum(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()
