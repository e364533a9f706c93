# SPDX-License-Identifier: GPL-2.0
"""The forms of grades.csv, and of the instructor's own gradebook."""
import csv
import io
import itertools
import random
import unittest

from grader import lab, result_files
from grader.gradebook import Gradebook
from grader.layouts import Owner
from grader.pipeline import Grade, State
from harness.settings import Refusal
from support import on_disk

CANVAS = ('Student,ID,SIS Login ID,Lab 3 (71),Quiz (9)\r\n    Points Possible,,,15.00,5.00\r\n'
          '"Müller, J",8,007,{},=1\r\nTuring,9,t,EX,\r\n')
MOODLE = ('ID;Name;Bewertung;Bestwertung\r\nTeilnehmer/in8;J Müller;{};15,00\r\n'
          'Teilnehmer/in9;Turing;3,00;15,00\r\n')


def row(name, number='', score=None, why=''):
    given = result_files.row(Owner(name, number), lab.load(2), Grade(State.HARNESS_ERROR, why), 0)
    return given | {'score': score}


def filled(data, column='Lab 3 (71)', name='müllerj'):
    gradebook = Gradebook(on_disk({'export.csv': data}) / 'export.csv', column)
    lines = gradebook.fill([row(name, '8', 85), row('turing', '9'), row('eve', '10', 100)])
    return gradebook.table.as_csv(), lines


class Gradebooks(unittest.TestCase):
    def test_only_the_graded_cells_change(self):
        for text, column, cell in [
                (CANVAS, ' lab 3 (71)', '12.75'), (MOODLE, 'Bewertung', '12,75'),
                (f'Spring\r\n\r\n{CANVAS}', 'Lab 3 (71)', '12.75'),
                (CANVAS.replace('=1', 'x' * 200_000), 'Lab 3 (71)', '12.75'),
                (CANVAS.replace('15.00', '"1,000.00"'), 'Lab 3 (71)', '850.00'),
                (MOODLE.replace('15,00', '1.000,00'), 'Bewertung', '850,00')]:
            self.assertEqual((text.format(cell), ['Not in the gradebook: eve_10']),
                             filled(text.format('').encode('utf-8-sig'), column))

    def test_canvas_columns_may_come_in_any_order(self):
        columns = [('LastName', 'Points Possible', 'Müller'), ('FirstName', '', 'J'),
                   ('ID', '', '8'), ('SIS Login ID', '', 'jm'), ('Lab 3 (71)', '15', '{}')]
        for order in itertools.permutations(columns):
            text = ''.join(','.join(cells) + '\r\n' for cells in zip(*order))
            self.assertEqual(text.format('12.75'), filled(text.format('').encode())[0])

    def test_a_translated_worksheet_has_groups_and_anonymous_marking(self):
        text = MOODLE.replace('Name;', 'Name;Gruppe;').replace(';{}', ';Rot;{}').replace(
            'Turing', 'Turing;Blau')
        for name in 'Rot', 'Teilnehmerin':
            self.assertEqual(text.format('12,75'),
                             filled(text.format('').encode(), 'Bewertung', name)[0])

    def test_the_unclear_is_refused(self):
        for words, data in [('no column', CANVAS.replace('71', '72').encode()),
                            ('two columns', CANVAS.replace('Quiz (9)', 'Lab 3 (71)').encode()),
                            ('UTF-8', CANVAS.encode('cp1252')),
                            ('Points Possible', CANVAS.replace('15.00', '(read only)').encode()),
                            ('such as 20 or', CANVAS.replace('15.00', '1.000').encode())]:
            self.assertRaisesRegex(Refusal, words, filled, data)

    def test_names_stay_text_and_no_grade_is_not_zero(self):
        rows = [row(name, why='full') for name in ('=1+1', '007', 'Mar 3', 'ada, "x"')]
        table = list(csv.reader(result_files.as_csv(lab.load(2), rows).splitlines()))
        self.assertEqual(['name', 'score', 'out_of', 'reason', 'status', 'check_1'], table[0][:6])
        self.assertEqual(["'=1+1", "'007", "'Mar 3", 'ada, "x"'], [row[0] for row in table[1:]])
        self.assertEqual(['', '100', 'full', 'harness-error'], table[1][1:5])

    def test_no_separator_makes_a_formula(self):
        rng = random.Random(1)
        texts = ['#error x;=1+1;', *(''.join(rng.choices('a;,\t\n" =+-@', k=6))
                                     for _ in range(2000))]
        text = result_files.as_csv(lab.load(2), [row(each, why=each) for each in texts])
        for separator in ',;\t':
            for cells in csv.reader(io.StringIO(text), delimiter=separator):
                self.assertEqual([], [cell for cell in cells if cell.strip()[:1] in set('=+-@')])
