"""These functions deal with a position that shows only part of a board, and so is padded (see `core/padding.py`)."""

from __future__ import annotations

from collections.abc import Sequence

from sapper.engine.grid import Cell
from sapper.engine.position import SIDES, Position
from sapper.solver.core import clock
from sapper.solver.core.constraint import Contradiction
from sapper.solver.core.knowledge import Knowledge
from sapper.solver.proof.questions import fits
from sapper.solver.tiers import SIMPLE_TIERS, next_step
from sapper.solver.tiers.step import Step


def fits_as_part(position: Position, time_limit: float) -> bool | None:
    """Return whether a layout would fit if the board went on past every side, or None if time runs out."""
    try:
        with clock.limit(time_limit):
            clock.tick()
            knowledge = Knowledge(Position(position.rows, None, SIDES))
            while next_step(knowledge, SIMPLE_TIERS):
                clock.tick()
            return fits(knowledge.constraints(), None)
    except Contradiction:
        return False
    except clock.OutOfTime:
        return None


def useful_steps(steps: Sequence[Step]) -> list[Step]:
    """Return the steps that settle the position's own cells, and those in the padding that they depend on."""
    kept = []
    mine_matters: set[Cell] = set()
    safe_matters: set[Cell] = set()
    for step in reversed(steps):
        step = step.without_cells(lambda cell: cell >= steps[0].grid.size)
        useful = tuple(cell for cell in step.outside_safe if cell in safe_matters)
        if step.safe or useful:  # a pair's text depends on whether it has a safe cell, so it must keep one
            kept.append(step._replace(outside_safe=useful))
        elif step.mines or mine_matters.intersection(step.outside_mines):
            kept.append(step)
        else:
            continue
        around = [cell for clue in step.clues for cell in step.grid.neighbours[clue]]
        mine_matters.update(around)
        # An all-safe step does not depend on safe cells, so a line of 0s along a side does not keep every step.
        if step.pattern != "all-safe":
            safe_matters.update(around)
    return kept[::-1]
