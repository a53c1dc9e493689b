"""This package finds the fewest clicks that win a board whose mines are known.

A way to win is settled by the set of numbers that it chords on. Its clicks are the sum of four counts:

- the chords;
- the mines next to them, each of which needs one flag;
- the chains, each of which needs one click to start. A chain is a connected set of chords and openings: a chord
  opens the numbers and the openings next to it, and an opening opens the numbers on its border;
- the lone numbers, which border no opening, that no chord opens.

So the search is for the best set of chords. `chords` lists those that are worth trying, `order` puts them in a row,
and `sweep` decides them one at a time. `sequence` turns the result into clicks, and `greedy` stands in if time
runs out. The method is qqwref's.
"""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from sapper.engine.field import bbbv
from sapper.engine.grid import Cell
from sapper.engine.layout import Layout
from sapper.solver.core import clock
from sapper.solver.play.clicks.chords import useful_chords
from sapper.solver.play.clicks.greedy import greedy_chords
from sapper.solver.play.clicks.order import in_sweep_order
from sapper.solver.play.clicks.sequence import Click, winning_clicks
from sapper.solver.play.clicks.sweep import sweep

NARROW_SWEEPS = (3, 10, 50)
WIDE_SWEEPS = (300, 1500, 6000, 20_000)
"""Each sweep may keep this many states. The last bounds the memory, whatever the time limit."""
FEW_CHORDS = 400
"""A board with more chords than this gets narrow sweeps first, since a wide one may not finish in time."""


@dataclass(frozen=True)
class ShortestWin:
    """This is the shortest win that was found. It starts from a closed board."""

    layout: Layout
    clicks: list[Click]
    optimal: bool
    """This is true only if the search proved that no shorter way exists."""

    @property
    def moves(self) -> list[str]:
        """These are the clicks as lines for the typed game."""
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


def shortest_win(
    layout: Layout, time_limit: float = clock.DEFAULT_TIME_LIMIT, known: Collection[Cell] = ()
) -> ShortestWin:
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
