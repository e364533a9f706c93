# SPDX-License-Identifier: GPL-2.0
"""Finding the work in whatever a student handed in."""
import re
from pathlib import PurePosixPath

from ..kbuild import Sources
from ..settings import Refusal
from . import archives, folder, starters
from .archives import Tree
from .folder import Work
from .lab import Lab

# Folders of a checkout. Its module/ is the solution, and the others have parts of it.
OF_A_CHECKOUT = ('module', 'labs', 'tests', 'userspace', 'scripts', 'build', 'docs', 'debian')
MOST_NESTING, MOST_INNER_ARCHIVES = 2, 20


class NoWork(Refusal):
    """There is certainly nothing to grade."""


def _parent(name: str, levels: int = 1) -> str:
    return ''.join(f'{part}/' for part in PurePosixPath(name).parts[:-levels])


def _without_checkouts(tree: Tree) -> Tree:
    roots = {_parent(name, 3) for name in tree
             if name.endswith(('userspace/client/main.c', 'userspace/man/hanoi.4'))}
    roots |= {_parent(name, 3) for name in tree if name.endswith('scripts/guest/init')}
    theirs = tuple(f'{root}{part}/' for root in roots for part in OF_A_CHECKOUT)
    return {name: data for name, data in tree.items() if not name.startswith(theirs)}


def _opened(tree: Tree) -> Tree:
    """A learning system puts each student's archive in a folder, or in another archive."""
    for _ in range(MOST_NESTING):
        inner = {name: data for name, data in tree.items() if archives.is_archive(name) and data}
        if any(map(folder.is_source, tree)) or not inner:
            break
        if len(inner) > MOST_INNER_ARCHIVES:
            raise Refusal(f'it holds {len(inner)} archives; is it a whole class?')
        tree = {f'{name}/{each}': content for name, data in inner.items()
                for each, content in archives.unpack(data).items()}
    return tree


def _plain(tree: Tree) -> Sources:
    for name, data in tree.items():
        if data is None:
            raise Refusal(f'{name} is a link; ask for the file itself')
    return {name: data for name, data in tree.items() if data is not None}


def _place(lab: Lab, name: str, starter: Sources, alone: bool) -> str:
    """Where a loose file belongs. A browser or a learning system may have added to its name."""
    base = re.sub(r'(?: ?\(\d+\)|-\d+)(?=\.[ch]$)', '', PurePosixPath(name).name.lower())
    known = {PurePosixPath(each).name: each for each in starter if folder.wanted(lab, each)}
    if base in known:
        return known[base]
    for each in known:
        if alone and re.search(rf'[^a-z]{re.escape(each)}$', base):
            return known[each]
    if alone and base.endswith('.c'):
        if not folder.is_source(lab.work_on):
            raise Refusal(f"{name} does not say which of the lab's files it is; rename it")
        return lab.work_on
    return f'module/{PurePosixPath(name).name}'


def _over_the_starter(lab: Lab, files: Sources, label: bytes) -> Work:
    texts = {name: folder.as_text(data) for name, data in files.items()}
    number = folder.read_label(label)[0] or folder.likeliest_format(lab, texts)
    starter = starters.of_format(lab.number, number)
    placed: Sources = {}
    for name, text in texts.items():
        place = _place(lab, name, starter, len(files) == 1)
        if placed.setdefault(place, text) != text:
            raise Refusal(f'it has two different versions of {place}; keep one')
    whole = {name: text for name, text in starter.items() if folder.wanted(lab, name)} | placed
    work = folder.gather(lab, whole, label or b'format %d' % number)
    work.notes.insert(0, f'{", ".join(sorted(placed))} was laid over the starter of format '
                         f'{number}')
    return work


def _with_headers(work: Work) -> Work:
    """zip without -r leaves out the public header, which is a folder further down."""
    for name, text in starters.of_format(work.lab.number, work.lab.format).items():
        if name.endswith('.h') and folder.wanted(work.lab, name) and name not in work.sources:
            work.sources[name] = text
            work.notes.append(f"{name} is missing, so the starter's is used")
    return work


def _at(lab: Lab, tree: Tree, root: str) -> Work:
    inside = {re.sub(r'^(?i:module|tests)/', lambda found: found[0].lower(), name[len(root):]): data
              for name, data in tree.items() if name.startswith(root)}
    label = next((data for name, data in inside.items() if name.lower() == 'lab.txt'), b'') or b''
    files = _plain({name: data for name, data in inside.items() if folder.wanted(lab, name)})
    expected = [name for name in starters.make(lab.number) if folder.wanted(lab, name)]
    if 2 * sum(name in files for name in expected) > len(expected):
        return _with_headers(folder.gather(lab, files, label))
    loose = _plain({name: data for name, data in inside.items() if folder.is_source(name)})
    if not loose:
        raise NoWork('there is no work in it: it has no C file')
    return _over_the_starter(lab, loose, label)


def _untouched(work: Work) -> bool:
    starter = starters.of_format(work.lab.number, work.lab.format)
    return all(starter.get(name) == text for name, text in work.sources.items())


def find(lab: Lab, handed_in: Tree) -> Work:
    tree = _without_checkouts(_opened(handed_in))
    labels = {_parent(name): folder.read_label(data or b'') for name, data in tree.items()
              if PurePosixPath(name).name.lower() == 'lab.txt'}
    others = tuple(root for root, label in labels.items() if not folder.is_for(lab, label))
    roots = {root for root in labels if root not in others}
    if not roots:
        roots = {above[1] for name in tree if folder.is_source(name) and not name.startswith(others)
                 if (above := re.fullmatch(r'((?:.*?/)??)(?i:module)/.*', name))}
    if not roots and others:
        raise Refusal(f'it holds lab {labels[others[0]][1]}, not lab {lab.number}')
    if not roots and not any(map(folder.is_source, tree)):
        if any(map(folder.is_source, _opened(handed_in))):
            raise Refusal('it is a checkout with no lab folder, and its module/ is the solution')
        if tree:
            raise Refusal(f'it has no C file, only such as {min(tree)}')

    found = {root: _at(lab, tree, root) for root in sorted(roots or {''})}
    worked_on = {root: work for root, work in found.items() if len(found) == 1 or
                 not _untouched(work)}
    root, work = next(iter((worked_on or found).items()))
    if any(other.sources != work.sources for other in worked_on.values()):
        raise Refusal(f'it holds different work in {" and ".join(worked_on)}; keep one')
    if _untouched(work):
        starter = {PurePosixPath(name).name: text for name, text in work.sources.items()}
        elsewhere = (*others, *(f'{each}{part}/' for each in found for part in ('module', 'tests')))
        strays = [name for name, data in tree.items() if not name.startswith(elsewhere) and
                  starter.get(PurePosixPath(name).name) not in (None, folder.as_text(data or b''))]
        if strays and roots:
            raise Refusal(f'its lab folder is untouched, but there is also {strays[0]}; keep one')
    if root:
        work.notes.insert(0, f'the work is in {root}')
    return work
