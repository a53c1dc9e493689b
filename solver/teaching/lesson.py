"""Picking, from all of a position's steps, the ones that a player needs for one cell."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from sapper.engine.grid import Cell
from sapper.solver.core.step import RULES, Step

COMPARED_STEPS = 40
"""Steps come simplest first, so the easiest safe move is looked for among this many."""


def lesson_for(steps: Sequence[Step], cell: Cell) -> list[Step]:
    """The step that settles this cell, after the steps that it rests on. Empty if the cell is not forced."""
    settled_by = _settled_by(steps)
    return _with_support(steps, settled_by, settled_by[cell]) if cell in settled_by else []


def easiest_safe_move(steps: Sequence[Step]) -> list[Step]:
    """The shortest of the simplest ways to a safe cell. Its last step has the cell. Empty if none is safe."""
    settled_by = _settled_by(steps)
    safe_steps = islice((index for index, step in enumerate(steps) if step.safe), COMPARED_STEPS)
    lessons = [_with_support(steps, settled_by, index) for index in safe_steps]
    return min(lessons, key=lambda lesson: (max(RULES.index(s.rule) for s in lesson), len(lesson)), default=[])


def for_part(steps: Sequence[Step]) -> list[Step]:
    """A part's steps as they are listed: those that settle its own cells, and their groundwork outside it."""
    kept = []
    mine_matters: set[Cell] = set()
    safe_matters: set[Cell] = set()
    for step in map(Step.within_part, reversed(steps)):
        useful = tuple(cell for cell in step.outside_safe if cell in safe_matters)
        if step.safe or useful:  # a pair is worded by whether it has any safe cell, so it may not lose them all
            kept.append(step._replace(outside_safe=useful))
        elif step.mines or mine_matters.intersection(step.outside_mines):
            kept.append(step)
        else:
            continue
        around = [cell for clue in step.clues for cell in step.grid.neighbours[clue]]
        mine_matters.update(around)
        if not _has_its_mines(step):
            safe_matters.update(around)
    return kept[::-1]


def _has_its_mines(step: Step) -> bool:
    """Such a number owes nothing to the safe cells around it, so a line of 0s along an edge is not a chain."""
    return step.rule == "basic" and all(reason.mines == 0 for reason in step.reasons)


def _only_clears_outside(step: Step) -> bool:
    return not (step.safe or step.mines or step.outside_mines)


def _settled_by(steps: Sequence[Step]) -> dict[Cell, int]:
    return {cell: index for index, step in enumerate(steps) for cell in step.safe + step.mines + step.outside}


def _with_support(steps: Sequence[Step], settled_by: dict[Cell, int], last: int) -> list[Step]:
    needed = {last}
    waiting = [last]
    while waiting:
        index = waiting.pop()
        step = steps[index]
        if step.uses_total:  # what is left of the total depends on everything settled before
            earlier = set(range(index)) - needed
        else:
            around = [cell for clue in step.clues for cell in step.grid.neighbours[clue]]
            earlier = {settled_by[cell] for cell in around if settled_by.get(cell, index) < index} - needed
            if _has_its_mines(step):
                earlier = {each for each in earlier if not _only_clears_outside(steps[each])}
        needed |= earlier
        waiting += earlier
    return [steps[index] for index in sorted(needed)]
