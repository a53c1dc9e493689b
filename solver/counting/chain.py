"""A whole position as one graph, for counting in floats: every group's sweep, strung end to start."""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from sapper.engine.grid import Cell
from sapper.solver.core import clock
from sapper.solver.core.constraint import Contradiction, Group, Total
from sapper.solver.counting.sweep import sweep_of

MOST_NAMED = 8
"""Unseen cells that one question may name as mines or count around a cell."""
LIGHTEST, HEAVIEST = 1e-250, 1e250
"""Weights are kept well inside a float's range, so that a count of 0.0 always means that there is no layout."""


class Chain:
    """Box `i` has edges `starts[i]:starts[i + 1]`. The last box is empty: it is for unseen cells that get named.

    A path to a node has used from `fewest[node]` to `most[node]` mines, and each of those numbers has a slot, from
    `slots[node]` on. Raises Contradiction if a group has no solution, and TooHard if one is too wide.
    """

    def __init__(self, groups: Sequence[Group], total: Total) -> None:
        self.boxes: list[list[Cell]] = []
        self.nodes = 1
        self.unseen, self.total_mines = total
        starts: list[int] = []
        sources: list[int] = []
        targets: list[int] = []
        mines: list[int] = []
        for group in groups:
            clock.tick()
            sweep = sweep_of(group)
            if not sweep.has_solutions:
                raise Contradiction
            starts += [len(mines) + edge for edge in sweep.starts[:-1]]
            sources += [self.nodes - 1 + node for node in sweep.sources]
            targets += [self.nodes - 1 + node for node in sweep.targets]
            mines += sweep.mines
            self.boxes += sweep.boxes
            self.nodes += sweep.nodes - 1
            self.unseen -= sweep.size
        self.boxes.append([])
        self.starts = array("i", [*starts, len(mines), len(mines) + MOST_NAMED + 1])
        self.sources = array("i", sources + [self.nodes - 1] * (MOST_NAMED + 1))
        self.targets = array("i", targets + [self.nodes] * (MOST_NAMED + 1))
        self.mines = array("i", mines + list(range(MOST_NAMED + 1)))
        self.nodes += 1
        self._lay_slots()
        self._weights: list[array[float]] = []

    def _lay_slots(self) -> None:
        self.fewest = array("i", [2**30]) * self.nodes
        self.most = array("i", [0]) * self.nodes
        self.slots = array("i", [0]) * (self.nodes + 1)
        self.fewest[0] = 0
        for edge in range(len(self.mines)):
            source, target = self.sources[edge], self.targets[edge]
            self.fewest[target] = min(self.fewest[target], self.fewest[source] + self.mines[edge])
            self.most[target] = max(self.most[target], self.most[source] + self.mines[edge])
        for node in range(self.nodes):
            if self.slots[node] > 2**30:
                raise clock.TooHard
            self.slots[node + 1] = self.slots[node] + self.most[node] - self.fewest[node] + 1

    def weights(self, named: int) -> array[float]:
        """For each slot of the last node: the ways for the unseen cells, less so many, to hold the other mines.

        All are on one scale, since only their ratios matter.
        """
        last = self.nodes - 1
        slots, most_left = self.most[last] - self.fewest[last] + 1, self.total_mines - self.fewest[last]
        while len(self._weights) <= named:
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
        return self._weights[named]
