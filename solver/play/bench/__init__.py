"""This package measures sapper's win rate over many seeds, and can compare it with a bot's."""

from __future__ import annotations

import os
from concurrent.futures import Executor

from sapper.engine.deal import Deal
from sapper.engine.errors import InputError, as_integer, wrong_type
from sapper.engine.grid import Cell
from sapper.engine.level import Level
from sapper.solver.core import clock, validate
from sapper.solver.play.bench.bot import Bot
from sapper.solver.play.bench.results import BenchResult
from sapper.solver.play.bench.series import Series, play_here, play_on


def bench(
    level: Level | str = "beginner",
    seed: str | None = None,
    *,
    games: int = 1000,
    first: Cell | str | None = None,
    classic: bool = False,
    bot: Bot | None = None,
    executor: Executor | None = None,
    time_limit: float = clock.DEFAULT_TIME_LIMIT,
) -> BenchResult:
    """Play `games` seeds, counting up from this one. With no executor, they are played in the caller's thread."""
    deal, games = Deal.seeded(level, seed, classic=classic), as_integer(games, "a whole number of games")
    if games < 1:
        raise InputError(f"games must be 1 or more, not {games}")
    if bot is not None and not callable(bot):
        raise wrong_type("a function for the bot", bot)
    if executor is not None and not isinstance(executor, Executor):
        raise wrong_type("a concurrent.futures.Executor", executor)
    series = Series(deal, games, deal.first_cell(first), validate.time_limit(time_limit), bot)
    result = BenchResult(series)
    for played in play_here(series) if executor is None else play_on(executor, os.cpu_count() or 1, series):
        result.add(played)
    return result
