# SPDX-License-Identifier: GPL-2.0
"""What a class was handed: a lab in one format, and its starter."""
from dataclasses import dataclass
from pathlib import Path

from harness import kbuild, settings
from harness.kbuild import Sources
from harness.settings import Refusal, setting

from . import lab as labs
from . import labels, starters
from .lab import Lab


@dataclass(frozen=True)
class Handout:
    """Loose files are laid over the @starter. A lab folder needs it only for a file that is lost.

    If the instructor named the format or the starter, it @is_declared. Otherwise it is today's.
    """
    lab: Lab
    starter: Sources
    starter_format: int = labs.FORMAT
    is_declared: bool = False


def todays(lab: Lab) -> Handout:
    return Handout(lab, starters.starter(lab.number))


def _from_a_folder(lab: Lab, folder: Path) -> Handout:
    if not (folder / labels.NAME).is_file():
        raise Refusal(f'STARTER must name a folder that make lab made, and {folder} has no lab.txt')
    label = labels.read((folder / labels.NAME).read_bytes())
    if label.lab != lab.number or label.format is None:
        raise Refusal(f'{folder}/lab.txt does not give a format and lab {lab.number}')
    if setting('FORMAT') and label.format != lab.format:
        raise Refusal(f'STARTER has format {label.format}, and FORMAT is {lab.format}; '
                      'STARTER is enough by itself')
    sources = kbuild.read_sources(folder, 'Kbuild', 'dkms.conf', 'module', 'tests')
    starter = {name: labels.as_text(data) for name, data in sources.items()}
    return Handout(labs.load(lab.number, label.format), starter, label.format, is_declared=True)


def chosen() -> Handout:
    """The one that LAB, FORMAT and STARTER name."""
    lab = labs.chosen()
    if setting('STARTER'):
        return _from_a_folder(lab, settings.path('STARTER', Path()))
    return Handout(lab, starters.starter(lab.number), is_declared=bool(setting('FORMAT')))
