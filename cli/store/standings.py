"""Finished games summed up by level."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from sapper.cli.store.entry import Result
from sapper.engine.level import PRESETS


@dataclass
class Standing:
    level: str
    name: str
    no_guess: bool
    games: int = 0
    wins: int = 0
    mistakes: int = 0
    bad_luck: int = 0
    practice: int = 0
    streak: int = 0
    best_streak: int = 0
    best_seconds: float | None = None
    best_bbbv_per_second: float | None = None

    def add(self, result: Result) -> None:
        won = result.ending == "won"
        self.games += 1
        self.wins += won
        self.mistakes += result.ending == "mistake"
        self.bad_luck += result.ending == "bad-luck"
        if result.practice:
            self.practice += 1
            return
        self.streak = self.streak + 1 if won else 0
        self.best_streak = max(self.best_streak, self.streak)
        if won and result.seconds > 0:  # a board won by its first click sets no time
            self.best_seconds = min(self.best_seconds or result.seconds, result.seconds)
            self.best_bbbv_per_second = max(self.best_bbbv_per_second or 0, result.bbbv / result.seconds)


def standings(results: Iterable[Result]) -> list[Standing]:
    """One for each level played, presets first. No-guess boards are a level of their own."""
    names = {str(level): name for name, level in PRESETS.items()}
    found: dict[tuple[str, bool], Standing] = {}
    for result in results:
        level, no_guess = str(result.deal.level), result.deal.no_guess
        found.setdefault((level, no_guess), Standing(level, names.get(level, level), no_guess)).add(result)
    order = list(dict.fromkeys([*names, *(level for level, _ in found)]))
    return sorted(found.values(), key=lambda each: (order.index(each.level), each.no_guess))
