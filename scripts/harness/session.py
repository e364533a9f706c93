# SPDX-License-Identifier: GPL-2.0
"""Running commands in a guest, one at a time. scripts/guest/steps is the other end."""
import contextlib
import dataclasses
import math
import os
import re
import time

from . import kernel_log
from .clock import Clock
from .guest import BOOT_PATIENCE, Ending, Guest, Stream
from .machine import SCRIPTS, Machine
from .results import Result, Status, Transcript, judge

# Past this much output the middle is dropped; and a kernel that has made a
# report and goes on logging is stopped.
FLOOD = 1 << 18


class Session:
    """It boots a guest when it needs one, and ends it after any trouble in the kernel.

    No later result could be trusted: lockdep and KASAN, for example, report only once.
    """

    def __init__(self, machine: Machine, patience: float, prologue: str = 'true') -> None:
        machine.add('main', SCRIPTS / 'steps')
        self.machine, self.patience, self.prologue = machine, patience, prologue
        # Once the kernel has made a report, a silence this long ends the command.
        self.patience_after_a_report = math.inf
        self.deadline = math.inf    # by time.monotonic(); no command runs past it
        # Each guest gets these in its job once it has booted, so they can be made while it boots.
        self.late_files: dict[str, bytes] = {}
        self._stack = contextlib.ExitStack()
        self._guest: Guest | None = None
        self._input = self._count = 0
        self.running = False
        self.boot_seconds = 0.0     # of processor time, which shows how slow the host is

    def start(self) -> Guest:
        """Start QEMU, if need be. The guest boots and runs the prologue by itself."""
        if not self._guest:
            theirs, self._input = os.pipe()
            self._stack.callback(os.close, self._input)
            self._guest = self._stack.enter_context(Guest(self.machine, theirs))
            os.close(theirs)
            self._send(self.prologue)
        return self._guest

    def _send(self, command: str, content: bytes = b'') -> None:
        self._count += 1
        with contextlib.suppress(BrokenPipeError):
            os.write(self._input, f'{self._count} {command}\n'.encode() + content)

    def boot(self) -> Result:
        """Wait until the guest is ready for commands."""
        # On a busy host, QEMU's emulation of two processors now and then crashes in early boot.
        # Nothing has been tested by then, so it is safe to start again, as it is after a stall.
        for _ in range(3):
            guest = self.start()
            seen = self._listen(2 * BOOT_PATIENCE)  # The prologue is given as long again.
            if guest.qemu.poll() is None or guest.wait()[0] is not Ending.CRASH:
                break
            self.abandon()
        for name, content in self.late_files.items():
            if judge(seen, is_test=False).status is Status.PASSED:
                seen = self._exchange(f'receive {name} {len(content)}', BOOT_PATIENCE, content)
        self.running = judge(seen, is_test=False).status is Status.PASSED
        self.boot_seconds = Clock(guest.pid).used
        if not self.running:
            self.abandon()
            seen = dataclasses.replace(seen, breakdown=seen.breakdown or 'the guest did not start')
        return judge(seen, is_test=False)

    def _exchange(self, command: str, patience: float, content: bytes = b'') -> Transcript:
        self._send(command, content)
        return self._listen(patience)

    def _listen(self, patience: float) -> Transcript:
        """Wait for the latest command. The patience starts again at each output, up to a flood."""
        guest = self.start()
        # A module can write to the log, but cannot start a line there. The status is not in it.
        logged_end = re.compile(rb'^<10>[^\n]*hanoi-vm: ended %d\r?\n' % self._count, re.M)
        written_end = re.compile(rb'\n@@ ended %d (\d+)\n' % self._count)
        clock, console, output = Clock(guest.pid), bytearray(), bytearray()
        last_output, searched, has_report = 0.0, 0, False
        while True:
            end = written_end.search(output)
            if end and logged_end.search(console):
                seen = Transcript(exit_status=int(end[1]))
                break
            clock.tick()
            silence = clock.charged - last_output
            if silence > self.patience_after_a_report and len(console) != searched:
                has_report = bool(kernel_log.first_report(_messages(console)))
                searched = len(console)
            if guest.silent:
                seen = Transcript(breakdown=guest.wait()[1])
                break
            if silence > patience or has_report:
                seen = Transcript(out_of_patience=True)
                break
            if clock.elapsed > 20 * (patience + last_output) or time.monotonic() > self.deadline:
                seen = Transcript(breakdown='the machine was too busy to run the guest')
                break
            for stream, data in guest.read():
                if stream is Stream.CONSOLE:
                    console += data
                    continue
                output += data
                if len(output) < FLOOD:
                    last_output = clock.charged
            if len(console) > 2 * FLOOD and kernel_log.first_report(_messages(console)):
                seen = Transcript()
                break
            for each in console, output:
                if len(each) > 2 * FLOOD:
                    del each[FLOOD // 2:-FLOOD // 2]
        text = written_end.sub(b'', output).decode(errors='replace')
        return dataclasses.replace(seen, log=_messages(console), starved=clock.starved, output=text)

    def run(self, command: str, is_test: bool = True) -> Result:
        """Run a line of shell. If it @is_test, it must also report its cases."""
        if not self.running and (boot := self.boot()).status is not Status.PASSED:
            return boot
        result = judge(self._exchange(command, self.patience), is_test)
        if result.status not in (Status.PASSED, Status.FAILED):
            self.abandon()
        return result

    def shut_down(self) -> Result:
        """Let the guest stop by itself, for the sake of what the kernel says meanwhile."""
        if not self.running:
            return judge(Transcript(exit_status=0), is_test=False)
        seen = self._exchange('finish', self.patience)
        self.abandon()
        if finished := kernel_log.progress(seen.log, 'finished'):
            seen = dataclasses.replace(seen, exit_status=finished[0], taint=finished[1])
        return judge(seen, is_test=False)

    def abandon(self) -> None:
        self._stack.close()
        self._guest, self.running = None, False

    def __enter__(self) -> 'Session':
        return self

    def __exit__(self, *_: object) -> None:
        self.abandon()


def _messages(console: bytearray) -> list[kernel_log.Message]:
    return kernel_log.messages(console.decode(errors='replace'))
