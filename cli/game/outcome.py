"""What a finished game means for the player's records, in words."""

from __future__ import annotations

from collections.abc import Sequence

from sapper.cli.store.entry import Result
from sapper.cli.store.standings import daily_streak, standings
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
"""Seconds. The speed of a quicker game would mean nothing."""


def of_win(game: Game, practice: str, results: Sequence[Result]) -> str:
    """`results` end with this game's. They are empty if it could not be saved."""
    assert game.layout is not None
    clicks = bbbv(game.layout)
    speed = f", {clicks / game.seconds:.2f} a second" if game.seconds > SHORTEST_RATE else ""
    lines = [f"You won in {game.seconds:.2f} s. 3BV {clicks}{speed}."]
    if practice:
        lines.append(f"It was practice, since {WHY_PRACTICE.get(practice, 'it was saved so')}, and sets no record.")
    elif results:
        lines.append(" ".join(_records(results)))
    return "\n".join(filter(None, lines))


def _records(results: Sequence[Result]) -> list[str]:
    this = results[-1]
    kind = this.deal.level, this.deal.variant
    alike = [result for result in results if (result.deal.level, result.deal.variant) == kind]
    (standing,) = standings(alike)
    best = min((result.seconds for result in alike[:-1] if result.is_timed), default=None)
    streak = [f"That is {standing.streak} wins in a row."] * (standing.streak > 1)
    if not this.is_timed:
        return streak
    if best is None:
        return [f"It is your first best time at {standing.title}.", *streak]
    if this.seconds < best:
        return [f"A new best time at {standing.title}, by {best - this.seconds:.2f} s!", *streak]
    return [f"Your best is {best:.2f} s.", *streak]


def to_share(game: Game, practice: str, results: Sequence[Result]) -> str:
    """One line on a daily board, which gives nothing of it away. Empty for any other."""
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
