"""The pair rule for any number of clues: what one team needs, less what the other allows.

A cell's weight is how many of the needing team see it, less how many of the allowing team do. The weights of the
mined cells must add up to what is left over. If that takes every cell of positive weight, those are mines, and the
cells of negative weight are safe. With some `slack`, only the cells whose weight is beyond it are forced.
"""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from sapper.engine.grid import Cell
from sapper.solver.core.constraint import Constraint, Total, cells_of


class Teams(NamedTuple):
    """Each team is in the order of its clues. A clue that counts twice stands twice."""

    needing: tuple[Constraint, ...]
    allowing: tuple[Constraint, ...]
    total: Total | None = None
    total_weight: int = 0
    """The total is one more number, which sees every undecided cell: 1 if it is needing, -1 if it is allowing."""

    @property
    def left_over(self) -> int:
        of_total = self.total_weight * self.total.mines if self.total else 0
        return sum(each.mines for each in self.needing) - sum(each.mines for each in self.allowing) + of_total

    @property
    def weights(self) -> dict[Cell, int]:
        """For the cells that a clue sees. Every other undecided cell has the total's weight."""
        balance = Counter(cell for each in self.needing for cell in each.cells)
        balance.subtract(cell for each in self.allowing for cell in each.cells)
        return {cell: weight + self.total_weight for cell, weight in balance.items()}

    @property
    def unseen(self) -> int:
        """How many cells only the total sees."""
        return self.total.cells - len(cells_of(self.needing + self.allowing)) if self.total else 0

    @property
    def room(self) -> int:
        """The most that the weights of the mined cells can add up to."""
        return sum(max(weight, 0) for weight in self.weights.values()) + max(self.total_weight, 0) * self.unseen

    @property
    def slack(self) -> int:
        """Below zero, the teams cannot both be right."""
        return self.room - self.left_over
