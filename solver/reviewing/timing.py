"""How long the player waited before each move, and the pattern that the move needed."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from heapq import nlargest
from itertools import islice, pairwise
from statistics import median_low
from typing import NamedTuple

from sapper.engine.game import Game
from sapper.engine.grid import Cell
from sapper.engine.position import Position
from sapper.engine.record import Record, Turn
from sapper.solver.analysis.judgement import Judgement
from sapper.solver.analysis.lesson import easiest_safe_move, lesson_for
from sapper.solver.analysis.verdict import Analysis, deductions, quick_analysis
from sapper.solver.core import clock
from sapper.solver.core.knowledge import MINE, UNDECIDED, Knowledge
from sapper.solver.tiers import BASIC, next_step
from sapper.solver.tiers.step import Step

MOST_PAUSES = 3
SHORTEST = 0.1
"""A pause must last this many seconds. Quicker moves were typed on one line, or piped."""


class Pause(NamedTuple):
    """A pause is a stretch of time with no move, not even a flag."""

    seconds: float
    move: int
    """The number of the next move that opens cells, counted from 1."""
    pattern: str | None
    """The pattern of the easiest safe move. It is `50/50` or `guess` if no cell was safe, and None if time ran out."""


def longest_pauses(record: Record, time_limit: float) -> list[Pause]:
    """Return the longest pauses between the first and last moves that open cells, longest first."""
    moves, opening_moves = record.moves, record.opening_moves
    between = range(opening_moves[0] + 1, opening_moves[-1] + 1) if opening_moves else ()
    longest = nlargest(MOST_PAUSES, between, key=lambda index: moves[index].seconds - moves[index - 1].seconds)
    pauses = []
    for index in longest:
        if (seconds := round(moves[index].seconds - moves[index - 1].seconds, 3)) >= SHORTEST:
            pattern = _easiest_pattern(record.before(index).position, time_limit)
            pauses.append(Pause(seconds, bisect_left(opening_moves, index) + 1, pattern))
    return pauses


def _easiest_pattern(position: Position, time_limit: float) -> str | None:
    analysis = quick_analysis(position, time_limit)
    if lesson := easiest_safe_move(analysis):
        return lesson.pattern
    if analysis.best_guess:
        return analysis.best_guess.pattern
    return "guess" if analysis.verdict == "guess" else None


MOST_HESITATIONS = 3
TIMES_USUAL, SECONDS_OVER_USUAL = 4, 1.0
"""A wait is a hesitation if it is this many times as long as the usual one, and also this many seconds longer."""
TIMED_CELLS = 1_000_000
"""Naming a pattern can take a pass over the board, so a game's moves are timed only up to this many cells in all."""
ONE_NUMBER = ("all-safe", "all-mines")
NO_PATTERN = ("guess", "blunder", "wrong-flag")


class TimedMove(NamedTuple):
    wait: float
    """So many seconds passed since the move before, which may have been a flag."""
    number: int
    """The move's number in the review. A flag has none of its own, so it has that of the next move."""
    action: str
    cell: Cell
    pattern: str | None
    """The pattern that proves the move, given the player's right flags, or else one of `NO_PATTERN`.

    It is None if a flag was taken off, or if time ran out.
    """
    is_repeat: bool
    """True if an earlier move rested on the very same numbers, as when a 1-1 clears three cells."""


def waits(record: Record) -> dict[int, float]:
    """Map the index of each move after the first opened cell to the wait before it.

    A flag that is taken off again at once is part of the wait. Moves that came too fast for thought are left out.
    """
    kept: list[int] = []
    for index in range(min(record.opening_moves, default=len(record.moves)), len(record.moves)):
        action, cell, _ = record.moves[index]
        if action == "flag" and kept and record.moves[kept[-1]][:2] == (action, cell):
            kept.pop()
        else:
            kept.append(index)
    lengths = {
        index: round(record.moves[index].seconds - record.moves[before].seconds, 3) for before, index in pairwise(kept)
    }
    return {index: wait for index, wait in lengths.items() if wait >= SHORTEST}


def usual_wait(record: Record) -> float:
    return median_low(waits(record).values() or [0.0])


def hesitations(record: Record, judged: Sequence[Judgement], time_limit: float) -> list[TimedMove]:
    """Return the moves after the longest waits that were unusual for this game, longest first."""
    usual = usual_wait(record)
    least = max(TIMES_USUAL * usual, usual + SECONDS_OVER_USUAL)
    unusual = {index: wait for index, wait in waits(record).items() if wait >= least}
    longest = nlargest(MOST_HESITATIONS, unusual, key=unusual.__getitem__)
    return sorted(_timed(record, judged, longest, time_limit), key=lambda move: -move.wait)


def timed_moves(record: Record, judged: Sequence[Judgement], time_limit: float) -> Iterator[TimedMove]:
    """Yield each move that has a wait, in the order of play."""
    return _timed(record, judged, list(waits(record))[: TIMED_CELLS // record.deal.level.grid.size], time_limit)


def _timed(
    record: Record, judged: Sequence[Judgement], indexes: Collection[int], time_limit: float
) -> Iterator[TimedMove]:
    if not indexes:
        return
    wait_before, wanted, last = waits(record), set(indexes), max(indexes)
    game = record.new_game()
    finder, previous = _PatternFinder(game, time_limit), None
    for turn in islice(record.turns(game), last + 1):
        if previous:
            finder.follow(previous)
        if turn.index in wanted:
            kind = judged[turn.number - 1].kind if turn.opens else None
            found = finder.pattern(turn.action, turn.cell, kind)
            yield TimedMove(wait_before[turn.index], turn.number, turn.action, turn.cell, *found)
        previous = turn


class _PatternFinder:
    """Follows a game with what single numbers prove, and looks further only for a move that needs more."""

    def __init__(self, game: Game, time_limit: float) -> None:
        assert game.hidden_layout is not None
        self._game, self._mines, self._time_limit = game, game.hidden_layout.mines, time_limit
        # The total is left out here, or it would claim the last cells before the numbers that prove them are open.
        self._knowledge = Knowledge(Position(game.position.rows))
        self._proved_by: dict[Cell, Step] = {}

    def follow(self, made: Turn) -> None:
        """Take in the move that has just been made."""
        if made.opens:
            self._knowledge.reveal(self._game.shown)
        elif made.cell in self._mines and self._knowledge.state[made.cell] == UNDECIDED:
            self._knowledge.settle((), [made.cell])
        while step := next_step(self._knowledge, [BASIC]):
            self._proved_by.update(dict.fromkeys(step.safe + step.mines, step))

    def pattern(self, action: str, cell: Cell, kind: str | None) -> tuple[str | None, bool]:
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
