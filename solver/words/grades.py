"""The words for a player's guess: its risk, the better cell, and what that was worth."""

from __future__ import annotations

from fractions import Fraction

from sapper.engine.grid import Grid
from sapper.solver.core.grade import LEAST_SHARE, Graded, advice_is_owed
from sapper.solver.words import phrases as say


def explain(grid: Grid, graded: Graded) -> str:
    played, better = graded.played, graded.yardstick
    name, other = grid.name(played.cell), grid.name(better.cell)
    risk = f"{name} had a risk of {say.percent(played.mine_odds)}"
    if graded.unavoidable:
        return f"{risk}, which had to be taken some time."
    if graded.is_own_choice:
        longer = f"A longer search prefers {grid.name(graded.best_guess.cell)}."
        return f"{risk}, and is the cell that sapper plays. {longer}"
    if graded.grade == "best":
        return f"{risk}, and no guess was better."
    is_as_risky = better.mine_odds == played.mine_odds
    risks = f"{risk}, as did {other}" if is_as_risky else f"{risk}, against {say.percent(better.mine_odds)} for {other}"
    kept = f"it kept {_share(graded.share)} of the best chance"
    if played.win_odds is None or better.win_odds is None:
        return f"{risks}: {kept} to survive.{_other_choice(grid, graded)}"
    wins = f"{other} wins {say.percent(better.win_odds)} of the time, and {name} {say.percent(played.win_odds)}"
    return f"{risks}. With perfect play {wins}: {kept} to win."


def _share(share: Fraction) -> str:
    """Never rounded up to where a better grade begins."""
    next_grade = min(least for least in LEAST_SHARE.values() if least > share)
    return say.percent(min(share, next_grade - Fraction(1, 1000)))


def _other_choice(grid: Grid, graded: Graded) -> str:
    """Where sapper would not have opened the safest cell either."""
    advice = graded.advice
    if advice is None or advice.cell == graded.yardstick.cell:
        return ""
    reason = "must be guessed some time" if advice_is_owed(advice) else "promises more for later"
    return f" The best guess was {grid.name(advice.cell)} ({say.percent(advice.mine_odds)}), which {reason}."
