"""Where the player stopped longest, and what there was to see."""

from __future__ import annotations

from bisect import bisect_left
from heapq import nlargest
from typing import NamedTuple

from sapper.engine.grid import Cell
from sapper.engine.position import Position
from sapper.engine.record import Record
from sapper.solver.analysis.verdict import glance
from sapper.solver.teaching.lesson import easiest_safe_move

LISTED = 3
SHORTEST = 0.1
"""Seconds. Nobody thinks in less: such moves were typed on one line, or piped."""


class Pause(NamedTuple):
    """A stretch with no move, not even a flag."""

    seconds: float
    move: int
    """The number of the next opening move, counted from 1."""
    pattern: str | None
    """That of the easiest safe move, or `50/50` or `guess` if no cell was safe. None if time ran out."""
    cell: Cell | None
    """The easiest safe move, if there was one."""
    start: float
    """On the game's clock. Flags can divide the time before one move into several pauses."""


def longest_pauses(record: Record, time_limit: float) -> list[Pause]:
    """Longest first, from between the first opening move and the last."""
    moves, openings = record.moves, record.openings
    if not openings:
        return []
    waits = {
        index: moves[index].seconds - moves[index - 1].seconds for index in range(openings[0] + 1, openings[-1] + 1)
    }
    pauses = []
    for index in nlargest(LISTED, waits, key=waits.__getitem__):
        seconds = round(waits[index], 3)
        if seconds >= SHORTEST:
            pattern, cell = _waiting(record.before(index).position, time_limit)
            next_move = bisect_left(openings, index) + 1
            pauses.append(Pause(seconds, next_move, pattern, cell, start=moves[index - 1].seconds))
    return pauses


def _waiting(position: Position, time_limit: float) -> tuple[str | None, Cell | None]:
    analysis = glance(position, time_limit)
    if lesson := easiest_safe_move(analysis):
        return lesson.pattern, lesson.cell
    if analysis.best_guess:
        return analysis.best_guess.pattern, None
    return ("guess", None) if analysis.verdict == "guess" else (None, None)
