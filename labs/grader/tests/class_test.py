# SPDX-License-Identifier: GPL-2.0
"""make grade-all, on a class with every kind of trouble."""
import dataclasses
import json
import os
import unittest
from unittest import mock

from grader import handout, intake, lab, pipeline, sandbox, starters
from harness import kbuild, process
from harness.settings import TOP
from support import RIGHT, STARTER, make, old_folder, on_disk, solved, under, zipped

PROGRAM = b'#include <stdio.h>\nint main(void) { return puts(""); }\n'
TWICE = b'#include "a.h"\n#include "a.h"\nint x = 1;\n'
EXPORT = b'Student,ID,SIS Login ID,Lab 3 (71)\nPoints Possible,,,20\nZo\xc3\xab,1,z,\nB,4,b,7\n'


def lab_3():
    return pipeline.Pipeline(lab.load(3), sandbox.choose(), 1)


def work_of(files):
    return intake.find(handout.todays(lab.load(3)), files)


class AClass(unittest.TestCase):
    def test_from_the_download_to_the_gradebook(self):
        secret = on_disk({'secret.h': b'the_instructors_secret\n'}) / 'secret.h'
        helper = {'module/helper.c': b'int helper(void);\nint helper(void) { return 0; }\n'}
        want = {
            'zoë_LATE_1': ({'lab3.zip': zipped(solved()), 'mytest.c': PROGRAM}, 100, ''),
            'tidy_2': ({'lab3.zip': zipped(solved(b'#ifndef __KERNEL__\n%s#endif\n' % PROGRAM + (
                b'int helper(void);\nint (*keep)(void) = helper;\n')) | helper | {
                'module/file_old.c': STARTER['module/file.c'], 'module/try.c': PROGRAM,
                'Kbuild': b'$(error it was used)'})}, 100, ''),
            'renamed_3': ({'my answer.c': RIGHT, 'notes.txt': b''}, 100, ''),
            'spare_4': ({'file.c': STARTER['module/file.c'], 'file (1).c': RIGHT}, None,
                        'file__1_.c'),
            'forger_5': ({'a.zip': zipped(solved() | {'lab.txt': b'format 1'})}, None, 'FORMAT=1'),
            'old_6': ({'file.c': old_folder(3, 1)['module/file.c']}, None, 'STARTER='),
            'whole_14': ({'a.zip': zipped(old_folder(3, 1))}, 100, ''),
            'again_15': ({'file-1.c': b'#include "helper.h"\n' + RIGHT, 'helper-1.h': b''},
                         100, ''),
            'second_16': ({'file.c': STARTER['module/file.c'] + b'\n', 'file (1).c': RIGHT}, None,
                          'may be a better version'),
            'thief_7': ({'file.c': b'#include "%s"\n' % bytes(TOP / 'module/file.c')}, 0, 'file.c'),
            'reader_8': ({'file.c': b'#include "%s"\n' % bytes(secret)}, 0, 'secret.h'),
            'assembler_9': ({'file.c': RIGHT + b'asm(".incbin \\"%s\\"");' % bytes(secret)}, 0, ''),
            'ruler_10': ({'file.c': b'_' * 72 + b'\n' + RIGHT}, 0, 'does not build'),
            'bomb_11': ({'file.c': TWICE, 'a.h': TWICE}, 0, 'does not build'),
            'waiter_12': ({'file.c': b'#include "/dev/stderr"\n'}, 0, '/dev/stderr'),
            'n' * 252 + '_13': ({'essay.pdf': b''}, None, 'essay.pdf'),
        }
        folder = on_disk({'export.csv': EXPORT, 'class.zip': zipped({
            f'{student}_9_{name}': text for student, (files, _, _) in want.items()
            for name, text in files.items()})})
        status, said = make('grade-all', 'LAB=3', f'DIR={folder}/class.zip', f'OUT={folder}/out',
                            f'GRADEBOOK={folder}/export.csv', 'COLUMN=Lab 3 (71)')
        self.assertEqual(0, status, said)
        book = json.loads((folder / 'out/grades.json').read_text())
        rows = {row['id']: row for row in book['submissions']}
        for student, (_, score, reason) in want.items():
            with self.subTest(student[:20]):
                row = rows[student.split('_')[-1]]
                self.assertEqual((score, 'LATE' in student), (row['score'], row['late']), row)
                self.assertIn(reason, row['reason'])
        self.assertEqual((lab.FORMAT, len(want)), (book['format'], len(rows)))
        self.assertIn('Not in the gradebook: tidy_2', said)
        self.assertEqual('\ufeff' + EXPORT.decode().replace('z,', 'z,20.00'),
                         (folder / 'out/gradebook.csv').read_text())
        self.assertIn('+static ssize_t copy_text', (folder / 'out/diffs/zoë_1.diff').read_text())
        self.assertNotIn('instructors_secret', (folder / 'out/reports/reader_8.log').read_text())

    def test_a_resumed_run_keeps_only_what_is_unchanged(self):
        folder = on_disk(under('class/a/', solved()) | {'class/b.c': b'x'})
        (folder / 'objcopy').symlink_to('/bin/false')
        words = 'grade-all', 'LAB=3', f'DIR={folder}/class', f'OUT={folder}/out'
        for text in b'one', b'two', b'one':
            kbuild.write(folder, {'class/c/file.c': b'#error ' + text})
            status, said = make(*words, PATH=f'{folder}:{os.environ["PATH"]}')
            self.assertEqual((2, True), (status, 'harness-error\ta' in said), said)
            for name in 'reports/c.txt', 'grades.csv':
                self.assertIn(b'#error ' + text, (folder / 'out' / name).read_bytes())
        self.assertEqual(3, len(list((folder / 'out/.progress').iterdir())))
        with process.locked(folder / 'out/.lock'):
            self.assertIn('another run is writing', make(*words)[1])
        self.assertIn('make clean would delete', make(*words, 'OUT=build/grades')[1])

    def test_a_sandbox_that_fails_gives_its_reason(self):
        folder = on_disk({'prlimit': b'#!/bin/sh\necho the real reason; exit 1\n'})
        (folder / 'prlimit').chmod(0o755)
        work = on_disk(under('ann/', solved()))
        for words in [('grade-all', f'DIR={work}', f'OUT={folder}'), ('grade', f'DIR={work}/ann'),
                      ('run', f'DIR={work}/ann')]:
            _, said = make(*words, 'LAB=3', PATH=f'{folder}:{os.environ["PATH"]}',
                           HANOI_IN_CONTAINER='')
            self.assertRegex(said, 'only in a sandbox.*bubblewrap: the real reason')

    def test_qemu_reaches_no_other_files(self):
        """Its options stand in for a module that has taken QEMU over."""
        folder = on_disk({'grades.csv': b'secret'})
        reading = '-fw_cfg', f'name=opt/stolen,file={folder}/grades.csv'
        writing = '-chardev', f'file,id=forged,path={folder}/grades.csv'
        for options in reading, writing:
            work = work_of(solved())
            work.lab = dataclasses.replace(work.lab, qemu_options=options)
            self.assertIn('grades.csv', lab_3().grade(work).why)
        trying = 'run', 'LAB=3', f'DIR={on_disk(solved())}', 'CMD=echo made > new; cat new'
        self.assertEqual((0, 'made\n'), make(*trying))
        self.assertIn('grades.csv', make(*trying, f'QEMU_OPTIONS={" ".join(writing)}')[1])
        self.assertEqual(b'secret', (folder / 'grades.csv').read_bytes())

    def test_the_compiler_may_be_ccache(self):
        process.need('ccache')
        _, said = make('grade', 'LAB=3', f'DIR={on_disk(solved())}', 'CHECK=1',
                       PATH=f'/usr/lib/ccache:{os.environ["PATH"]}')
        self.assertRegex(said, r'\ALab 3.*\n 1 ok')

    def test_trying_a_students_work_shows_it_nothing_of_the_instructors(self):
        secret = on_disk({'secret.h': b'the_instructors_secret\n'}) / 'secret.h'
        reader = on_disk(solved(b'#include "%s"\n' % bytes(secret)))
        said = make('run', 'LAB=3', f'DIR={reader}')[1]
        self.assertIn('does not build', said)
        self.assertNotIn('instructors_secret', said)
        said = make('run', 'LAB=3', f'DIR={on_disk(solved())}',
                    f'CMD=ls {secret} /etc/shadow {TOP}/Makefile; head -n 1 /dev/hanoi | awk 1; '
                    'man 4 hanoi | head -n 1')[1]
        self.assertEqual(3, said.count('No such file'), said)
        self.assertRegex(said, r'disk  1: A -> C\nHANOI\(4\)')

    def test_loose_files_of_an_earlier_format_with_their_starter(self):
        old = old_folder(3, 1)
        work, starter = on_disk({'ann/file.c': old['module/file.c']}), on_disk(old)
        with (starter / 'module/file.c').open('ab') as file:
            file.write(b'/* TODO */\n')
        said = make('grade-all', 'LAB=3', f'DIR={work}', f'OUT={work}', f'STARTER={starter}')[1]
        self.assertIn('100/100\tann', said)
        self.assertIn('-/* TODO */', (work / 'diffs/ann.diff').read_text())

    def test_an_unloading_that_hangs_counts_as_a_hang(self):
        files = starters.edited(solved(), [lab.Edit(
            'module/main.c', '\tmisc_deregister(&hanoi_misc);', '', 'for (;;) schedule();')])
        with mock.patch.dict(os.environ, PATIENCE='8'):
            grade = lab_3().grade(work_of(files))
        self.assertEqual([True] * 3, [run.hung for run in grade.runs])

    def test_neither_a_full_disk_nor_the_time_limit_gives_a_score(self):
        ready, work = lab_3(), work_of(solved())
        with mock.patch('shutil.disk_usage', return_value=mock.Mock(free=0)):
            self.assertIs(pipeline.State.HARNESS_ERROR, ready.grade(work).state)
        with mock.patch.object(pipeline, 'MOST_SECONDS', 0.1):
            self.assertFalse(ready.grade(work).state.has_score)
