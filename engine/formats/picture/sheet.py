"""What the network sees on one lattice."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from sapper.engine.formats.picture import network
from sapper.engine.formats.picture.lattice import Lattice
from sapper.engine.formats.picture.layers import Array, Layers

SLIVER = 0.22
"""The share of a cell that a whole board may lose to the picture's edge."""
NUDGES = ((0.045, 0.03), (-0.045, -0.03))
"""Of a cell, across and down: no more than a lattice can be out anyway."""
SHOVES = ((0.09, 0), (-0.09, 0), (0, 0.09), (0, -0.09))
UNEASY = 2
"""Those are tried too, if a nudge changes the doubt by so many cells."""
SITES_AT_ONCE = 256
"""So that a huge board takes no more memory than a small one, while its pixels are worked on."""


class Sheet(NamedTuple):
    lattice: Lattice
    chances: Array
    """By row, column and kind."""
    looks: Array
    """By row and column, the site at every other pixel."""

    @property
    def middles(self) -> Array:
        """Each site's look without its rim, in a row of its own."""
        return self.looks[:, :, 1:-1, 1:-1].reshape(self.chances[..., 0].size, -1)

    @property
    def on_board(self) -> Array:
        """Each site's chance of being a whole cell."""
        chances: Array = self.chances[..., : network.CUT].sum(axis=-1)
        return chances

    @property
    def doubt(self) -> float:
        """How many cells it expects to have wrong, and some for each site that it takes for no cell."""
        return float((1 - self.chances.max(axis=-1)).sum() + 0.2 * self.chances[..., network.OUTSIDE].sum())

    def part(self, rows: slice, columns: slice) -> Sheet:
        x, y = (axis.part(span.start, span.stop - span.start) for axis, span in zip(self.lattice, (columns, rows)))
        return Sheet(Lattice(x, y), self.chances[rows, columns], self.looks[rows, columns])


def labelled(picture: Image.Image, lattice: Lattice, nudge: tuple[float, float] = (0, 0)) -> Sheet:
    """A nudge moves where the pixels are taken from."""
    layers = _layers()
    x, y = lattice
    rows_at_once = max(SITES_AT_ONCE // x.cells, 1)
    shapes, grounds, looks = [], [], []
    for row in range(0, y.cells, rows_at_once):
        strip = Lattice(x.part(nudge[0], x.cells), y.part(row + nudge[1], min(rows_at_once, y.cells - row)))
        pixels = strip.pixels(picture, network.SIDE)
        enhanced, ground = network.prepared(pixels)
        looks.append(pixels[:, 1::2, 1::2])
        shapes.append(network.shapes(layers, enhanced))
        grounds.append(ground)
    shape, ground = (np.concatenate(each).reshape(1, y.cells, x.cells, -1) for each in (shapes, grounds))
    shown = lattice.shares_within((0, 0, *picture.size)).astype(np.float32)
    chances = layers.chances(network.guesses(layers, shape, ground, shown[None])[-1][0])
    # However plain a cell is, it is cut if the picture's edge takes more than a sliver of it.
    is_cut = shown < 1 - SLIVER
    chances[is_cut, network.CUT] += chances[is_cut, : network.CUT].sum(axis=-1)
    chances[is_cut, : network.CUT] = 0
    return Sheet(lattice, chances, np.concatenate(looks).reshape(y.cells, x.cells, *looks[0].shape[1:]))


def looked_at_again(picture: Image.Image, sheet: Sheet) -> Sheet:
    """The mean of several looks. What the network gets wrong, it seldom gets wrong from every place."""
    seen = [sheet, *(labelled(picture, sheet.lattice, nudge) for nudge in NUDGES)]
    if np.ptp([look.doubt for look in seen]) > UNEASY:  # the lattice itself may be out
        seen += [labelled(picture, sheet.lattice, shove) for shove in SHOVES]
    best = sorted(seen, key=lambda look: look.doubt)[: 1 + len(NUDGES)]
    return sheet._replace(chances=np.mean([look.chances for look in best], axis=0))


@cache
def _layers() -> Layers:
    return Layers("sites")
