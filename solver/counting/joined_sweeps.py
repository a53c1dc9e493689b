"""Joining the sweeps of all groups end to start, so that a whole position is one graph to count in floats."""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from sapper.engine.grid import Cell
from sapper.solver.core import clock
from sapper.solver.core.constraint import Contradiction, Group, Total
from sapper.solver.counting.sweep import Sweep, sweep_of

MOST_SINGLED_OUT = 8
"""One question may suppose mines in, or count the mines in, at most this many cells that no number sees."""
LIGHTEST, HEAVIEST = 1e-250, 1e250
"""Weights are kept well inside a float's range, so that a count of 0.0 always means that there is no layout."""
MANY = 2**30
"""More mines than any board has, and the most slots that a C integer can safely index."""

_ZERO, _MANY = array("i", [0]), array("i", [MANY])


class JoinedSweeps:
    """The graph has the form of a `Sweep`: box `i` has the edges `starts[i]:starts[i + 1]`.

    The last box is empty. It is reserved for the unseen cells that a question singles out. A path to a node has used
    from `fewest[node]` to `most[node]` mines. Each of those counts has a slot in the counting arrays, starting at
    `slots[node]`.

    The constructor raises Contradiction if a group has no solution, and TooHard if a group is too large.
    """

    def __init__(self, groups: Sequence[Group], total: Total) -> None:
        self.boxes: list[list[Cell]] = []
        self.unseen, self.total_mines = total
        sweeps = []
        for group in groups:
            clock.tick()
            sweeps.append(sweep_of(group))
        self._string_together(sweeps)
        self._lay_slots()
        self._weights: list[array[float]] = []

    def _string_together(self, sweeps: list[Sweep]) -> None:
        boxes, edges = 1, MOST_SINGLED_OUT + 1
        for sweep in sweeps:
            if not sweep.has_solutions:
                raise Contradiction
            self.boxes += sweep.boxes
            self.unseen -= sweep.size
            boxes += len(sweep.boxes)
            edges += len(sweep.mines)
        self.starts = _ZERO * (boxes + 1)
        self.sources, self.targets, self.mines = _ZERO * edges, _ZERO * edges, _ZERO * edges
        box = edge = start = 0
        for sweep in sweeps:
            for index in range(len(sweep.boxes)):
                self.starts[box + index] = edge + sweep.starts[index]
            for index in range(len(sweep.mines)):
                self.sources[edge + index] = start + sweep.sources[index]
                self.targets[edge + index] = start + sweep.targets[index]
                self.mines[edge + index] = sweep.mines[index]
            box, edge, start = box + len(sweep.boxes), edge + len(sweep.mines), start + sweep.nodes - 1

        self.boxes.append([])
        self.starts[box], self.starts[box + 1] = edge, edges
        for index in range(MOST_SINGLED_OUT + 1):
            self.sources[edge + index], self.targets[edge + index], self.mines[edge + index] = start, start + 1, index
        self.nodes = start + 2

    def _lay_slots(self) -> None:
        self.fewest, self.most, self.slots = _MANY * self.nodes, _ZERO * self.nodes, _ZERO * (self.nodes + 1)
        self.fewest[0] = 0
        for edge in range(len(self.mines)):
            source, target = self.sources[edge], self.targets[edge]
            self.fewest[target] = min(self.fewest[target], self.fewest[source] + self.mines[edge])
            self.most[target] = max(self.most[target], self.most[source] + self.mines[edge])
        for node in range(self.nodes):
            if self.slots[node] > MANY:
                raise clock.TooHard
            self.slots[node + 1] = self.slots[node] + self.most[node] - self.fewest[node] + 1

    def weights(self, singled_out: int) -> array[float]:
        """Return, for each slot of the last node, the ways to put the remaining mines in the unseen cells.

        `singled_out` of those cells are left out. All the weights share one arbitrary scale, since only their ratios
        matter.
        """
        last = self.nodes - 1
        slots, most_left = self.most[last] - self.fewest[last] + 1, self.total_mines - self.fewest[last]
        while len(self._weights) <= singled_out:
            weights = array("d", [0.0]) * slots
            cells = self.unseen - len(self._weights)
            ways = 1.0
            for slot in range(max(most_left - cells, 0), min(most_left + 1, slots)):
                left = most_left - slot
                if self._weights:  # C(n, r) = C(n + 1, r) * (n + 1 - r) / (n + 1)
                    weights[slot] = self._weights[-1][slot] * (cells + 1 - left) / (cells + 1)
                else:
                    weights[slot] = ways
                    ways = ways * left / (cells - left + 1)
                if not LIGHTEST < weights[slot] < HEAVIEST:
                    raise clock.TooHard
            self._weights.append(weights)
        return self._weights[singled_out]
