# ruff: noqa: SIM110  # `any` and `all` would be slow when compiled
# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""The endgame search looks up what each cell would show in each layout. It knows both by their indexes here.

Among some layouts, a cell is live if it can show more than one number, and dead otherwise. Opening a dead cell reveals
nothing.
"""

from __future__ import annotations

from array import array

from sapper.engine.grid import Cell, Grid
from sapper.solver.core import clock

Layouts = tuple[int, ...]
"""Some of the table's layouts, in ascending order."""

MINE = 9
"""What a mine shows, beside the numbers 0 to 8."""
MAY_BE_MINE, MAY_BE_SAFE, LIVE = 1, 2, 4

_ZERO = array("i", [0])


class LayoutTable:
    def __init__(self, grid: Grid, cells: list[Cell], layouts: list[tuple[Cell, ...]]) -> None:
        """Work out every number. They ignore mines outside these cells, which are the same in every layout."""
        self.index_of = index_of = {cell: index for index, cell in enumerate(cells)}
        self.count = len(layouts)
        self.beside = [[index_of[near] for near in grid.neighbours[cell] if near in index_of] for cell in cells]
        self._bits = [2**each for each in index_of.values()]
        self._mines: list[int] = []
        """Each layout's mines, as a bit set."""
        self._shown = bytearray(len(cells) * self.count)
        for layout in range(self.count):
            self._add(layout, [index_of[cell] for cell in layouts[layout]])
            if layout % 1024 == 1023:
                clock.tick()
        self.set_of = _ZERO * self.count
        """The search gives one number to each set of layouts that no safe cell can tell apart."""
        # The rest is working space.
        self._kinds = _ZERO * len(cells)
        self._counts, self._last_count = 0, _ZERO * self.count
        self._group, self._starts = _ZERO * self.count, _ZERO * (self.count + 1)
        self._next_group = _ZERO * (self.count * (MINE + 1))

    def _add(self, layout: int, mines: list[int]) -> None:
        self._mines.append(self.bit_set(mines))
        for mine in mines:
            for near in self.beside[mine]:
                self._shown[near * self.count + layout] += 1
        for mine in mines:
            self._shown[mine * self.count + layout] = MINE

    def shown(self, cell: int, layout: int) -> int:
        return self._shown[cell * self.count + layout]

    def _mines_of(self, layout: int) -> int:
        return self._mines[layout]

    def is_mine(self, cell: int, layout: int) -> bool:
        return self.shown(cell, layout) == MINE

    def bit_set(self, cells: list[int]) -> int:
        bits = 0
        for cell in cells:
            bits |= self._bits[cell]
        return bits

    def mines_in(self, cell: int, layouts: Layouts) -> int:
        """Return the number of layouts that have a mine in this cell."""
        mines = 0
        for layout in layouts:
            mines += self.is_mine(cell, layout)
        return mines

    def is_always_mine(self, cell: int, layouts: Layouts) -> bool:
        for layout in layouts:
            if not self.is_mine(cell, layout):
                return False
        return True

    def ways_to_mine(self, cells: list[int], layouts: Layouts) -> frozenset[int]:
        """Return each different way in which the layouts put mines in these cells, as a bit set."""
        among = self.bit_set(cells)
        return frozenset([self._mines_of(layout) & among for layout in layouts])

    def never_both_mined(self, cell: int, other: int, layouts: Layouts) -> bool:
        for layout in layouts:
            if self.is_mine(cell, layout) and self.is_mine(other, layout):
                return False
        return True

    def sets_with_safe(self, cell: int, layouts: Layouts) -> int:
        """Count the sets that have, among these layouts, one in which the cell is safe."""
        self._counts += 1
        sets = 0
        for layout in layouts:
            if not self.is_mine(cell, layout):
                sets += self._last_count[self.set_of[layout]] != self._counts
                self._last_count[self.set_of[layout]] = self._counts
        return sets

    def kind(self, cell: int, layouts: Layouts) -> int:
        """Return those of `MAY_BE_MINE`, `MAY_BE_SAFE` and `LIVE` that hold for the cell."""
        numbers = mines = 0
        for layout in layouts:
            shown = 1 << self.shown(cell, layout)
            numbers |= shown & ((1 << MINE) - 1)
            mines |= shown >> MINE
            if mines and numbers & (numbers - 1):
                break
        return mines * MAY_BE_MINE | (numbers > 0) * MAY_BE_SAFE | (numbers & (numbers - 1) > 0) * LIVE

    def any_is_live(self, cells: list[int], layouts: Layouts) -> bool:
        for cell in cells:
            if self.kind(cell, layouts) & LIVE:
                return True
        return False

    def unsettled(self, cells: list[int], layouts: Layouts) -> list[int]:
        """Return the cells that are live or undecided. No other can matter again. Note each cell's kind."""
        found = []
        for cell in cells:
            self._kinds[cell] = self.kind(cell, layouts)
            if self._kinds[cell] not in (MAY_BE_MINE, MAY_BE_SAFE):
                found.append(cell)
        return found

    def live(self, cells: list[int], must_be_safe: bool) -> list[int]:
        """Return the cells that were live at the last call of `unsettled`."""
        found = []
        for cell in cells:
            if self._kinds[cell] & LIVE and not (must_be_safe and self._kinds[cell] & MAY_BE_MINE):
                found.append(cell)
        return found

    def split(self, cells: list[int], layouts: Layouts) -> list[Layouts]:
        """Group the layouts by what these cells show. The groups are in the order of their first layouts."""
        groups = 1
        for index in range(len(layouts)):
            self._group[index] = 0
        for cell in cells:  # each cell splits the groups further
            for slot in range(groups * (MINE + 1)):
                self._next_group[slot] = -1
            groups = 0
            for index in range(len(layouts)):
                slot = self._group[index] * (MINE + 1) + self.shown(cell, layouts[index])
                if self._next_group[slot] < 0:
                    self._next_group[slot] = groups
                    groups += 1
                self._group[index] = self._next_group[slot]
        return self._grouped(layouts, groups)

    def _grouped(self, layouts: Layouts, groups: int) -> list[Layouts]:
        """Sort the layouts by their groups, by counting, and cut them up."""
        for group in range(groups + 1):
            self._starts[group] = 0
        for index in range(len(layouts)):
            self._starts[self._group[index]] += 1
        for group in range(groups):
            self._starts[group + 1] += self._starts[group]
        ordered = list(layouts)
        for index in range(len(layouts) - 1, -1, -1):
            self._starts[self._group[index]] -= 1
            ordered[self._starts[self._group[index]]] = layouts[index]
        layouts = tuple(ordered)
        return [layouts[self._starts[group] : self._starts[group + 1]] for group in range(groups)]
