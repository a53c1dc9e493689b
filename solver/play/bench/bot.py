"""A game in which logic is played for someone's bot, and the bot makes the guesses."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from sapper.engine.errors import InputError, SapperError, quoted
from sapper.engine.grid import Cell
from sapper.engine.layout import Layout
from sapper.engine.position import CLOSED, FLAG, Position
from sapper.solver.analysis.odds import mine_odds
from sapper.solver.core import clock
from sapper.solver.counting.odds import as_float
from sapper.solver.play.autoplay import Player, Result

Bot = Callable[[Position], Cell | str]


class BotError(SapperError):
    """A bot raised an error, or named no closed cell."""

    def __init__(self, message: str, seed: str | None = None, traceback: str = "") -> None:
        super().__init__(message)
        self.seed = seed
        self.traceback = traceback
        """The bot's own, as text, since a real one cannot leave its process."""


class Outcome(NamedTuple):
    """How one player's game went."""

    result: Result
    guesses: list[str]
    mine_odds: list[float | None]
    """Of each guess; None where it was too hard to count."""

    def to_json(self) -> dict[str, Any]:
        return self._asdict()


def play_for(bot: Bot, layout: Layout, seed: str, first: Cell, time_limit: float) -> Outcome:
    """The time limit is for sapper's work on each position. The bot runs outside it, and takes what time it needs."""
    player = Player(layout, first)
    guesses: list[str] = []
    risks: list[float | None] = []
    while _plays_logic(player, time_limit):
        if player.won:
            return Outcome("won", guesses, risks)
        position = player.position()
        cell = _guess(bot, position, seed)
        odds = mine_odds(position, time_limit=time_limit)
        guesses.append(layout.grid.name(cell))
        risks.append(None if odds is None else as_float(odds[cell]))
        if cell in layout.mines:
            return Outcome("lost", guesses, risks)
        player.open([cell])
    return Outcome("undecided", guesses, risks)


def _plays_logic(player: Player, time_limit: float) -> bool:
    """Whether it got as far as a win or a true guess."""
    try:
        with clock.limit(time_limit) as deadline:
            for _ in player.play():
                deadline.restart()
    except (clock.OutOfTime, clock.TooHard):
        return False
    return True


def _guess(bot: Bot, position: Position, seed: str) -> Cell:
    culprit = f"on seed {quoted(seed)}, the bot"
    with blamed(culprit, seed):
        answer = bot(position)
    try:
        cell = position.grid.cell(answer)
    except InputError as error:
        raise BotError(f"{culprit} named no closed cell: {error}", seed) from None
    if (symbol := position.symbols[cell]) != CLOSED:
        state = "flagged, as a forced mine" if symbol == FLAG else "open"
        raise BotError(f"{culprit} named no closed cell: {position.grid.name(cell)} is {state}", seed)
    return cell


@contextmanager
def blamed(culprit: str, seed: str | None = None) -> Iterator[None]:
    """Whatever a bot's code raises in this block becomes a BotError, even `sys.exit`. Ctrl-C is not its doing."""
    try:
        yield
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        cause = next(line for line in traceback.format_exception_only(error) if not line.startswith(" ")).strip()
        raise BotError(f"{culprit} raised {cause}", seed, _own_traceback(error)) from error


def _own_traceback(error: BaseException) -> str:
    """From the first frame that is the bot's. Empty if none is, as when it takes the wrong arguments."""
    frames = error.__traceback__
    while frames and _only_leads_to_the_bot(frames.tb_frame.f_globals.get("__name__")):
        frames = frames.tb_next
    if frames is None and not isinstance(error, SyntaxError):  # which has its place in its own text
        return ""
    return "".join(traceback.format_exception(type(error), error, frames))


def _only_leads_to_the_bot(module: object) -> bool:
    return str(module).partition(".")[0] in ("sapper", "importlib", "_frozen_importlib", "contextlib")
