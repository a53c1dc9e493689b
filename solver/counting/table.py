"""A table counts one group's solutions exactly, by the number of mines that they use.

Such a list of counts is a polynomial, and it is packed into one integer with a wide slot for each count. A shift then
adds a mine to every solution, and a product joins two halves of the group.

A loose packing costs nothing to plan. A tight one takes a pass over the graph, and saves memory on large groups.
"""

from __future__ import annotations

from functools import lru_cache
from math import comb
from operator import mul
from typing import TYPE_CHECKING, NamedTuple

from sapper.engine.grid import Cell
from sapper.solver.core import clock
from sapper.solver.core.constraint import Group
from sapper.solver.counting.sweep import QUICK, Sweep, sweep_of

if TYPE_CHECKING:
    from sapper.engine.deal import Stream

CHOOSE = [[comb(size, mines) for mines in range(size + 1)] for size in range(9)]
UNUSED = -1
"""The shift of an edge that lies on no complete path."""


class Packing(NamedTuple):
    slot: int
    """Each count takes this many bits."""
    shifts: list[int]
    """Each edge moves the counts up by this many slots."""
    least: int
    """The lowest slot of the last node stands for this many mines."""


def loose(sweep: Sweep) -> Packing:
    """Give every node a slot for each number of mines from 0, wide enough for every way to fill the cells."""
    return Packing(sweep.size + 4, sweep.mines, 0)


def loose_bytes(sweep: Sweep) -> int:
    """Estimate the memory of a loose packing. A node has about a quarter as many slots as the sweep has cells."""
    return sweep.nodes * sweep.size**2 // 32


def tight(sweep: Sweep, most_bytes: int) -> Packing:
    """Start each node's slots at the fewest mines that reach it, and make them only as wide as the solutions need."""
    onward = _ways_onward(sweep)
    fewest, most = [sweep.size] * sweep.nodes, [0] * sweep.nodes
    fewest[0] = 0
    edges = sweep.sources, sweep.targets, sweep.mines
    for edge, (source, target, mines) in enumerate(zip(*edges)):
        if edge % 4096 == 0:
            clock.tick()
        if onward[target]:
            fewest[target] = min(fewest[target], fewest[source] + mines)
            most[target] = max(most[target], most[source] + mines)
    slot = onward[0].bit_length() + 4  # a count may be taken once for each of a box's 8 mines
    slots = sum(high - low + 1 for low, high, ways in zip(fewest, most, onward) if ways)
    if slots * slot // 8 > most_bytes:
        raise clock.TooHard
    shifts = [fewest[start] + mines - fewest[end] if onward[end] else UNUSED for start, end, mines in zip(*edges)]
    return Packing(slot, shifts, fewest[-1])


def _ways_onward(sweep: Sweep) -> list[int]:
    """Return, for each node, the number of ways to finish from there."""
    sources, targets, mines = sweep.sources, sweep.targets, sweep.mines
    onward = [0] * sweep.nodes
    onward[-1] = int(sweep.has_solutions)
    for box in reversed(range(len(sweep.boxes))):
        clock.tick()
        choose = CHOOSE[len(sweep.boxes[box])]
        for edge in range(sweep.starts[box], sweep.starts[box + 1]):
            onward[sources[edge]] += onward[targets[edge]] * choose[mines[edge]]
    return onward


MOST_LOOSE_BYTES = 3_000_000
"""Above this size, packing tightly repays its own time, and SAT is quicker than either if it can answer."""
MOST_TIGHT_BYTES = 450_000_000
"""With the sweep itself and Python's overhead, this keeps a count under 1 GB."""
SLOW_PRODUCT = 20_000
"""Multiplying an integer of more bits than this is slow enough to check the clock afterwards."""


