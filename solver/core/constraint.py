"""What a number, or the mine total, says about the undecided cells."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from sapper.engine.grid import Cell
from sapper.solver.core import clock


class Constraint(NamedTuple):
    """Exactly `mines` of `cells` are mined, says the `number` at `clue`. A supposition has no clue."""

    cells: tuple[Cell, ...]
    mines: int
    clue: Cell = -1
    number: int = -1

    @property
    def is_supposed(self) -> bool:
        return self.clue < 0


class Total(NamedTuple):
    """Exactly `mines` of all the undecided cells, `cells` in number, are mined."""

    cells: int
    mines: int


Group = tuple[Constraint, ...]
"""Constraints that are linked by shared cells, in the order of their clues."""

_CLUE = attrgetter("clue")


class Contradiction(Exception):
    """No layout fits."""


def suppose(cell: Cell, mined: bool) -> Constraint:
    return Constraint((cell,), int(mined))


def cells_of(constraints: Iterable[Constraint]) -> set[Cell]:
    return {cell for constraint in constraints for cell in constraint.cells}


def unseen_among(undecided: Iterable[Cell], constraints: Iterable[Constraint]) -> list[Cell]:
    """The cells that no constraint sees, in the order given."""
    frontier = cells_of(constraints)
    return [cell for cell in undecided if cell not in frontier]


def outward(constraints: Sequence[Constraint]) -> list[list[Constraint]]:
    """Split constraints into groups, each listed outward from the first of its members."""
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
    return [tuple(sorted(members, key=_CLUE)) for members in outward(constraints)]
