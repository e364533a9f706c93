# SPDX-License-Identifier: GPL-2.0
"""python3 -m harness.course.freeze: fill the newest folder of labs/formats from the checkout.

Run it only for a format that has not been released.
"""
import io
import tarfile
from pathlib import Path

from .. import kbuild, suites
from ..settings import TOP
from . import formats, lab, starters


def store(folder: Path, files: kbuild.Sources, cases: list[str]) -> None:
    """A file that is the same as an earlier one is stored as a link to it."""
    first_with: dict[bytes, str] = {}
    with tarfile.open(folder / 'sources.tar.gz', 'w:gz') as archive:
        for name, text in sorted(files.items()):
            member = tarfile.TarInfo(name)
            if first_with.setdefault(text, name) == name:
                member.size = len(text)
            else:
                member.type, member.linkname = tarfile.LNKTYPE, first_with[text]
            archive.addfile(member, io.BytesIO(text))
    (folder / 'cases.txt').write_text('\n'.join([
        '# SPDX-License-Identifier: GPL-2.0',
        "# The product's tests that a lab folder of this format can be asked to pass.", *cases,
        '']))


def main() -> None:
    tests = kbuild.read_sources(TOP, 'tests/kunit', 'tests/oracle')
    files = {f'driver/{name}': text for name, text in kbuild.driver().items()}
    files |= {f'kunit/{name}': text for name, text in tests.items() if not name.endswith('Kbuild')}
    for number in lab.numbers():
        if lab.load(number).driver is None:
            files |= {f'starters/{number:02}/{name}': text
                      for name, text in starters.make(number).items()}
    store(formats.FOLDER / str(formats.LATEST), files,
          [f'{suite.name}.{case}' for suite in suites.discover() for case in suite.cases
           if suite.way is not suites.Way.NATIVE and 'client' not in suite.tags])


if __name__ == '__main__':
    main()
