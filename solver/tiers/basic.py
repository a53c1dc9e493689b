"""Tier 1 looks at one number, which may already have all its mines, or may need all its cells.

The mine total is treated as one more number, which sees every undecided cell.
"""

from __future__ import annotations

from sapper.engine.grid import Cell
from sapper.solver.core.constraint import Constraint, Contradiction, Total
from sapper.solver.core.knowledge import UNDECIDED, Knowledge
from sapper.solver.tiers.step import Step, bare_step


def step(knowledge: Knowledge) -> Step | None:
    while knowledge.for_basic.size:
        clue = knowledge.for_basic.take()
        if _settles(clue.size, clue.lacking):
            reason = clue.constraint()
            return _all_alike(knowledge, reason.cells, clue.lacking, (reason,), None)
    return _by_the_total(knowledge)


def all_steps(knowledge: Knowledge) -> Step | None:
    """Return everything that the queued clues settle, as one step with no reasons."""
    mined: dict[Cell, bool] = {}
    while knowledge.for_basic.size:
        clue = knowledge.for_basic.take()
        if _settles(clue.size, clue.lacking):
            for cell in clue.around:
                if knowledge.is_undecided(cell):
                    mined[cell] = clue.lacking > 0  # if two clues disagree, the first finds out when this is settled
    if not mined:
        return _by_the_total(knowledge)
    safe = tuple([cell for cell, is_mine in mined.items() if not is_mine])
    mines = tuple([cell for cell, is_mine in mined.items() if is_mine])
    return bare_step("basic", safe, mines, knowledge.grid)


def _by_the_total(knowledge: Knowledge) -> Step | None:
    if knowledge.total_mines is None:
        return None
    left = knowledge.total_mines - knowledge.found
    if _settles(knowledge.undecided, left):
        return _all_alike(knowledge, tuple(knowledge.cells(UNDECIDED)), left, (), knowledge.total)
    return None


def _settles(cells: int, mines: int) -> bool:
    if not 0 <= mines <= cells:
        raise Contradiction
    return cells > 0 and (mines == 0 or mines == cells)


def _all_alike(
    knowledge: Knowledge, cells: tuple[Cell, ...], mines: int, reasons: tuple[Constraint, ...], total: Total | None
) -> Step:
    return Step("basic", () if mines else cells, cells if mines else (), reasons, total, knowledge.grid)
