"""Setting a player's guess beside sapper's own. It is weighed by `check`'s search and budgets, so the two agree."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from sapper.engine.grid import Cell
from sapper.solver.core.advice import Advice
from sapper.solver.core.clock import OutOfTime, TooHard
from sapper.solver.core.grade import Graded, advice_is_owed
from sapper.solver.core.knowledge import Knowledge
from sapper.solver.counting.odds import Odds
from sapper.solver.guessing.advising import rounds
from sapper.solver.guessing.strategy import ADVISING, PLAYING
from sapper.solver.guessing.stuck import Stuck
from sapper.solver.guessing.unavoidable import is_unavoidable


def grade(
    knowledge: Knowledge, odds: Odds, cell: Cell, unopened: Collection[Cell] = (), along_with: Collection[Cell] = ()
) -> Graded | None:
    """None if the guess was needless. Every forced cell must be settled, and this one undecided.

    `unopened` has the safe cells that are still closed, and `along_with` any other undecided cells of the same chord.
    """
    if unopened:  # `check` advises no guess here, so there is no long search to agree with
        stuck = Stuck(knowledge, odds, PLAYING.weights, PLAYING.budgets, unopened)
        return Graded(stuck.choice(cell), None, unavoidable=True) if _all_unavoidable(stuck, cell, along_with) else None
    grades = (_beside(advice, stuck, cell, along_with) for stuck, advice in rounds(ADVISING, knowledge, odds))
    unsearched = next(grades)
    with suppress(OutOfTime):
        return next(grades, unsearched)
    return unsearched


def own_choice(stuck: Stuck, advice: Advice) -> Cell:
    """The cell that sapper opens when it plays. That is the advised one, unless it took a longer search to find."""
    return PLAYING.best_guess(stuck.knowledge, stuck.odds).cell if advice.method == "endgame" else advice.cell


def _beside(advice: Advice, stuck: Stuck, cell: Cell, along_with: Collection[Cell]) -> Graded:
    win_odds = None
    with suppress(TooHard):
        win_odds = stuck.endgame.win_odds(cell) if stuck.endgame else None
    advised_as_owed = advice.cell == cell and not along_with and advice_is_owed(advice)
    graded = Graded(stuck.choice(cell, win_odds), advice, advised_as_owed or _all_unavoidable(stuck, cell, along_with))
    return graded if graded.grade == "best" else replace(graded, is_own_choice=cell == own_choice(stuck, advice))


def _all_unavoidable(stuck: Stuck, cell: Cell, along_with: Collection[Cell]) -> bool:
    return all(is_unavoidable(stuck, each) for each in (cell, *along_with))
