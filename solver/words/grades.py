"""The words for a player's guess: its risk, the better cell, and what that was worth."""

from __future__ import annotations

from sapper.engine.grid import Grid
from sapper.solver.core.grade import Graded
from sapper.solver.words import phrases as say


def explain(grid: Grid, graded: Graded) -> str:
    played, better = graded.played, graded.yardstick
    name, other = grid.name(played.cell), grid.name(better.cell)
    risk = f"{name} had a risk of {say.percent(played.mine_odds)}"
    if graded.unavoidable:
        return f"{risk}, which had to be taken some time."
    if graded.grade == "best":
        return f"{risk}, and no guess was better."
    risks = f"{risk}, against {say.percent(better.mine_odds)} for {other}"
    kept = f"it kept {say.percent(graded.share)} of the best chance"
    if played.win_odds is None or better.win_odds is None:
        return f"{risks}: {kept} to survive.{_other_choice(grid, graded)}"
    wins = f"{other} wins {say.percent(better.win_odds)} of the time, and {name} {say.percent(played.win_odds)}"
    return f"{risks}. With perfect play {wins}: {kept} to win."


def _other_choice(grid: Grid, graded: Graded) -> str:
    """Where sapper would not have opened the safest cell either."""
    advice = graded.advice
    if advice is None or advice.cell == graded.yardstick.cell:
        return ""
    reason = "must be guessed some time" if advice.method == "unavoidable" else "promises more for later"
    return f" The best guess was {grid.name(advice.cell)} ({say.percent(advice.mine_odds)}), which {reason}."
