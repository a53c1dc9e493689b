"""An argument by cases, for a clash that no two teams show: follow single numbers, and split where they stop."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from sapper.engine.grid import Cell
from sapper.solver.core.clock import OutOfTime
from sapper.solver.core.constraint import Constraint, Total, cells_of, suppose
from sapper.solver.core.teams import Teams
from sapper.solver.proof.division import clashing_teams
from sapper.solver.proof.questions import fits
from sapper.solver.proof.reasons import minimal_clash

MOST_CLUES = 40
MOST_LINKS = 40
"""Nobody would follow an argument with more of either, and each link takes a search."""


class Link(NamedTuple):
    depth: int
    """How many splits it lies under."""
    fact: Constraint | Teams
    """A supposition, which opens a case; a clue that settles all its cells; or teams that clash, which close it."""


def refutation(clash: Sequence[Constraint], total: Total | None, supposed: Constraint | None = None) -> list[Link]:
    """Why these cannot all hold, link by link. Empty if that would be too long."""
    if len(clash) > MOST_CLUES:
        return []
    if supposed is not None:
        clash, total = _given(supposed, clash, total)
    try:
        links = list(islice(_links(clash, total, 0), MOST_LINKS + 1))
    except OutOfTime:
        return []
    return links if len(links) <= MOST_LINKS else []


def _links(clash: Sequence[Constraint], total: Total | None, depth: int) -> Iterator[Link]:
    if total is not None and not fits(clash, None):
        total = None
    clash = minimal_clash(clash, total)
    settling = next((clue for clue in clash if clue.mines in (0, len(clue.cells))), None)
    if total is not None and not clash:
        yield Link(depth, Teams((), (), total, 1 if total.mines > 0 else -1))
    elif settling:
        yield Link(depth, settling)
        yield from _links(*_given(settling, clash, total), depth)
    elif teams := clashing_teams(clash, total):
        yield Link(depth, teams)
    else:
        cell = _busiest(clash)
        for supposed in (suppose(cell, True), suppose(cell, False)):
            yield Link(depth, supposed)
            yield from _links(*_given(supposed, clash, total), depth + 1)


def _given(fact: Constraint, clues: Sequence[Constraint], total: Total | None) -> tuple[list[Constraint], Total | None]:
    """What remains of the clues and the total, once the fact's cells are all mines or all safe."""
    remaining = []
    for clue in clues:
        cells = tuple(cell for cell in clue.cells if cell not in fact.cells)
        found = len(clue.cells) - len(cells) if fact.mines else 0
        if cells or clue.mines != found:
            remaining.append(clue._replace(cells=cells, mines=clue.mines - found))
    return remaining, total and Total(total.cells - len(fact.cells), total.mines - fact.mines)


def _busiest(clues: Sequence[Constraint]) -> Cell:
    """The cell that says most either way: one seen by many clues, and by clues with few cells."""
    return max(sorted(cells_of(clues)), key=lambda cell: sum(9 - len(c.cells) for c in clues if cell in c.cells))
