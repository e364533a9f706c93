# SPDX-License-Identifier: GPL-2.0
"""Telling a kernel report from a word in the log.

Anyone can log "WARNING:" or "BUG:". A report is a message of the kernel's own
that starts in one of the kernel's ways, and has the kernel's frame or stack
trace with it.
"""
import enum
import re
from dataclasses import dataclass


class Kind(enum.Enum):
    WARNING = enum.auto()
    OOPS = enum.auto()
    SANITIZER = enum.auto()
    LOCKDEP = enum.auto()
    STALL = enum.auto()
    OUT_OF_MEMORY = enum.auto()


@dataclass(frozen=True)
class Message:
    level: int
    from_kernel: bool   # and not from a program that wrote to /dev/kmsg
    text: str


@dataclass(frozen=True)
class Report:
    kind: Kind
    headline: str
    lines: tuple[str, ...] = ()


KERN_WARNING = 4
LINE = re.compile(r'<(\d+)>(?:\[ *\d+\.\d+\] ?)?(?:\[ *[TC]\d+\] ?)?(.*)')

# First lines that only the kernel's reporting code writes.
CERTAIN = {
    Kind.WARNING: r'WARNING: CPU: \d+ PID: \d+ at |WARNING: .*\bat .*, CPU#\d+: |'
                  r'\S+: (page allocation failure: order|vmalloc error: size)|'
                  r'BUG: Bad rss-counter state|BUG: MAX_\w+ too low|irq \d+: nobody cared',
    Kind.OOPS: r'Kernel panic - not syncing: |kernel BUG at \S+!|Internal error: |'
               r'(Oops: )?[\w -]+(, [^:]*)?: [0-9a-f]{4} \[#\d+\]|'
               r'BUG: (kernel NULL pointer dereference|unable to handle page fault)\b.* address: |'
               r'Unable to handle kernel .* at virtual address ',
    Kind.SANITIZER: r'BUG: (KASAN|KFENCE|KCSAN|KMSAN): .* in \S|UBSAN: [\w-]+ in \S+:\d+',
    Kind.STALL: r'(watchdog: )?BUG: (soft|workqueue) lockup - |rcu: INFO: \w+ .*detected .*stall|'
                r'INFO: task .*:\d+ blocked for more than \d+ seconds',
    Kind.OUT_OF_MEMORY: r'(Memory cgroup o|O)ut of memory\b.*: Killed process \d+',
}
# First lines that count only with lockdep's frame round them, or a stack trace after them.
POSSIBLE = re.compile(r'(\[ )?(BUG|WARNING)\b|INFO: trying to register non-static key')
# Warnings whose own words say more than their place does.
SAYS_WHY = re.compile('ODEBUG|DMA')
RULE = re.compile(r'={8,}')
KERNEL_VERSION = re.compile(r'\d+\.\d+\S* #\d+.* ([Nn]ot tainted|Tainted:)')
TRACE = re.compile(r'CPU: \d+ (UID: \d+ )?PID: \d+ Comm: ')
FRAME = re.compile(r'(?P<function>[\w.]+)\+0x(?P<offset>[0-9a-f]+)/0x[0-9a-f]+'
                   r'(?: \[(?P<module>\w+)[^]]*\])?')
CLUTTER = re.compile(r' *(\? |</?(TASK|IRQ)>|(R[A-Z0-9]{2}|E[A-Z]{2}|[CD]R\d|[CDFG]S|Code|x\d+ ?): '
                     r'|Hardware name: |Tainted: |Modules linked in|$)(?<![RE]IP: )|RIP: 0033')

# The bits of /proc/sys/kernel/tainted that a report sets.
TAINTS = {1 << 5: Kind.SANITIZER, 1 << 7: Kind.OOPS, 1 << 9: Kind.WARNING, 1 << 14: Kind.STALL}


def messages(console: str) -> list[Message]:
    """Read a console whose format is console_msg_format=syslog."""
    found = (LINE.match(line.rstrip('\r')) for line in console.split('\n'))
    return [Message(int(each[1]) % 8, int(each[1]) < 8, each[2]) for each in found if each]


def _has_the_kernels_trace(following: list[str]) -> bool:
    """A module that calls dump_stack() itself is only debugging."""
    for number, line in enumerate(following[:20]):
        if TRACE.match(line):
            frames = (FRAME.match(each.lstrip(' ')) for each in following[number:])
            callers = (frame for frame in frames
                       if frame and not re.match('(dump|show)_', frame['function']))
            return not next(callers, {'module': None})['module']
        if POSSIBLE.match(line):
            break
    return False


def _kind(lines: list[str], at: int) -> Kind | None:
    for kind, pattern in CERTAIN.items():
        if re.match(pattern, lines[at]):
            return kind
    if not POSSIBLE.match(lines[at]):
        return None
    following = lines[at + 1:at + 80]
    if at and RULE.match(lines[at - 1]) and following and KERNEL_VERSION.match(following[0]):
        return Kind.LOCKDEP
    return Kind.WARNING if _has_the_kernels_trace(following) else None


def first_report(log: list[Message]) -> Report | None:
    own = [message for message in log if message.from_kernel]
    lines = [message.text for message in own]
    for at, message in enumerate(own):
        if message.level <= KERN_WARNING and (kind := _kind(lines, at)):
            # What a WARN() has to say stands between its "cut here" line and its first line.
            start = at - 1 if at > 1 and 'cut here' in lines[at - 2] else at
            body = []
            for line in lines[start:at + 200]:
                if re.match(r'Memory state around|---\[ end |Kernel Offset', line):
                    break
                if not CLUTTER.match(line):
                    body.append(line)
            headline = lines[start] if SAYS_WHY.match(lines[start]) else lines[at]
            return Report(kind, headline, tuple(body[:110]))
    return None


def report_of_taint(taint: int) -> Report | None:
    """The kernel remembers a report even if the console never showed it."""
    for bit, kind in TAINTS.items():
        if taint & bit:
            return Report(kind, f'a report that is not in the log, but left the taint flag {bit}')
    return None


def progress(log: list[Message], word: str) -> list[int] | None:
    """The numbers of the last "hanoi-vm: WORD N..." that the guest's scripts logged."""
    for message in reversed(log):
        if not message.from_kernel and message.text.split()[:2] == ['hanoi-vm:', word]:
            return [int(each) for each in message.text.split()[2:] if each.isdigit()]
    return None
