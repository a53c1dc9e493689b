"""A proof can be explained by dividing its clues into two teams: one needs mines, and the other allows only so many.

This extends the pair rule to any number of clues, and is what the JSON key `teams` reports.

A cell's weight is the number of needing clues that see it, less the number of allowing clues that do. The weights of
the mined cells must add up to what the one team needs less what the other allows. If that takes every cell of positive
weight, then those cells are mines, and the cells of negative weight are safe. If there is some `slack`, only the cells
whose weight is larger than the slack are forced.
"""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from sapper.engine.grid import Cell
from sapper.solver.core.constraint import Constraint, Total, cells_of


class Teams(NamedTuple):
    """Each team is sorted by its clues. A clue that counts twice is listed twice."""

    needing: tuple[Constraint, ...]
    allowing: tuple[Constraint, ...]
    total: Total | None = None
    total_weight: int = 0
    """The total acts as a clue that sees every undecided cell.

    This is 1 if it needs mines, and -1 if it allows them.
    """

    @property
    def left_over(self) -> int:
        """Return the mines that the needing team needs, less those that the allowing team allows."""
        of_total = self.total_weight * self.total.mines if self.total else 0
        return sum(each.mines for each in self.needing) - sum(each.mines for each in self.allowing) + of_total

    @property
    def weights(self) -> dict[Cell, int]:
        """Return the weight of each cell that a clue sees. Every other undecided cell has the total's weight."""
        balance = Counter(cell for each in self.needing for cell in each.cells)
        balance.subtract(cell for each in self.allowing for cell in each.cells)
        return {cell: weight + self.total_weight for cell, weight in balance.items()}

    @property
    def unseen(self) -> int:
        """Return the number of cells that only the total sees."""
        return self.total.cells - len(cells_of(self.needing + self.allowing)) if self.total else 0

    @property
    def capacity(self) -> int:
        """Return the largest sum that the weights of the mined cells could have."""
        return sum(max(weight, 0) for weight in self.weights.values()) + max(self.total_weight, 0) * self.unseen

    @property
    def slack(self) -> int:
        """Return the capacity that is to spare. If it is negative, the teams contradict each other."""
        return self.capacity - self.left_over