class Table:
    """`ways[i]` solutions use `least + i` mines. `ways` is empty if the group has no solution."""

    def __init__(self, sweep: Sweep, packing: Packing) -> None:
        self.sweep = sweep
        self.boxes = sweep.boxes
        self._slot, self._shifts = packing.slot, packing.shifts
        self._mask = (1 << packing.slot) - 1
        self._mined: list[list[int]] | None = None
        packed = self._forward()[-1] if sweep.has_solutions else 0
        self._empty_slots = ((packed & -packed).bit_length() - 1) // self._slot if packed else 0
        self.least = packing.least + self._empty_slots
        self.ways = self._unpack(packed >> self._empty_slots * self._slot)

    @property
    def counts(self) -> int:
        """Return the bit set of each `i` for which `ways[i]` is not zero."""
        return _bit_set(self.ways)

    def counts_when_mined(self) -> list[int]:
        """Return a bit set like `counts` for each box, from only the solutions that have a mine in that box."""
        return [_bit_set(counts) for counts in self._mined_by_count()]

    def mined(self, weights: list[int]) -> list[int]:
        """Return each box's mines, summed over all solutions. A solution in `ways[i]` is counted `weights[i]` times."""
        return [sum(map(mul, counts, weights)) for counts in self._mined_by_count()]

    def random_solution(self, index: int, stream: Stream) -> list[Cell]:
        """Return the mines of one of the solutions in `ways[index]`, each as likely as any other."""
        sweep, before, mask = self.sweep, self._forward(), self._mask
        node, slot, mines = sweep.nodes - 1, index + self._empty_slots, []
        for box in reversed(range(len(self.boxes))):
            arriving = (edge for edge in range(*sweep.starts[box : box + 2]) if sweep.targets[edge] == node)
            edges = [edge for edge in arriving if UNUSED != self._shifts[edge] <= slot]
            ways = (before[sweep.sources[edge]] >> (slot - self._shifts[edge]) * self._slot & mask for edge in edges)
            choose = CHOOSE[len(self.boxes[box])]
            edge = edges[stream.weighted([count * choose[sweep.mines[each]] for count, each in zip(ways, edges)])]
            mines += stream.sample(self.boxes[box], sweep.mines[edge])
            node, slot = sweep.sources[edge], slot - self._shifts[edge]
        return mines

    def _mined_by_count(self) -> list[list[int]]:
        if self._mined is None:
            self._mined = [self._unpack(packed) for packed in self._backward()]
        return self._mined

    def _forward(self) -> list[int]:
        """Return, for each node, the packed numbers of ways to reach it."""
        sweep, shifts, slot = self.sweep, self._shifts, self._slot
        sources, targets, mines = sweep.sources, sweep.targets, sweep.mines
        ways = [0] * sweep.nodes
        ways[0] = 1
        for box in range(len(self.boxes)):
            choose = CHOOSE[len(self.boxes[box])]
            for edge in range(sweep.starts[box], sweep.starts[box + 1]):
                if edge % 1024 == 1023:
                    clock.tick()
                if shifts[edge] != UNUSED:
                    ways[targets[edge]] += ways[sources[edge]] * choose[mines[edge]] << shifts[edge] * slot
        return ways

    def _backward(self) -> list[int]:
        """Return, for each box, the packed sums of its mines over all solutions."""
        sweep, shifts, slot = self.sweep, self._shifts, self._slot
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
                    onward = onward * choose[mines] << shifts[edge] * slot
                    layer[source] = layer.get(source, 0) + onward
                    if mines:
                        in_box += before[source] * onward * mines
                        if onward.bit_length() > SLOW_PRODUCT:
                            clock.tick()
            mined[box] = in_box >> self._empty_slots * slot
            after = layer
        return mined

    def _unpack(self, packed: int) -> list[int]:
        counts = []
        mask = self._mask
        while packed:
            counts.append(packed & mask)
            packed >>= self._slot
        return counts


def _bit_set(ways: list[int]) -> int:
    return sum(1 << index for index, count in enumerate(ways) if count)


def table_of(group: Group, most: int = QUICK) -> Table:
    sweep = sweep_of(group, most)
    if len(sweep.mines) <= QUICK and loose_bytes(sweep) <= MOST_LOOSE_BYTES:
        return _kept_table(sweep)
    if most <= QUICK:
        raise clock.TooHard
    return Table(sweep, tight(sweep, MOST_TIGHT_BYTES))


@lru_cache(maxsize=512)
def _kept_table(sweep: Sweep) -> Table:
    return Table(sweep, loose(sweep))
