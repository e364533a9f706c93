#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0
"""The ioctls of /dev/hanoi, from Python; hanoi(4) describes them."""
import fcntl
import struct

# The layouts of <linux/hanoi.h>, in the notation of the struct module.
U32 = struct.Struct('=I')
U64 = struct.Struct('=Q')
INFO = struct.Struct('=QQII')           # moves, skip, disks, goal
MOVE = struct.Struct('=QBBB5x')         # number, disk, from, to
PUZZLE = struct.Struct('=3B5x64s64s64sI4x')     # three heights, three stacks, goal

WRITE, READ = 1, 2


def request(direction: int, number: int, layout: struct.Struct) -> int:
    """What _IOW(), _IOR() and _IOWR() compute on x86 and Arm."""
    return direction << 30 | layout.size << 16 | ord('h') << 8 | number


SET_DISKS = request(WRITE, 0x92, U32)
SET_SKIP = request(WRITE, 0x94, U64)
GET_INFO = request(READ, 0x95, INFO)
GET_MOVE = request(WRITE | READ, 0x96, MOVE)
SET_PUZZLE = request(WRITE, 0x97, PUZZLE)

# Read-only, so that these calls change nothing for anyone else. Unbuffered, or
# Python would keep lines of the old puzzle after a new one is set.
with open('/dev/hanoi', 'rb', buffering=0) as device:
    fcntl.ioctl(device, SET_DISKS, U32.pack(64))
    moves, _, disks, goal = INFO.unpack(fcntl.ioctl(device, GET_INFO, bytes(INFO.size)))
    print(f'{disks} disks reach peg {goal} in {moves} moves')

    _, disk, source, target = MOVE.unpack(fcntl.ioctl(device, GET_MOVE, MOVE.pack(2**63, 0, 0, 0)))
    print(f'half way, disk {disk} goes from peg {source} to peg {target}')

    fcntl.ioctl(device, SET_SKIP, U64.pack(moves - 1))
    print('the last line:', device.read().decode(), end='')

    # Disk 2 on disk 1, on the first peg.
    fcntl.ioctl(device, SET_PUZZLE, PUZZLE.pack(2, 0, 0, bytes([1, 2]), b'', b'', 2))
    print(device.read().decode(), end='')
