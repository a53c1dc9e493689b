"""`Odds` gives each cell's exact chance of a mine."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from math import nextafter

from sapper.engine.grid import Cell
from sapper.solver.core.knowledge import MINE, SAFE, UNDECIDED, Knowledge
from sapper.solver.counting.exact import count, weigh

CERTAIN = {SAFE: Fraction(0), MINE: Fraction(1)}
"""The odds of a settled cell, by its state."""


class Odds:
    """The odds are valid only until the knowledge changes. If it has no mine total, a density must be given.

    The constructor raises Contradiction if no layout fits, and TooHard if the position is too large to count.
    """

    def __init__(self, knowledge: Knowledge, density: Fraction | None = None) -> None:
        if knowledge.total is not None:
            self._counted = count(knowledge.constraints(), knowledge.total)
        else:
            assert density is not None
            self._counted = weigh(knowledge.constraints(), density)
        self.unseen = self._counted.unseen_odds
        """All the cells that no number sees have these odds."""
        self._state = knowledge.state
        self._off_frontier = CERTAIN | {UNDECIDED: self.unseen}

    @cached_property
    def frontier(self) -> dict[Cell, Fraction]:
        return self._counted.frontier_odds()

    @cached_property
    def layouts(self) -> int:
        return self._counted.layouts

    def at(self, cell: Cell) -> Fraction:
        shares = (Fraction(share, whole) for cells, share, whole in self._counted.boxes if cell in cells)
        return next(shares, self._off_frontier[self._state[cell]])

    def risks(self) -> dict[Cell, float]:
        """Return the odds of the frontier's cells as floats, in reading order."""
        return dict(sorted([(cell, share / whole) for cells, share, whole in self._counted.boxes for cell in cells]))

    def of(self, cells: Iterable[Cell]) -> dict[Cell, Fraction]:
        frontier, off_frontier, state = self.frontier, self._off_frontier, self._state
        return {cell: frontier[cell] if cell in frontier else off_frontier[state[cell]] for cell in cells}


def as_float(chance: Fraction) -> float:
    """Return the nearest float, but never round an uncertain chance to 0 or 1."""
    if chance.denominator == 1:
        return float(chance)
    return min(max(float(chance), nextafter(0, 1)), nextafter(1, 0))
