# SPDX-License-Identifier: GPL-2.0
"""The student's commands, and the labs as data. make test-labs tests the marks themselves."""
import re
import shutil
import unittest
import zipfile
from unittest import mock

from grader import fixtures, lab, starters
from harness import kbuild, process
from harness.settings import TOP
from support import make, old_folder, on_disk, solved

OWN_LAB = b'''title = "an off-by-one"
work_on = "module/ioctl.c"
starter.edit = [{ file = "module/ioctl.c", replace = "skip <= hf", text = "skip < hf" }]
check = [{ title = "it reads", points = 60, tests = ["read.two_disks_to_the_letter"] },
         { title = "it skips", points = 40, tests = ["ioctl.a_skip_reaches_any_move"] }]
'''


def checkout():
    """A copy, so that the tests leave nothing in the real grades/."""
    top = process.scratch() / 'hanoi'
    shutil.copytree(TOP, top, ignore=shutil.ignore_patterns('.git', 'build', 'grades', 'lab[0-9]*'))
    return top


class Labs(unittest.TestCase):
    def test_each_is_out_of_100_in_each_format_and_names_real_tests(self):
        for number in lab.numbers():
            for folder_format in range(lab.load(number).since, lab.FORMAT + 1):
                chosen = lab.load(number, folder_format)
                fixtures.steps_of(chosen)
                self.assertEqual(100, chosen.full_marks)

    def test_rewording_the_drivers_comments_breaks_none(self):
        driver = {name: re.sub(rb'/\*.*?\*/', b'/* Other words. */', text, flags=re.S)
                  for name, text in kbuild.driver().items()}
        with mock.patch.object(kbuild, 'driver', return_value=driver):
            for chosen in map(lab.load, lab.numbers()):
                self.assertTrue(starters.starter.__wrapped__(chosen.number))
                self.assertTrue(starters.solution(chosen.number))


class Commands(unittest.TestCase):
    def test_a_students_day(self):
        top = checkout()
        self.assertIn('labs/start/chapter.md', make('lab', top=top)[1])
        self.assertIn('compile_commands.json LAB=7', make('lab', 'LAB=07', top=top)[1])
        self.assertIn('is already there', make('lab', 'LAB=7', top=top)[1])
        self.assertIn('holds lab 7, not lab 4', make('grade', 'LAB=4', 'DIR=lab7', top=top)[1])
        self.assertIn('For the first step:\nHint 1', make('hint', 'LAB=7', top=top)[1])
        report = make('grade', 'LAB=7', top=top)[1]
        self.assertRegex(report, r'(?s)\AFix this first.{,300}use-after-free.{,200}module/\w+\.c:')
        self.assertRegex(make('lab', top=top)[1], r'(?s)7 +0/100.*Next: make grade LAB=7')
        for number in 1, 2:
            self.assertIn(f'":\nHint {number}', make('hint', 'LAB=7', top=top)[1])
        (top / 'lab7/module/file.c').write_text('#error a slip\n')
        make('grade', 'LAB=7', top=top)
        self.assertIn('#error a slip', make('hint', 'LAB=7', top=top)[1])

    def test_submit_keeps_a_file_with_a_main(self):
        folder = on_disk(solved(b'#ifndef __KERNEL__\nint main(void) { }\n#endif\n'))
        make('submit', 'LAB=3', f'DIR={folder}', f'OUT={folder}/work.zip')
        self.assertIn(b'int main', zipfile.ZipFile(folder / 'work.zip').read('lab3/module/file.c'))

    def test_run_has_reload_and_names_the_line_of_an_oops(self):
        folder = on_disk(solved())
        said = make('run', 'LAB=3', f'DIR={folder}', 'CMD=sed -i "s/ssize_t total = 0/'
                    'ssize_t total = *(volatile int *)8/" module/file.c; reload; cat /dev/hanoi')[1]
        line = 1 + solved()['module/file.c'].split(b'ssize_t total = 0')[0].count(b'\n')
        self.assertRegex(said, rf'(?s)Reloaded.*module/file.c:{line}\b')

    def test_a_new_ioctl_costs_an_old_folder_nothing(self):
        """The steps of docs/contributing.md, but for the handler, which the folder lacks."""
        top = checkout()
        for name, old, new in [
            ('module/uapi/linux/hanoi.h', '#define HANOI_IOC_GET_BOARD',
             "#define HANOI_IOC_NEW _IOW('h', 0x99, __u32)\n#define HANOI_IOC_GET_BOARD"),
            ('tests/device/common.h', 'REQUESTS 9', 'REQUESTS 10'),
            ('tests/device/common.c', 'HANOI_IOC_GET_BOARD,\n};',
             'HANOI_IOC_GET_BOARD, HANOI_IOC_NEW,\n};'),
            ('tests/device/model_test.c', '#define ACT(name)',
             'static const char *act_new(struct slot *slot)\n'
             '{ return call(slot, HANOI_IOC_NEW, text, 0); }\n#define ACT(name)'),
            ('tests/device/model_test.c', 'ACT(fdinfo),', 'ACT(fdinfo), ACT(new),'),
        ]:
            self.assertIn(old, (top / name).read_text())
            (top / name).write_text((top / name).read_text().replace(old, new))
        said = make('grade', 'LAB=5', f'DIR={on_disk(old_folder(5, 3))}', top=top)[1]
        self.assertIn('Score: 100/100', said)

    def test_an_instructors_own_lab(self):
        top = checkout()
        kbuild.write(top / 'labs', {'40/lab.toml': OWN_LAB, '41/lab.sh': b'',
                                    '42/lab.toml': OWN_LAB.replace(b'points', b'pionts')})
        make('lab', 'LAB=40', top=top)
        self.assertIn('Score: 60/100', make('grade', 'LAB=40', top=top)[1])
        kbuild.write(top / 'labs', {'40/solutions/wrong-x.patch': b'\n--- a/x.c\n+++ b/x.c\n'
                                                                  b'@@ -1 +1 @@\n-a\n+b\n'})
        self.assertIn('40/solutions/wrong-x.patch', make('test-labs', 'LAB=40', top=top)[1])
        kbuild.write(top / 'labs', {'43/lab.toml': OWN_LAB.replace(
            b'"ioctl.a_skip_reaches_any_move"', b'{ name = "calls.races", parties = ["raed"] }')})
        make('lab', 'LAB=43', top=top)
        self.assertIn('called raed, only read lseek', make('grade', 'LAB=43', top=top)[1])
        self.assertIn('CHANGELOG.md', make('lab', 'LAB=41', top=top)[1])
        self.assertIn("42/lab.toml: there is no key 'pionts'", make('lab', 'LAB=42', top=top)[1])
