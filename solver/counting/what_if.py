# cython: boundscheck=False, wraparound=False, initializedcheck=False
# The compiled module skips those checks. The pure Python build still makes them, and runs the same tests.
"""Counting layouts in floats, which is quicker than counting exactly, to answer "what if" questions.

A question supposes some cells safe or mined, and may watch some others, usually the neighbours of one cell. It gets a
separate answer for each number of mines in the watched cells. The cells of a box are interchangeable, so no question
needs a new sweep: it only changes the number of ways to fill each box.

Plain loops in a fixed order keep the floats, and so the games, the same whether or not the module is compiled.
"""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from math import nextafter

from sapper.engine.grid import Cell
from sapper.solver.core.clock import TooHard
from sapper.solver.core.constraint import Contradiction, groups
from sapper.solver.core.knowledge import MINE, UNDECIDED, Knowledge
from sapper.solver.counting.joined_sweeps import HEAVIEST, JoinedSweeps
from sapper.solver.counting.table import CHOOSE

NUMBERS = 9
"""The watched cells hold from 0 to 8 mines."""
MOST_SLOTS = 4_000_000
"""Two arrays of this many 8-byte floats take 64 MB."""

_ZERO, _NOTHING = array("i", [0]), array("d", [0.0])
_CHOOSE = array("d", [row[mines] if mines < len(row) else 0 for row in CHOOSE for mines in range(NUMBERS)])


class WhatIf:
    """Call `ask`, and then read the answers. They are valid until the next question.

    A question splits each box into two subsets. Subset `2 * box` has its unwatched cells, and subset `2 * box + 1` has
    its watched cells. The unwatched cells of the last box are the unseen cells that the question does not single out.
    """

    def __init__(self, graph: JoinedSweeps, numbers: int = NUMBERS) -> None:
        """Allocate the arrays. If no question will watch any cell, `numbers` can be 1."""
        self.graph = graph
        self.numbers = numbers
        self.boxes = len(graph.boxes)
        self.subsets = 2 * self.boxes
        self.slots = self.graph.slots[graph.nodes]
        if self.slots * numbers > MOST_SLOTS:
            raise TooHard
        self.sizes = _ZERO * self.subsets
        self.mined = _NOTHING * self.subsets
        self.clear = _NOTHING * self.subsets
        self._supposed = _ZERO * self.boxes
        # For each number of watched mines and each slot, these hold the ways to get there and the ways onward.
        self._before = _NOTHING * (self.slots * numbers)
        self._after = _NOTHING * (self.slots * numbers)
        # Each node has a bit set of the numbers for which those arrays are filled in. The rest of them is stale.
        self._reached = _ZERO * graph.nodes
        self._leads_on = _ZERO * graph.nodes
        self._choose = _CHOOSE
        self._weights = graph.weights(0)

    def ask(self, safe: Sequence[int], mined: Sequence[int], watched: Sequence[int]) -> None:
        """Suppose some cells safe and some mined.

        Each cell is given by its box, which is the last box for an unseen cell.
        """
        assert len(watched) < self.numbers
        graph, unseen = self.graph, self.subsets - 2
        for box in range(self.boxes):
            self.sizes[2 * box] = len(graph.boxes[box])
            self.sizes[2 * box + 1] = self._supposed[box] = 0
        self.sizes[unseen] = graph.unseen
        for box in safe:
            self.sizes[2 * box] -= 1
        for box in mined:
            self.sizes[2 * box] -= 1
            self._supposed[box] += 1
        for box in watched:
            self.sizes[2 * box] -= 1
            self.sizes[2 * box + 1] += 1
        self._weights = graph.weights(graph.unseen - self.sizes[unseen])
        self._forward()

    def weight(self, number: int) -> float:
        """Return the weight of the layouts that have this many mines in the watched cells."""
        last = self.graph.nodes - 1
        weight = 0.0
        if self._reached[last] >> number & 1:
            first = self._first_slot(last, number)
            for slot in range(self._span(last)):
                weight += self._before[first + slot] * self._weights[slot]
        if not weight < HEAVIEST:
            raise TooHard
        return weight

    def count_subsets(self, number: int) -> None:
        """Fill in `mined` and `clear` for the layouts that have this many mines in the watched cells.

        They hold each subset's mines and its safe cells, summed over those layouts by weight.
        """
        assert 0 <= number < self.numbers
        graph, last, unseen = self.graph, self.graph.nodes - 1, self.subsets - 2
        for subset in range(self.subsets):
            self.mined[subset] = self.clear[subset] = 0.0
        for node in range(last):
            self._leads_on[node] = 0
        self._leads_on[last] = 1 << number
        first = self._first_slot(last, number)
        for slot in range(self._span(last)):
            self._after[first + slot] = self._weights[slot]
            left = graph.total_mines - graph.fewest[last] - slot
            self._credit(unseen, left, self._before[first + slot] * self._weights[slot])
        for box in range(self.boxes - 1, -1, -1):
            self._back_through(box)

    def risk(self, subset: int) -> float:
        """Return the chance of a mine in each cell of a subset, as of the last `count_subsets`.

        It must not be empty.
        """
        return self.mined[subset] / (self.mined[subset] + self.clear[subset])

    def _forward(self) -> None:
        graph = self.graph
        for node in range(graph.nodes):
            self._reached[node] = 0
        self._reached[0] = 1
        self._before[0] = 1.0
        for box in range(self.boxes):
            unwatched, watched_cells = self._unwatched(box), self.sizes[2 * box + 1]
            for edge in range(graph.starts[box], graph.starts[box + 1]):
                source, target, free = graph.sources[edge], graph.targets[edge], graph.mines[edge] - self._supposed[box]
                shift = graph.fewest[source] + graph.mines[edge] - graph.fewest[target]
                for near in range(max(free - unwatched, 0), min(free, watched_cells) + 1):
                    ways = self._ways(unwatched, free - near) * self._ways(watched_cells, near)
                    number = 0
                    while self._reached[source] >> number:
                        if self._reached[source] >> number & 1:
                            here, there = self._first_slot(source, number), self._first_slot(target, number + near)
                            if not self._reached[target] >> number + near & 1:
                                self._reached[target] |= 1 << number + near
                                for slot in range(self._span(target)):
                                    self._before[there + slot] = 0.0
                            for slot in range(self._span(source)):
                                self._before[there + shift + slot] += self._before[here + slot] * ways
                        number += 1

    def _back_through(self, box: int) -> None:
        graph = self.graph
        unwatched, watched_cells = self._unwatched(box), self.sizes[2 * box + 1]
        for edge in range(graph.starts[box], graph.starts[box + 1]):
            source, target, free = graph.sources[edge], graph.targets[edge], graph.mines[edge] - self._supposed[box]
            shift = graph.fewest[source] + graph.mines[edge] - graph.fewest[target]
            for near in range(max(free - unwatched, 0), min(free, watched_cells) + 1):
                numbers = self._reached[source] & self._leads_on[target] >> near
                if numbers:
                    ways = self._ways(unwatched, free - near) * self._ways(watched_cells, near)
                    through = 0.0
                    for number in range(self.numbers):
                        if numbers >> number & 1:
                            there = self._first_slot(target, number + near) + shift
                            through += self._step_back(source, number, there, ways)
                    if unwatched:
                        self._credit(2 * box, free - near, through)
                    self._credit(2 * box + 1, near, through)

    def _step_back(self, source: int, number: int, there: int, ways: float) -> float:
        """Add one edge to the ways onward from its source, and return the weight of the layouts that use the edge."""
        here = self._first_slot(source, number)
        if not self._leads_on[source] >> number & 1:
            self._leads_on[source] |= 1 << number
            for slot in range(self._span(source)):
                self._after[here + slot] = 0.0
        through = 0.0
        for slot in range(self._span(source)):
            if self._before[here + slot]:
                onward = self._after[there + slot] * ways
                self._after[here + slot] += onward
                through += self._before[here + slot] * onward
        return through

    def _credit(self, subset: int, mines: int, weight: float) -> None:
        self.mined[subset] += weight * mines
        self.clear[subset] += weight * (self.sizes[subset] - mines)

    def _unwatched(self, box: int) -> int:
        """Return how many unwatched cells the box's edges fill. The unseen cells are covered by the weights instead."""
        return self.sizes[2 * box] if box < self.boxes - 1 else 0

    def _ways(self, cells: int, mines: int) -> float:
        return self._choose[NUMBERS * cells + mines]

    def _first_slot(self, node: int, number: int) -> int:
        return number * self.slots + self.graph.slots[node]

    def _span(self, node: int) -> int:
        return self.graph.slots[node + 1] - self.graph.slots[node]


