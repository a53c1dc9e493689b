"""Finding a good order in which to sweep a large group, such as a paper puzzle.

A layer of a sweep has at most one node for each combination of mine counts in its half-finished constraints. The number
of combinations is the layer's width. A beam search finishes one constraint at a time, and keeps the orders whose widths
have the smallest sum.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from heapq import nsmallest
from typing import NamedTuple

from sapper.engine.grid import Cell
from sapper.solver.core import clock
from sapper.solver.core.constraint import Constraint, cells_of

BEAM = 16
"""The search keeps this many prefixes of each length. A 20x20 puzzle then takes 0.1 s, and more gain little."""
HORIZON = 1000
"""A prefix is scored as if its present width would last for this many more cells, so the width matters most."""
COST_PER_EDGE = 30
"""An order is dropped if it costs more than this for each edge allowed.

On puzzles, cost overstates edges 2 to 10 times.
"""
MOST_CELLS = 2500
"""The search takes time quadratic in the cells, and a larger group that needs it could not be counted anyway."""


class Prefix(NamedTuple):
    """A prefix is the start of an order.

    `swept` (cells) and `begun` (constraints) are bit sets. The best sorts first.
    """

    forecast: int
    cost: int
    """The sum of the widths so far, one for each cell."""
    width: int
    swept: int
    begun: int
    finished: tuple[int, ...]


def turns(constraints: Sequence[Constraint], most_edges: int) -> dict[Cell, int]:
    """Return a rank for each cell of a group, lowest first. Raise TooHard if no order found is narrow enough."""
    finished = _Search(constraints).best(most_edges * COST_PER_EDGE).finished
    return {cell: turn for turn, index in reversed(list(enumerate(finished))) for cell in constraints[index].cells}


class _Search:
    def __init__(self, constraints: Sequence[Constraint]) -> None:
        place = {cell: index for index, cell in enumerate(sorted(cells_of(constraints)))}
        if len(place) > MOST_CELLS:
            raise clock.TooHard
        self.size = len(place)
        self.cells = [sum(1 << place[cell] for cell in each.cells) for each in constraints]
        self.linked = [[index for index, other in enumerate(self.cells) if own & other] for own in self.cells]
        self.options = [_mine_options(each) for each in constraints]

    def best(self, most_cost: int) -> Prefix:
        """Return the cheapest whole order found. A prefix competes only with others that have swept as many cells."""
        by_size: list[dict[int, Prefix]] = [{} for _ in range(self.size + 1)]
        by_size[0][0] = Prefix(0, 0, 1, 0, 0, ())
        for rivals in by_size[:-1]:
            clock.tick()
            for prefix in nsmallest(BEAM, rivals.values()):
                for index in _members(prefix.begun) if prefix.swept else range(len(self.cells)):
                    longer = self._finishing(prefix, index)
                    if longer.cost <= most_cost:
                        kept = by_size[longer.swept.bit_count()]
                        kept[longer.swept] = min(longer, kept.get(longer.swept, longer))
            rivals.clear()
        if not by_size[-1]:
            raise clock.TooHard
        return min(by_size[-1].values())

    def _finishing(self, before: Prefix, index: int) -> Prefix:
        swept, width, begun = before.swept | self.cells[index], before.width, before.begun
        for other in self.linked[index]:
            cells, options = self.cells[other], self.options[other]
            width = width // options[(before.swept & cells).bit_count()] * options[(swept & cells).bit_count()]
            begun = begun & ~(1 << other) if swept & cells == cells else begun | 1 << other
        cost = before.cost + max(width, before.width) * (swept ^ before.swept).bit_count()
        return Prefix(cost + HORIZON * width, cost, width, swept, begun, (*before.finished, index))


def _mine_options(constraint: Constraint) -> list[int]:
    """Return how many different mine counts the constraint could have so far, for each number of its cells swept."""
    size, mines = len(constraint.cells), constraint.mines
    return [max(min(swept, size - swept, mines, size - mines), 0) + 1 for swept in range(size + 1)]


def _members(bit_set: int) -> Iterator[int]:
    while bit_set:
        lowest = bit_set & -bit_set
        yield lowest.bit_length() - 1
        bit_set ^= lowest
