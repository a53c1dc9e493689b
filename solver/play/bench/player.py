"""This module plays a game in which a user's function makes every move after the first, before a referee."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from sapper.engine.errors import InputError, quoted
from sapper.engine.field import Field
from sapper.engine.grid import Cell
from sapper.engine.layout import Layout
from sapper.engine.position import Position
from sapper.solver.core import clock
from sapper.solver.counting.odds import as_float
from sapper.solver.play.autoplay import Result
from sapper.solver.play.bench.bot import Bot, PlayerResult, answer_of
from sapper.solver.teaching.judgement import Judgement, MoveKind
from sapper.solver.teaching.referee import Referee, invalid_move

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
    referee = Referee(_position(field))
    result: Result = "won"
    risky: list[Judgement] = []
    moves: Counter[MoveKind] = Counter()
    worst = None
    while field.safe_left:
        position = _position(field)
        move = _judged(answer_of(player, position, seed), position, referee, time_limit)
        moves[move.kind] += 1
        risky += [move] * (move.kind != "safe")
        if move.kind in LEAST_BAD_FIRST:
            bad = BadMove(seed, position, move)
            worst = bad if worst is None or bad.badness > worst.badness else worst
        if move.cell is None or move.kind == "invalid" or move.cell in field.mines:
            result = "lost"
            break
        referee.reveal(field.uncover(move.cell))
        if move.kind == "undecided":
            referee = Referee(_position(field))
    odds = [None if move.mine_odds is None else as_float(move.mine_odds) for move in risky]
    return RefereedGame(PlayerResult(result, [move.name for move in risky], odds), moves, worst)


def _position(field: Field) -> Position:
    return Position(field.grid.rows("".join(field.symbols())), len(field.mines))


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
