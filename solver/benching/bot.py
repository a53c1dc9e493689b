"""Playing a game with a user's function. A bot makes only the guesses, and a player every move after the first."""

from __future__ import annotations

import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, NamedTuple

from sapper.engine.errors import InputError, SapperError, quoted
from sapper.engine.field import Field
from sapper.engine.grid import AnyCell, Cell
from sapper.engine.layout import Layout
from sapper.engine.position import CLOSED, FLAG, Position
from sapper.solver.analysis.judgement import Judgement, MoveKind
from sapper.solver.analysis.mine_odds import mine_odds
from sapper.solver.analysis.referee import Referee, invalid_move
from sapper.solver.autoplay import Player, Result
from sapper.solver.core import clock
from sapper.solver.counting.odds import as_float

Bot = Callable[[Position], AnyCell]


class BotError(SapperError):
    """A bot raised an error, or named no closed cell."""

    def __init__(self, message: str, seed: str | None = None, traceback: str = "") -> None:
        super().__init__(message)
        self.seed = seed
        self.traceback = traceback
        """The bot's traceback as text, since a traceback object cannot be sent between processes."""


class PlayerResult(NamedTuple):
    result: Result
    guesses: list[str]
    mine_odds: list[float | None]
    """The odds of each guess, or None where they were too hard to count."""

    def to_json(self) -> dict[str, Any]:
        return self._asdict()


def play_for(bot: Bot, layout: Layout, seed: str, first: Cell, time_limit: float) -> PlayerResult:
    """Play one game with the bot. The time limit covers sapper's work on each position, and does not limit the bot."""
    player = Player(layout, first)
    guesses: list[str] = []
    risks: list[float | None] = []
    while _plays_logic(player, time_limit):
        if player.won:
            return PlayerResult("won", guesses, risks)
        position = player.position()
        cell = _guess(bot, position, seed)
        odds = mine_odds(position, time_limit=time_limit)
        guesses.append(layout.grid.name(cell))
        risks.append(None if odds is None else as_float(odds[cell]))
        if cell in layout.mines:
            return PlayerResult("lost", guesses, risks)
        player.open([cell])
    return PlayerResult("undecided", guesses, risks)


def _plays_logic(player: Player, time_limit: float) -> bool:
    """Make every logical move. Return False if the solver gave up before it won or needed a guess."""
    try:
        with clock.limit(time_limit) as deadline:
            for _ in player.play():
                deadline.restart()
    except (clock.OutOfTime, clock.TooHard):
        return False
    return True


def _answer_of(bot: Bot, position: Position, seed: str) -> AnyCell:
    with bot_errors_reported(f"on seed {quoted(seed)}, the bot", seed):
        return bot(position)


def _guess(bot: Bot, position: Position, seed: str) -> Cell:
    culprit, answer = f"on seed {quoted(seed)}, the bot", _answer_of(bot, position, seed)
    try:
        cell = position.grid.cell(answer)
    except InputError as error:
        raise BotError(f"{culprit} named no closed cell: {error}", seed) from None
    if (symbol := position.symbols[cell]) != CLOSED:
        state = "flagged, as a forced mine" if symbol == FLAG else "open"
        raise BotError(f"{culprit} named no closed cell: {position.grid.name(cell)} is {state}", seed)
    return cell


@contextmanager
def bot_errors_reported(culprit: str, seed: str | None = None) -> Iterator[None]:
    """Turn anything that a bot's code raises in this block into a BotError, even `sys.exit`. Ctrl-C passes through."""
    try:
        yield
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        cause = next(line for line in traceback.format_exception_only(error) if not line.startswith(" ")).strip()
        raise BotError(f"{culprit} raised {cause}", seed, _own_traceback(error)) from error


def _own_traceback(error: BaseException) -> str:
    """Format the traceback from the bot's first frame.

    It is empty if there is none, as when the arguments do not fit.
    """
    frames = error.__traceback__
    while frames and _only_leads_to_the_bot(frames.tb_frame.f_globals.get("__name__")):
        frames = frames.tb_next
    if frames is None and not isinstance(error, SyntaxError):  # a SyntaxError names its own file and line
        return ""
    return "".join(traceback.format_exception(type(error), error, frames))


def _only_leads_to_the_bot(module: object) -> bool:
    return str(module).partition(".")[0] in ("sapper", "importlib", "_frozen_importlib", "contextlib")


LEAST_BAD_FIRST: tuple[MoveKind, ...] = ("needless-guess", "blunder", "invalid")


class BadMove(NamedTuple):
    seed: str
    position: Position
    move: Judgement

    @property
    def badness(self) -> tuple[int, float]:
        return LEAST_BAD_FIRST.index(self.move.kind), float(self.move.mine_odds or 0)

    def to_json(self) -> dict[str, Any]:
        board = {"position": list(self.position.rows), "total_mines": self.position.total_mines}
        return {"seed": self.seed, **board, "move": self.move.to_json()}


class RefereedGame(NamedTuple):
    played: PlayerResult
    """Its guesses are all the moves that were not proved safe."""
    moves: Counter[MoveKind]
    worst: BadMove | None


def play_alone(player: Bot, layout: Layout, seed: str, first: Cell, time_limit: float) -> RefereedGame:
    """Play one game. The time limit covers the referee's work on each move, and does not limit the player."""
    field = Field(layout)
    field.uncover(first)
    referee = Referee(field.position())
    result: Result = "won"
    risky: list[Judgement] = []
    moves: Counter[MoveKind] = Counter()
    worst = None
    while field.safe_left:
        position = field.position()
        move = _judged(_answer_of(player, position, seed), position, referee, time_limit)
        moves[move.kind] += 1
        risky += [move] if move.kind != "safe" else []
        if move.kind in LEAST_BAD_FIRST:
            bad = BadMove(seed, position, move)
            worst = bad if worst is None or bad.badness > worst.badness else worst
        if move.cell is None or move.kind == "invalid" or move.cell in field.mines:
            result = "lost"
            break
        referee.reveal(field.uncover(move.cell))
        if move.kind == "undecided":
            referee = Referee(field.position())
    odds = [None if move.mine_odds is None else as_float(move.mine_odds) for move in risky]
    return RefereedGame(PlayerResult(result, [move.name for move in risky], odds), moves, worst)


def _judged(answer: Any, position: Position, referee: Referee, time_limit: float) -> Judgement:
    grid = position.grid
    try:
        if invalid := invalid_move(position, answer):
            return invalid
    except InputError as error:
        return Judgement(grid, None, quoted(str(answer)), "invalid", cause=f"The player named no cell: {error}.")
    cell = grid.cell(answer)
    with suppress(clock.OutOfTime, clock.TooHard), clock.limit(time_limit):
        return replace(referee.judged([cell], with_grade=False), position=position, time_limit=time_limit)
    return Judgement(grid, cell, grid.name(cell))
