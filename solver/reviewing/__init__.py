"""Reviewing a game, by asking what the player could have known at each move."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import prod
from typing import Any

from sapper.engine.errors import as_integer, as_time_limit, wrong_type
from sapper.engine.field import bbbv
from sapper.engine.game import Clicks, Game
from sapper.engine.layout import Layout
from sapper.engine.limits import DEFAULT_TIME_LIMIT
from sapper.engine.position import Position
from sapper.engine.record import Record
from sapper.solver.analysis.judgement import Judgement
from sapper.solver.analysis.referee import Referee
from sapper.solver.core import clock
from sapper.solver.counting.odds import as_float
from sapper.solver.reviewing import timing
from sapper.solver.reviewing.timing import SHORTEST, Pause


@dataclass(frozen=True)
class Review:
    record: Record
    game: Game
    """The game after its last move."""
    moves: list[Judgement]
    time_limit: float

    def __repr__(self) -> str:
        return f"<Review {self.game.level}: {self.ending}, {len(self.moves)} moves>"

    @cached_property
    def pauses(self) -> list[Pause]:
        return timing.longest_pauses(self.record, self.time_limit)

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


EXPLAINED_CELLS = 1_000_000
"""Explaining a mistake takes a pass over the board. After this many cells in all, only a fatal move is explained."""


def judged_moves(record: Record, time_limit: float, start: int = 0, game: Game | None = None) -> Iterator[Judgement]:
    """Judge each move that opens cells, from the one at this index. The time limit is for each move.

    The referee never sees the mines. They are used only to report what happened.
    """
    referee, cells_to_explain = None, EXPLAINED_CELLS
    for turn in record.turns(game):
        if not turn.opens or turn.index < start:
            continue
        game, mines = turn.game, record.layout.mines if record.layout else ()
        if referee:
            referee.reveal(game.shown)
        referee = referee or Referee(game.position, record.deal.fair)
        # Among cells of equal risk, one that was a mine is reported.
        targets = sorted(game.targets(turn.cell), key=mines.__contains__, reverse=True)
        move = Judgement(game.grid, turn.cell, game.grid.name(targets[0]))
        if game.state == "ready":
            odds = Fraction(0 if record.first_is_safe else game.level.mines, game.grid.size)
            move = replace(move, kind="first", mine_odds=odds)
        else:
            try:
                with clock.limit(time_limit):
                    move = referee.judged(targets)
            except (clock.OutOfTime, clock.TooHard):
                referee = None
        trusted = game.flags.intersection(game.grid.neighbours[turn.cell]) if turn.action == "chord" else ()
        move = replace(
            move,
            cell=turn.cell,
            seconds=turn.seconds,
            wrong_flags=tuple(sorted(flag for flag in trusted if flag not in mines and move.mine_odds)),
            exploded=tuple(cell for cell in targets if cell in mines),
            moves_mines=record.moves_mines,
        )
        if move.kind in ("needless-guess", "blunder"):
            cells_to_explain -= game.grid.size
            if cells_to_explain > 0 or move.exploded:
                move = replace(move, position=game.position, time_limit=time_limit)
                _ = move.lesson, move.missed_guess  # worked out now, so that no screen has to wait for them
        yield move


def review(game: Record | Game, *, time_limit: float = DEFAULT_TIME_LIMIT) -> Review:
    """Judge each move that opens cells by what the player could see. The time limit applies to each move."""
    if not isinstance(game, (Record, Game)):
        raise wrong_type("a Game, or what read_game gives", game)
    record = Record.of(game) if isinstance(game, Game) else game
    time_limit = as_time_limit(time_limit)
    game = record.new_game()
    return Review(record, game, list(judged_moves(record, time_limit, game=game)), time_limit)
