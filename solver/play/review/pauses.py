"""This module finds the player's longest pauses, and the move that was available in each."""

from __future__ import annotations

from bisect import bisect_left
from heapq import nlargest
from operator import itemgetter, sub
from typing import NamedTuple

from sapper.engine.grid import Cell
from sapper.engine.position import Position
from sapper.engine.record import Record
from sapper.solver.analysis.verdict import quick_analysis
from sapper.solver.teaching.lesson import easiest_safe_move

LISTED = 3
SHORTEST = 0.1
"""A pause must last this many seconds. Quicker moves were typed on one line, or piped."""


class Pause(NamedTuple):
    """A pause is a stretch of time with no move, not even a flag."""

    seconds: float
    move: int
    """This is the number of the next move that opens cells, counted from 1."""
    pattern: str | None
    """This names the easiest safe move. It is `50/50` or `guess` if no cell was safe, and None if time ran out."""
    cell: Cell | None
    """This is the easiest safe cell, if there was one."""
    start: float
    """The pause began at this time on the game's clock.

    Flags can split the time before one move into several pauses.
    """


def longest_pauses(record: Record, time_limit: float) -> list[Pause]:
    """Return the longest pauses between the first and last moves that open cells, longest first."""
    times, openings = record.move_list.seconds, record.openings
    if not openings:
        return []
    first, last = openings[0], openings[-1]
    waits = map(sub, times[first + 1 : last + 1], times[first:last])
    pauses = []
    for index, wait in nlargest(LISTED, enumerate(waits, first + 1), key=itemgetter(1)):
        seconds = round(wait, 3)
        if seconds >= SHORTEST:
            pattern, cell = _easiest_move(record.position_before(index), time_limit)
            next_move = bisect_left(openings, index) + 1
            pauses.append(Pause(seconds, next_move, pattern, cell, start=times[index - 1]))
    return pauses


def _easiest_move(position: Position, time_limit: float) -> tuple[str | None, Cell | None]:
    analysis = quick_analysis(position, time_limit)
    if lesson := easiest_safe_move(analysis):
        return lesson.pattern, lesson.cell
    if analysis.best_guess:
        return analysis.best_guess.pattern, None
    return ("guess", None) if analysis.verdict == "guess" else (None, None)
