"""Evenly spaced sites on a picture, and their pixels."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from PIL import Image

from sapper.engine.formats.picture.layers import Array

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in pixels."""

NEXT_TO_NOTHING = 0.06
"""Of a site: a pixel or so, which is as much as a lattice can be out."""


def overlap(box: Box, other: Box) -> Box:
    return max(box[0], other[0]), max(box[1], other[1]), min(box[2], other[2]), min(box[3], other[3])


class Axis(NamedTuple):
    start: float
    pitch: float
    cells: int

    @property
    def end(self) -> float:
        return self.start + self.cells * self.pitch

    def scaled(self, factor: float) -> Axis:
        return Axis(self.start * factor, self.pitch * factor, self.cells)

    def part(self, first: float, cells: int) -> Axis:
        return Axis(self.start + first * self.pitch, self.pitch, cells)

    def in_step_with(self, other: Axis) -> Axis:
        """Moved by whole or half cells so that its middle is nearest the other's, and with as many cells."""
        start = (other.start + other.end - self.pitch * other.cells) / 2
        halves = round(2 * (start - self.start) / self.pitch)
        return Axis(self.start + halves * self.pitch / 2, self.pitch, other.cells)

    def span_of(self, part: Axis) -> slice:
        first = round((part.start - self.start) / self.pitch)
        return slice(max(first, 0), first + part.cells)

    def within(self, length: float) -> Axis:
        """Less the sites that lie beyond a picture this long, but for the first on each side."""
        first = max(math.floor(-self.start / self.pitch) - 1, 0)
        stop = min(math.ceil((length - self.start) / self.pitch) + 1, self.cells)
        return self.part(first, stop - first)

    def shares_between(self, low: float, high: float) -> Array:
        """How much of each site lies between these places."""
        edges = (self.start + self.pitch * np.arange(self.cells + 1)).clip(low, high)
        shares: Array = np.diff(edges) / self.pitch
        return shares


class Lattice(NamedTuple):
    x: Axis
    y: Axis

    @property
    def pitches(self) -> tuple[float, float]:
        return self.x.pitch, self.y.pitch

    @property
    def sites(self) -> int:
        return self.x.cells * self.y.cells

    def box(self, margin: float = 0) -> Box:
        """With so many cells around."""
        across, down = margin * self.x.pitch, margin * self.y.pitch
        return self.x.start - across, self.y.start - down, self.x.end + across, self.y.end + down

    def shares_within(self, box: Box) -> Array:
        """By row and column, how much of each site's width or height is in the box, whichever is less."""
        shares: Array = np.minimum.outer(self.y.shares_between(*box[1::2]), self.x.shares_between(*box[::2]))
        return shares

    def pixels(self, picture: Image.Image, side: int) -> Array:
        """Every site, row by row, resampled to a square.

        The picture's edge is drawn out across the sites that it cuts, and those wholly beyond it are black.
        """
        x, y = self
        across, down = (np.arange(math.floor(axis.start), math.ceil(axis.end) + 1) for axis in self)
        columns, rows = across.clip(0, picture.width - 1), down.clip(0, picture.height - 1)
        part = picture.crop((columns[0], rows[0], columns[-1] + 1, rows[-1] + 1))
        if part.size != (len(across), len(down)):
            part = Image.fromarray(np.asarray(part).take(rows - rows[0], 0).take(columns - columns[0], 1))
        box = (x.start - across[0], y.start - down[0], x.end - across[0], y.end - down[0])
        part = part.resize((x.cells * side, y.cells * side), Image.Resampling.BICUBIC, box, reducing_gap=2)
        sites = np.asarray(part).reshape(y.cells, side, x.cells, side, 3).swapaxes(1, 2).copy()
        sites[self.shares_within((0, 0, *picture.size)) < NEXT_TO_NOTHING] = 0
        return sites.reshape(-1, side, side, 3)
