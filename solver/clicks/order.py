"""Preparing the chords for the sweep: their order, which changes its speed but not what it proves, and their bits.

A cell is live from the first chord that involves it until the last. Each live cell multiplies the sweep's states, so
a good order has few at any time.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple

from sapper.engine.grid import Cell, Grid
from sapper.solver.clicks.chords import Chord
from sapper.solver.core import clock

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


class PackedChord(NamedTuple):
    """One chord, with its cells as bits."""

    cell: Cell
    mines: int
    lone_numbers: int
    joins: int
    """The chord joins each chain that holds any of these, which are its own cell and its openings."""
    opens: int
    """Its openings, and the later chords that it opens."""
    new_openings: tuple[int, ...]
    """No earlier chord borders these, so each is a chain by itself."""
    last_chances: int
    """No later chord opens these lone numbers."""
    kept_in_done: int
    kept_in_chains: int
    """Two masks that clear the cells that no longer matter to each part of a state."""


def packed(chords: Sequence[Chord]) -> Iterator[PackedChord]:
    """Pack each chord. A forgotten cell's bit is used again, which keeps the ints small."""
    turn_of = {chord.cell: turn for turn, chord in enumerate(chords)}
    last_turn = {cell: turn for turn, chord in enumerate(chords) for cell in _cells_of(chord)}
    free: list[int] = []
    bit_of: dict[Cell, int] = defaultdict(lambda: heappop(free) if free else 1 << len(bit_of))

    def bits(cells: Iterable[Cell]) -> int:
        return sum([bit_of[cell] for cell in cells])

    for turn, chord in enumerate(chords):
        new_openings = [opening for opening in chord.openings if opening not in bit_of]
        later_chords = [cell for cell in chord.numbers if turn_of.get(cell, -1) > turn]
        forgotten = {cell for cell in _cells_of(chord) if last_turn[cell] == turn}
        yield PackedChord(
            chord.cell,
            mines=bits(chord.mines),
            lone_numbers=bits(chord.lone_numbers),
            joins=bits([chord.cell, *chord.openings]),
            opens=bits([*later_chords, *chord.openings]),
            new_openings=tuple([bit_of[opening] for opening in new_openings]),
            last_chances=bits(forgotten.intersection(chord.lone_numbers)),
            kept_in_done=~bits(forgotten),
            kept_in_chains=~bits(forgotten | {chord.cell}),
        )
        for cell in forgotten:
            heappush(free, bit_of.pop(cell))


def _cells_of(chord: Chord) -> tuple[Cell, ...]:
    return chord.cell, *chord.mines, *chord.lone_numbers, *chord.openings
