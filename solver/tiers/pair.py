"""Tier 2: two numbers that share cells. This covers the subset (1-1) and the partial overlap (1-2) alike."""

from __future__ import annotations

from sapper.engine.grid import Cell
from sapper.solver.core.knowledge import Clue, Knowledge
from sapper.solver.core.step import Step
from sapper.solver.tiers.rows import row_from


def step(knowledge: Knowledge) -> Step | None:
    knowledge.hand_to_pair()
    queue = knowledge.for_pair
    while queue:
        clue = queue[0]  # it stays in the queue until it has no more to give
        for other in _partners(knowledge, clue):
            shared = 0
            for cell in clue.cells:
                shared += cell in other.cells
            if shared == len(clue.cells) == len(other.cells):
                continue
            # The shared cells hold at most what the lesser number lacks, so the greater one's own
            # cells hold the difference. If that fills them, the lesser's mines are all shared.
            if clue.lacking - other.lacking == len(clue.cells) - shared:
                return _overlap(knowledge, clue, other)
            if other.lacking - clue.lacking == len(other.cells) - shared:
                return _overlap(knowledge, other, clue)
        knowledge.hand_one_to_sat()
    return None


def steps_at(knowledge: Knowledge, clue: Clue) -> list[Step]:
    """Every step in which this clue is the greater, for callers that choose among them. It settles nothing."""
    steps = []
    for other in _partners(knowledge, clue):
        own = len([cell for cell in clue.cells if cell not in other.cells])
        if clue.lacking - other.lacking == own and clue.cells != other.cells:
            steps.append(_overlap(knowledge, clue, other))
    return steps


def row_ends_over(knowledge: Knowledge, cells: tuple[Cell, ...]) -> list[Step]:
    """The steps that start each row that settling these cells could break up. It settles nothing.

    A row hangs on the cells of its 2s. A 2 that needs all its cells is read by itself, and starts no row.
    """
    twos = {}
    for cell in cells:
        for near in knowledge.neighbours[cell]:
            clue = knowledge.clues[near]
            if clue is not None and clue.lacking == 2 and len(clue.cells) > 2:
                twos[near] = clue
    return [step for near in sorted(twos) for step in steps_at(knowledge, twos[near]) if step.row]


def _partners(knowledge: Knowledge, clue: Clue) -> list[Clue]:
    partners = []
    for cell in clue.cells:
        for near in knowledge.neighbours[cell]:
            other = knowledge.clues[near]
            if other is not None and other is not clue and other not in partners:
                partners.append(other)
    return partners


def _overlap(knowledge: Knowledge, greater: Clue, lesser: Clue) -> Step:
    safe = tuple([cell for cell in lesser.cells if cell not in greater.cells])
    mines = tuple([cell for cell in greater.cells if cell not in lesser.cells])
    reasons = (greater.constraint(), lesser.constraint())
    return Step("pair", safe, mines, reasons, None, knowledge.grid, row_from(knowledge, lesser, greater))
