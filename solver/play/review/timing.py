"""This module measures how long the player waited before each move, and names the pattern that the move needed."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from heapq import nlargest
from itertools import pairwise
from statistics import median_low
from typing import Literal, NamedTuple

from sapper.engine.game import Game, Move
from sapper.engine.grid import Cell
from sapper.engine.position import Position
from sapper.engine.record import Record
from sapper.solver.analysis.verdict import Analysis, deductions
from sapper.solver.core import clock
from sapper.solver.core.knowledge import MINE, UNDECIDED, Knowledge
from sapper.solver.play.review.judged_move import JudgedMove
from sapper.solver.play.review.pauses import SHORTEST
from sapper.solver.teaching.lesson import lesson_for
from sapper.solver.tiers import BASIC, next_step
from sapper.solver.tiers.step import Step

MOST_HESITATIONS = 3
TIMES_USUAL, SECONDS_OVER_USUAL = 4, 1.0
"""A wait is a hesitation if it is this many times as long as the usual one, and also this many seconds longer."""
TIMED_CELLS = 1_000_000
"""Naming a pattern can take a pass over the board, so a game's moves are timed only up to this many cells in all."""
ONE_NUMBER = ("all-safe", "all-mines")
NO_PATTERN = ("guess", "blunder", "wrong-flag")

Action = Literal["open", "chord", "flag", "unflag"]


class TimedMove(NamedTuple):
    wait: float
    """This many seconds passed since the move before, which may have been a flag."""
    number: int
    """This is the move's number in the review. A flag has none of its own, so it has that of the next move."""
    action: Action
    cell: Cell
    pattern: str | None
    """This is the pattern that proves the move, given the player's right flags, or else one of `NO_PATTERN`.

    It is None if a flag was taken off, or if time ran out.
    """
    is_repeat: bool
    """This is true if an earlier move rested on the very same numbers, as when a 1-1 clears three cells."""


def waits(record: Record) -> dict[int, float]:
    """Map the index of each move after the first opened cell to the wait before it.

    A flag that is taken off again at once is part of the wait. Moves that came too fast for thought are left out.
    """
    times, first = record.move_list.seconds, min(record.openings, default=len(record.moves))
    pairs = pairwise(index for index in record.needed_moves if index >= first)
    return {index: wait for before, index in pairs if (wait := round(times[index] - times[before], 3)) >= SHORTEST}


def usual_wait(record: Record) -> float:
    return median_low(waits(record).values() or [0.0])


def hesitations(record: Record, judged: Sequence[JudgedMove], time_limit: float) -> list[TimedMove]:
    """Return the moves after the longest waits that were unusual for this game, longest first."""
    usual = usual_wait(record)
    least = max(TIMES_USUAL * usual, usual + SECONDS_OVER_USUAL)
    unusual = {index: wait for index, wait in waits(record).items() if wait >= least}
    longest = nlargest(MOST_HESITATIONS, unusual, key=unusual.__getitem__)
    return sorted(_timed(record, judged, longest, time_limit), key=lambda move: -move.wait)


def timed_moves(record: Record, judged: Sequence[JudgedMove], time_limit: float) -> Iterator[TimedMove]:
    """Yield each move that has a wait, in the order of play."""
    return _timed(record, judged, list(waits(record))[: TIMED_CELLS // record.deal.level.grid.size], time_limit)


def _timed(
    record: Record, judged: Sequence[JudgedMove], indexes: Collection[int], time_limit: float
) -> Iterator[TimedMove]:
    if not indexes:
        return
    wait_before, wanted, last = waits(record), set(indexes), max(indexes)
    finder = _PatternFinder(record.new_game(), time_limit)
    number = 1
    for index in record.needed_moves:
        move = record.moves[index]
        if index in wanted:
            action = finder.action(move)
            kind = judged[number - 1].kind if move.action == "open" else None
            yield TimedMove(wait_before[index], number, action, move.cell, *finder.pattern(action, move.cell, kind))
        if index == last:
            return
        finder.play(move)
        number += move.action == "open"


class _PatternFinder:
    """This follows a game with what single numbers prove, and looks further only for a move that needs more."""

    def __init__(self, game: Game, time_limit: float) -> None:
        assert game.hidden_layout is not None
        self._game, self._mines, self._time_limit = game, game.hidden_layout.mines, time_limit
        # The total is left out here, or it would claim the last cells before the numbers that prove them are open.
        self._knowledge = Knowledge(Position(game.position.rows))
        self._proved_by: dict[Cell, Step] = {}

    def play(self, move: Move) -> None:
        self._game.apply(move)
        if move.action == "open":
            self._knowledge.reveal(self._game.shown)
        elif move.cell in self._mines and self._knowledge.state[move.cell] == UNDECIDED:
            self._knowledge.settle((), [move.cell])
        while step := next_step(self._knowledge, [BASIC]):
            self._proved_by.update(dict.fromkeys(step.safe + step.mines, step))

    def action(self, move: Move) -> Action:
        if move.action == "flag":
            return "unflag" if move.cell in self._game.flags else "flag"
        return "chord" if self._game.is_open(move.cell) else "open"

    def pattern(self, action: Action, cell: Cell, kind: str | None) -> tuple[str | None, bool]:
        """Return the pattern of the next move, and whether it is a repeat. A flag has no `kind`."""
        if action == "unflag" or kind == "undecided":
            return None, False
        if action == "flag" and cell not in self._mines:
            return "wrong-flag", False
        if kind not in (None, "safe"):
            return "blunder" if kind == "blunder" else "guess", False
        if action == "chord":
            return "all-safe", False
        if step := self._proved_by.get(cell):  # a harder step is kept only once an earlier move has needed it
            return step.pattern, step.pattern not in ONE_NUMBER
        if self._knowledge.state[cell] == MINE:  # the player has flagged it before
            return None, False
        try:
            with clock.limit(self._time_limit):
                return self._harder_pattern(cell), False
        except (clock.OutOfTime, clock.TooHard):
            return None, False

    def _harder_pattern(self, cell: Cell) -> str:
        """Search until the cell is settled, and keep the steps that led there, since the player has now seen them."""
        game, state = self._game, self._knowledge.state
        symbols = "".join("*" if known == MINE else symbol for known, symbol in zip(state, game.position.symbols))
        analysis = Analysis(Position(game.grid.rows(symbols), game.level.mines))
        for step in deductions(Knowledge(analysis.position)):
            analysis.steps.append(step)
            if cell in step.safe + step.mines:
                break
        lesson = lesson_for(analysis, cell)
        if lesson is None:
            return "guess"
        for step in lesson.steps:
            safe, mines = ([each for each in cells if state[each] == UNDECIDED] for cells in (step.safe, step.mines))
            self._knowledge.settle(safe, mines)
            self._proved_by.update(dict.fromkeys(safe + mines, step))
        return lesson.pattern
