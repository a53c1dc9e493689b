"""A box of cells on a sheet, and how convincing it is as a board."""

from __future__ import annotations

import math
from typing import NamedTuple

from sapper.engine.formats.picture import network
from sapper.engine.formats.picture.lattice import Box
from sapper.engine.formats.picture.layers import Array
from sapper.engine.formats.picture.sheet import Sheet

PLAIN_NUMBERS, PLAIN_CELLS = 6, 0.98
"""No wrong lattice gives so many clear numbers together with such a mean chance of cells."""
SURELY_UNTOUCHED = 0.99
"""A board with no number has only its look to tell it from squared paper."""
MOST_OBLONG = 1.7
"""Its cells may be this many times as long as wide. Beyond that, the lines between some of them were not seen."""


class Board(NamedTuple):
    sheet: Sheet
    """With a margin of sites around the board."""
    rows: slice
    columns: slice

    @property
    def cells(self) -> Sheet:
        return self.sheet.part(self.rows, self.columns)

    @property
    def margins(self) -> list[int]:
        """For each side in turn, the lines of sites that were looked at past it."""
        x, y = self.sheet.lattice
        return [self.rows.start, x.cells - self.columns.stop, y.cells - self.rows.stop, self.columns.start]

    def beyond(self) -> list[Array]:
        """For each side in turn, the chances of the line of sites that lies past it."""
        rows, columns, chances = self.rows, self.columns, self.sheet.chances
        above, right = max(rows.start - 1, 0), min(columns.stop, chances.shape[1] - 1)
        below, left = min(rows.stop, chances.shape[0] - 1), max(columns.start - 1, 0)
        return [chances[above, columns], chances[rows, right], chances[below, columns], chances[rows, left]]

    @property
    def numbers(self) -> float:
        """How many cells show a number above 0. Ruled paper has blanks too, but only a game has these."""
        return float((self.cells.chances[..., 1:9].max(axis=-1) > 0.9).sum())

    @property
    def weight(self) -> float:
        """How convincing it is. Any plain ground could pass for closed cells, so those count for little."""
        return self.numbers + float((self.cells.on_board**4).mean() * math.sqrt(self.cells.lattice.sites)) / 4

    @property
    def is_plain(self) -> bool:
        """Whether there is no point in trying other lattices on it."""
        return self.numbers >= PLAIN_NUMBERS and bool(self.cells.on_board.mean() > PLAIN_CELLS)

    @property
    def is_untouched(self) -> bool:
        """Closed cells throughout, and plainly nothing of the kind around them."""
        closed = self.cells.chances[..., network.CLOSED : network.UNSEEN].sum(axis=-1)
        around = max(line[:, : network.OUTSIDE].sum(axis=1).mean() for line in self.beyond())
        narrow, wide = sorted(self.cells.lattice.pitches)
        return bool(closed.mean() > SURELY_UNTOUCHED and around < 0.5 and wide < MOST_OBLONG * narrow)

    @property
    def has_other_symbols(self) -> bool:
        """Flags and closed cells as usual, with dots or pictures where the numbers should be."""
        return self.count(network.FLAG) > 0 and self.count(network.UNSEEN) >= PLAIN_NUMBERS

    @property
    def area(self) -> float:
        return math.prod(self.cells.lattice.pitches) * self.cells.lattice.sites

    def count(self, kind: int) -> int:
        return int((self.cells.chances.argmax(axis=-1) == kind).sum())

    def overlaps(self, box: Box) -> bool:
        left, top, right, bottom = self.cells.lattice.box(margin=-0.5)
        return left < box[2] and box[0] < right and top < box[3] and box[1] < bottom
