"""Laying a very dense board as it is played, one step of logic at a time.

Add up a few numbers, each with a weight, so that a cell may count for the sum or against it. If the cells that
count for it are safe, and those that count against it are mines, the sum is as low as it can be. So the numbers will
prove those cells, wherever the other mines are put. docs/no-guess.md gives the method.
"""

from __future__ import annotations

from collections import Counter
from heapq import heappop, heappush

from sapper.engine.deal import Stream
from sapper.engine.grid import Cell
from sapper.engine.layout import Layout, unchecked_layout
from sapper.engine.level import Level
from sapper.solver.autoplay import hardest_needed
from sapper.solver.core import clock
from sapper.solver.core.knowledge import MINE, SAFE, UNDECIDED
from sapper.solver.tiers import up_to

WEIGHTS: dict[str, list[tuple[int, ...]]] = {
    "basic": [(-2,)],
    "pair": [(-2,), (-1,)],
    "sat": [(-2,), (-1,), (-1, 1), (-1, -1)],
}
"""The weights of the numbers that join the first in a step, by the hardest rule allowed.

With -2, one number needs all its cells, and then the other has all its mines.
"""
COMPARED_STEPS = 12
"""Each step is the most even of this many random ones."""
MOST_BOARDS, MOST_CELLS = 8, 4000
"""An attempt grows this many boards, or as many as have this many cells between them, but at least one."""
MOST_NUDGES = 500

Change = tuple[list[Cell], list[Cell]]
"""Some cells to make safe, and some to make mines."""


def is_very_dense(level: Level) -> bool:
    return level.grid.size >= 100 and 100 * level.mines > 45 * level.grid.size


def grown(level: Level, first: Cell, needs: str | None, stream: Stream) -> tuple[Layout, str] | None:
    """Grow a few layouts, and return the most even one with its hardest step. Return None if that fails."""
    boards = min(max(MOST_CELLS // level.grid.size, 1), MOST_BOARDS)
    layouts = [layout for _ in range(boards) if (layout := _Grower(level, first, needs, stream).layout())]
    return _nudged(min(layouts, key=_buried_mines), first, needs, stream) if layouts else None


def _nudged(layout: Layout, first: Cell, needs: str | None, stream: Stream) -> tuple[Layout, str] | None:
    """Move mines to cells beside them until the board has its needs. As grown, it is often easier than its steps."""
    grid, tiers = layout.grid, up_to(needs)
    ring, moved = {first, *grid.neighbours[first]}, layout
    for _ in range(MOST_NUDGES):
        hardest = hardest_needed(moved, first, tiers)
        if hardest != "guess":
            if needs in (None, hardest):
                return moved, hardest
            layout = moved
        target = stream.choice([cell for cell in range(grid.size) if cell not in layout.mines and cell not in ring])
        if sources := [near for near in grid.neighbours[target] if near in layout.mines]:
            moved = unchecked_layout(grid, layout.mines ^ {stream.choice(sources), target}, first)
    return None


def _buried_mines(layout: Layout) -> int:
    """Count the mines that touch no safe cell."""
    neighbours = layout.grid.neighbours
    return sum(layout.mines.issuperset(neighbours[mine]) for mine in layout.mines)


class _Grower:
    def __init__(self, level: Level, first: Cell, needs: str | None, stream: Stream) -> None:
        self.grid = level.grid
        self.neighbours = level.grid.neighbours
        self.first = first
        self.weights = WEIGHTS[needs or "sat"]
        self.stream = stream
        self.state = bytearray(level.grid.size)
        self.undecided = level.grid.size
        self.safe_left = level.grid.size - level.mines
        self._settle([first, *self.neighbours[first]], [])

    def layout(self) -> Layout | None:
        """Grow the safe cells towards one random cell after another, until there are enough. The rest are mines.

        Return None if mines shut them in before that.
        """
        cells = range(self.grid.size)
        for target in self.stream.sample(cells, len(cells)):
            self._grow_to(target)
        mines = [cell for cell in cells if self.state[cell] != SAFE]
        return None if self.safe_left else unchecked_layout(self.grid, mines, self.first)

    def _grow_to(self, target: Cell) -> None:
        while self.safe_left and self.state[target] == UNDECIDED:
            clock.tick()
            clue = self._nearest_clue(target)
            if clue is None:
                return
            changes = [(self._cells_of(clue), []), *(self._random_step(clue) for _ in range(COMPARED_STEPS))]
            fitting = [(safe, mines) for safe, mines in changes if 0 < len(safe) <= self.safe_left]
            if not fitting:
                return
            self._settle(*min(fitting, key=self._unevenness))

    def _nearest_clue(self, target: Cell) -> Cell | None:
        """Return the nearest safe cell that is not walled off. With none, fill the target's pocket with mines."""
        x, y = self.grid.xy(target)
        reached, nearest_first = {target}, [(0, target)]
        while nearest_first:
            _, cell = heappop(nearest_first)
            if self.state[cell] == SAFE:
                return cell
            for near in self.neighbours[cell]:
                if near not in reached and self.state[near] != MINE:
                    reached.add(near)
                    near_x, near_y = self.grid.xy(near)
                    heappush(nearest_first, ((near_x - x) ** 2 + (near_y - y) ** 2, near))
        self._settle([], list(reached))
        return None

    def _random_step(self, clue: Cell) -> Change:
        counts, clues = Counter(self._cells_of(clue)), [clue]
        for weight in self.stream.choice(self.weights):
            sharing = [near for cell in counts for near in self.neighbours[cell] if self.state[near] == SAFE]
            if others := [other for other in sharing if other not in clues]:
                clues.append(self.stream.choice(others))
                for cell in self._cells_of(clues[-1]):
                    counts[cell] += weight
        return [cell for cell in counts if counts[cell] > 0], [cell for cell in counts if counts[cell] < 0]

    def _unevenness(self, change: Change) -> float:
        """Return how far the change's share of safe cells is from the share that the undecided cells must have."""
        safe, mines = change
        return abs(len(safe) / (len(safe) + len(mines)) - self.safe_left / self.undecided)

    def _cells_of(self, clue: Cell) -> list[Cell]:
        return [cell for cell in self.neighbours[clue] if self.state[cell] == UNDECIDED]

    def _settle(self, safe: list[Cell], mines: list[Cell]) -> None:
        for cell in safe:
            self.state[cell] = SAFE
        for cell in mines:
            self.state[cell] = MINE
        self.safe_left -= len(safe)
        self.undecided -= len(safe) + len(mines)
