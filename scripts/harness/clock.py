# SPDX-License-Identifier: GPL-2.0
"""How long a guest has really had, so that a busy host is not taken for a hang."""
import os
import time
from pathlib import Path

TICKS = os.sysconf('SC_CLK_TCK')


class Clock:
    """While QEMU wants a processor, only the time that it gets counts. Asleep, all time does."""

    def __init__(self, pid: int) -> None:
        self._process = Path(f'/proc/{pid}')
        self._wall = time.monotonic()
        self.used = self._sample()[1]   # QEMU's processor time since it started
        self.charged = self.elapsed = 0.0

    def _sample(self) -> tuple[bool, float]:
        """Whether any thread is awake or has been stopped, and the processor time used so far."""
        try:
            threads = [_fields(each) for each in (self._process / 'task').iterdir()]
            whole = _fields(self._process)
        except OSError:
            return True, 0.0
        return any(each[0] != 'S' for each in threads), (int(whole[11]) + int(whole[12])) / TICKS

    def tick(self) -> None:
        now = time.monotonic()
        if now - self._wall < 0.1:
            return
        awake, used = self._sample()
        # A long gap between two ticks means that the harness itself was not running.
        passed = min(now - self._wall, 1.0)
        self.charged += min(passed, max(used - self.used, 0)) if awake else passed
        self.elapsed += now - self._wall
        self._wall, self.used = now, max(used, self.used)

    @property
    def starved(self) -> bool:
        return self.elapsed > 5 + 4 * self.charged


def _fields(process: Path) -> list[str]:
    """The fields of proc_pid_stat(5) from the state on."""
    return (process / 'stat').read_text().rpartition(')')[2].split()
