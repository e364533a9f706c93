# SPDX-License-Identifier: GPL-2.0
"""The three rules of make grade-all, as properties of generated downloads, and as cases."""
import csv
import io
import json
import random
import unittest

from downloads import Canvas, FlatMoodle, Moodle, Person, Submission, earning, grade_all, grade_in
from grader import labels
from harness import process
from harness.settings import Refusal
from support import STARTER, old_folder, on_disk, tarred, under, zipped

SYSTEMS = Canvas, Moodle, FlatMoodle
FIRST = ['Ann', 'Bob', 'Zoë', '.', "D'Arcy", 'Jean-Luc', '明', 'Late', 'Team']
LAST = ['Lee', 'Suharto', 'van der Berg', 'Müller', 'Lee_2', '李', 'anon']
GROUPS = ['Team A', 'Team_1', 'Lab_1', 'Team_2', 'Team', 'Lab 12', '7', 'A & B', 'x_3_y', 'Ann Lee']
# Names for a student's file, many of which look like parts of a system's own names.
OWN_NAMES = ['lab3.zip', '2026_10_13.zip', '1_2_3.zip', '7_lab.zip', 'LATE_5_6_a.zip',
             'Bob Lee_3_assignsubmission_file_a.zip', 'x_4_assignsubmission_file.zip', '#3.zip']


def a_class(rng, in_groups):
    """Ids are small, so that those of people, groups and files often coincide."""
    ids = rng.sample(range(1, 13), 8)
    people = [Person(rng.choice(FIRST), rng.choice(LAST), number) for number in ids]
    if not in_groups:
        return people, [Submission([person]) for person in people]
    submissions = []
    for number, name in enumerate(rng.sample(GROUPS, 4)):
        members = people[2 * number:2 * number + 2]
        for person in members:
            person.group = name
        submissions.append(Submission(members, group_id=number + 1))
    return people, submissions


def hand_in(rng, submissions):
    """Give each submission a score of its own. Return the cell that each person should get."""
    cells = {}
    for each, score in zip(submissions, rng.sample(range(1, 100), len(submissions))):
        each.files = {rng.choice(OWN_NAMES): zipped({'file.c': earning(score)})}
        if rng.random() < 0.3:
            each.files['3_notes.pdf'] = b''
        each.late = rng.random() < 0.2
        cells |= {person.id: f'{score}.00' for person in each.people}
    return cells


class Who(unittest.TestCase):
    def test_each_cell_has_its_own_grade_or_stays_and_is_named(self):
        filled = wanted = 0
        for seed in range(90):
            rng, system = random.Random(seed), SYSTEMS[seed % 3]
            people, submissions = a_class(rng, in_groups=seed % 2)
            want = hand_in(rng, submissions[1:])
            outcome = grade_in(system, submissions[1:], people, as_zip=seed % 5 == 0)
            given = {number: cell for number, cell in outcome.cells.items() if cell}
            with self.subTest(seed):
                self.assertLessEqual(given.items(), want.items())
                if given != want:
                    self.assertRegex(outcome.said, 'Not in the gradebook|No grade|Left as it was')
            filled += len(given)
            wanted += len(want)
        self.assertGreater(filled, 0.97 * wanted)

    def test_without_an_export_two_owners_never_share_a_row(self):
        for seed in range(60):
            rng, system = random.Random(seed), SYSTEMS[seed % 3]
            _, submissions = a_class(rng, in_groups=seed % 2)
            want = {int(float(cell)) for cell in hand_in(rng, submissions).values()}
            rows = grade_all(system.download(submissions)).rows
            scores = [row['score'] for row in rows if row['score'] is not None]
            with self.subTest(seed):
                self.assertGreaterEqual(len(rows), len(submissions))
                self.assertLessEqual(set(scores), want)
                self.assertEqual(len(scores), len(set(scores)))

    def test_the_export_of_another_class_gets_no_grade(self):
        for system in SYSTEMS:
            work = [Submission([Person('Ann', 'Lee', 12)], {'file.c': earning(90)})]
            with self.assertRaisesRegex(Refusal, 'by id and name'):
                grade_in(system, work, [Person('Bob', 'Ray', 12)])

    def test_a_group_is_not_the_participant_with_its_id(self):
        team = [Person('Ann', 'Lee', 5, 'Team A'), Person('Bob', 'Ray', 6, 'Team A')]
        rest = [Person('Cy', 'Fox', 12, 'Team B'), Person('Di', 'Orr', 13, 'Default group')]
        work = [Submission(team, {'file.c': earning(90)}, group_id=12),
                Submission(rest[1:], {'file.c': earning(70)})]
        for system in SYSTEMS:
            self.assertEqual({5: '90.00', 6: '90.00', 12: '', 13: '70.00'},
                             grade_in(system, work, team + rest).cells)
        with self.assertRaisesRegex(Refusal, 'needs ROSTER'):
            grade_all(Canvas.download(work), Canvas.export(team + rest))

    def test_a_date_is_no_id(self):
        outcome = grade_all({'ann_2026_10_03.zip': zipped({'file.c': earning(90)}),
                             'bob_2026_10_03.zip': zipped({'file.c': earning(80)})})
        self.assertEqual([('ann_2026_10_03', '', 90), ('bob_2026_10_03', '', 80)],
                         [(row['name'], row['id'], row['score']) for row in outcome.rows])

    def test_groups_that_end_in_the_same_number(self):
        people = [Person('Ann', 'Lee', 1), Person('Bob', 'Ray', 6, 'Team_1'),
                  Person('Cy', 'Fox', 7, 'Lab_1')]
        work = [Submission([person], {'file.c': earning(person.id)}) for person in people[1:]]
        self.assertEqual({1: '', 6: '6.00', 7: '7.00'}, grade_in(Canvas, work, people).cells)
        self.assertEqual({'team_1_6': 6, 'lab_1_7': 7}, grade_all(Canvas.download(work)).scores)

    def test_a_file_named_like_another_student(self):
        people = [Person('Ann', 'Lee', 1), Person('Bob', 'Ray', 2)]
        files = {'Bob Ray_2_assignsubmission_file_a.zip': zipped({'file.c': earning(90)})}
        outcome = grade_in(FlatMoodle, [Submission(people[:1], files)], people)
        self.assertEqual({1: '90.00', 2: ''}, outcome.cells)

    def test_everyone_has_a_row(self):
        outcome = grade_all({'. Suharto_4_assignsubmission_file/file.c': earning(90),
                             'Ann_5_assignsubmission_file/hanoi.ko': b'\0', '.DS_Store': b''})
        self.assertEqual([('. Suharto', 'graded'), ('Ann', 'refused')],
                         [(row['name'], row['status']) for row in outcome.rows])


