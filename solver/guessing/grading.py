"""Setting a player's guess beside sapper's own. It is weighed by `check`'s search and budgets, so the two agree."""

from __future__ import annotations

from collections.abc import Collection

from sapper.engine.grid import Cell
from sapper.solver.core.grade import Graded, advice_is_owed
from sapper.solver.core.knowledge import Knowledge
from sapper.solver.counting.odds import Odds
from sapper.solver.guessing.strategy import ADVISING
from sapper.solver.guessing.stuck import Stuck
from sapper.solver.guessing.unavoidable import is_unavoidable


def grade(
    knowledge: Knowledge, odds: Odds, cell: Cell, unopened: Collection[Cell] = (), along_with: Collection[Cell] = ()
) -> Graded | None:
    """None if the guess was needless. Every forced cell must be settled, and this one undecided.

    `unopened` has the safe cells that are still closed, and `along_with` any other undecided cells of the same chord.
    """
    stuck = Stuck(knowledge, odds, ADVISING.weights, ADVISING.budgets, unopened)
    if unopened:
        return Graded(stuck.choice(cell), None, unavoidable=True) if _all_unavoidable(stuck, cell, along_with) else None
    advice = ADVISING.choose(stuck)  # first, so that it has the whole of each budget, as it does in `check`
    win_odds = stuck.endgame.win_odds(cell) if advice.method == "endgame" and stuck.endgame else None
    advised_as_owed = advice.cell == cell and not along_with and advice_is_owed(advice)
    return Graded(stuck.choice(cell, win_odds), advice, advised_as_owed or _all_unavoidable(stuck, cell, along_with))


def _all_unavoidable(stuck: Stuck, cell: Cell, along_with: Collection[Cell]) -> bool:
    return all(is_unavoidable(stuck, each) for each in (cell, *along_with))
