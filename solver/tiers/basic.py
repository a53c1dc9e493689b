"""Tier 1 looks at one number, which may already have all its mines, or may need all its cells.

The mine total is treated as one more number, which sees every undecided cell.
"""

from __future__ import annotations

from sapper.engine.grid import Cell
from sapper.solver.core.constraint import Constraint, Contradiction, Total
from sapper.solver.core.knowledge import UNDECIDED, Knowledge
from sapper.solver.tiers.step import Step


def step(knowledge: Knowledge) -> Step | None:
    while knowledge.for_basic:
        clue = knowledge.for_basic.popleft()
        if _settles(len(clue.cells), clue.lacking):
            reason = clue.constraint()
            return _all_alike(knowledge, reason.cells, clue.lacking, (reason,), None)
    return _by_the_total(knowledge)


def all_steps(knowledge: Knowledge) -> Step | None:
    """Return everything that the queued clues settle, as one step with no reasons."""
    mined: dict[Cell, bool] = {}
    while knowledge.for_basic:
        clue = knowledge.for_basic.popleft()
        if _settles(len(clue.cells), clue.lacking):
            for cell in clue.cells:
                mined[cell] = clue.lacking > 0  # if two clues disagree, the first finds that out when this is settled
    if not mined:
        return _by_the_total(knowledge)
    safe = tuple([cell for cell in mined if not mined[cell]])
    return Step("basic", safe, tuple([cell for cell in mined if mined[cell]]), (), None, knowledge.grid)


def _by_the_total(knowledge: Knowledge) -> Step | None:
    total = knowledge.total
    if total is not None and _settles(total.cells, total.mines):
        return _all_alike(knowledge, tuple(knowledge.cells(UNDECIDED)), total.mines, (), total)
    return None


def _settles(cells: int, mines: int) -> bool:
    if not 0 <= mines <= cells:
        raise Contradiction
    return cells > 0 and (mines == 0 or mines == cells)


def _all_alike(
    knowledge: Knowledge, cells: tuple[Cell, ...], mines: int, reasons: tuple[Constraint, ...], total: Total | None
) -> Step:
    return Step("basic", () if mines else cells, cells if mines else (), reasons, total, knowledge.grid)
