"""Grading a player's guess. It uses the same search and budgets as `check`, so that the two agree."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from math import isclose

from sapper.engine.grid import Cell
from sapper.solver.core.clock import OutOfTime, TooHard, without_garbage_collection
from sapper.solver.core.knowledge import Knowledge
from sapper.solver.counting.odds import Odds
from sapper.solver.guessing import ADVISING, PLAYING, rounds
from sapper.solver.guessing.guess import GradedGuess, Guess
from sapper.solver.guessing.stuck import StuckPosition
from sapper.solver.guessing.unavoidable import is_unavoidable


@without_garbage_collection()
def grade(
    knowledge: Knowledge, odds: Odds, cell: Cell, closed_safe: Collection[Cell] = (), along_with: Collection[Cell] = ()
) -> GradedGuess | None:
    """Grade a guess, or return None if it was needless. This cell must be undecided, and every forced cell settled.

    `closed_safe` lists the safe cells that are still closed. `along_with` lists any other undecided cells that the same
    chord opened.
    """
    if closed_safe:  # `check` advises no guess here, so there is no long search to agree with
        stuck = StuckPosition(knowledge, odds, PLAYING.weights, PLAYING.budgets, closed_safe)
        return (
            GradedGuess(stuck.choice(cell), None, unavoidable=True)
            if _all_unavoidable(stuck, cell, along_with)
            else None
        )
    grades = (_compared_with(advice, stuck, cell, along_with) for stuck, advice in rounds(ADVISING, knowledge, odds))
    unsearched = next(grades)
    with suppress(OutOfTime):
        return next(grades, unsearched)
    return unsearched


def solver_choice(stuck: StuckPosition, advice: Guess) -> Cell:
    """Return the cell that sapper opens when it plays. It is the advised cell, unless that took a longer search."""
    return PLAYING.best_guess(stuck.knowledge, stuck.odds).cell if advice.method == "endgame" else advice.cell


def tied_with(stuck: StuckPosition, advice: Guess) -> set[Cell]:
    """Return the cells that score the same as the advised one, if the look-ahead chose it."""
    if advice.method != "lookahead":
        return set()
    return {cell for cell, score in stuck.scores.items() if isclose(score, stuck.scores[advice.cell])}


def _compared_with(advice: Guess, stuck: StuckPosition, cell: Cell, along_with: Collection[Cell]) -> GradedGuess:
    win_odds = None
    with suppress(TooHard):
        win_odds = stuck.endgame.win_odds(cell) if stuck.endgame else None
    advised_as_unavoidable = advice.cell == cell and not along_with and advice.is_unavoidable
    graded = GradedGuess(
        stuck.choice(cell, win_odds),
        advice,
        unavoidable=advised_as_unavoidable or _all_unavoidable(stuck, cell, along_with),
        ties_with_advice=cell in tied_with(stuck, advice),
    )
    return graded if graded.grade == "best" else replace(graded, is_solver_choice=cell == solver_choice(stuck, advice))


def _all_unavoidable(stuck: StuckPosition, cell: Cell, along_with: Collection[Cell]) -> bool:
    return all(is_unavoidable(stuck, each) for each in (cell, *along_with))
