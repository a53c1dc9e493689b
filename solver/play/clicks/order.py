"""This module orders the chords for the sweep. The order changes its speed, but not what it proves.

A cell is live from the first chord that involves it until the last. Each live cell multiplies the sweep's states, so
a good order has few at any time.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from sapper.engine.grid import Cell, Grid
from sapper.solver.core import clock
from sapper.solver.play.clicks.chords import Chord

LOOKAHEAD = 40
"""The next chord is picked from this many, in the order of the columns."""
GROWTH = 1.35
"""One more live cell gives about this many times the states."""
LONGEST_COLUMN = 40
BAND = 12
"""A board with longer columns is out of reach of a proof. It is swept in bands of rows, which gives shorter wins."""


def in_sweep_order(chords: Sequence[Chord], grid: Grid) -> list[Chord]:
    """Go along the board's longer side, from whichever corner promises the least work."""
    cells = {chord.cell for chord in chords}
    involved = {
        chord.cell: {chord.cell, *chord.mines, *chord.lone_numbers, *chord.openings, *cells.intersection(chord.numbers)}
        for chord in chords
    }
    places = {cell: grid.xy(cell) if grid.width >= grid.height else grid.xy(cell)[::-1] for cell in cells}
    if min(grid.width, grid.height) > LONGEST_COLUMN:
        return sorted(chords, key=lambda chord: (places[chord.cell][1] // BAND, places[chord.cell]))
    downwards = sorted(cells, key=lambda cell: places[cell])
    upwards = sorted(cells, key=lambda cell: (places[cell][0], -places[cell][1]))
    _, order = min(_improved(columns, involved) for columns in (downwards, upwards, downwards[::-1], upwards[::-1]))
    by_cell = {chord.cell: chord for chord in chords}
    return [by_cell[cell] for cell in order]


def _improved(columns: list[Cell], involved: dict[Cell, set[Cell]]) -> tuple[float, list[Cell]]:
    """Always take the nearby chord that leaves the fewest cells live. Return the estimated work, and the order."""
    waiting_at = defaultdict[Cell, list[Cell]](list)
    for chord in columns:
        for cell in involved[chord]:
            waiting_at[cell].append(chord)
    # This holds how many more cells would be live after each chord that is yet to be taken.
    change = {chord: sum([len(waiting_at[cell]) > 1 for cell in involved[chord]]) for chord in columns}
    seen, order, live, work = set[Cell](), [], 0, 0.0
    while change:
        clock.tick()
        chord = min(islice(change, LOOKAHEAD), key=change.__getitem__)
        order.append(chord)
        live += change.pop(chord)
        work += GROWTH**live
        for cell in involved[chord]:
            waiting = waiting_at[cell]
            waiting.remove(chord)
            if cell not in seen:
                seen.add(cell)
                for other in waiting:
                    change[other] -= 1
            if len(waiting) == 1:
                change[waiting[0]] -= 1
    return work, order
