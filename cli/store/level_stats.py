"""Finished games summed up by level, and the streak of daily boards."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from statistics import fmean
from typing import Any, NamedTuple

from sapper.cli.store.entry import ABANDONED, Result
from sapper.engine.level import PRESETS

RECENT = 10
"""The trend looks at this many games, which is few enough to show a change within a day or two."""


class Averages(NamedTuple):
    """The averages of some games.

    The win rate counts practice too, and the rest count only the wins that were not practice.
    """

    games: int
    win_rate: float | None
    mean_seconds: float | None
    mean_bbbv_per_second: float | None
    efficiency: float | None
    """The 3BV for each move made."""

    @staticmethod
    def of(results: Sequence[Result]) -> Averages:
        timed = [result for result in results if result.is_timed]
        return Averages(
            len(results),
            _mean([result.ending == "won" for result in results]),
            _mean([result.seconds for result in timed]),
            _mean([result.bbbv / result.seconds for result in timed]),
            _mean([result.bbbv / max(result.moves, 1) for result in timed]),
        )


def _mean(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None


@dataclass
class LevelStats:
    level: str
    name: str
    variant: tuple[str, ...]
    wins: int = 0
    mistakes: int = 0
    bad_luck: int = 0
    practice: int = 0
    streak: int = 0
    best_streak: int = 0
    best_seconds: float | None = None
    best_bbbv_per_second: float | None = None
    results: list[Result] = field(default_factory=list)

    def add(self, result: Result) -> None:
        if result.ending == ABANDONED:
            self.streak = 0
            return
        won = result.ending == "won"
        self.results.append(result)
        self.wins += won
        self.mistakes += result.ending == "mistake"
        self.bad_luck += result.ending == "bad-luck"
        if result.practice:
            self.practice += 1
            return
        self.streak = self.streak + 1 if won else 0
        self.best_streak = max(self.best_streak, self.streak)
        if result.is_timed:
            self.best_seconds = min(self.best_seconds or result.seconds, result.seconds)
            self.best_bbbv_per_second = max(self.best_bbbv_per_second or 0, result.bbbv / result.seconds)

    @property
    def title(self) -> str:
        return " ".join([self.name, *self.variant])

    @property
    def timed(self) -> list[Result]:
        return [result for result in self.results if result.is_timed]

    @property
    def overall(self) -> Averages:
        return Averages.of(self.results)

    @property
    def recent(self) -> Averages:
        return Averages.of(self.results[-RECENT:])

    @property
    def earlier(self) -> Averages:
        """The averages of the games before the recent ones."""
        return Averages.of(self.results[:-RECENT])

    def to_json(self) -> dict[str, Any]:
        counts = {key: value for key, value in vars(self).items() if key not in ("variant", "results")}
        kind = {word.replace("-", "_"): word in self.variant for word in ("no-guess", "classic", "fair")}
        trend = {"recent": self.recent._asdict(), "earlier": self.earlier._asdict()}
        return counts | kind | self.overall._asdict() | trend


def stats_by_level(results: Iterable[Result]) -> list[LevelStats]:
    """Sum up each level that has a finished game, presets first. Each variant is counted apart."""
    names = {str(level): name for name, level in PRESETS.items()}
    found: dict[tuple[str, tuple[str, ...]], LevelStats] = {}
    for result in results:
        level, variant = str(result.deal.level), result.deal.variant
        found.setdefault((level, variant), LevelStats(level, names.get(level, level), variant)).add(result)
    order = list(dict.fromkeys([*names, *(level for level, _ in found)]))
    played = [each for each in found.values() if each.results]
    return sorted(played, key=lambda each: (order.index(each.level), each.variant))


class DailyStreak(NamedTuple):
    """A streak counts the days in a row whose daily board was won, at any level, and not as practice."""

    streak: int
    best_streak: int


def daily_streak(results: Iterable[Result], today: date) -> DailyStreak:
    """Count the daily streak. One that reaches yesterday stands until today is over."""
    won = {result.deal.day for result in results if result.ending == "won" and not result.practice}
    runs: dict[date, int] = {}
    for day in sorted(filter(None, won)):
        runs[day] = runs.get(day - timedelta(1), 0) + 1
    return DailyStreak(runs.get(today) or runs.get(today - timedelta(1), 0), max(runs.values(), default=0))
