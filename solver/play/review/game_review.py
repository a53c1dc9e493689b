"""A `Review` holds the results for one whole game, and `ReviewTotals` adds up several."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from math import prod
from typing import Any

from sapper.engine.errors import as_integer
from sapper.engine.field import bbbv
from sapper.engine.game import Clicks, Game
from sapper.engine.layout import Layout
from sapper.engine.position import Position
from sapper.engine.record import Record
from sapper.solver.core.grade import Grade
from sapper.solver.counting.odds import as_float
from sapper.solver.play.review.judged_move import JudgedMove
from sapper.solver.play.review.pauses import Pause
from sapper.solver.teaching.judgement import MoveKind


@dataclass(frozen=True)
class Review:
    record: Record
    game: Game
    """This is the game after its last move. Its own list of moves leaves out repeated flags."""
    moves: list[JudgedMove]
    pauses: list[Pause]

    def __repr__(self) -> str:
        return f"<Review {self.game.level}: {self.ending}, {len(self.moves)} moves>"

    @property
    def result(self) -> str:
        return self.game.state if self.game.over else "unfinished"

    @property
    def ending(self) -> str:
        return self.moves[-1].ending if self.result == "lost" else self.result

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


@dataclass
class ReviewTotals:
    endings: Counter[str] = field(default_factory=Counter)
    """If the mode may move mines, a loss that was not a provable mistake is counted simply as `lost`."""
    kinds: Counter[MoveKind] = field(default_factory=Counter)
    grades: Counter[Grade] = field(default_factory=Counter)
    """Games whose mode may move mines are left out, since a grade depends on the odds."""
    missed: Counter[str] = field(default_factory=Counter)
    """This counts the pattern of the easiest safe move at each needless guess or blunder."""

    def add(self, review: Review) -> None:
        moves_mines = review.record.moves_mines
        is_plain_loss = moves_mines and review.result == "lost" and review.moves[-1].kind in ("first", "forced-guess")
        self.endings["lost" if is_plain_loss else review.ending] += 1
        self.kinds.update(move.kind for move in review.moves)
        self.grades.update(move.grade for move in review.moves if move.grade and not moves_mines)
        self.missed.update(move.missed.pattern for move in review.moves if move.missed)
