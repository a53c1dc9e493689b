"""Finished games summed up by level, and the run of daily boards."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from statistics import fmean
from typing import Any, NamedTuple

from sapper.cli.store.entry import LEFT, Result
from sapper.engine.level import PRESETS

RECENT = 10
"""Games. Few enough to show a change within a sitting or two."""


class Form(NamedTuple):
    """How some games went. The win rate counts practice too; the rest are of the wins that may set records."""

    games: int
    win_rate: float | None
    mean_seconds: float | None
    mean_bbbv_per_second: float | None
    efficiency: float | None
    """3BV for each move made."""

    @staticmethod
    def of(results: Sequence[Result]) -> Form:
        timed = [result for result in results if result.is_timed]
        return Form(
            len(results),
            _mean([result.ending == "won" for result in results]),
            _mean([result.seconds for result in timed]),
            _mean([result.bbbv / result.seconds for result in timed]),
            _mean([result.bbbv / max(result.moves, 1) for result in timed]),
        )


def _mean(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None


@dataclass
class Standing:
    level: str
    name: str
    variant: str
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
        if result.ending == LEFT:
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
        return f"{self.name} {self.variant}".strip()

    @property
    def overall(self) -> Form:
        return Form.of(self.results)

    @property
    def recent(self) -> Form:
        return Form.of(self.results[-RECENT:])

    @property
    def earlier(self) -> Form:
        """The games before the recent ones."""
        return Form.of(self.results[:-RECENT])

    def to_json(self) -> dict[str, Any]:
        counts = {key: value for key, value in vars(self).items() if key not in ("variant", "results")}
        kind = {"no_guess": self.variant == "no-guess", "classic": self.variant == "classic"}
        trend = {"recent": self.recent._asdict(), "earlier": self.earlier._asdict()}
        return counts | kind | self.overall._asdict() | trend


def standings(results: Iterable[Result]) -> list[Standing]:
    """One for each level with a finished game, presets first. No-guess and classic boards stand apart."""
    names = {str(level): name for name, level in PRESETS.items()}
    found: dict[tuple[str, str], Standing] = {}
    for result in results:
        level, variant = str(result.deal.level), result.deal.variant
        found.setdefault((level, variant), Standing(level, names.get(level, level), variant)).add(result)
    order = list(dict.fromkeys([*names, *(level for level, _ in found)]))
    played = [each for each in found.values() if each.results]
    return sorted(played, key=lambda each: (order.index(each.level), each.variant))


class DailyStreak(NamedTuple):
    """Days in a row whose daily board was won, at any level, and not as practice."""

    streak: int
    best_streak: int


def daily_streak(results: Iterable[Result], today: date) -> DailyStreak:
    """A streak that reaches yesterday stands until today is over."""
    won = {result.deal.day for result in results if result.ending == "won" and not result.practice}
    runs: dict[date, int] = {}
    for day in sorted(filter(None, won)):
        runs[day] = runs.get(day - timedelta(1), 0) + 1
    return DailyStreak(runs.get(today) or runs.get(today - timedelta(1), 0), max(runs.values(), default=0))
