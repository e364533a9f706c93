# SPDX-License-Identifier: GPL-2.0
"""make bench: the driver natively and in a guest, and the client. A missed target fails it."""
import re
import resource
import statistics
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from .. import kbuild, kernels, process, programs, results, selection, settings
from ..arch import host
from ..machine import Machine, accelerator
from ..session import Session
from ..settings import TOP, Refusal, setting

RUNS = 5    # of each program, and in a guest each has a boot of its own
TURNS = 15
MILLION = 1_000_000


@dataclass
class Row:
    """A figure from each run, and the target of their median. A limit of 0 is none."""
    name: str
    least: float
    most: float
    figures: list[float] = field(default_factory=list)
    rates: list[float] = field(default_factory=list)    # in GB/s

    @property
    def is_met(self) -> bool:
        return self.least <= statistics.median(self.figures) <= (self.most or float('inf'))

    def __str__(self) -> str:
        spread = f'{min(self.figures):.3g} to {max(self.figures):.3g}'
        rate = f'{statistics.median(self.rates):.3g}' if any(self.rates) else ''
        limits = [f'{words} {limit:g}' for words, limit in
                  [('at least', self.least), ('at most', self.most)] if limit]
        verdict = f'{", ".join(limits)}: {"met" if self.is_met else "MISSED"}' if limits else ''
        return (f'{self.name:50} {statistics.median(self.figures):6.3g} {spread:>15} {rate:>6}  '
                f'{verdict}').rstrip()


def _rows(outputs: list[str]) -> list[Row]:
    """From the lines that tests/bench/measure.c prints."""
    rows: dict[str, Row] = {}
    for line in ''.join(outputs).splitlines():
        name, *numbers = line.split('\t')
        figure, least, most, rate = map(float, numbers)
        row = rows.setdefault(name, Row(name, least, most))
        row.figures.append(figure)
        row.rates.append(rate)
    if not rows:
        raise Refusal('the benchmark printed no figure')
    return list(rows.values())


def _show(title: str, rows: list[Row]) -> list[bool]:
    print(f'\n{title:50} {"median":>6} {"range":>15} {"GB/s":>6}  target', *rows, sep='\n')
    return [row.is_met for row in rows]


def _judge(title: str, outputs: list[str], of_the_control: str) -> bool:
    met = _show(title, _rows(outputs))
    control = _show('The control formats every line, and must miss', _rows([of_the_control]))
    return all(met) and not any(control)


def _native() -> bool:
    driver, control = programs.build(host(), 'native/stream_bench', 'native/control_bench')
    return _judge('Native', [process.run(driver) for _ in range(RUNS)],
                  process.run(control, 'briefly'))


def _one_boot(kernel: kernels.Kernel, module: kbuild.Build, argument: str = '') -> str:
    machine = Machine(kernel, shared=[Path('/')])
    machine.add('hanoi.ko', module.require() / 'hanoi.ko')
    machine.add('bin/hanoi', programs.client())
    machine.add('bench', *programs.build(kernel.arch, f'{kernel.arch.name}/device_bench'))
    with Session(machine, settings.number('PATIENCE', 180)) as session:
        result = session.run(f'load && ./bench {argument}', is_test=False)
    if result.status is not results.Status.PASSED:
        raise Refusal('\n'.join([results.describe(result), *results.details(result)]))
    return result.transcript.output


def _guest() -> bool:
    kernel = kernels.get(kernels.chosen('stock'))
    if kernel.arch != host():
        raise Refusal("make bench needs a guest of the host's architecture")
    driver = kbuild.build(kernel, 'driver', kbuild.driver())
    sources = kbuild.driver() | kbuild.read_sources(TOP, 'tests/bench/every_line.c')
    sources['Kbuild'] = kbuild.rules('hanoi', sorted(sources.keys() - {'module/stream.c'})).encode()
    control = kbuild.build(kernel, 'control', sources)
    how = 'under KVM' if accelerator(kernel.arch) == 'kvm' else 'emulated'
    boots = [_one_boot(kernel, driver) for _ in range(RUNS)]
    return _judge(f'Linux {kernel.release}, {how}', boots, _one_boot(kernel, control, 'briefly'))


def _lucas(disks: int, source: str, target: str, spare: str) -> Iterator[str]:
    if disks:
        yield from _lucas(disks - 1, source, spare, target)
        yield f'disk {disks:2}: {source} -> {target}\n'
        yield from _lucas(disks - 1, spare, target, source)


def _check(client: Path, moves: Path) -> tuple[float, int]:
    """The seconds of processor time that it takes, and the most memory that it holds, in KiB."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    said = process.run('/usr/bin/time', '-f', '%M', '-o', '/dev/stdout', client, 'check', '19',
                       moves)
    if not said.startswith('solved'):
        raise Refusal(f'{client} misjudged the list: {said}')
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, int(said.split()[-1])


def _turn(client: Path, short: Path, long: Path) -> tuple[tuple[float, int], tuple[float, int]]:
    """What _check() gives for each list.

    A processor's speed drifts, and one short run would catch it high or low. So the short
    list is checked ten times, half before the long one and half after.
    """
    runs = [_check(client, moves) for moves in [short] * 5 + [long] + [short] * 5]
    once = runs.pop(5)
    return (statistics.mean(run[0] for run in runs), runs[0][1]), once


def _client() -> bool:
    """A tower of 19 disks takes half a million moves, so the lists carry it to and fro."""
    process.need('bench')
    client = programs.client()
    short, long, numbered = (process.scratch() / name for name in ('plain', 'long', 'numbered'))
    there, on, back = (''.join(_lucas(19, *pegs)) for pegs in ('ABC', 'BCA', 'CBA'))
    short.write_text(there + on)
    long.write_text(there + (on + back) * 9 + on)
    turns = [_turn(client, short, long) for _ in range(TURNS)]
    print(f'\nhanoi check: {2 ** 20 / statistics.median(a[0] for a, _ in turns) / MILLION:.1f} '
          f'million moves a second, in {turns[0][0][1]} KiB')
    rows = [Row('time, 10 million : one million', 0, 15, [b[0] / a[0] for a, b in turns]),
            Row('memory, 10 million : one million', 0.9, 1.1, [b[1] / a[1] for a, b in turns])]
    numbered.write_text(''.join(f'{step}. {move}' for step, move in
                                enumerate(short.read_text().splitlines(True), 1)))
    for moves in [short, numbered] if setting('AGAINST') else []:
        other = settings.path('AGAINST', TOP)
        ratios = [_check(other, moves)[0] / _check(client, moves)[0] for _ in range(TURNS)]
        rows.append(Row(f'speed on the {moves.name} list, this : AGAINST', 0.5, 0, ratios))
    return all(_show('The client', rows))


def bench() -> int:
    parts = {'native': _native, 'guest': _guest, 'client': _client}
    names = selection.choose(parts, lambda name: [name])
    model = re.findall(r'^Model name: *(.*)', process.run('lscpu'), re.M)
    print(f'With reads of 128 KiB, on: {" ".join(model)}')
    met = [parts[name]() for name in names]
    return 0 if all(met) else 1
