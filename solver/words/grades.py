"""The words for a player's guess: the better cell, and what it was worth."""

from __future__ import annotations

from sapper.engine.grid import Grid
from sapper.solver.core.grade import Graded
from sapper.solver.words import phrases as say


def explain(grid: Grid, graded: Graded) -> str:
    """Empty for a guess that was simply the best."""
    if graded.unavoidable:
        return (
            f"The risk at {grid.name(graded.played.cell)} had to be taken some time, so waiting would not have helped."
        )
    if graded.grade == "best":
        return ""
    played, better = graded.played, graded.yardstick
    name, other = grid.name(played.cell), grid.name(better.cell)
    kept = f"it kept {say.percent(graded.share)} of the best chance"
    if played.win_odds is not None and better.win_odds is not None:
        wins = f"{name} wins {say.percent(played.win_odds)} of the time, against {say.percent(better.win_odds)}"
        return f"With perfect play {wins} for {other} (a risk of {say.percent(better.mine_odds)}): {kept}."
    risks = f"{name} had a risk of {say.percent(played.mine_odds)}, against {say.percent(better.mine_odds)} for {other}"
    return f"{risks}: {kept} to survive.{_other_choice(grid, graded)}"


def _other_choice(grid: Grid, graded: Graded) -> str:
    """Where sapper would not have opened the safest cell either."""
    advice = graded.advice
    if advice is None or advice.cell == graded.yardstick.cell:
        return ""
    reason = "a risk that must be taken some time" if advice.method == "unavoidable" else "which opens up more"
    return f" sapper would open {grid.name(advice.cell)} ({say.percent(advice.mine_odds)}), {reason}."
