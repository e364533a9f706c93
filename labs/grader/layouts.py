# SPDX-License-Identifier: GPL-2.0
"""Whose each file at the top of a download is, by the names that Canvas and Moodle give them.

A download has one system, or none. A name that is not of that system is a student by itself.
"""
import dataclasses
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from . import archives

# Moodle turns each _ of a name into a space. Its default group has no id.
MOODLE = re.compile(r'(?P<name>[^_]+)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?',
                    re.S)
# Canvas leaves a _ in a group's name, but no number between two of them.
CANVAS_NAME = r'[^\s_.,-]*(?:_(?!\d+_)[^\s_.,-]*)*?'
CANVAS_REST = (r'_(?P<late>LATE_|late_)?(?P<id>[1-9]\d*)_'
               r'(?:[1-9]\d*_|(?=(?:text|link)\.html$))(?P<file>.+)')
CANVAS = re.compile(f'(?P<name>{CANVAS_NAME}){CANVAS_REST}', re.S)
# So team_1_55_9_a.c has two readings: it may also be the file 9_a.c of "team", whose id is 1.
CANVAS_NUMBERED = re.compile(rf'(?P<name>{CANVAS_NAME}_\d+){CANVAS_REST}', re.S)
CANVAS_ANONYMOUS = re.compile(r'(?P<late>LATE_)?(?P<name>anon)_(?P<id>[^_]+)_(?:\d+_)?(?P<file>.+)',
                              re.S)


@dataclass(frozen=True)
class Owner:
    """A student or a group, as the download names them."""
    name: str
    id: str = ''

    @property
    def title(self) -> str:
        return f'{self.name}_{self.id}' if self.id else self.name


@dataclass(frozen=True)
class Reading:
    owner: Owner
    file: str   # the student's own name for it
    late: bool | None = None
    doubt: str = ''


# Whether the instructor's export has this student or group.
Confirms = Callable[[Owner], bool]


def _in_moodle(top: str) -> Reading | None:
    if found := MOODLE.fullmatch(top):
        return Reading(Owner(found['name'], found['id'] or ''), found['file'] or '')
    return None


def _in_canvas(top: str) -> list[Reading]:
    """No reading, one, or two. Of two, the first has the shorter name."""
    matches = [CANVAS_ANONYMOUS.fullmatch(top)]
    if not any(matches):
        matches = [CANVAS.fullmatch(top), CANVAS_NUMBERED.fullmatch(top)]
    return [Reading(Owner(found['name'], found['id']), found['file'], bool(found['late']))
            for found in matches if found]


def is_from_a_system(top: str) -> bool:
    return bool(_in_moodle(top) or _in_canvas(top))


def _unconfirmed(readings: dict[str, list[Reading]]) -> dict[str, Reading]:
    """The files that have one owner by their first readings, where some have a second reading."""
    last_owners = {each[-1].owner for each in readings.values()}
    if len(last_owners) == 1:
        # Both ways give the files to one owner. Only the id is unknown.
        owner = Owner(last_owners.pop().title)
        return {top: dataclasses.replace(each[-1], owner=owner) for top, each in readings.items()}
    doubt = (f'the names {" and ".join(list(readings)[:3])} may be of one student or of several; '
             'GRADEBOOK settles that, with ROSTER for group work')
    return {top: dataclasses.replace(each[-1], doubt=doubt) for top, each in readings.items()}


def _read_canvas(tops: list[str], confirms: Confirms) -> dict[str, Reading]:
    by_first_owner: dict[Owner, dict[str, list[Reading]]] = defaultdict(dict)
    for top in tops:
        readings = _in_canvas(top)
        readings = [each for each in readings if confirms(each.owner)] or readings
        if readings:
            by_first_owner[readings[0].owner][top] = readings
    names_with_the_id = Counter(owner.id for owner in by_first_owner)

    chosen: dict[str, Reading] = {}
    for owner, files in by_first_owner.items():
        if any(len(readings) > 1 for readings in files.values()):
            chosen |= _unconfirmed(files)
        elif confirms(owner) or names_with_the_id[owner.id] == 1:
            # A number that several names share is no id, but perhaps a year.
            chosen |= {top: readings[0] for top, readings in files.items()}
    return chosen


def _without_suffix(top: str) -> str:
    for suffix in *archives.SUFFIXES, '.c':
        if top.lower().endswith(suffix):
            return top[:-len(suffix)]
    return top


def read(tops: list[str], confirms: Confirms) -> dict[str, Reading]:
    in_moodle = {top: reading for top in tops if (reading := _in_moodle(top))}
    in_the_system = max(in_moodle, _read_canvas(tops, confirms), key=len)
    taken = Counter(name for top in tops for name in {top, _without_suffix(top)})
    readings = {}
    for top in tops:
        short = _without_suffix(top)
        plain = Reading(Owner(short if taken[short] == 1 else top), top)
        readings[top] = in_the_system.get(top, plain)
    return readings
