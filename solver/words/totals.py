"""The words for a mine total that the numbers cannot reach."""

from __future__ import annotations

from collections.abc import Sequence

from sapper.engine.grid import Grid
from sapper.solver.core.constraint import Constraint, Total, cells_of
from sapper.solver.words import phrases as say


def out_of_reach(limit: int, total: Total) -> str:
    left = say.mines_left(total.mines)
    if limit > total.mines:
        return f"The numbers need at least {say.plural(limit, 'mine')}, but only {left}: check the total."
    return f"The numbers leave room for at most {say.plural(max(limit, 0), 'mine')}, but {left}: check the total."


def missed(total: Total) -> str:
    return f"The numbers can all hold, but not when {say.mines_left(total.mines)}: check the total."


def added_up(grid: Grid, disjoint: Sequence[Constraint], limit: int, total: Total) -> str:
    """A sum that the player can check. `limit` says on which side of the total it falls."""
    mines, cells = sum(each.mines for each in disjoint), len(cells_of(disjoint))
    names = say.numbers(grid, disjoint)
    take = f"{names} takes" if len(disjoint) == 1 else f"{names} have no closed cell in common, so they take"
    if limit > total.mines:
        return say.sentence(f"{take} {mines} already")
    others = say.plural(total.cells - cells, "other cell")
    return say.sentence(f"{take} {mines}, which leaves {total.mines - mines} for just {others}")
