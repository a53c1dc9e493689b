"""Measuring sapper's win rate over many seeds, and comparing it with a bot's."""

from __future__ import annotations

import os
from concurrent.futures import Executor

from sapper.engine.deal import AnySeed, Deal
from sapper.engine.errors import InputError, as_integer, as_time_limit, wrong_type
from sapper.engine.grid import AnyCell
from sapper.engine.level import Level
from sapper.engine.limits import DEFAULT_TIME_LIMIT
from sapper.solver.benching.bot import Bot
from sapper.solver.benching.results import BenchResult
from sapper.solver.benching.series import Series, play_here, play_on


def bench(
    level: Level | str = "beginner",
    seed: AnySeed | None = None,
    *,
    games: int = 1000,
    first: AnyCell | None = None,
    classic: bool = False,
    no_guess: bool = False,
    bot: Bot | None = None,
    player: Bot | None = None,
    executor: Executor | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> BenchResult:
    """Play `games` seeds, counting up from this one. With no executor, they are played in the caller's thread.

    A `bot` makes only the guesses, and a `player` every move after the first. Either one's results are under `bot`.
    """
    deal, games = Deal.seeded(level, seed, no_guess, classic=classic), as_integer(games, "a whole number of games")
    if games < 1:
        raise InputError(f"games must be 1 or more, not {games}")
    if bot is not None and player is not None:
        raise InputError("bot cannot be used with player")
    function = bot if player is None else player
    if function is not None and not callable(function):
        raise wrong_type(f"a function for the {'bot' if player is None else 'player'}", function)
    if executor is not None and not isinstance(executor, Executor):
        raise wrong_type("a concurrent.futures.Executor", executor)
    series = Series(deal, games, deal.first_cell(first), as_time_limit(time_limit), function, player is not None)
    result = BenchResult(series)
    for played in play_here(series) if executor is None else play_on(executor, os.cpu_count() or 1, series):
        result.add(played)
    return result
