"""The rows that players know by sight, 1-2-1 and 1-2-2-1: a 1-2 from each end. The numbers are as they now lack."""

from __future__ import annotations

from sapper.solver.core.constraint import Constraint
from sapper.solver.core.knowledge import Clue, Knowledge


def row_from(knowledge: Knowledge, one: Clue, two: Clue) -> tuple[Constraint, ...]:
    """The clues of the row that starts with these two, in order. Empty if there is none."""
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
    """The next clue in line, if these two are side by side."""
    grid = knowledge.grid
    (x1, y1), (x2, y2) = grid.xy(first.cell), grid.xy(second.cell)
    x, y = 2 * x2 - x1, 2 * y2 - y1
    return knowledge.clues[grid.at(x, y)] if abs(x2 - x1) + abs(y2 - y1) == 1 and grid.holds(x, y) else None
