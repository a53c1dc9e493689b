"""This module picks chords quickly, so that there is an answer even if the sweep runs out of time."""

from __future__ import annotations

from contextlib import suppress

from sapper.engine.grid import Cell
from sapper.engine.layout import Layout
from sapper.solver.clicks.chords import all_chords
from sapper.solver.core import clock

SAVINGS = (3, 2, 1, 0)
"""Each pass takes the chords that save this many clicks. One that saves none leaves flags that the next can use."""


def greedy_chords(layout: Layout) -> list[Cell]:
    """Return cells to chord on, each of which costs no more than it saves. If time runs out, return those so far."""
    chosen: list[Cell] = []
    done, opened = set[Cell](), set[Cell]()
    with suppress(clock.OutOfTime):
        chords = list(all_chords(layout))
        for least in SAVINGS:
            for chord in chords:
                clock.tick()
                cleared = len([cell for cell in chord.lone_numbers + chord.openings if cell not in done])
                flags = len([mine for mine in chord.mines if mine not in done])
                is_open = chord.cell in opened or not done.isdisjoint(chord.openings)
                if cleared - flags - (1 if is_open else 2) >= least:
                    chosen.append(chord.cell)
                    done.update(chord.mines, chord.lone_numbers, chord.openings)
                    opened.update(chord.numbers)
    return chosen
