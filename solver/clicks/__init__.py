"""Finding the fewest clicks that win a board whose mines are known.

A way to win is settled by the set of numbers that it chords on. Its clicks are the sum of four counts:

- the chords;
- the mines next to them, each of which needs one flag;
- the chains, each of which needs one click to start. A chain is a connected set of chords and openings: a chord
  opens the numbers and the openings next to it, and an opening opens the numbers on its border;
- the lone numbers, which border no opening, that no chord opens.

So the search is for the best set of chords. `chords` lists those that are worth trying, `order` puts them in a row,
and `sweep` decides them one at a time. `winning_clicks` turns the result into clicks, and a greedy choice stands in if
time runs out. The method is qqwref's.
"""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any, Literal, NamedTuple

from sapper.engine.field import Field, bbbv
from sapper.engine.grid import Cell
from sapper.engine.layout import Layout
from sapper.engine.limits import DEFAULT_TIME_LIMIT
from sapper.solver.clicks.chords import greedy_chords, useful_chords
from sapper.solver.clicks.order import in_sweep_order
from sapper.solver.clicks.sweep import sweep
from sapper.solver.core import clock


class Click(NamedTuple):
    action: Literal["open", "flag", "chord"]
    cell: Cell


def winning_clicks(layout: Layout, chords: Collection[Cell], first: Cell | None = None) -> list[Click]:
    """Return clicks that win from a closed board, beginning at `first` if it is given.

    Each chord is made as soon as its number is open, so one click starts a whole chain. The clicks still win if some
    cells were open already, since only mines are flagged, and so no chord can do harm.
    """
    field, neighbours = Field(layout), layout.grid.neighbours
    safe = [cell for cell in range(layout.grid.size) if cell not in layout.mines]
    zeros = [cell for cell in safe if field.numbers[cell] == 0]
    chords, unflagged = set(chords), set(layout.mines)
    clicks: list[Click] = []

    def uncover(cells: list[Cell]) -> list[Cell]:
        """Open these cells, and return the chords that have become possible."""
        return [shown for cell in cells for shown, _ in field.uncover(cell) if shown in chords]

    for start in chain([] if first is None else [first], zeros, sorted(chords), safe):
        if field.is_open[start]:
            continue
        clicks.append(Click("open", start))
        ready = uncover([start])
        while ready:
            cell = ready.pop()
            if closed := [near for near in neighbours[cell] if not field.is_open[near] and near not in layout.mines]:
                clicks += [Click("flag", near) for near in neighbours[cell] if near in unflagged]
                unflagged.difference_update(neighbours[cell])
                clicks.append(Click("chord", cell))
                ready += uncover(closed)
    return clicks


NARROW_SWEEPS = (3, 10, 50)
WIDE_SWEEPS = (300, 1500, 6000, 20_000)
"""Each sweep may keep this many states. The last bounds the memory, whatever the time limit."""
FEW_CHORDS = 400
"""A board with more chords than this gets narrow sweeps first, since a wide one may not finish in time."""


@dataclass(frozen=True)
class ShortestWin:
    """The shortest win that was found. It starts from a closed board."""

    layout: Layout
    clicks: list[Click]
    optimal: bool
    """True only if the search proved that no shorter way exists."""

    @property
    def moves(self) -> list[str]:
        """The clicks as lines for the typed game."""
        return [f"{action} {self.layout.grid.name(cell)}" for action, cell in self.clicks]

    def to_json(self) -> dict[str, Any]:
        return {
            "level": str(self.layout.level),
            "layout": list(self.layout.rows),
            "first": self.layout.first_name,
            "fewest_clicks": len(self.clicks),
            "bbbv": bbbv(self.layout),
            "optimal": self.optimal,
            "moves": self.moves,
        }


def shortest_win(layout: Layout, time_limit: float = DEFAULT_TIME_LIMIT, known: Collection[Cell] = ()) -> ShortestWin:
    """Return the shortest win that is found in time. It is no longer than the one that chords on `known`."""
    shortest = partial(min, key=len)  # the first wins a tie
    with clock.limit(time_limit):
        best = winning_clicks(layout, greedy_chords(layout))
        if known:
            best = shortest(best, winning_clicks(layout, known))
        with suppress(clock.OutOfTime):
            chords = in_sweep_order(useful_chords(layout), layout.grid)
            for most_states in WIDE_SWEEPS if len(chords) <= FEW_CHORDS else NARROW_SWEEPS + WIDE_SWEEPS:
                chosen, is_proved = sweep(chords, most_states)
                best = shortest(winning_clicks(layout, chosen), best)
                if is_proved:
                    # A game on this board starts at its first cell, so the win does too if that costs nothing.
                    return ShortestWin(layout, shortest(winning_clicks(layout, chosen, layout.first), best), True)
    return ShortestWin(layout, best, optimal=False)
