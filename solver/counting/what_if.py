# cython: boundscheck=False, wraparound=False, initializedcheck=False
# The pure build makes those checks, under the same tests.
"""Counting a chain's layouts in floats, with some cells supposed safe or mined and the mines around one tallied.

Cells of a box are alike, so no question needs a new sweep: it only changes the ways to fill each box.
Plain loops in a fixed order keep the floats, and so the games, the same compiled or not.
"""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from sapper.solver.core.clock import TooHard
from sapper.solver.counting.chain import HEAVIEST, Chain
from sapper.solver.counting.packing import CHOOSE

TALLIES = 9
"""A probe holds from 0 to 8 mines."""
MOST_SLOTS = 4_000_000
"""With eight bytes each, both before and after, that is 64 MB."""

_ZERO, _NOTHING = array("i", [0]), array("d", [0.0])
_CHOOSE = array("d", [row[mines] if mines < len(row) else 0 for row in CHOOSE for mines in range(TALLIES)])


class WhatIf:
    """`ask` a question, and then read its answers; the next one takes its place.

    A question splits each box into parts: part `2 * box` has its plain cells, and the next its probed ones. The last
    box's plain cells are the unseen ones that it does not name.
    """

    def __init__(self, chain: Chain, tallies: int = TALLIES) -> None:
        """One tally is enough for questions with no probe."""
        self.chain = chain
        self.tallies = tallies
        self.boxes = len(chain.boxes)
        self.parts = 2 * self.boxes
        self.slots = self.chain.slots[chain.nodes]
        if self.slots * tallies > MOST_SLOTS:
            raise TooHard
        self.sizes = _ZERO * self.parts
        self.mined = _NOTHING * self.parts
        self.clear = _NOTHING * self.parts
        self._supposed = _ZERO * self.boxes
        # By tally and slot: the ways to get there, and the weight of the ways on from there.
        self._before = _NOTHING * (self.slots * tallies)
        self._after = _NOTHING * (self.slots * tallies)
        # For each node, a bit set of the tallies that have any. The rest of those arrays is stale.
        self._reached = _ZERO * chain.nodes
        self._leads_on = _ZERO * chain.nodes
        self._choose = _CHOOSE
        self._weights = chain.weights(0)

    def ask(self, safe: Sequence[int], mined: Sequence[int], probe: Sequence[int]) -> None:
        """Each cell is given by its box, which is the last for an unseen one."""
        assert len(probe) < self.tallies
        chain, unseen = self.chain, self.parts - 2
        for box in range(self.boxes):
            self.sizes[2 * box] = len(chain.boxes[box])
            self.sizes[2 * box + 1] = self._supposed[box] = 0
        self.sizes[unseen] = chain.unseen
        for box in safe:
            self.sizes[2 * box] -= 1
        for box in mined:
            self.sizes[2 * box] -= 1
            self._supposed[box] += 1
        for box in probe:
            self.sizes[2 * box] -= 1
            self.sizes[2 * box + 1] += 1
        self._weights = chain.weights(chain.unseen - self.sizes[unseen])
        self._forward()

    def weight(self, tally: int) -> float:
        """The weight of the layouts with so many mines in the probe."""
        last = self.chain.nodes - 1
        weight = 0.0
        if self._reached[last] >> tally & 1:
            first = self._first_slot(last, tally)
            for slot in range(self._span(last)):
                weight += self._before[first + slot] * self._weights[slot]
        if not weight < HEAVIEST:
            raise TooHard
        return weight

    def count_parts(self, tally: int) -> None:
        """Fill in `mined` and `clear`: the weight of those layouts times each part's mines, and its safe cells."""
        assert 0 <= tally < self.tallies
        chain, last, unseen = self.chain, self.chain.nodes - 1, self.parts - 2
        for part in range(self.parts):
            self.mined[part] = self.clear[part] = 0.0
        for node in range(last):
            self._leads_on[node] = 0
        self._leads_on[last] = 1 << tally
        first = self._first_slot(last, tally)
        for slot in range(self._span(last)):
            self._after[first + slot] = self._weights[slot]
            left = chain.total_mines - chain.fewest[last] - slot
            self._credit(unseen, left, self._before[first + slot] * self._weights[slot])
        for box in range(self.boxes - 1, -1, -1):
            self._back_through(box)

    def risk(self, part: int) -> float:
        """The chance of a mine in each of the part's cells, as last counted. It must have some."""
        return self.mined[part] / (self.mined[part] + self.clear[part])

    def _forward(self) -> None:
        chain = self.chain
        for node in range(chain.nodes):
            self._reached[node] = 0
        self._reached[0] = 1
        self._before[0] = 1.0
        for box in range(self.boxes):
            plain, probed = self._plain(box), self.sizes[2 * box + 1]
            for edge in range(chain.starts[box], chain.starts[box + 1]):
                source, target, free = chain.sources[edge], chain.targets[edge], chain.mines[edge] - self._supposed[box]
                shift = chain.fewest[source] + chain.mines[edge] - chain.fewest[target]
                for near in range(max(free - plain, 0), min(free, probed) + 1):
                    ways = self._ways(plain, free - near) * self._ways(probed, near)
                    tally = 0
                    while self._reached[source] >> tally:
                        if self._reached[source] >> tally & 1:
                            here, there = self._first_slot(source, tally), self._first_slot(target, tally + near)
                            if not self._reached[target] >> tally + near & 1:
                                self._reached[target] |= 1 << tally + near
                                for slot in range(self._span(target)):
                                    self._before[there + slot] = 0.0
                            for slot in range(self._span(source)):
                                self._before[there + shift + slot] += self._before[here + slot] * ways
                        tally += 1

    def _back_through(self, box: int) -> None:
        chain = self.chain
        plain, probed = self._plain(box), self.sizes[2 * box + 1]
        for edge in range(chain.starts[box], chain.starts[box + 1]):
            source, target, free = chain.sources[edge], chain.targets[edge], chain.mines[edge] - self._supposed[box]
            shift = chain.fewest[source] + chain.mines[edge] - chain.fewest[target]
            for near in range(max(free - plain, 0), min(free, probed) + 1):
                tallies = self._reached[source] & self._leads_on[target] >> near
                if tallies:
                    ways = self._ways(plain, free - near) * self._ways(probed, near)
                    through = 0.0
                    for tally in range(self.tallies):
                        if tallies >> tally & 1:
                            there = self._first_slot(target, tally + near) + shift
                            through += self._step_back(source, tally, there, ways)
                    if plain:
                        self._credit(2 * box, free - near, through)
                    self._credit(2 * box + 1, near, through)

    def _step_back(self, source: int, tally: int, there: int, ways: float) -> float:
        """Add one edge to the ways on from its source, and give the weight of the layouts that take it."""
        here = self._first_slot(source, tally)
        if not self._leads_on[source] >> tally & 1:
            self._leads_on[source] |= 1 << tally
            for slot in range(self._span(source)):
                self._after[here + slot] = 0.0
        through = 0.0
        for slot in range(self._span(source)):
            if self._before[here + slot]:
                onward = self._after[there + slot] * ways
                self._after[here + slot] += onward
                through += self._before[here + slot] * onward
        return through

    def _credit(self, part: int, mines: int, weight: float) -> None:
        self.mined[part] += weight * mines
        self.clear[part] += weight * (self.sizes[part] - mines)

    def _plain(self, box: int) -> int:
        """The plain cells that the box's edges fill. The weights see to the unseen ones."""
        return self.sizes[2 * box] if box < self.boxes - 1 else 0

    def _ways(self, cells: int, mines: int) -> float:
        return self._choose[TALLIES * cells + mines]

    def _first_slot(self, node: int, tally: int) -> int:
        return tally * self.slots + self.chain.slots[node]

    def _span(self, node: int) -> int:
        return self.chain.slots[node + 1] - self.chain.slots[node]
