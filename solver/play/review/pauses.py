"""This module finds the player's longest pauses, which programs get as `pauses`. `timing` finds the hesitations."""

from __future__ import annotations

from bisect import bisect_left
from heapq import nlargest
from operator import itemgetter, sub
from typing import NamedTuple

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
            pattern = _easiest_pattern(record.position_before(index), time_limit)
            pauses.append(Pause(seconds, bisect_left(openings, index) + 1, pattern))
    return pauses


def _easiest_pattern(position: Position, time_limit: float) -> str | None:
    analysis = quick_analysis(position, time_limit)
    if lesson := easiest_safe_move(analysis):
        return lesson.pattern
    if analysis.best_guess:
        return analysis.best_guess.pattern
    return "guess" if analysis.verdict == "guess" else None
