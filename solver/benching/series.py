"""Playing a series of seeds, in the caller's thread or in batches on any Executor."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, wait
from dataclasses import dataclass
from functools import partial
from time import thread_time
from typing import Any, NamedTuple, TypeVar

from sapper.engine.deal import Deal
from sapper.engine.errors import SapperError
from sapper.engine.grid import Cell
from sapper.solver.autoplay import play_out
from sapper.solver.benching.bot import Bot, PlayerResult, RefereedGame, play_alone, play_for
from sapper.solver.boards import lay_mines
from sapper.solver.core import clock
from sapper.solver.counting.odds import as_float
from sapper.solver.guessing import PLAYING
from sapper.solver.guessing.guess import Guess

BATCH_CELLS = 10_000
"""A batch is worth sending to a worker when its boards have about this many cells in all."""
BOT_BATCH = 4
"""With a bot, a batch has at most this many games. A bot may be slow, and no game is reported until its batch ends."""

TASKS_AHEAD = 8
"""So many tasks wait for each worker."""

T = TypeVar("T")
Task = TypeVar("Task")


@dataclass(frozen=True)
class Series:
    deal: Deal
    """The deal of the first game."""
    games: int
    first: Cell
    time_limit: float
    bot: Bot | None = None
    bot_plays_alone: bool = False
    """If this is set, the bot makes every move after the first. Otherwise it makes only the guesses."""


class PlayedSeed(NamedTuple):
    seed: str
    sapper: PlayerResult
    hardest: str
    cpu_seconds: float
    """The time of sapper's game, without the bot's."""
    bot: PlayerResult | None = None
    refereed: RefereedGame | None = None
    """Set if the bot played alone."""

    def to_json(self) -> dict[str, Any]:
        if self.bot is None:
            return {"seed": self.seed, "result": self.sapper.result, "guesses": self.sapper.guesses}
        return {"seed": self.seed, **self.sapper.to_json(), "bot": self.bot.to_json()}


def play_game(series: Series, number: int) -> PlayedSeed:
    """Play one seed.

    The quick tiers get stuck exactly where the explained ones do, so this is the game `solve` plays.
    """
    deal = series.deal.nth(number)
    seed, layout = str(deal.seed), lay_mines(deal, series.first, series.time_limit)
    start = thread_time()
    with clock.without_garbage_collection():
        game = play_out(layout, seed, series.first, PLAYING, series.time_limit, quick=True)
    guesses = [step for step in game.steps if isinstance(step, Guess)]
    names = [layout.grid.name(guess.cell) for guess in guesses]
    ours = PlayerResult(game.result, names, [as_float(guess.mine_odds) for guess in guesses])
    played = PlayedSeed(seed, ours, game.hardest, thread_time() - start)
    if series.bot is None:
        return played
    if series.bot_plays_alone:
        refereed = play_alone(series.bot, layout, seed, series.first, series.time_limit)
        return played._replace(bot=refereed.played, refereed=refereed)
    return played._replace(bot=play_for(series.bot, layout, seed, series.first, series.time_limit))


def play_here(series: Series) -> Iterator[PlayedSeed]:
    return (play_game(series, number) for number in range(series.games))


def play_on(executor: Executor, workers: int, series: Series) -> Iterator[PlayedSeed]:
    """Yield the games in the order of their seeds. Only a few batches for each worker are submitted at a time."""
    size = max(1, min(BATCH_CELLS // series.deal.level.grid.size, series.games // (4 * workers)))
    if series.bot is not None:
        size = min(size, BOT_BATCH)
    batches = (range(start, min(start + size, series.games)) for start in range(0, series.games, size))
    for games, failure in in_order(executor, partial(_play_batch, series), batches, TASKS_AHEAD * workers):
        yield from games
        if failure:
            raise failure


def in_order(
    executor: Executor,
    function: Callable[[Task], T],
    tasks: Iterable[Task],
    most_ahead: int,
    size: Callable[[Task], int] = lambda _: 1,
) -> Iterator[T]:
    """Yield the function's result for each task. The waiting tasks' sizes add up to about `most_ahead`."""
    waiting: deque[tuple[Future[T], int]] = deque()
    for task in tasks:
        waiting.append((executor.submit(function, task), size(task)))
        while sum(each for _, each in waiting) > most_ahead:
            yield result_of(waiting.popleft()[0])
    while waiting:
        yield result_of(waiting.popleft()[0])


def result_of(future: Future[T]) -> T:
    """Wait for a result a moment at a time, since Ctrl-C cannot break into a wait on Windows."""
    while not future.done():
        wait([future], timeout=0.1)
    return future.result()


def _play_batch(series: Series, numbers: range) -> tuple[list[PlayedSeed], SapperError | None]:
    """Return an error, and do not raise it, so that the games before it still count."""
    games = []
    for number in numbers:
        try:
            games.append(play_game(series, number))
        except SapperError as failure:
            return games, failure
    return games, None
