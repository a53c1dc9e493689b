"""A good order in which to sweep a wide group, such as a paper puzzle's.

A layer of a sweep has at most a node for each way that its half-finished constraints could stand: that is its width.
A beam search finishes one constraint at a time, and keeps the orders whose widths add up to the least.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from heapq import nsmallest
from typing import NamedTuple

from sapper.engine.grid import Cell
from sapper.solver.core import clock
from sapper.solver.core.constraint import Constraint, cells_of

BEAM = 16
"""Beginnings kept of each length. On a 20x20 puzzle that takes a tenth of a second, and more gains little."""
HORIZON = 1000
"""A beginning is judged as if its width would last for this many more cells, so the width counts the most."""
COST_AN_EDGE = 30
"""Widths overstate a sweep, by 2 to 10 times on puzzles. An order that costs this much an edge is not worth trying."""
MOST_CELLS = 2500
"""The search grows with the square of a group, and a larger one that is also wide could not be counted anyway."""


class Beginning(NamedTuple):
    """The first part of an order. Sets of cells and of constraints are bit sets. The least is the most promising."""

    forecast: int
    cost: int
    """The widths so far, one for each cell."""
    width: int
    swept: int
    begun: int
    finished: tuple[int, ...]


def turns(constraints: Sequence[Constraint], most_edges: int) -> dict[Cell, int]:
    """When to take each of a group's cells, the lowest first. Raises TooHard if no order found is narrow enough."""
    finished = _Search(constraints).best(most_edges * COST_AN_EDGE).finished
    return {cell: turn for turn, index in reversed(list(enumerate(finished))) for cell in constraints[index].cells}


class _Search:
    def __init__(self, constraints: Sequence[Constraint]) -> None:
        place = {cell: index for index, cell in enumerate(sorted(cells_of(constraints)))}
        if len(place) > MOST_CELLS:
            raise clock.TooHard
        self.size = len(place)
        self.cells = [sum(1 << place[cell] for cell in each.cells) for each in constraints]
        self.linked = [[index for index, other in enumerate(self.cells) if own & other] for own in self.cells]
        self.tallies = [_tallies(each) for each in constraints]

    def best(self, most_cost: int) -> Beginning:
        """Beginnings compete only with those that have swept as many cells."""
        by_size: list[dict[int, Beginning]] = [{} for _ in range(self.size + 1)]
        by_size[0][0] = Beginning(0, 0, 1, 0, 0, ())
        for rivals in by_size[:-1]:
            clock.tick()
            for beginning in nsmallest(BEAM, rivals.values()):
                for index in _members(beginning.begun) if beginning.swept else range(len(self.cells)):
                    longer = self._finishing(beginning, index)
                    if longer.cost <= most_cost:
                        kept = by_size[longer.swept.bit_count()]
                        kept[longer.swept] = min(longer, kept.get(longer.swept, longer))
            rivals.clear()
        if not by_size[-1]:
            raise clock.TooHard
        return min(by_size[-1].values())

    def _finishing(self, before: Beginning, index: int) -> Beginning:
        swept, width, begun = before.swept | self.cells[index], before.width, before.begun
        for other in self.linked[index]:
            cells, tallies = self.cells[other], self.tallies[other]
            width = width // tallies[(before.swept & cells).bit_count()] * tallies[(swept & cells).bit_count()]
            begun = begun & ~(1 << other) if swept & cells == cells else begun | 1 << other
        cost = before.cost + max(width, before.width) * (swept ^ before.swept).bit_count()
        return Beginning(cost + HORIZON * width, cost, width, swept, begun, (*before.finished, index))


def _tallies(constraint: Constraint) -> list[int]:
    """How many different numbers of mines it could hold so far, by how many of its cells are swept."""
    size, mines = len(constraint.cells), constraint.mines
    return [max(min(swept, size - swept, mines, size - mines), 0) + 1 for swept in range(size + 1)]


def _members(bit_set: int) -> Iterator[int]:
    while bit_set:
        lowest = bit_set & -bit_set
        yield lowest.bit_length() - 1
        bit_set ^= lowest
