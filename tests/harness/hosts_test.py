# SPDX-License-Identifier: GPL-2.0
"""Hosts with a quota, a broken KVM, a full disk, or a mirror that has dropped a release."""
import contextlib
import errno
import hashlib
import io
import os
import unittest
from pathlib import Path
from unittest import mock

from harness import arch, cache, command, debian, debug_kernel, machine, process, settings
from harness.settings import Refusal


class OnAHost(unittest.TestCase):
    def setUp(self):
        self.folder = process.scratch()
        self.errors = self.enterContext(contextlib.redirect_stderr(io.StringIO()))
        self.enterContext(mock.patch.dict(os.environ, ACCEL='', HANOI_OUTPUT=''))

    def write(self, name, text):
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file


class Quota(OnAHost):
    def test_jobs_follow_the_quota(self):
        def version_1(quota):
            return {'cpu/cpu.cfs_quota_us': f'{quota}\n', 'cpu/cpu.cfs_period_us': '100000\n'}

        self.enterContext(mock.patch('os.sched_getaffinity', return_value=range(64)))
        for files, cores in [({}, 64), ({'cpu.max': 'max 100000\n'}, 64),
                             ({'cpu.max': '50000 100000\n'}, 1), ({'cpu.max': '25000 10000\n'}, 3),
                             ({'cpu.max': '9900000 100000\n'}, 64),
                             (version_1(-1), 64), (version_1(200000), 2)]:
            self.folder = process.scratch()
            for name, text in files.items():
                self.write(name, text)
            with self.subTest(files), mock.patch.object(settings, 'CGROUP', self.folder):
                self.assertEqual(cores, settings.cores())


class Kvm(OnAHost):
    def accelerator(self, qemu):
        self.write(f'qemu-system-{arch.host().qemu}', f'#!/bin/sh\n{qemu}\n').chmod(0o755)
        os.environ['PATH'] = f'{self.folder}:{os.environ["PATH"]}'
        machine._kvm_works.cache_clear()
        self.addCleanup(machine._kvm_works.cache_clear)
        with mock.patch('os.access'), mock.patch.object(Path, 'read_text', return_value='vmx'):
            return machine.accelerator(arch.host())

    def test_a_kvm_that_works_is_used(self):
        self.assertEqual(('kvm', ''), (self.accelerator('exit 0'), self.errors.getvalue()))

    def test_a_kvm_that_is_busy_aborts_or_hangs_is_not(self):
        for qemu in 'exit 1', 'ulimit -c 0; kill -ABRT $$', 'exec sleep 99':
            self.assertEqual('tcg', self.accelerator(qemu))
        self.assertEqual(3, self.errors.getvalue().count('ACCEL=tcg'))

    def test_the_users_choice_stands(self):
        os.environ['ACCEL'] = ' KVM'
        self.assertEqual('kvm', self.accelerator('exit 1'))


class FullDisk(OnAHost):
    def failure(self, error, full):
        def usage(folder):
            return mock.Mock(free=4096 if folder == full else 1 << 40)

        with mock.patch.object(command, '_run', side_effect=error), \
                mock.patch('shutil.disk_usage', usage), mock.patch('signal.signal'), \
                mock.patch('sys.stdout'):
            self.assertEqual(2, command.main(''))
        return self.errors.getvalue()

    def test_a_failed_copy_names_its_destination(self):
        said = self.failure(OSError(errno.ENOSPC, 'No space', '/cache/a', None, '/tmp/b'), None)
        self.assertEqual('hanoi: /tmp/b: No space\n', said)

    def test_a_full_tmpdir_is_named_whatever_failed(self):
        os.environ['TMPDIR'] = str(self.folder)
        said = self.failure(Refusal('the module does not build'), self.folder)
        self.assertIn(f'{self.folder} (TMPDIR) has only 4 KiB free', said)
        self.assertNotIn('HANOI_CACHE', said)

    def test_a_full_output_is_named_though_it_was_never_made(self):
        os.environ.update(HANOI_OUTPUT='RESULTS', RESULTS=f'{self.folder}/new/results')
        said = self.failure(OSError(errno.ENOSPC, 'No space'), self.folder)
        self.assertIn(f'{self.folder} (RESULTS)', said)


class OldRelease(OnAHost):
    def found_in(self, *places):
        """The real apt reads two unsigned archives on disk. Return the one that it took."""
        for place in places:
            self.write(f'{place}/dists/old/main/binary-amd64/Packages',
                       f'Package: image\nVersion: 1\nArchitecture: amd64\nDepends: in-{place}\n\n'
                       f'Package: in-{place}\nVersion: 1\nArchitecture: amd64\n')
        os.environ['APT_CONFIG'] = str(self.write('apt.conf',
                                                  'Acquire::AllowInsecureRepositories "true";'))
        (self.folder / cache.SCRATCH).mkdir()
        sources = [f'file:{self.folder}/{name}' for name in ('vendor', 'mirror')]
        with mock.patch.object(debian, '_candidates', return_value=sources), \
                mock.patch.object(debian, 'OLD_RELEASES', f'file:{self.folder}/archive'):
            return debian.Archive(self.folder, 'amd64', 'old').depends('image', 'in-')

    def test_the_mirror_comes_first_though_a_vendor_is_listed_before_it(self):
        self.assertEqual(['in-mirror'], self.found_in('mirror', 'archive'))

    def test_a_release_that_has_left_the_mirror_is_still_found(self):
        self.assertEqual(['in-archive'], self.found_in('archive'))

    def test_a_kernels_source_that_the_host_has_dropped_comes_from_its_own_release(self):
        package = self.write('package/DEBIAN/control', 'Package: linux-source-9.9\nVersion: 1\n'
                             'Architecture: all\nMaintainer: none\nDescription: none\n').parents[1]
        self.write('tree/linux/Makefile', 'found')
        (package / 'usr/src').mkdir(parents=True)
        process.run('tar', '-cJf', package / 'usr/src/linux-source-9.9.tar.xz', 'linux',
                    cwd=self.folder / 'tree')
        index = self.write('archive/dists/old/main/binary-all/Packages', '')
        deb = self.folder / 'archive/source.deb'
        process.run('dpkg-deb', '--build', package, deb)
        index.write_text(f'{(package / "DEBIAN/control").read_text()}Filename: source.deb\n'
                         f'Size: {deb.stat().st_size}\n'
                         f'SHA256: {hashlib.sha256(deb.read_bytes()).hexdigest()}\n')
        index.parent.rename(index.parent.with_name(f'binary-{arch.host().name}'))
        options = ('Acquire::AllowInsecureRepositories "true";'
                   'APT::Get::AllowUnauthenticated "true";'
                   'Dir::Etc::SourceList "/dev/null"; Dir::Etc::SourceParts "/dev/null";')
        os.environ.update(APT_CONFIG=str(self.write('apt.conf', options)), KSRC='',
                          HANOI_CACHE=str(self.folder / 'cache'))
        with mock.patch.dict(debug_kernel.HOME_OF, {'9.9': 'old'}), \
                mock.patch.object(debian, 'OLD_RELEASES', f'file:{self.folder}/archive'):
            self.assertEqual('found', (debug_kernel.source('9.9') / 'Makefile').read_text())
