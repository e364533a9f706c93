# SPDX-License-Identifier: GPL-2.0
"""Unpacking Debian's packages into a folder.

Nothing is installed, so /boot stays as it is. Apt keeps its lists in a scratch
folder, which needs no root and serves any architecture and any suite.
"""
import re
import shutil
import tempfile
from pathlib import Path

from . import cache, process
from .settings import Refusal, say

OWN = 'give your own with KIMAGE and KDIR, KSRC and BUSYBOX, as docs/vm.md explains'
KEYRING = '/usr/share/keyrings/debian-archive-keyring.gpg'
# A release moves here when it leaves the mirrors.
OLD_RELEASES = 'http://archive.debian.org/debian'


def _candidates() -> list[str]:
    """Those of apt's sources that look like Debian's mirrors. Some vendors' do too."""
    known = process.run('apt-get', 'indextargets', '--no-release-info', '--format', '$(REPO_URI)')
    return [uri for uri in dict.fromkeys(known.split())
            if uri.rstrip('/').endswith('/debian') or uri.startswith('mirror+')]


class Archive:
    """The packages for one architecture: those that apt knows, or those of another @suite.

    Its temporary files are in self.folder, inside the cache's @entry that is being made.
    A suite comes from self.mirror, the first source that has it with Debian's signature.
    """

    def __init__(self, entry: Path, arch: str, suite: str = '') -> None:
        if not shutil.which('apt-get'):
            raise Refusal(f'there is no apt here to download with; {OWN}')
        process.need('unpack')
        self.folder = Path(tempfile.mkdtemp(dir=entry / cache.SCRATCH))
        (self.folder / 'partial').mkdir()
        options = {'APT::Architecture': arch, 'APT::Architectures': arch,
                   'Dir::State::Lists': self.folder, 'Dir::State::status': '/dev/null',
                   'Dir::Cache': self.folder, 'Acquire::Languages': 'none', 'Acquire::Retries': 3,
                   'APT::Sandbox::User': 'root'}
        self.options = [f'-o{name}={value}' for name, value in options.items()]
        if not suite:
            # One broken third-party source fails the update, yet Debian's packages are still known.
            self._update()
            return
        sources = process.scratch() / 'sources.list'
        self.options += [f'-oDir::Etc::SourceList={sources}', '-oDir::Etc::SourceParts=/dev/null']
        for self.mirror in *_candidates(), OLD_RELEASES:
            sources.write_text(f'deb [signed-by={KEYRING}] {self.mirror} {suite} main\n')
            if self._update():
                break

    def _update(self) -> bool:
        status, self.complaints = process.attempt('apt-get', '-qq', *self.options, 'update')
        return status == 0

    def _unknown(self, package: str) -> Refusal:
        reason = self.complaints.strip().partition('\n')[0]
        return Refusal(f'apt does not offer {package} ({reason or "it is not in the lists"}); '
                       f'check the network and apt\'s sources, or {OWN}')

    def offers(self, package: str) -> bool:
        status, said = process.attempt('apt-cache', *self.options, 'show', package)
        return status == 0 and 'Filename:' in said

    def depends(self, package: str, pattern: str) -> list[str]:
        """What @package depends on, directly or not, through names that match @pattern."""
        status, listing = process.attempt('apt-cache', *self.options, 'depends', '-i', package)
        if status or not listing:
            raise self._unknown(package)
        found = re.findall(f'^ +(?:Pre)?Depends: ({pattern}\\S*)', listing, re.M)
        deeper = [name for each in found for name in self.depends(each, pattern)]
        return list(dict.fromkeys(found + deeper))

    def unpack(self, package: str, folder: Path) -> None:
        say(f'Downloading {package} into the cache')
        status, said = process.attempt('apt-get', '-qq', *self.options, 'download', package,
                                       cwd=self.folder)
        if status:
            self.complaints += said
            raise self._unknown(package)
        for file in self.folder.glob('*.deb'):
            process.run('dpkg-deb', '--extract', file, folder)
            file.unlink()
