"""Tier 2 compares two numbers that share cells. One rule covers both the subset (1-1) and the overlap (1-2).

A step also notes whether it starts a long pattern: a 1-2-1 or 1-2-2-1, which is a 1-2 from each end. Patterns are named
by the mines that their numbers still lack.
"""

from __future__ import annotations

from sapper.engine.grid import Cell
from sapper.solver.core.constraint import Constraint
from sapper.solver.core.knowledge import Clue, Knowledge
from sapper.solver.tiers.step import Step, bare_step


def step(knowledge: Knowledge) -> Step | None:
    pair = _next_pair(knowledge)
    return None if pair is None else _overlap(knowledge, pair[0], pair[1])


def unexplained_step(knowledge: Knowledge) -> Step | None:
    pair = _next_pair(knowledge)
    if pair is None:
        return None
    greater, lesser = pair
    return bare_step("pair", _own_cells(lesser, greater), _own_cells(greater, lesser), knowledge.grid)


def _next_pair(knowledge: Knowledge) -> tuple[Clue, Clue] | None:
    """Return the greater and the lesser of two clues that settle some cells."""
    knowledge.hand_to_pair()
    queue = knowledge.for_pair
    while queue.size:
        clue = queue.first()  # it stays in the queue until it has no more to give
        for other in knowledge.partners(clue):
            shared = other.shared
            if shared == clue.size == other.size:
                continue
            # The shared cells hold at most what the lesser number lacks, so the greater one's own
            # cells hold the difference. If that fills them, the lesser's mines are all shared.
            if clue.lacking - other.lacking == clue.size - shared:
                return clue, other
            if other.lacking - clue.lacking == other.size - shared:
                return other, clue
        knowledge.hand_one_to_sat()
    return None


def steps_at(knowledge: Knowledge, clue: Clue) -> list[Step]:
    """Return every step in which this clue is the greater number. The knowledge is not changed."""
    steps = []
    for other in knowledge.partners(clue):
        if clue.lacking - other.lacking == clue.size - other.shared and clue.cells != other.cells:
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
            if clue is not None and clue.lacking == 2 and clue.size > 2:
                twos[near] = clue
    return [step for near in sorted(twos) for step in steps_at(knowledge, twos[near]) if step.long_pattern]


def _overlap(knowledge: Knowledge, greater: Clue, lesser: Clue) -> Step:
    reasons = (greater.constraint(), lesser.constraint())
    safe, mines = _own_cells(lesser, greater), _own_cells(greater, lesser)
    return Step("pair", safe, mines, reasons, None, knowledge.grid, _long_pattern_from(knowledge, lesser, greater))


def _own_cells(clue: Clue, other: Clue) -> tuple[Cell, ...]:
    return tuple([cell for cell in clue.undecided_cells() if cell not in other.around])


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
    return one.lacking == 1 and two.lacking == 2 and len(_own_cells(two, one)) == 1


def _beyond(knowledge: Knowledge, first: Clue, second: Clue) -> Clue | None:
    """Return the next clue in the same line, if these two are side by side."""
    grid = knowledge.grid
    (x1, y1), (x2, y2) = grid.xy(first.cell), grid.xy(second.cell)
    x, y = 2 * x2 - x1, 2 * y2 - y1
    return knowledge.clues[grid.at(x, y)] if abs(x2 - x1) + abs(y2 - y1) == 1 and grid.holds(x, y) else None