def a_version(rng, score):
    """One way to hand in a file.c that earns so much, with the header that it needs."""
    header = rng.choice([None, 'helper.h', 'inc/My Helper.h', 'sha-256.h'])
    code = {'file.c': earning(score, [header] if header else [])}
    if header:
        code[header] = b'/* %d */' % score
    copy = rng.choice(['', '', '-1', ' (1)', '(2)-1'])
    loose = {name.rpartition('/')[2][:-2] + copy + name[-2:]: text for name, text in code.items()}
    folder = STARTER | under('module/', code)
    place = rng.choice(['lab3/', '#3 lab/', 'old/week 3/', 'lab3/backup/', f'try {score}/'])
    return rng.choice([
        loose, loose, under(place, loose), under(place, folder), under(place, folder),
        {f'{score}.zip': zipped(folder)}, {f'{score}.tgz': tarred(under(place, folder))},
        {rng.choice(['file.c.txt', 'file.cpp', 'file_new.c', 'answer', '.old/file.c', 'file.c~',
                     'lab3/module/file.c.orig', 'work.rar']): code['file.c']}])


class What(unittest.TestCase):
    def test_nobody_gets_less_than_something_handed_in_would_earn(self):
        rng, files, best = random.Random(1), {}, {}
        for number in range(400):
            scores = rng.sample([0, 40, 90, 100], rng.choice([1, 2, 2, 3]))
            own = {rng.choice(['notes.pdf', 'hanoi.ko', 'try.c']): b'int main(void) { }'}
            for score in sorted(scores):
                own |= a_version(rng, score)
            files |= under(f's{number}/', own)
            best[f's{number}'] = max(scores)
        given = grade_all(files).scores
        for name, score in best.items():
            self.assertIn(given[name], (score, None), name)
        self.assertGreater(sum(score is not None for score in given.values()), 100)

    def test_no_submission_changes_anothers_grade(self):
        for seed in range(10):
            rng = random.Random(seed)
            own = [under(f's{number}/', a_version(rng, 90)) for number in range(4)]
            own += [under(f'old{number}/', old_folder(3, rng.choice([1, 2, 3])))
                    for number in range(rng.choice([1, 5]))]
            together = grade_all({name: text for each in own for name, text in each.items()})
            apart = {name: score for each in own for name, score in grade_all(each).scores.items()}
            self.assertEqual(apart, together.scores)

    def test_cases(self):
        helped = earning(100, ['helper.h'])
        for want, files in [
            (100, {'file-1.c': helped, 'helper-1.h': b''}),
            (None, {'file.c': earning(0), 'file (1).c': earning(100)}),
            (100, {'file.c': earning(100), 'file (1).c': earning(0)}),
            (None, {'a.zip': zipped(STARTER | {'module/file.c': earning(0)}),
                    'file.c': earning(100)}),
            (100, under('#3 lab/', STARTER | {'module/file.c': earning(100)})),
            (90, {'file.c': earning(90), 'try.c': b'int main() {}', 'README.md': b'#include'}),
        ]:
            with self.subTest(list(files)[:2]):
                self.assertEqual({'ann': want}, grade_all(under('ann/', files)).scores)

    def test_each_folder_has_its_own_format(self):
        old = old_folder(3, 2) | {'module/file.c': earning(90)}
        files = {'ann/file.c': earning(90)} | under('bob/', old)
        self.assertEqual({'ann': 90, 'bob': 100}, grade_all(files).scores)
        as_format_2 = grade_all(files, FORMAT='2')
        self.assertEqual({'ann': None, 'bob': 100}, as_format_2.scores)
        self.assertIn('STARTER=', as_format_2.rows[0]['reason'])
        starter = on_disk(old_folder(3, 2))
        self.assertEqual({'ann': 100, 'bob': 100}, grade_all(files, STARTER=str(starter)).scores)

    def test_an_edited_label_earns_nothing(self):
        forged = STARTER | {'module/file.c': earning(90), labels.NAME: b'format 2\nlab 3\n'}
        self.assertIn('is as in format', grade_all(under('ann/', forged)).rows[0]['reason'])


