"""The chords that a board offers: those that the shortest win may need, and a quick choice among them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from sapper.engine.field import Field
from sapper.engine.grid import Cell
from sapper.engine.layout import Layout
from sapper.solver.core import clock


class Chord(NamedTuple):
    cell: Cell
    mines: tuple[Cell, ...]
    """The mines that must be flagged first."""
    lone_numbers: tuple[Cell, ...]
    """The numbers that border no opening, and are open after the chord. Its own cell may be one."""
    openings: tuple[Cell, ...]
    """It borders these openings, each of which is named by its first zero."""
    numbers: tuple[Cell, ...]
    """It opens these numbers, apart from any that its openings would open."""

    def leads_to(self, other: Chord) -> bool:
        """Return whether the other's cell is open after this chord. The reverse then holds too."""
        return other.cell in self.numbers or any([opening in other.openings for opening in self.openings])


def useful_chords(layout: Layout) -> list[Chord]:
    """Return some of the board's chords, among which is a set that wins in the fewest clicks.

    A chord is dropped if any win that uses it can be changed into one, no longer, that uses only the chords that are
    left. That may let another be dropped, so the rounds go on until none is.
    """
    chords = {chord.cell: chord for chord in all_chords(layout)}
    neighbours = layout.grid.neighbours
    chords_at_mine = {mine: sum([near in chords for near in neighbours[mine]]) for mine in layout.mines}
    count = None
    while count != len(chords):
        count = len(chords)
        for chord in list(chords.values()):
            clock.tick()
            own_mines = [mine for mine in chord.mines if chords_at_mine[mine] == 1]
            followers = [chords[cell] for cell in chord.numbers if cell in chords]
            rivals = [chords[cell] for cell in neighbours[chord.cell] if cell in chords]
            if _plain_clicks_replace(chord, followers, len(own_mines)) or any(
                _rival_replaces(rival, chord, followers, len(own_mines)) for rival in rivals
            ):
                del chords[chord.cell]
                for mine in chord.mines:
                    chords_at_mine[mine] -= 1
    return list(chords.values())


def all_chords(layout: Layout) -> Iterator[Chord]:
    field, neighbours = Field(layout), layout.grid.neighbours
    opening_of: dict[Cell, Cell] = {}
    for cell, number in enumerate(field.numbers):
        if number == 0 and cell not in layout.mines:
            opening_of |= {zero: cell for zero, shown in field.uncover(cell) if shown == 0}
    openings_at = {
        cell: tuple({opening_of[near] for near in neighbours[cell] if near in opening_of})
        for cell, number in enumerate(field.numbers)
        if number and cell not in layout.mines
    }
    for cell, openings in openings_at.items():
        clock.tick()
        numbers, own = [near for near in neighbours[cell] if near in openings_at], set(openings)
        yield Chord(
            cell,
            tuple([near for near in neighbours[cell] if near in layout.mines]),
            tuple([each for each in (cell, *numbers) if not openings_at[each]]),
            openings,
            tuple([near for near in numbers if own.isdisjoint(openings_at[near])]),
        )


def _plain_clicks_replace(chord: Chord, followers: list[Chord], own_mines: int) -> bool:
    """Return whether a win is never longer without this chord, whichever of the chords that it opens are used.

    Leaving it out saves the chord, the click that started its chain, and the flags that no other chord can use. Each
    piece that is left of the chain then needs a click, and so does each lone number that no piece opens.
    """
    saved = 2 + own_mines
    return not _can_need_more(saved - len(chord.openings), followers, set(chord.lone_numbers))


def _can_need_more(clicks: int, followers: list[Chord], lone_numbers: set[Cell]) -> bool:
    """Return whether some of these chords, no two linked, and the lone numbers that they miss, outnumber `clicks`."""
    return len(lone_numbers) > clicks or any(
        _can_need_more(
            clicks - 1,
            [other for other in followers[:index] if not chord.leads_to(other)],
            lone_numbers.difference(chord.lone_numbers),
        )
        for index, chord in enumerate(followers)
    )


def _rival_replaces(rival: Chord, chord: Chord, followers: list[Chord], own_mines: int) -> bool:
    """Return whether a win is never longer with the rival in place of this chord.

    The swap saves the flags that no other chord can use. It costs at most the rival's other flags, and one click for
    each opening, lone number or further chord that only this chord opens.
    """
    spare = own_mines - len([mine for mine in rival.mines if mine not in chord.mines])
    if spare < 0:
        return False
    missed = {*chord.lone_numbers, *chord.openings}.difference(rival.lone_numbers, rival.openings)
    if len(missed) > spare:
        return False
    missed.update([other.cell for other in followers if other is not rival and not rival.leads_to(other)])
    return len(missed) <= spare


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
