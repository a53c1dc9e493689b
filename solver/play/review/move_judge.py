"""This module replays a game before a referee, who judges each move by what the player could have known."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

from sapper.engine.game import Move
from sapper.engine.grid import Cell
from sapper.engine.record import Record
from sapper.solver.core import clock
from sapper.solver.play.review.judged_move import JudgedMove
from sapper.solver.teaching.judgement import Judgement
from sapper.solver.teaching.referee import Referee

EXPLAINED_CELLS = 1_000_000
"""Explaining a mistake takes a pass over the board. After this many cells in all, only a fatal move is explained."""


class MoveJudge:
    """This holds the game and its hidden mines, which the referee never sees. The time limit is for each move."""

    def __init__(self, record: Record, time_limit: float, start: int = 0) -> None:
        """Start before the record's move at index `start`, which must be 0 or a move that opens cells."""
        already_played = bisect_left(record.needed_moves, start)
        self.game = record.play(record.needed_moves[:already_played])
        self._to_come = ((index, record.moves[index]) for index in record.needed_moves[already_played:])
        self._time_limit = time_limit
        self._cells_to_explain = EXPLAINED_CELLS
        # Another program's first cell is no guess: it is a mine only on a board that the player chose to see again.
        self._first_is_safe = record.is_replay or record.deal.first_move.is_safe
        self._moves_mines = record.moves_mines
        self._referee = Referee(self.game.position)

    def moves(self) -> Iterator[JudgedMove]:
        """Play the rest of the game. Each move that opens cells is judged only when the caller asks for it."""
        for index, move in self._to_come:
            if move.action == "flag":
                self.game.apply(move)
                continue
            yield self._judged(index, move)
            self.game.apply(move)
            self._referee.reveal(self.game.shown)

    def _judged(self, index: int, move: Move) -> JudgedMove:
        """Judge a move that opens cells, before it is applied."""
        game = self.game
        judgement = self._judgement(game.targets(move.cell))
        is_risky_chord = judgement.cell != move.cell and judgement.mine_odds
        around = game.grid.neighbours[move.cell] if is_risky_chord else ()
        fields: dict[str, Any] = vars(judgement) | {"cell": move.cell, "opened": judgement.cell}
        judged = JudgedMove(
            **fields,
            index=index,
            seconds=move.seconds,
            moves_mines=self._moves_mines,
            wrong_flags=tuple(near for near in around if near in game.flags and not self._is_mine(near)),
            exploded=tuple(filter(self._is_mine, game.targets(move.cell))),
        )
        return self._explained(judged) if judged.kind in ("needless-guess", "blunder") else judged

    def _judgement(self, targets: list[Cell]) -> Judgement:
        game = self.game
        unjudged = Judgement(game.grid, targets[0], game.grid.name(targets[0]))
        if game.state == "ready":
            odds = Fraction(0 if self._first_is_safe else game.level.mines, game.grid.size)
            return replace(unjudged, kind="first", mine_odds=odds)
        try:
            with clock.limit(self._time_limit):
                # Among cells of equal risk, report one that was a mine.
                return self._referee.judged(sorted(targets, key=self._is_mine, reverse=True))
        except (clock.OutOfTime, clock.TooHard):
            self._referee = Referee(game.position)
            return unjudged

    def _explained(self, mistake: JudgedMove) -> JudgedMove:
        """Return the mistake with its explanation worked out, so that no screen has to wait for that later."""
        self._cells_to_explain -= self.game.grid.size
        if self._cells_to_explain > 0 or self._is_mine(mistake.opened):
            mistake = replace(mistake, position=self.game.position, time_limit=self._time_limit)
            _ = mistake.lesson, mistake.missed_guess
        return mistake

    def _is_mine(self, cell: Cell) -> bool:
        """Look at the hidden layout. This is used only to report what happened, and never for odds or grades."""
        assert self.game.hidden_layout is not None
        return cell in self.game.hidden_layout.mines
