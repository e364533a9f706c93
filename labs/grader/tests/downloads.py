# SPDX-License-Identifier: GPL-2.0
"""Downloads and exports as Canvas and Moodle make them, and make grade-all with no guest.

A student's file.c says what it earns. That stands in for building it and testing it.
"""
import contextlib
import csv
import io
import itertools
import json
import os
import posixpath
import re
from dataclasses import dataclass, field
from unittest import mock

from grader import intake, lab, report, review, sandbox
from grader.commands import teacher
from grader.pipeline import Grade, State
from grader.scoring import Mark, Verdict
from harness import process
from support import STARTER, on_disk, zipped

SETTINGS = ('FORMAT', 'STARTER', 'GRADEBOOK', 'COLUMN', 'ROSTER', 'SEED', 'JOBS')


def earning(score, includes=()):
    lines = [f'#include "{name}"\n' for name in includes]
    return STARTER['module/file.c'] + f'{"".join(lines)}/* earns {score} */\n'.encode()


class NoGuest:
    kernel = mock.Mock(release='', arch=mock.Mock())
    kernel.arch.name = ''

    def __init__(self, chosen, box, seed):
        self.seed = seed

    def grade(self, work):
        built = work.borrowed() | work.sources
        unlinked = {name for name in work.sources
                    if name.endswith('.c') and name not in work.handed_out}
        intake.account_for(work, unlinked)
        text = built['module/file.c'].decode()
        earns = re.findall(r'earns (\d+)', text)
        builds = all(posixpath.normpath(f'module/{name}') in built
                     for name in re.findall('#include "(.*)"', text))
        score = int(earns[0]) if earns and builds else 0
        # An earlier format asks for less.
        score = min(100, score + 10 * (work.lab.format < 3))
        return Grade(State.GRADED, marks=[Mark(lab.Check('all', score), Verdict.PASSED)],
                     notes=work.notes)


@dataclass
class Outcome:
    said: str
    rows: list
    cells: dict     # the filled column, by the id in the export

    @property
    def scores(self):
        return {row['name']: row['score'] for row in self.rows}


def grade_all(files, export='', roster='', out=None, as_zip=False, **settings):
    folder, out = on_disk({'export.csv': export.encode(), 'roster.csv': roster.encode()}), \
        out or process.scratch()
    download = on_disk({'all.zip': zipped(files)}) / 'all.zip' if as_zip else on_disk(files)
    environment = dict.fromkeys(SETTINGS, '') | {'LAB': '3', 'DIR': str(download), 'OUT': str(out)}
    is_canvas = export.startswith('Student')
    column = 'Lab 3 (71)' if is_canvas else 'Grade'
    if export:
        environment |= {'GRADEBOOK': f'{folder}/export.csv', 'COLUMN': column}
    if roster:
        environment['ROSTER'] = f'{folder}/roster.csv'
    with contextlib.ExitStack() as stack:
        stack.enter_context(mock.patch.dict(os.environ, environment | settings))
        stack.enter_context(mock.patch.object(teacher, 'Pipeline', NoGuest))
        for module, name in [(sandbox, 'choose'), (review, 'diff'), (report, 'screen'),
                             (report, 'log'), (teacher, '_version_of_the_code')]:
            stack.enter_context(mock.patch.object(module, name, return_value=''))
        said = stack.enter_context(contextlib.redirect_stdout(io.StringIO()))
        teacher.grade_all()
    cells = {}
    if export:
        for row in csv.DictReader(io.StringIO((out / 'gradebook.csv').read_text('utf-8-sig'))):
            if number := re.sub(r'\D', '', row['ID' if is_canvas else 'Identifier']):
                cells[int(number)] = row[column]
    rows = json.loads((out / 'grades.json').read_text())['submissions']
    return Outcome(said.getvalue(), rows, cells)


@dataclass
class Person:
    first: str
    last: str
    id: int
    group: str = ''
    cell: str = ''


@dataclass
class Submission:
    """Of one person, or of a group with the id @group_id."""
    people: list
    files: dict = field(default_factory=dict)
    group_id: int = 0
    late: bool = False


def _csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


class Canvas:
    @staticmethod
    def download(submissions):
        files, file_ids = {}, itertools.count(1)
        for each in submissions:
            person = each.people[0]
            name = re.sub(r'_(\d+)_', r'\1', person.group or f'{person.last}, {person.first}')
            prefix = re.sub(r'\W', '', name.lower()) + '_LATE' * each.late
            for own_name, text in each.files.items():
                files[f'{prefix}_{person.id}_{next(file_ids)}_{own_name}'] = text
        return files

    @staticmethod
    def export(people):
        return _csv([['Student', 'ID', 'SIS User ID', 'SIS Login ID', 'Section', 'Lab 3 (71)'],
                     ['    Points Possible', '', '', '', '', '100.00'],
                     *([f'{p.last}, {p.first}', p.id, '', '', 'A', p.cell] for p in people)])

    @staticmethod
    def roster(people):
        return _csv([['name', 'canvas_user_id', 'user_id', 'group_name', 'canvas_group_id'],
                     *([p.last, p.id, '', p.group, ''] for p in people)])


class Moodle:
    between = '/'

    @classmethod
    def download(cls, submissions):
        files = {}
        for each in submissions:
            person = each.people[0]
            name = (person.group or f'{person.first} {person.last}').replace('_', ' ')
            number = each.group_id if person.group else person.id
            prefix = re.sub('[&<>"`|\':/]', '', f'{name}_{number}' if number else name)
            for own_name, text in each.files.items():
                files[f'{prefix}_assignsubmission_file{cls.between}{own_name}'] = text
        return files

    @staticmethod
    def export(people):
        in_groups = any(person.group for person in people)
        rows = [['Identifier', 'Full name', 'Status', 'Group', 'Grade', 'Maximum Grade'],
                *([f'Participant {p.id}', f'{p.first} {p.last}', 'Submitted', p.group, p.cell,
                   '100.00'] for p in people)]
        return _csv(row if in_groups else row[:3] + row[4:] for row in rows)

    @staticmethod
    def roster(people):
        return ''


class FlatMoodle(Moodle):
    between = '_'


def grade_in(system, submissions, people, **options):
    return grade_all(system.download(submissions), system.export(people), system.roster(people),
                     **options)
