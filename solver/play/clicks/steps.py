"""This module prepares each chord for the sweep, where a set of cells is an int with a bit for each."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from sapper.engine.grid import Cell
from sapper.solver.play.clicks.chords import Chord


class Step(NamedTuple):
    """A step is one chord, with its cells as bits."""

    cell: Cell
    mines: int
    lone_numbers: int
    joins: int
    """The chord joins each chain that holds any of these, which are its own cell and its openings."""
    opens: int
    """These are its openings, and the later chords that it opens."""
    new_openings: tuple[int, ...]
    """No earlier chord borders these, so each is a chain by itself."""
    last_chances: int
    """No later chord opens these lone numbers."""
    kept_in_done: int
    kept_in_chains: int
    """These two masks clear the cells that no longer matter to each part of a state."""


def steps_of(chords: Sequence[Chord]) -> Iterator[Step]:
    """Yield the step for each chord. A forgotten cell's bit is used again, which keeps the ints small."""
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
        yield Step(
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
