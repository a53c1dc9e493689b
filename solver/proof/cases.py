"""Arguing case by case that some constraints cannot all hold.

It is used where no chain (see `chains.py`) leads there. It follows what single numbers force, and
when they force nothing it tries one cell both ways.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from sapper.engine.grid import Cell
from sapper.solver.core.clock import OutOfTime
from sapper.solver.core.constraint import Constraint, Total, cells_of, suppose
from sapper.solver.proof.chains import MOST_NUMBERS, Fact, contradiction
from sapper.solver.proof.questions import fits, minimal_unsatisfiable

MOST_CLUES = 40
MOST_LINES = 40
"""Nobody would follow an argument with more clues or lines than this, and each line costs a search."""


class ArgumentLine(NamedTuple):
    depth: int
    """The number of cases that the line is nested in."""
    fact: Constraint | Fact
    """A supposition opens a case, a clue settles all of its cells, and a chain to a contradiction closes the case."""


def refutation(
    unsatisfiable: Sequence[Constraint], total: Total | None, supposed: Constraint | None = None
) -> list[ArgumentLine]:
    """Return the lines of an argument that these constraints cannot all hold, or no lines if it would be too long."""
    if len(unsatisfiable) > (MOST_CLUES if total is None else MOST_NUMBERS):
        return []
    if supposed is not None:
        unsatisfiable, total = _after(supposed, unsatisfiable, total)
    try:
        lines = list(islice(_lines(unsatisfiable, total, 0), MOST_LINES + 1))
    except OutOfTime:
        return []
    return lines if len(lines) <= MOST_LINES else []


def _lines(unsatisfiable: Sequence[Constraint], total: Total | None, depth: int) -> Iterator[ArgumentLine]:
    if total is not None and not fits(unsatisfiable, None):
        total = None
    unsatisfiable = minimal_unsatisfiable(unsatisfiable, total)
    settling = next((clue for clue in unsatisfiable if clue.mines in (0, len(clue.cells))), None)
    if settling:
        yield ArgumentLine(depth, settling)
        yield from _lines(*_after(settling, unsatisfiable, total), depth)
    elif fact := contradiction(unsatisfiable, total):
        yield ArgumentLine(depth, fact)
    else:
        cell = _busiest(unsatisfiable)
        for supposed in (suppose(cell, True), suppose(cell, False)):
            yield ArgumentLine(depth, supposed)
            yield from _lines(*_after(supposed, unsatisfiable, total), depth + 1)


def _after(fact: Constraint, clues: Sequence[Constraint], total: Total | None) -> tuple[list[Constraint], Total | None]:
    """Return what remains of the clues and the total, once the fact's cells are all mines or all safe."""
    remaining = []
    for clue in clues:
        cells = tuple(cell for cell in clue.cells if cell not in fact.cells)
        found = len(clue.cells) - len(cells) if fact.mines else 0
        if cells or clue.mines != found:
            remaining.append(clue._replace(cells=cells, mines=clue.mines - found))
    return remaining, total and Total(total.cells - len(fact.cells), total.mines - fact.mines)


def _busiest(clues: Sequence[Constraint]) -> Cell:
    """Return the best cell to try both ways: one that is seen by many clues, and by clues with few cells."""
    return max(sorted(cells_of(clues)), key=lambda cell: sum(9 - len(c.cells) for c in clues if cell in c.cells))
