# SPDX-License-Identifier: GPL-2.0
"""What is said of a student's code besides its marks: its diff, and the tools' remarks."""
import re
import shutil
from pathlib import Path

from harness import debug_kernel, kbuild, process
from harness.machine import Sandbox

from . import sandbox
from .intake import Work

REMARK = re.compile(r'^((?:module|tests)/\S+?:\d+)(?::\d+)?: (warning|sparse|WARNING|ERROR): (.*)',
                    re.M)
TOOLS = {'warning': 'compiler', 'sparse': 'sparse', 'WARNING': 'checkpatch', 'ERROR': 'checkpatch'}


def diff(work: Work) -> str:
    """From the class's starter to the work, for the files that the student changed."""
    folder, starter, names = process.scratch(), work.handout.starter, sorted(work.changed())
    kbuild.write(folder / 'starter', {name: starter.get(name, b'') for name in names})
    kbuild.write(folder / 'work', work.sources)
    text = ''.join(process.attempt('diff', '--text', '--unified', f'--label=starter/{name}',
                                   f'--label=work/{name}', f'starter/{name}', f'work/{name}',
                                   cwd=folder)[1] for name in names)
    shutil.rmtree(folder)
    return text


def remarks(work: Work, build_messages: str, box: Sandbox) -> list[str]:
    """checkpatch gets the diff, so that it speaks only of the student's own lines."""
    folder, scripts = process.scratch(), debug_kernel.source() / 'scripts'
    (folder / 'diff').write_text(diff(work))
    command = [str(scripts / 'checkpatch.pl'), '--no-tree', '--no-signoff', '--terse', '--showfile',
               '--ignore=SPDX_LICENSE_TAG,COMMIT_MESSAGE', 'diff']
    _, said = sandbox.run(box, command, folder, [scripts, *Path('/usr/share').glob('perl*')], 10)
    shutil.rmtree(folder)
    return list(dict.fromkeys(f'{place}: {TOOLS[kind]}: {text[:200]}'
                              for place, kind, text in REMARK.findall(build_messages + said)))
