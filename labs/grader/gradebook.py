# SPDX-License-Identifier: GPL-2.0
"""Filling one column of the instructor's own export from Canvas or Moodle.

A grade goes into a cell only if the export confirms whose it is: by id and name together, or by
the group.
"""
import csv
import io
import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from harness.settings import Refusal

from .layouts import Owner
from .result_files import Row, owner_of

MOST_BYTES = 50_000_000
# Canvas's marks for a student who is excused, or who was not given the assignment.
NOT_TO_BE_GRADED = ('ex', 'n/a')
# Three digits after the last mark could be thousands or decimals, so those are not a number here.
NUMBER = re.compile(r"(?P<whole>\d+|\d{1,3}(?:[\s,.']\d{3})+(?=[.,]))"
                    r"(?:(?P<mark>[.,])(?P<decimals>\d{1,2}|\d{4,5}))?")


def _plain(cell: str) -> str:
    return ' '.join(cell.split()).casefold()


def _letters(name: str) -> str:
    """Both systems drop punctuation from the names in a download, and Canvas drops spaces too."""
    return ''.join(filter(str.isalnum, unicodedata.normalize('NFKC', name).casefold()))


def _cell(row: list[str], column: int | None) -> str:
    return row[column].strip() if column is not None and column < len(row) else ''


def _number(text: str) -> Decimal | None:
    if found := NUMBER.fullmatch(text):
        whole = re.sub(r'\D', '', found['whole'])
        return Decimal(f'{whole}.{found["decimals"] or 0}')
    return None


class Table:
    """A CSV file. Its header is the first row with @title, under whichever separator gives one."""

    def __init__(self, file: Path, title: str) -> None:
        with file.open('rb') as opened:
            data = opened.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise Refusal(f'{file} is larger than 50 MB, which is the most for a gradebook')
        try:
            text = data.decode('utf-8-sig')
        except UnicodeDecodeError:
            raise Refusal(f'{file} is not CSV in UTF-8; give the export as it came, '
                          'or save it as "CSV UTF-8"') from None
        csv.field_size_limit(MOST_BYTES)
        for separator in ',;\t':
            rows = list(csv.reader(io.StringIO(text, newline=''), delimiter=separator))
            for number, row in enumerate(rows):
                if len(row) > 1 and _plain(title) in map(_plain, row):
                    self.separator = separator
                    self.rows = rows
                    self.header = [_plain(cell) for cell in row]
                    self.body = rows[number + 1:]
                    return
        first_line = text.strip().partition('\n')[0]
        raise Refusal(f"{file} has no column '{title}'; it starts with: {first_line[:400]}")

    def column(self, title: str) -> int | None:
        return self.header.index(_plain(title)) if _plain(title) in self.header else None

    def as_csv(self) -> str:
        out = io.StringIO()
        csv.writer(out, delimiter=self.separator).writerows(self.rows)
        return out.getvalue()


@dataclass(eq=False)
class Person:
    row: list[str]
    id: str
    name: str
    group: str


def _canvas_groups(file: Path) -> dict[str, str]:
    """Each student's group, by id, from the roster of a group set."""
    table = Table(file, 'group_name')
    ids, names = table.column('canvas_user_id'), table.column('group_name')
    if ids is None:
        raise Refusal(f"{file} has no column 'canvas_user_id'; ROSTER is the roster of a group set")
    return {_cell(row, ids).lstrip('0'): _cell(row, names) for row in table.body}


