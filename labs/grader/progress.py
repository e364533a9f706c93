# SPDX-License-Identifier: GPL-2.0
"""What a student's last grading of each lab came to, for make lab and make hint."""
import dataclasses
import json
from dataclasses import dataclass, field

from harness.settings import TOP

from . import result_files

FOLDER = TOP / 'grades/own'


@dataclass
class Progress:
    score: int | None = None
    failed: str = ''    # the title of the check to fix first
    build_error: str = ''
    hints_given: dict[str, int] = field(default_factory=dict)   # by the title of a check


def load(number: int) -> Progress:
    file = FOLDER / f'lab{number}.json'
    return Progress(**json.loads(file.read_text())) if file.exists() else Progress()


def save(number: int, progress: Progress) -> None:
    result_files.save(FOLDER / f'lab{number}.json', json.dumps(dataclasses.asdict(progress)))
