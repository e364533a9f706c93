# SPDX-License-Identifier: GPL-2.0
"""Finding the work in what one student handed in.

Every file is built, or is plainly not the work, or is a doubt. Work with a doubt can get full
marks, since nothing could have earned more. It gets no lower score, but is refused.
"""
import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from harness.kbuild import Sources
from harness.settings import Refusal

from . import file_kinds, labels, placing
from . import lab as labs
from .archives import Tree, Unidentified
from .file_kinds import is_source
from .handout import Handout
from .lab import Lab
from .labels import Checksums, Label

MOST_FOLDERS = 200
# The folders of a checkout. Its module/ is the solution, and the others have parts of it.
OF_A_CHECKOUT = ('module', 'labs', 'tests', 'userspace', 'scripts', 'build', 'docs', 'debian')
SIGN_OF_A_CHECKOUT = re.compile(r'(.*/)?(userspace/client/main\.c|userspace/man/hanoi\.4|'
                                r'scripts/guest/init)')
IN_A_LAB_FOLDER = re.compile(r'((?:.*?/)??)module/.*', re.I | re.S)
GIVE_THE_STARTER = 'give STARTER=..., the folder that the student was handed'


class NoWork(Unidentified):
    """There is certainly nothing to grade."""


@dataclass
class Work:
    lab: Lab                # as it is for this work's format
    handout: Handout
    handed_out: Checksums   # what this student began with
    sources: Sources        # named as in a lab folder
    others: Tree            # all else that was handed in
    has_label: bool
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    def changed(self) -> set[str]:
        return {name for name, text in self.sources.items()
                if labels.checksum(text) != self.handed_out.get(name)}

    def borrowed(self) -> Sources:
        """The class's starter stands in for each file that was handed out and not handed in."""
        return {name: text for name, text in self.handout.starter.items()
                if is_source(name) and name in self.handed_out and name not in self.sources}


def _without_checkouts(tree: Tree) -> Tree:
    roots = {found[1] or '' for name in tree if (found := SIGN_OF_A_CHECKOUT.fullmatch(name))}
    theirs = tuple(f'{root}{part}/' for root in roots for part in OF_A_CHECKOUT)
    return {name: data for name, data in tree.items() if not name.startswith(theirs)}


def _labels(tree: Tree) -> dict[str, Label]:
    """By the folder that has each."""
    found = {}
    for name, data in tree.items():
        if PurePosixPath(name).name.lower() == labels.NAME and not file_kinds.is_hidden(name):
            found[name[:-len(labels.NAME)]] = labels.read(data or b'')
    return found


def _innermost(name: str, roots: dict[str, Label]) -> str | None:
    around = [root for root in roots if name.startswith(root)]
    return max(around, key=len) if around else None


def _lab_folders(number: int, tree: Tree) -> tuple[Tree, dict[str, Label]]:
    """The tree without other labs' folders; and this lab's folders, each with its label."""
    labelled = _labels(tree)
    foreign = {root for root, label in labelled.items() if label.lab not in (None, number)}
    rest = {name: data for name, data in tree.items() if _innermost(name, labelled) not in foreign}
    if foreign and not any(map(is_source, rest)):
        root = min(foreign)
        raise Unidentified(f'{root}lab.txt says that it holds lab {labelled[root].lab}, '
                           f'not lab {number}')
    roots = {root: label for root, label in labelled.items() if root not in foreign}
    if not roots:
        for name in filter(is_source, rest):
            if found := IN_A_LAB_FOLDER.fullmatch(name):
                roots[found[1]] = Label()
    if len(roots) > MOST_FOLDERS:
        raise Unidentified(f'it holds {len(roots)} lab folders; is it a whole class?')
    outermost = {root: label for root, label in roots.items()
                 if not any(root != other and root.startswith(other) for other in roots)}
    return rest, outermost


def _lab_of(handout: Handout, root: str, label: Label) -> Lab:
    """A folder is graded for what its own format asked, unless the class has another."""
    lab = handout.lab
    if label.format is None:
        if handout.starter_format != lab.format:
            raise Unidentified(f'it has no lab.txt, and files of format {lab.format} need the '
                               f'starter of that format; {GIVE_THE_STARTER}')
        return lab
    if handout.is_declared and label.format != lab.format:
        raise Unidentified(f'{root}lab.txt says format {label.format}, and the class has format '
                           f'{lab.format}; if the student was really given that folder, '
                           f'grade it apart with FORMAT={label.format}')
    try:
        return labs.load(lab.number, label.format)
    except Refusal as refusal:
        raise Unidentified(str(refusal)) from None


