"""Tier 2: two numbers that share cells. This covers the subset (1-1) and the partial overlap (1-2) alike."""

from __future__ import annotations

from sapper.solver.core.knowledge import Clue, Knowledge
from sapper.solver.core.step import Step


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
    return Step("pair", safe, mines, (greater.constraint(), lesser.constraint()), None, knowledge.grid)
