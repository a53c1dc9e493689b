"""A constraint states what one number says about the undecided cells around it.

A cell is undecided if it has not been proved safe or a mine. A constraint sees the cells that it lists. The cells that
some constraint sees are the frontier, and the other undecided cells are unseen.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from sapper.engine.grid import Cell
from sapper.solver.core import clock

TOTAL = -2
"""The `clue` of the mine total, where an explanation treats it as one more number."""


class Constraint(NamedTuple):
    """Exactly `mines` of `cells` hold a mine.

    `clue` is the open cell that says so, and `number` is what it shows. Both are -1 if the constraint is only supposed.
    """

    cells: tuple[Cell, ...]
    mines: int
    clue: Cell = -1
    number: int = -1

    @property
    def is_supposed(self) -> bool:
        return self.clue == -1

    @property
    def is_total(self) -> bool:
        return self.clue == TOTAL


class Total(NamedTuple):
    """Exactly `mines` mines are left among all the undecided cells, and there are `cells` of those."""

    cells: int
    mines: int


Group = tuple[Constraint, ...]
"""A group holds the constraints that are linked by shared cells, sorted by their clues."""

_CLUE = attrgetter("clue")


class Contradiction(Exception):
    """No layout of mines satisfies all the constraints."""


def suppose(cell: Cell, mined: bool) -> Constraint:
    """Return a constraint that makes this cell a mine, or makes it safe."""
    return Constraint((cell,), int(mined))


def cells_of(constraints: Iterable[Constraint]) -> set[Cell]:
    return {cell for constraint in constraints for cell in constraint.cells}


def unseen_among(undecided: Iterable[Cell], constraints: Iterable[Constraint]) -> list[Cell]:
    """Return the cells that no constraint sees, in the order given."""
    frontier = cells_of(constraints)
    return [cell for cell in undecided if cell not in frontier]


def outward(constraints: Sequence[Constraint]) -> list[list[Constraint]]:
    """Split constraints into linked groups. Each group is listed breadth first, from its earliest member."""
    seeing: dict[Cell, list[int]] = {}
    for index, constraint in enumerate(constraints):
        if index % 4096 == 4095:
            clock.tick()
        for cell in constraint.cells:
            seeing.setdefault(cell, []).append(index)
    reached = [False] * len(constraints)
    found = []
    for start in range(len(constraints)):
        if reached[start]:
            continue
        reached[start] = True
        members = [constraints[start]]
        for member in members:  # the list grows as the search spreads
            for cell in member.cells:
                for index in seeing.pop(cell, ()):
                    if not reached[index]:
                        reached[index] = True
                        members.append(constraints[index])
        found.append(members)
    return found


def groups(constraints: Sequence[Constraint]) -> list[Group]:
    """Split constraints into groups that share no cell, and so can be solved separately."""
    return [tuple(sorted(members, key=_CLUE)) for members in outward(constraints)]