class Gradebook:
    """Making one checks the file, so that a mistake shows before the class is graded."""

    def __init__(self, file: Path, title: str, groups: Path | None = None) -> None:
        self.file = file
        self.table = table = Table(file, title)
        if table.header.count(_plain(title)) > 1:
            raise Refusal(f"{file} has two columns called '{title}'; rename one")
        self.column = table.header.index(_plain(title))
        self.people: list[Person] = []
        # Canvas does not translate its headings. Moodle does, but keeps their order.
        if 'id' in table.header and 'sis login id' in table.header:
            self.system = 'Canvas'
            maximums = self._read_canvas(_canvas_groups(groups) if groups else {})
        else:
            self.system = 'Moodle'
            maximums = self._read_moodle(title)

        most = maximums.pop() if len(maximums) == 1 else ''
        if not (points := _number(most)):
            raise Refusal(f"{file} does not give one number of points for '{title}', such as "
                          "20 or 1,000.00; it must keep Canvas's row Points Possible, or "
                          "Moodle's column Maximum Grade")
        self.points = points
        marks = re.findall('[.,]', most)
        # A file with semicolons comes from a country that writes a decimal comma.
        self.decimal_mark = marks[-1] if marks else ',' if table.separator == ';' else '.'

    def _read_canvas(self, groups: dict[str, str]) -> set[str]:
        """Find the people, and return what the file gives as the most points."""
        table, maximums = self.table, set()
        id_column = table.header.index('id')
        name_columns = [table.column(title) for title in ('student', 'lastname', 'firstname')]
        for row in table.body:
            number = _cell(row, id_column).lstrip('0')
            if 'points possible' in map(_plain, row):
                maximums.add(_cell(row, self.column))
            elif number.isdigit():
                name = ' '.join(_cell(row, column) for column in name_columns).strip()
                self.people.append(Person(row, number, name, groups.get(number, '')))
        return maximums

    def _read_moodle(self, title: str) -> set[str]:
        table, maximums = self.table, set()
        id_column = table.column('identifier') or 0
        group_column = table.column('group')
        maximum_column = table.column('maximum grade')
        if maximum_column is None:
            maximum_column = self.column + 1
            group_column = group_column or self.column - 1
        elif maximum_column != self.column + 1 and _plain(title) != 'grade':
            raise Refusal(f"in Moodle's worksheet the COLUMN to fill is Grade, not '{title}'")
        name_column = table.column('full name') or id_column + 1
        for row in table.body:
            if found := re.fullmatch(r'(\D+)0*(\d+)', _cell(row, id_column)):
                maximums.add(_cell(row, maximum_column))
                group = _cell(row, group_column) if group_column != name_column else ''
                self.people.append(Person(row, found[2], _cell(row, name_column), group))
                # With anonymous marking, the download calls everyone "Participant".
                self.people.append(Person(row, found[2], found[1], ''))
        return maximums

    def _by_id_and_name(self, owner: Owner) -> list[Person]:
        """The download may have the parts of a name in another order than the export."""
        letters = sorted(_letters(owner.name))
        return [person for person in self.people
                if person.id == owner.id.lstrip('0') and sorted(_letters(person.name)) == letters]

    def _by_group(self, owner: Owner) -> list[Person]:
        """Canvas names a group's files after the group, with the id of one member."""
        groups = defaultdict(list)
        for person in self.people:
            if person.group and _letters(person.group) == _letters(owner.name):
                groups[person.group].append(person)
        fitting = [members for members in groups.values()
                   if self.system == 'Moodle' or owner.id in (each.id for each in members)]
        return fitting[0] if len(fitting) == 1 else []

    def people_of(self, owner: Owner) -> list[Person]:
        if self.system == 'Canvas':
            return self._by_group(owner) or self._by_id_and_name(owner)
        # Only the worksheet of group work has that column, and then no id is a participant's.
        if self.table.column('group') is not None:
            return self._by_group(owner)
        return self._by_id_and_name(owner) or self._by_group(owner)

    def confirms(self, owner: Owner) -> bool:
        return bool(self.people_of(owner))

    def _put(self, person: Person, grade: Row) -> str:
        """Return what the instructor must be told about this cell, if anything."""
        old = _cell(person.row, self.column)
        if grade['score'] is None:
            return ''
        if old.casefold() in NOT_TO_BE_GRADED:
            return f'Left as {old} in the gradebook: {person.name}'
        exact = self.points * grade['score'] / grade['out_of']
        points = exact.quantize(Decimal('0.01'), ROUND_HALF_UP)
        new = str(points).replace('.', self.decimal_mark)
        person.row += [''] * (self.column + 1 - len(person.row))
        person.row[self.column] = new
        if old and _number(old) != points:
            return f'Changed in the gradebook: {person.name}, from {old} to {new}'
        return ''

    def fill(self, grades: list[Row]) -> list[str]:
        """Return a line for each grade that has no cell, and each full cell that changes."""
        lines = []
        claims: dict[str, list[tuple[Person, Row]]] = defaultdict(list)
        for grade in grades:
            people = self.people_of(owner_of(grade))
            if not people:
                lines.append(f'Not in the gradebook: {owner_of(grade).title}')
            for person in people:
                claims[person.id].append((person, grade))
        for its_claims in claims.values():
            titles = sorted({owner_of(grade).title for _, grade in its_claims})
            if len(titles) > 1:
                lines.append(f'Left as it was in the gradebook: {its_claims[0][0].name}, '
                             f'who has work in {" and ".join(titles)}')
            else:
                lines += filter(None, [self._put(person, grade) for person, grade in its_claims])
        return lines
