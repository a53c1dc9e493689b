"""One group's solutions counted exactly, by how many mines they use.

Such a list of counts is a polynomial, and it is packed into one integer with a wide slot for each count.
A shift then adds a mine to every solution, and a product joins two halves of the group.
"""

from __future__ import annotations

from functools import lru_cache
from math import comb

from sapper.solver.core import clock
from sapper.solver.core.constraint import Group
from sapper.solver.counting.sweep import QUICK, Sweep, sweep_of

BYTES_AN_EDGE = 100
"""A budget of edges allows this much packed data for each, which bounds the memory of long groups."""

CHOOSE = [[comb(size, mines) for mines in range(size + 1)] for size in range(9)]


class Table:
    """`ways[i]` solutions use `least + i` mines. It is empty if the group has no solution."""

    def __init__(self, sweep: Sweep) -> None:
        self.sweep = sweep
        self.boxes = sweep.boxes
        self._slot = sweep.size + 4
        self._mined: list[int] | None = None
        packed = self._forward()[-1] if sweep.has_solutions else 0
        self.least = ((packed & -packed).bit_length() - 1) // self._slot if packed else 0
        self._packed = packed >> self.least * self._slot
        self.ways = self._unpack(self._packed)

    @property
    def counts(self) -> int:
        """A bit set of the `i` for which `ways[i]` has a solution."""
        return _bit_set(self.ways)

    def counts_when_mined(self) -> list[int]:
        """For each box, the same for just the solutions with a mine in it."""
        return [_bit_set(self._unpack(packed)) for packed in self._mined_by_count()]

    def mined(self, weights: list[int]) -> list[int]:
        """For each box, the mines in it over all solutions, where those in `ways[i]` count `weights[i]` times."""
        sums = []
        for packed in self._mined_by_count():
            weighted = 0
            for count, weight in zip(self._unpack(packed), weights):
                weighted += count * weight
            sums.append(weighted)
        return sums

    def _mined_by_count(self) -> list[int]:
        if self._mined is None:
            self._mined = self._backward()
        return self._mined

    def _forward(self) -> list[int]:
        """For each node, the ways to reach it."""
        sweep = self.sweep
        ways = [0] * sweep.nodes
        ways[0] = 1
        for box in range(len(self.boxes)):
            choose = CHOOSE[len(self.boxes[box])]
            for edge in range(sweep.starts[box], sweep.starts[box + 1]):
                if edge % 1024 == 1023:
                    clock.tick()
                mines = sweep.mines[edge]
                ways[sweep.targets[edge]] += ways[sweep.sources[edge]] * choose[mines] << mines * self._slot
        return ways

    def _backward(self) -> list[int]:
        """For each box, the mines in it over all solutions."""
        sweep = self.sweep
        before = self._forward()
        after = {sweep.nodes - 1: 1}
        mined = [0] * len(self.boxes)
        for box in range(len(self.boxes) - 1, -1, -1):
            choose = CHOOSE[len(self.boxes[box])]
            layer: dict[int, int] = {}
            in_box = 0
            for edge in range(sweep.starts[box], sweep.starts[box + 1]):
                if edge % 64 == 63:
                    clock.tick()
                onward = after.get(sweep.targets[edge])
                if onward is not None:
                    source, mines = sweep.sources[edge], sweep.mines[edge]
                    onward = onward * choose[mines] << mines * self._slot
                    layer[source] = layer.get(source, 0) + onward
                    if mines:
                        in_box += before[source] * onward * mines
            mined[box] = in_box >> self.least * self._slot
            after = layer
        return mined

    def _unpack(self, packed: int) -> list[int]:
        counts = []
        mask = (1 << self._slot) - 1
        while packed:
            counts.append(packed & mask)
            packed >>= self._slot
        return counts


def _bit_set(ways: list[int]) -> int:
    return sum(1 << index for index, count in enumerate(ways) if count)


def table_of(group: Group, most: int = QUICK) -> Table:
    sweep = sweep_of(group, most)
    if sweep.nodes * sweep.size**2 // 32 > most * BYTES_AN_EDGE:  # a node has about size / 4 slots
        raise clock.TooHard
    return _kept_table(sweep) if len(sweep.mines) <= QUICK else Table(sweep)


_kept_table = lru_cache(maxsize=512)(Table)