class Kept(unittest.TestCase):
    def test_no_run_loses_a_grade_or_changes_one_unnamed(self):
        for seed in range(15):
            rng, system, out = random.Random(seed), SYSTEMS[seed % 3], process.scratch()
            people = [Person(name, 'Lee', number + 1, cell=rng.choice(['', '', 'EX', '55', 'B+']))
                      for number, name in enumerate(['Ann', 'Bob', 'Cy', 'Di', 'Ed'])]
            want, before = {}, {}
            for _ in range(4):
                scores = {person.id: rng.choice([None, 0, 55, 90])
                          for person in rng.sample(people, rng.randint(1, 4))}
                work = [Submission([people[number - 1]], {'essay.pdf': b''} if score is None else
                                   {'file.c': earning(score)}) for number, score in scores.items()]
                want |= {number: score for number, score in scores.items() if score is not None}
                outcome = grade_in(system, work, people, out=out)
                now = {int(row['id']): row['score'] for row in outcome.rows
                       if row['score'] is not None}
                self.assertEqual(want, now)
                table = csv.DictReader(io.StringIO((out / 'grades.csv').read_text('utf-8-sig')))
                self.assertEqual(len(want), sum(bool(row['score']) for row in table))
                for person in people:
                    self.check_the_cell(person, want.get(person.id), outcome)
                    if before.get(person.id, want.get(person.id)) != want.get(person.id):
                        self.assertRegex(outcome.said, f'earlier run: .*_{person.id}, from')
                before = now

    def check_the_cell(self, person, score, outcome):
        if score is None or person.cell == 'EX':
            self.assertEqual(person.cell, outcome.cells[person.id])
            return
        self.assertEqual(f'{score}.00', outcome.cells[person.id])
        if person.cell not in ('', str(score)):
            self.assertRegex(outcome.said, f'gradebook: .*{person.first}.*, from {person.cell[0]}')

    def test_grading_one_format_apart(self):
        out = process.scratch()
        files = under('ann/', STARTER | {'module/file.c': earning(90)}) | under(
            'bob/', old_folder(3, 2) | {'module/file.c': earning(80)})
        self.assertIn('grade it apart with FORMAT=2', grade_all(files, out=out, FORMAT='4').said)
        self.assertEqual({'ann': 90, 'bob': 90}, grade_all(files, out=out, FORMAT='2').scores)

    def test_an_edited_file_is_kept(self):
        out = process.scratch()
        grade_all({'ann/file.c': earning(90)}, out=out)
        edited = (out / 'grades.csv').read_bytes().replace(b',90,', b',95,')
        (out / 'grades.csv').write_bytes(edited)
        self.assertIn('grades-old-1.csv', grade_all({'bob/file.c': earning(1)}, out=out).said)
        self.assertEqual(edited, (out / 'grades-old-1.csv').read_bytes())

    def test_the_grades_of_an_earlier_release_stay(self):
        row = {'name': 'ann', 'score': 70, 'out_of': 100, 'reason': '', 'checks': []}
        out = on_disk({'grades.json': json.dumps({'lab': 3, 'submissions': [row]}).encode()})
        self.assertEqual({'ann': 70, 'bob': 1},
                         grade_all({'bob/file.c': earning(1)}, out=out).scores)
        with self.assertRaisesRegex(Refusal, 'grades of lab 3'):
            grade_all({'bob/file.c': earning(1)}, out=out, LAB='4')
