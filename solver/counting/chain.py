"""A quick count in floats, for ranking guesses. It never decides that a cell is safe.

Plain loops in a fixed order keep the floats, and so the games, the same compiled or not.
"""

from __future__ import annotations

from array import array

from sapper.solver.core.clock import TooHard
from sapper.solver.counting.sweep import Sweep
from sapper.solver.counting.table import CHOOSE

MOST_SLOTS = 400_000

_CHOOSE = array("d", [row[mines] if mines < len(row) else 0 for row in CHOOSE for mines in range(9)])


class Chain:
    """Sweeps strung end to start. Only the last may have several ends.

    `weights[k]` is the weight of one way to put k mines in the sweeps' cells; more than that do not fit.
    """

    def __init__(self, sweeps: list[Sweep], weights: array[float]) -> None:
        self.sweeps = sweeps
        self.weights = weights
        self.width = width = len(weights)
        self.nodes = 1
        for sweep in sweeps:
            self.last_start = self.nodes - 1
            self.nodes += sweep.nodes - 1
        if self.nodes * width > MOST_SLOTS:
            raise TooHard
        # For each node: the ways to reach it with k mines, and the range of k where there are any.
        self.before = array("d", [0.0]) * (self.nodes * width)
        self.after = array("d", [0.0]) * (self.nodes * width)
        self.least = array("i", [width]) * self.nodes
        self.most = array("i", [-1]) * self.nodes
        self.choose = _CHOOSE
        self._forward()

    def _forward(self) -> None:
        before, least, most, width = self.before, self.least, self.most, self.width
        before[0] = 1.0
        least[0] = most[0] = 0
        start = 0
        for sweep in self.sweeps:
            for box in range(len(sweep.boxes)):
                size = len(sweep.boxes[box])
                for edge in range(sweep.starts[box], sweep.starts[box + 1]):
                    source, target = start + sweep.sources[edge], start + sweep.targets[edge]
                    mines = sweep.mines[edge]
                    low, high = least[source], min(most[source], width - 1 - mines)
                    if low <= high:
                        ways = self.choose[9 * size + mines]
                        for k in range(low, high + 1):
                            before[target * width + k + mines] += before[source * width + k] * ways
                        least[target] = min(least[target], low + mines)
                        most[target] = max(most[target], high + mines)
            start += sweep.nodes - 1

    def outcomes(self) -> list[int]:
        """The last sweep's ends that some layout reaches."""
        return [end for end in self.sweeps[-1].ends.values() if self.weight(end) > 0]

    def weight(self, end: int) -> float:
        """The weight of the layouts that finish at this end of the last sweep."""
        node = self.last_start + end
        weight = 0.0
        for k in range(self.least[node], self.most[node] + 1):
            weight += self.before[node * self.width + k] * self.weights[k]
        return weight

    def mined(self, end: int) -> list[float]:
        """For each box in order, the weight of those layouts times the mines in it."""
        before, after, least, most, width = self.before, self.after, self.least, self.most, self.width
        for node in range(self.nodes):
            for k in range(least[node], most[node] + 1):
                after[node * width + k] = self.weights[k] if node == self.last_start + end else 0.0
        mined = []
        start = self.nodes - 1
        for sweep in reversed(self.sweeps):
            start -= sweep.nodes - 1
            for box in range(len(sweep.boxes) - 1, -1, -1):
                size = len(sweep.boxes[box])
                in_box = 0.0
                for edge in range(sweep.starts[box], sweep.starts[box + 1]):
                    source, target = start + sweep.sources[edge], start + sweep.targets[edge]
                    mines = sweep.mines[edge]
                    ways = self.choose[9 * size + mines]
                    through = 0.0
                    for k in range(least[source], min(most[source], width - 1 - mines) + 1):
                        onward = after[target * width + k + mines] * ways
                        after[source * width + k] += onward
                        through += before[source * width + k] * onward
                    in_box += through * mines
                mined.append(in_box)
        mined.reverse()
        return mined
