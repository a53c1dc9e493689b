"""A `Review` holds the results for one whole game."""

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
from sapper.solver.play.review import timing
from sapper.solver.play.review.judged_move import JudgedMove
from sapper.solver.play.review.pauses import SHORTEST, Pause, longest_pauses


@dataclass(frozen=True)
class Review:
    record: Record
    game: Game
    """This is the game after its last move. Its own list of moves leaves out repeated flags."""
    moves: list[JudgedMove]
    time_limit: float

    @cached_property
    def pauses(self) -> list[Pause]:
        return longest_pauses(self.record, self.time_limit)

    @cached_property
    def hesitations(self) -> list[timing.TimedMove]:
        return timing.hesitations(self.record, self.moves, self.time_limit)

    @property
    def result(self) -> str:
        return self.game.state if self.game.over else "unfinished"

    @property
    def ending(self) -> str:
        return self.moves[-1].ending if self.result == "lost" else self.result

    @property
    def certain_ending(self) -> str:
        """Return the ending. If the mode may move mines, a loss that only the odds could judge is simply `lost`."""
        rests_on_odds = self.result == "lost" and self.moves[-1].kind in ("first", "forced-guess")
        return "lost" if rests_on_odds and self.record.moves_mines else self.ending

    @cached_property
    def mistakes(self) -> list[int]:
        """Return the numbers of the moves that were mistakes. If the mode may move mines, no forced guess is one."""
        return [
            number
            for number, move in enumerate(self.moves, 1)
            if move.is_mistake and not (self.record.moves_mines and move.kind == "forced-guess")
        ]

    @property
    def survival_odds(self) -> float:
        """Return the chance of surviving every guess that was made, including the last."""
        return prod((1 - as_float(move.mine_odds) for move in self.moves if move.mine_odds), start=1.0)

    @property
    def layout(self) -> Layout | None:
        """Return the mines, or None for an unfinished game of sapper's own, which can still be resumed."""
        return self.record.layout if self.game.over or self.record.is_replay else None

    @property
    def seconds(self) -> float:
        return self.record.moves[-1].seconds if self.record.moves else 0.0

    @cached_property
    def bbbv(self) -> int | None:
        """Return the board's 3BV, or None if the mines were never placed."""
        return bbbv(self.record.layout) if self.record.layout else None

    @cached_property
    def bbbv_cleared(self) -> int:
        return self.game.bbbv_cleared

    @cached_property
    def clicks(self) -> Clicks:
        return self.record.clicks

    @property
    def bbbv_per_second(self) -> float | None:
        return self.bbbv_cleared / self.seconds if self.seconds >= SHORTEST else None

    @property
    def efficiency(self) -> float | None:
        """Return the efficiency as players reckon it, which is the 3BV that was cleared for each click."""
        return self.bbbv_cleared / sum(self.clicks) if self.moves else None

    def position_before(self, number: int) -> Position:
        """Return what the player saw before one of `moves`, counted from 1."""
        index = self.record.opening(as_integer(number, "the number of a move"))
        return self.record.position_before(index)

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
