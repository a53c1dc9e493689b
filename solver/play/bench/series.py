"""This module plays a series of seeds, in the caller's thread or in batches on any Executor."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from time import thread_time
from typing import Any, NamedTuple

from sapper.engine.deal import Deal
from sapper.engine.grid import Cell
from sapper.solver.counting.odds import as_float
from sapper.solver.guessing import PLAYING, Guess
from sapper.solver.play.autoplay import play_out
from sapper.solver.play.bench.bot import Bot, BotError, PlayerResult, play_for

BATCH_CELLS = 10_000
"""A batch is worth sending to a worker when its boards have about this many cells in all."""
BOT_BATCH = 4
"""With a bot, a batch has at most this many games. A bot may be slow, and no game is reported until its batch ends."""


@dataclass(frozen=True)
class Series:
    deal: Deal
    """This is the deal of the first game."""
    games: int
    first: Cell
    time_limit: float
    bot: Bot | None = None


class PlayedSeed(NamedTuple):
    seed: str
    sapper: PlayerResult
    hardest: str
    cpu_seconds: float
    """This is the time of sapper's game, without the bot's."""
    bot: PlayerResult | None

    def to_json(self) -> dict[str, Any]:
        if self.bot is None:
            return {"seed": self.seed, "result": self.sapper.result, "guesses": self.sapper.guesses}
        return {"seed": self.seed, **self.sapper.to_json(), "bot": self.bot.to_json()}


def play_game(series: Series, number: int) -> PlayedSeed:
    """Play one seed.

    The quick tiers get stuck exactly where the explained ones do, so this is the game `solve` plays.
    """
    start = thread_time()
    deal = series.deal.nth(number)
    seed, layout = str(deal.seed), deal.ordinary_layout(series.first)
    game = play_out(layout, seed, series.first, PLAYING, series.time_limit, quick=True)
    guesses = [step for step in game.steps if isinstance(step, Guess)]
    names = [layout.grid.name(guess.cell) for guess in guesses]
    ours = PlayerResult(game.result, names, [as_float(guess.mine_odds) for guess in guesses])
    cpu_seconds = thread_time() - start
    theirs = None if series.bot is None else play_for(series.bot, layout, seed, series.first, series.time_limit)
    return PlayedSeed(seed, ours, game.hardest, cpu_seconds, theirs)


def play_here(series: Series) -> Iterator[PlayedSeed]:
    return (play_game(series, number) for number in range(series.games))


def play_on(executor: Executor, workers: int, series: Series) -> Iterator[PlayedSeed]:
    """Yield the games in the order of their seeds. Only a few batches for each worker are submitted at a time."""
    size = max(1, min(BATCH_CELLS // series.deal.level.grid.size, series.games // (4 * workers)))
    if series.bot is not None:
        size = min(size, BOT_BATCH)
    submitted: deque[Future[_Batch]] = deque()
    for start in range(0, series.games, size):
        submitted.append(executor.submit(_play_batch, series, range(start, min(start + size, series.games))))
        if len(submitted) > 8 * workers:
            yield from submitted.popleft().result().unpacked()
    while submitted:
        yield from submitted.popleft().result().unpacked()


class _Batch(NamedTuple):
    """A bot's error is returned, not raised, so that the executor ignores it and the earlier games still count."""

    games: list[PlayedSeed]
    failure: BotError | None = None

    def unpacked(self) -> Iterator[PlayedSeed]:
        yield from self.games
        if self.failure:
            raise self.failure


def _play_batch(series: Series, numbers: range) -> _Batch:
    games = []
    for number in numbers:
        try:
            games.append(play_game(series, number))
        except BotError as failure:
            return _Batch(games, failure)
    return _Batch(games)
