# SPDX-License-Identifier: GPL-2.0
"""Finding the students in a download, and the work in what each one handed in."""
import unittest
from unittest import mock

from grader import archives, handout, intake, lab, starters, students
from support import RIGHT, STARTER, folder_of, old_folder, on_disk, solved, tarred, under, zipped

CHECKOUT = starters.solution(3) | {'userspace/client/main.c': b''}


def find(data, number=3):
    tree = archives.read(archives.in_folder(on_disk({'work.zip': data})))
    work = intake.find(handout.todays(lab.load(number)), tree)
    intake.account_for(work, set())
    return work


class Packaging(unittest.TestCase):
    def test_ordinary_packaging_gives_the_same_work(self):
        for kind, data in {
            'zip': zipped(solved()), 'tar': tarred(under('./', solved())),
            'nested': zipped(under('Ada L/week 3/lab3/', solved())),
            'from a Mac': zipped(solved() | under('__MACOSX/', STARTER) | {'module/._a.c': b'x'}),
            'from Windows': zipped({name.replace('/', '\\'): text.replace(b'\n', b'\r\n')
                                    for name, text in solved().items()}),
            'UTF-16': zipped(STARTER | {'module/file.c': RIGHT.decode().encode('utf-16')}),
            'a lone file': zipped({'file.c': RIGHT}), 'renamed': zipped({'File (1).c': RIGHT}),
            'no subfolder': zipped({n: text for n, text in solved().items() if 'uapi' not in n}),
            'a zip in a tar': tarred({'ada/work.zip': zipped(solved())}),
            'a zip beside a program': zipped({'lab3.zip': zipped(solved()), 'mytest.c': b'x'}),
            'a checkout': zipped(under('hanoi/', CHECKOUT | under('lab3/', solved()))),
            'two labs': zipped(under('lab3/', solved()) | under('lab2/', folder_of(2))),
            'a fresh starter too': zipped(under('a/', STARTER) | under('b/', solved())),
        }.items():
            with self.subTest(kind):
                work = find(data)
                self.assertEqual({'module/file.c'}, work.changed())
                self.assertEqual(RIGHT, work.sources['module/file.c'])

    def test_an_overlay_is_work_like_a_c_file(self):
        text = starters.solution(18)['module/machine.dtso']
        work = find(zipped({'Machine (1).dtso': text.replace(b'\n', b'\r\n')}), 18)
        self.assertEqual({'module/machine.dtso': text}, work.sources)
        with self.assertRaisesRegex(archives.Unidentified, 'also work.zip/module/machine.dts'):
            find(zipped(folder_of(18) | {'module/machine.dts': text}), 18)

    def test_the_unclear_is_refused_with_its_cause(self):
        for words, data in {
            'is the solution': zipped(CHECKOUT), 'holds lab 2': zipped(folder_of(2)),
            'different work': zipped(under('a/', solved()) | under('b/', solved(b'\n'))),
            'also work.zip/module/file.c.txt': zipped(STARTER | {'module/file.c.txt': RIGHT}),
            'there is also work.zip/work.rar': zipped(STARTER | {'work.rar': b''}),
            'also work.zip/file.c': zipped(under('lab3/', STARTER) | {'file.c': RIGHT}),
            'says format 1.* FORMAT=1': zipped(solved() | {'lab.txt': b'format 1\nlab 3\n'}),
            'a later release': zipped(solved() | {'lab.txt': b'format 99\nlab 3\n'}),
            'damaged': zipped(solved())[:900], 'cut short': tarred(solved(), 'w')[:512 * 3],
            'outside its own folder': tarred({'../file.c': RIGHT}),
            'no C file': zipped({'essay.pdf': b''}), 'larger than 50 MB': bytes(50_000_001),
            '20,000 files': zipped({str(n): b'' for n in range(20_001)}),
            '200 MB': zipped({f'{n}.zip': zipped({f'{m}.c': bytes(999_999) for m in range(70)})
                              for n in range(3)}),
        }.items():
            with self.subTest(words), self.assertRaisesRegex(archives.Unidentified, words):
                find(data)

    def test_a_lone_file_goes_to_its_own_folder(self):
        work = find(zipped({'moves_test.c': starters.solution(6)['tests/moves_test.c']}), 6)
        self.assertEqual((lab.FORMAT, {'tests/moves_test.c'}), (work.lab.format, work.changed()))

    def test_a_folder_knows_what_it_began_with_after_the_driver_has_changed(self):
        reworded = {name: text + b'/* Other words. */' for name, text in STARTER.items()}
        with mock.patch.object(starters, 'starter', return_value=reworded):
            self.assertEqual(set(), find(zipped(STARTER)).changed())
            for folder_format in 1, 2, 3:
                work = find(zipped(old_folder(3, folder_format)))
                self.assertEqual((folder_format, {'module/file.c'}, {}, []),
                                 (work.lab.format, work.changed(), work.borrowed(), work.doubts))
            with self.assertRaisesRegex(archives.Unidentified, 'as in the starter'):
                find(zipped(STARTER | {'module/file.c.txt': RIGHT}))


class Downloads(unittest.TestCase):
    def check(self, files, want):
        for download in on_disk(files), *on_disk({'a.zip': zipped(files),
                                                  'b.zip': zipped(under('all/', files))}).iterdir():
            found = students.find(download)[0]
            self.assertEqual(want, [(each.owner.name, each.owner.id, each.late,
                                     sorted(name.split('/')[-1] for name in each.read()))
                                    for each in found])

    def test_canvas(self):
        self.check({'lovelaceada_LATE_71_5_file-1.c': b'', 'lovelaceada_LATE_71_6_a_2_b.h': b'',
                    'müllerjörg_8_7_lab3.zip': zipped({'x.c': b''}), 'turing_9_text.html': b'',
                    'LATE_anon_x9Y_3_file.c': b''},
                   [('anon', 'x9Y', True, ['file.c']),
                    ('lovelaceada', '71', True, ['a_2_b.h', 'file-1.c']),
                    ('müllerjörg', '8', False, ['x.c']), ('turing', '9', False, ['text.html'])])

    def test_moodle(self):
        self.check({'Ada L_4_assignsubmission_file_/file.c': b'',
                    'Ada L_4_assignsubmission_onlinetext/onlinetext.html': b'',
                    'Ada L_5_assignsubmission_file_my_file.c': b''},
                   [('Ada L', '4', None, ['file.c', 'onlinetext.html']),
                    ('Ada L', '5', None, ['my_file.c'])])
