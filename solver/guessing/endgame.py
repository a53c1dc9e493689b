"""Perfect play, once the layouts are few enough to list. A set of layouts is a bit set."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from math import inf

from sapper.engine.grid import Cell, Grid
from sapper.solver.core import clock

Split = tuple[int, list[int]]
"""The layouts where a cell is safe, and those again divided by the number that it shows."""


class Endgame:
    def __init__(self, grid: Grid, cells: list[Cell], layouts: Iterable[tuple[Cell, ...]], budget: float) -> None:
        """The layouts give the mines among these cells. Past its budget of cells looked at, a search raises TooHard."""
        self.budget = budget
        self.known: dict[int, int] = {}
        """For a set of layouts, how many of them perfect play wins; negated, a bound on that."""
        mined = dict.fromkeys(cells, 0)
        bit = 1
        for layout in layouts:
            for cell in layout:
                mined[cell] |= bit
            bit <<= 1
        self.everything = bit - 1
        self.splits: dict[Cell, Split] = {}
        for cell, mines in mined.items():
            parts = [self.everything & ~mines]
            for near in grid.neighbours[cell]:
                if near in mined:
                    parts = [a & ~mined[near] | b & mined[near] for a, b in zip([*parts, 0], [0, *parts])]
            self.splits[cell] = (self.everything & ~mines, [part for part in parts if part])

    def best(self) -> tuple[Cell, int]:
        """The cell that wins the most layouts, and how many. Among equals, the safest."""
        cells = sorted(self.splits, key=lambda cell: -self.splits[cell][0].bit_count())
        telling = [cell for cell in cells if self.tells(cell)]
        best, most = cells[0], 0
        for cell in telling:
            won = self.wins_with(cell, most)
            if won > most:
                best, most = cell, won
        # If no cell can tell any two layouts apart, exactly one of them is won.
        return best, max(most, 1)

    def win_odds(self, cell: Cell) -> Fraction:
        """The chance to win by opening this cell next. This lifts the budget, so ask it once `best` has answered."""
        self.budget = inf
        return Fraction(self.wins_with(cell), self.everything.bit_count())

    def is_best(self, cell: Cell) -> bool:
        """Whether opening this cell next wins as many layouts as any move does."""
        _, most = self.best()
        return self.wins_with(cell, most - 1) == most

    def tells(self, cell: Cell) -> bool:
        """Whether the cell can show more than one number."""
        return len(self.splits[cell][1]) > 1

    def never_both_mined(self, cell: Cell, other: Cell) -> bool:
        return self.splits[cell][0] | self.splits[other][0] == self.everything

    def wins_with(self, cell: Cell, beat: int = 0) -> int:
        """The layouts won by opening this cell next, if more than `beat`; else some bound up to `beat`."""
        safe, parts = self.splits[cell]
        return self._sum(parts, safe.bit_count(), list(self.splits.values()), beat)

    def _sum(self, parts: list[int], bound: int, splits: list[Split], beat: int) -> int:
        """Start from winning all `bound` layouts, and take off each part's losses until `beat` is out of reach."""
        for part in parts:
            if bound <= beat:
                break
            size = part.bit_count()
            if size > 1:
                bound += self._wins(part, size, splits, beat - bound + size) - size
        return bound

    def _wins(self, alive: int, size: int, splits: list[Split], beat: int) -> int:
        known = self.known.get(alive, -size)
        if known > 0 or -known <= beat:
            return abs(known)
        self.budget -= len(splits)
        if self.budget < 0:
            raise clock.TooHard
        if len(self.known) % 256 == 0:
            clock.tick()

        # A cell that can show only one number is dead: it tells nothing, here or later.
        telling = []
        free = [alive]
        for split in splits:
            safe = split[0] & alive
            if safe:
                for shown in split[1]:
                    shown &= alive
                    if shown:
                        break
                if shown == safe:
                    continue
                if safe == alive:  # a safe cell that tells something is always right to open
                    free = [both for part in free for shown in split[1] if (both := part & shown)]
                else:
                    telling.append(split)
        won = self._sum(free, size, telling, beat) if len(free) > 1 else self._best_guess(alive, telling, beat)
        self.known[alive] = won if won > beat else -won
        return won

    def _best_guess(self, alive: int, telling: list[Split], beat: int) -> int:
        most = 1
        options = [(-(telling[index][0] & alive).bit_count(), index) for index in range(len(telling))]
        options.sort()
        for losing, index in options:
            survivors = -losing
            if survivors <= max(most, beat):
                return max(most, survivors)
            parts = [both for shown in telling[index][1] if (both := shown & alive)]
            most = max(most, self._sum(parts, survivors, telling, max(most, beat)))
        return most