NEARLY_CERTAIN = nextafter(1, 0)


def float_odds(knowledge: Knowledge, cells: list[Cell]) -> dict[Cell, float]:
    """Return each cell's chance of a mine. `cells` must include every undecided cell, and the total must be known.

    Raise Contradiction if no layout fits, and TooHard if only the exact counter can answer.
    """
    total = knowledge.total
    assert total is not None
    graph = JoinedSweeps(groups(knowledge.constraints()), total)
    what_if = WhatIf(graph, numbers=1)
    what_if.ask((), (), ())
    if not what_if.weight(0):
        raise Contradiction
    what_if.count_subsets(0)

    odds = dict.fromkeys(cells, _odds_of(what_if, len(graph.boxes) - 1) if graph.unseen else 0.0)
    if len(cells) > knowledge.undecided:
        for cell in cells:
            if knowledge.state[cell] != UNDECIDED:
                odds[cell] = 1.0 if knowledge.state[cell] == MINE else 0.0
    for box in range(len(graph.boxes) - 1):
        chance = _odds_of(what_if, box)
        for cell in graph.boxes[box]:
            odds[cell] = chance
    return odds


def _odds_of(what_if: WhatIf, box: int) -> float:
    """Return the chance of a mine in each cell of a box. An uncertain chance is never rounded up to 1."""
    return min(what_if.risk(2 * box), NEARLY_CERTAIN) if what_if.clear[2 * box] else 1.0
