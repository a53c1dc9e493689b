"""Playing a run of seeds, in batches, on any Executor."""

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
from sapper.solver.play.bench.bot import Bot, BotError, Outcome, play_for

BATCH_CELLS = 10_000
"""A batch is worth sending when it holds about this many cells."""
BOT_BATCH = 4
"""The most games in a batch with a bot. It may be slow, and no game is seen until its batch has ended."""


@dataclass(frozen=True)
class Series:
    deal: Deal
    """That of the first game."""
    games: int
    first: Cell
    time_limit: float
    bot: Bot | None = None


class Played(NamedTuple):
    seed: str
    sapper: Outcome
    hardest: str
    cpu_seconds: float
    """Sapper's game alone."""
    bot: Outcome | None

    def to_json(self) -> dict[str, Any]:
        if self.bot is None:
            return {"seed": self.seed, "result": self.sapper.result, "guesses": self.sapper.guesses}
        return {"seed": self.seed, **self.sapper.to_json(), "bot": self.bot.to_json()}


def play_game(series: Series, number: int) -> Played:
    """The quick tiers stick in just the positions that the explained ones do, so sapper's game is `solve`'s."""
    start = thread_time()
    deal = series.deal.nth(number)
    seed, layout = str(deal.seed), deal.ordinary_layout(series.first)
    game = play_out(layout, seed, series.first, PLAYING, series.time_limit, quick=True)
    guesses = [step for step in game.steps if isinstance(step, Guess)]
    names = [layout.grid.name(guess.cell) for guess in guesses]
    ours = Outcome(game.result, names, [as_float(guess.mine_odds) for guess in guesses])
    cpu_seconds = thread_time() - start
    theirs = None if series.bot is None else play_for(series.bot, layout, seed, series.first, series.time_limit)
    return Played(seed, ours, game.hardest, cpu_seconds, theirs)


def play_here(series: Series) -> Iterator[Played]:
    return (play_game(series, number) for number in range(series.games))


def play_on(executor: Executor, workers: int, series: Series) -> Iterator[Played]:
    """The games in the order of their seeds. Only a few batches a worker are ever in flight."""
    size = max(1, min(BATCH_CELLS // series.deal.level.grid.size, series.games // (4 * workers)))
    if series.bot is not None:
        size = min(size, BOT_BATCH)
    flying: deque[Future[_Batch]] = deque()
    for start in range(0, series.games, size):
        flying.append(executor.submit(_play_batch, series, range(start, min(start + size, series.games))))
        if len(flying) > 8 * workers:
            yield from flying.popleft().result().unpacked()
    while flying:
        yield from flying.popleft().result().unpacked()


class _Batch(NamedTuple):
    """A bot's failure travels as a result, so that no executor takes it for its own, and the games before it count."""

    games: list[Played]
    failure: BotError | None = None

    def unpacked(self) -> Iterator[Played]:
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
