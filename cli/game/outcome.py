"""This module says what a finished game means for the player's best times and streaks."""

from __future__ import annotations

from collections.abc import Sequence

from sapper.cli.store.entry import Result
from sapper.cli.store.level_stats import daily_streak, stats_by_level
from sapper.engine.field import bbbv
from sapper.engine.game import Game
from sapper.engine.position import NUMBERS
from sapper.solver.words.phrases import plural

WHY_PRACTICE = {
    "hints": "the solver helped",
    "piped": "the moves were piped in",
    "seen": "you had played this board before",
}
SHORTEST_RATE = 0.1
"""A game that took fewer seconds than this is shown with no speed, which would mean nothing."""


def of_win(game: Game, practice: str, results: Sequence[Result]) -> str:
    """Describe a win. The `results` end with this game's, or are empty if it could not be saved."""
    assert game.layout is not None
    clicks = bbbv(game.layout)
    speed = f", and you cleared {clicks / game.seconds:.2f} of them a second" if game.seconds > SHORTEST_RATE else ""
    size = f"Opened cell by cell, this board takes at least {plural(clicks, 'click')} (its 3BV){speed}."
    lines = [f"You won in {game.seconds:.2f} s. {size}"]
    if practice:
        lines.append(f"It was practice, since {WHY_PRACTICE.get(practice, 'it was saved so')}, and sets no record.")
    elif results:
        lines.append(" ".join(_records(results)))
    return "\n".join(filter(None, lines))


def _records(results: Sequence[Result]) -> list[str]:
    this = results[-1]
    kind = this.deal.level, this.deal.variant
    alike = [result for result in results if (result.deal.level, result.deal.variant) == kind]
    (level_stats,) = stats_by_level(alike)
    best = min((result.seconds for result in alike[:-1] if result.is_timed), default=None)
    streak = [f"That is {level_stats.streak} wins in a row."] * (level_stats.streak > 1)
    if not this.is_timed:
        return streak
    if best is None:
        return [f"It is your first best time at {level_stats.title}.", *streak]
    if this.seconds < best:
        return [f"A new best time at {level_stats.title}, by {best - this.seconds:.2f} s!", *streak]
    return [f"Your best is {best:.2f} s.", *streak]


def to_share(game: Game, practice: str, results: Sequence[Result]) -> str:
    """Return one line about a daily board that gives none of it away. For any other board, return an empty line."""
    day = game.deal.day
    if day is None or game.layout is None:
        return ""
    if game.state == "won":
        parts = [f"won in {game.seconds:.1f} s"]
    else:
        opened, safe = len(game.position.cells(NUMBERS)), game.grid.size - game.level.mines
        parts = [f"lost with {100 * opened // safe}% cleared"]
    if practice:
        parts.append("as practice")
    elif game.state == "won" and (streak := daily_streak(results, day).streak):
        parts.append(f"streak {plural(streak, 'day')}")
    return f"sapper daily {day} {game.level.name}: {', '.join(parts)}"
