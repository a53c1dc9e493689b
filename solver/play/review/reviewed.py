"""A whole game as a review sees it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Any

from sapper.engine.errors import as_integer
from sapper.engine.field import bbbv
from sapper.engine.game import Clicks, Game
from sapper.engine.layout import Layout
from sapper.engine.position import Position
from sapper.engine.record import Record
from sapper.solver.counting.odds import as_float
from sapper.solver.play.review.judged import Judged
from sapper.solver.play.review.pauses import Pause


@dataclass(frozen=True)
class Review:
    record: Record
    game: Game
    """After its last move."""
    moves: list[Judged]
    pauses: list[Pause]

    @property
    def result(self) -> str:
        return self.game.state if self.game.over else "unfinished"

    @property
    def ending(self) -> str:
        return self.moves[-1].ending if self.result == "lost" else self.result

    @property
    def survival_odds(self) -> float:
        """The chance of coming through every guess, the last one too."""
        return prod((1 - as_float(move.mine_odds) for move in self.moves if move.mine_odds), start=1.0)

    @property
    def layout(self) -> Layout | None:
        """None for an unfinished game of sapper's own, which can still be resumed."""
        return self.record.layout if self.game.over or self.record.is_replay else None

    @property
    def seconds(self) -> float:
        return self.game.seconds

    @cached_property
    def bbbv(self) -> int | None:
        """None until the mines are placed."""
        return bbbv(self.record.layout) if self.record.layout else None

    @cached_property
    def bbbv_cleared(self) -> int:
        return self.game.bbbv_cleared

    @cached_property
    def clicks(self) -> Clicks:
        return self.record.clicks

    def position_before(self, number: int) -> Position:
        """What the player saw before one of `moves`, counted from 1."""
        index = self.record.opening(as_integer(number, "the number of a move"))
        return self.record.before(index).position

    def to_json(self) -> dict[str, Any]:
        grid, first = self.game.grid, self.record.first
        return {
            "level": str(self.game.level),
            "seed": self.game.seed,
            "result": self.result,
            "ending": self.ending,
            "layout": list(self.layout.rows) if self.layout else None,
            "first": None if first is None else grid.name(first),
            "exploded": grid.names(self.game.exploded),
            "seconds": self.seconds,
            "bbbv": self.bbbv,
            "bbbv_cleared": self.bbbv_cleared,
            "clicks": self.clicks._asdict(),
            "moves_mines": self.record.moves_mines,
            "survival_odds": self.survival_odds,
            "pauses": [{"seconds": each.seconds, "move": each.move, "pattern": each.pattern} for each in self.pauses],
            "moves": [move.to_json() for move in self.moves],
        }
