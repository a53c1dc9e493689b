"""Adding up games as they finish. It gives win rates and their difference, each with a 95% interval."""

from __future__ import annotations

from collections import Counter
from math import sqrt
from typing import Any, NamedTuple

from sapper.solver.analysis.judgement import MOVE_KINDS, MoveKind
from sapper.solver.autoplay import EASIEST_FIRST, Result
from sapper.solver.benching.bot import BadMove, RefereedGame
from sapper.solver.benching.series import PlayedSeed, Series

Z = 1.959964
"""A 95% interval reaches this many standard errors to each side."""
WORST_MOVES = 3


class WinRate:
    """One player's games and wins."""

    def __init__(self) -> None:
        self.games = self.won = self.undecided = 0

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: won {self.won:,} of {self.games:,}>"

    def count(self, result: Result) -> None:
        self.games += 1
        self.won += result == "won"
        self.undecided += result == "undecided"

    @property
    def win_rate(self) -> float:
        return self.won / (self.games or 1)

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.won, self.games)

    def to_json(self) -> dict[str, Any]:
        rate = {"won": self.won, "win_rate": self.win_rate, "interval": list(self.interval)}
        return rate | {"undecided": self.undecided}


class BotWinRate(WinRate):
    """For a bot that plays alone, this also counts the moves, and keeps the worst, each from another game."""

    def __init__(self, plays_alone: bool) -> None:
        super().__init__()
        self.moves: dict[MoveKind, int] = dict.fromkeys(MOVE_KINDS if plays_alone else (), 0)
        self.worst: list[BadMove] = []

    def count_moves(self, game: RefereedGame) -> None:
        for kind, count in game.moves.items():
            self.moves[kind] += count
        if game.worst:
            self.worst = sorted([*self.worst, game.worst], key=lambda bad: bad.badness, reverse=True)[:WORST_MOVES]

    def to_json(self) -> dict[str, Any]:
        judged = {"moves": dict(self.moves), "worst": [bad.to_json() for bad in self.worst]}
        return super().to_json() | (judged if self.moves else {})


class Difference(NamedTuple):
    """The bot's win rate less sapper's, on the same seeds."""

    mean: float
    interval: tuple[float, float]


class BenchResult(WinRate):
    """Sapper's win rate, together with the bot's if there is one."""

    def __init__(self, series: Series) -> None:
        super().__init__()
        self.level, self.seed, self.first = series.deal.level, str(series.deal.seed), series.first
        self.classic, self.no_guess = series.deal.classic, series.deal.no_guess
        self.bot = None if series.bot is None else BotWinRate(series.bot_plays_alone)
        self._both_won = 0
        self._won_by: Counter[str] = Counter()
        self._cpu_seconds = self._slowest = 0.0

    def __repr__(self) -> str:
        bot = f", and the bot {self.bot.won:,}" if self.bot else ""
        return f"<BenchResult {self.level}: of {self.games:,} games, sapper won {self.won:,}{bot}>"

    def add(self, played: PlayedSeed) -> None:
        self.count(played.sapper.result)
        self._won_by[played.hardest] += played.sapper.result == "won"
        self._cpu_seconds += played.cpu_seconds
        self._slowest = max(self._slowest, played.cpu_seconds)
        if self.bot and played.bot:
            self.bot.count(played.bot.result)
            self._both_won += played.sapper.result == played.bot.result == "won"
        if self.bot and played.refereed:
            self.bot.count_moves(played.refereed)

    @property
    def difference(self) -> Difference | None:
        if self.bot is None:
            return None
        return paired_difference(self.bot.won - self._both_won, self.won - self._both_won, self.games)

    def to_json(self) -> dict[str, Any]:
        keys = {
            "level": str(self.level),
            "seed": self.seed,
            "first": self.level.grid.name(self.first),
            "classic": self.classic,
            "no_guess": self.no_guess,
            "games": self.games,
            **super().to_json(),
            "won_by": {kind: self._won_by[kind] for kind in EASIEST_FIRST},
            "cpu_ms_per_game": 1000 * self._cpu_seconds / (self.games or 1),
            "cpu_ms_slowest": 1000 * self._slowest,
        }
        if self.bot and (difference := self.difference):
            keys["bot"] = self.bot.to_json()
            keys["difference"] = {"mean": difference.mean, "interval": list(difference.interval)}
        return keys


def wilson_interval(won: int, games: int) -> tuple[float, float]:
    """Return the Wilson interval for a win rate. Unlike the normal approximation, it is valid near 0 and 1."""
    middle = (won + Z * Z / 2) / (games + Z * Z)
    half = Z * sqrt(won * (games - won) / (games or 1) + Z * Z / 4) / (games + Z * Z)
    return middle - half if won else 0.0, middle + half if won < games else 1.0


def paired_difference(gained: int, dropped: int, games: int) -> Difference:
    """Compute the difference from the games that only the bot won (`gained`), and that only sapper won (`dropped`).

    The interval is Agresti and Min's: the normal approximation, after half a game is added to each of the four ways
    that a pair can end. Without that, a few games in which the two never differed would suggest that they never do.
    """
    lead, split, padded = gained - dropped, gained + dropped + 1, games + 2
    half = Z * sqrt(split - lead * lead / padded)
    return Difference(lead / (games or 1), (max((lead - half) / padded, -1.0), min((lead + half) / padded, 1.0)))
