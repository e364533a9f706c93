# SPDX-License-Identifier: GPL-2.0
"""What the course's tests share."""
import io
import os
import subprocess
import tarfile
import zipfile

from grader import starters
from grader.commands import test_labs
from harness import kbuild, process, settings


def folder_of(number):
    return starters.starter(number) | starters.label(number)


def old_folder(number, folder_format):
    """A real folder of an earlier format, with a right solution in it."""
    return test_labs.old_folders()[f'lab{number}-format-{folder_format}']


STARTER = folder_of(3)
RIGHT = starters.solution(3)['module/file.c']


def solved(more=b''):
    return STARTER | {'module/file.c': RIGHT + more}


def under(prefix, files):
    return {prefix + name: text for name, text in files.items()}


def on_disk(files):
    folder = process.scratch()
    kbuild.write(folder, files)
    return folder


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, 'w', zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def tarred(files, mode='w:gz'):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=mode) as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text))
    return data.getvalue()


def make(*words, top=settings.TOP, **environment):
    """Return the status and all the output. The settings of the make that runs us are left out."""
    ours = {*settings.names('HANOI_SETTINGS'), 'PYTHONPATH'}
    environment = {name: os.environ[name] for name in os.environ.keys() - ours} | environment
    ran = subprocess.run(['make', '-s', *words], cwd=top, env=environment, text=True,
                         stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    return ran.returncode, ran.stdout