def _handed_out(handout: Handout, lab: Lab, label: Label) -> Checksums:
    of_the_class = labels.checksums(handout.starter)
    if label.checksums:
        return label.checksums
    if handout.starter_format == lab.format:
        return of_the_class
    return labels.early(lab.number).get(lab.format, of_the_class)


def _sign_of_another_format(work: Work) -> tuple[str, int] | None:
    """A file that was handed out in another format, and not in the work's; and that format."""
    starters = labels.early(work.lab.number)
    starters[work.handout.starter_format] = labels.checksums(work.handout.starter)
    for name in sorted(work.changed()):
        for folder_format, checksums in sorted(starters.items(), reverse=True):
            if folder_format != work.lab.format and \
                    checksums.get(name) == labels.checksum(work.sources[name]):
                return name, folder_format
    return None


def _weigh_the_format(work: Work) -> None:
    """An earlier format asks for less, so it matters which one the work really has."""
    lab = work.lab
    if lab.format != work.handout.lab.format:
        work.notes.append(f'it is graded as format {lab.format}, which its lab.txt gives')
    if not work.has_label:
        work.notes.append(f'it has no lab.txt, so it is graded as format {lab.format}')
    for name, text in work.borrowed().items():
        if labels.checksum(text) != work.handed_out[name]:
            work.doubts.append(f"{name} is missing, and the class's starter has another version "
                               f'of it; {GIVE_THE_STARTER}')
    if work.handout.is_declared or not (sign := _sign_of_another_format(work)):
        return
    name, other = sign
    if other > lab.format:
        raise Unidentified(f'its lab.txt says format {lab.format}, but {name} is as in format '
                           f'{other}; if lab.txt is right, grade it apart with FORMAT={lab.format}')
    if not work.has_label:
        work.doubts.append(f'{name} is as in format {other}; {GIVE_THE_STARTER}')


def _work_at(handout: Handout, tree: Tree, root: str, label: Label) -> Work:
    lab = _lab_of(handout, root, label)
    handed_out = _handed_out(handout, lab, label)
    placed = placing.place(tree, root, handed_out.keys())
    work = Work(lab, handout, handed_out, placed.sources, placed.others, label.format is not None)
    if placed.is_loose:
        work.notes.append(f'{", ".join(sorted(work.sources))} was laid over the starter')
    return work


def _the_one_worked_on(found: dict[str, Work]) -> Work:
    worked_on = {root: work for root, work in found.items() if work.changed()}
    root, work = next(iter((worked_on or found).items()))
    if any(other.sources != work.sources for other in worked_on.values()):
        places = ' and '.join(list(worked_on)[:3])
        raise Unidentified(f'it holds different work in {places}; keep one')
    # The sources of the other folders are the same work, or untouched.
    work.others = {name: data for name, data in work.others.items()
                   if all(name in other.others for other in found.values())}
    return work


def find(handout: Handout, handed_in: Tree) -> Work:
    tree, roots = _lab_folders(handout.lab.number, _without_checkouts(handed_in))
    if not any(map(is_source, tree)):
        if any(map(SIGN_OF_A_CHECKOUT.fullmatch, handed_in)):
            raise Unidentified('it is a checkout with no lab folder; its module/ is the solution')
        if tree:
            raise Unidentified(f'it has no C file, only such as {min(tree)}')
        raise NoWork('there is no work in it: it has no C file')
    found = {}
    for root, label in sorted((roots or {'': Label()}).items()):
        found[root] = _work_at(handout, tree, root, label)
    work = _the_one_worked_on(found)
    _weigh_the_format(work)
    return work


def account_for(work: Work, unlinked: set[str]) -> None:
    """Add a doubt for each file that is not built and may be work. Refuse if no work is built."""
    built = {name: text for name, text in work.sources.items() if name not in unlinked}
    known = {*work.handed_out.values(), *labels.checksums(built).values()}
    left_out = work.others | {name: work.sources[name] for name in unlinked}
    news = {name: data for name, data in sorted(left_out.items())
            if data is None or labels.checksum(data) not in known}
    of_the_student = [name for name in news if not file_kinds.is_from_a_tool(name)]
    if of_the_student and not work.changed() - unlinked:
        raise Unidentified('all that is built is as in the starter, but there is also '
                           f'{of_the_student[0]}; the work belongs in {work.lab.work_on}')
    for name, data in news.items():
        if file_kinds.may_be_work(name, data):
            work.doubts.append(f'{name} is not built, and may be a better version; '
                               'hand in just the one that is to be graded')
