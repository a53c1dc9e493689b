"""A part's steps as they are listed. Most of what is settled outside it is of no use to the player."""

from __future__ import annotations

from collections.abc import Sequence

from sapper.engine.grid import Cell
from sapper.solver.tiers.step import Step


def for_part(steps: Sequence[Step]) -> list[Step]:
    """The steps that settle the part's own cells, and their groundwork outside it."""
    kept = []
    mine_matters: set[Cell] = set()
    safe_matters: set[Cell] = set()
    for step in reversed(steps):
        step = step.unlisting(lambda cell: cell >= steps[0].grid.size)
        useful = tuple(cell for cell in step.outside_safe if cell in safe_matters)
        if step.safe or useful:  # a pair is worded by whether it has any safe cell, so it may not lose them all
            kept.append(step._replace(outside_safe=useful))
        elif step.mines or mine_matters.intersection(step.outside_mines):
            kept.append(step)
        else:
            continue
        around = [cell for clue in step.clues for cell in step.grid.neighbours[clue]]
        mine_matters.update(around)
        if step.pattern != "all-safe":  # which owes nothing to safe cells, so a line of 0s along an edge is no chain
            safe_matters.update(around)
    return kept[::-1]
