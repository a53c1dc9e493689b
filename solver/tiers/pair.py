"""Tier 2 compares two numbers that share cells. One rule covers both the subset (1-1) and the overlap (1-2).

A step also notes whether it starts a long pattern: a 1-2-1 or 1-2-2-1, which is a 1-2 from each end. Patterns are named
by the mines that their numbers still lack.
"""

from __future__ import annotations

from sapper.engine.grid import Cell
from sapper.solver.core.constraint import Constraint
from sapper.solver.core.knowledge import Clue, Knowledge
from sapper.solver.tiers.step import Step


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
    """Return every step in which this clue is the greater number. The knowledge is not changed."""
    steps = []
    for other in _partners(knowledge, clue):
        own = len([cell for cell in clue.cells if cell not in other.cells])
        if clue.lacking - other.lacking == own and clue.cells != other.cells:
            steps.append(_overlap(knowledge, clue, other))
    return steps


def long_pattern_steps_near(knowledge: Knowledge, cells: tuple[Cell, ...]) -> list[Step]:
    """Return the steps that start each long pattern which settling these cells could break up.

    A long pattern depends on the cells of its 2s. A 2 that needs all its cells is left to the basic tier.
    """
    twos = {}
    for cell in cells:
        for near in knowledge.neighbours[cell]:
            clue = knowledge.clues[near]
            if clue is not None and clue.lacking == 2 and len(clue.cells) > 2:
                twos[near] = clue
    return [step for near in sorted(twos) for step in steps_at(knowledge, twos[near]) if step.long_pattern]


def _partners(knowledge: Knowledge, clue: Clue) -> list[Clue]:
    """Return the other clues that share a cell with this one."""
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
    return Step("pair", safe, mines, reasons, None, knowledge.grid, _long_pattern_from(knowledge, lesser, greater))


def _long_pattern_from(knowledge: Knowledge, one: Clue, two: Clue) -> tuple[Constraint, ...]:
    """Return the clues of the 1-2-1 or 1-2-2-1 that starts with these two, in order, or nothing if there is none."""
    if not _is_one_two(one, two):
        return ()
    third = _beyond(knowledge, one, two)
    if third is None:
        return ()
    if _is_one_two(third, two):
        return one.constraint(), two.constraint(), third.constraint()
    fourth = _beyond(knowledge, two, third)
    if fourth is not None and _is_one_two(fourth, third) and not set(two.cells).isdisjoint(third.cells):
        return one.constraint(), two.constraint(), third.constraint(), fourth.constraint()
    return ()


def _is_one_two(one: Clue, two: Clue) -> bool:
    return (one.lacking, two.lacking) == (1, 2) and len(set(two.cells) - set(one.cells)) == 1


def _beyond(knowledge: Knowledge, first: Clue, second: Clue) -> Clue | None:
    """Return the next clue in the same line, if these two are side by side."""
    grid = knowledge.grid
    (x1, y1), (x2, y2) = grid.xy(first.cell), grid.xy(second.cell)
    x, y = 2 * x2 - x1, 2 * y2 - y1
    return knowledge.clues[grid.at(x, y)] if abs(x2 - x1) + abs(y2 - y1) == 1 and grid.holds(x, y) else None
