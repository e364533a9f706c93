# SPDX-License-Identifier: GPL-2.0
"""A base image for the tests that use containers, so that they need no image registry."""
from . import cache, debian, process
from .arch import host
from .settings import TOP, say

IMAGE = 'localhost/hanoi-test-base:13'


def for_containers() -> dict[str, str]:
    """Make the image from this machine's Debian mirror. Return the variables that choose it."""
    process.need('podman', 'base-image')
    if process.attempt('podman', 'image', 'exists', IMAGE)[0]:
        say(f'Making the image {IMAGE}')
        folder = process.scratch()
        (folder / cache.SCRATCH).mkdir()
        mirror, archive = debian.Archive(folder, host().name, 'trixie').mirror, folder / 'base.tar'
        process.run('mmdebstrap', '--variant=minbase', 'trixie', archive, mirror)
        process.run('podman', 'import', archive, IMAGE)
    return {'CONTAINERS_CONF': f'{TOP}/tests/support/containers.conf',
            'HANOI_DEBIAN_IMAGE': IMAGE, 'HANOI_ENGINE': 'podman'}
