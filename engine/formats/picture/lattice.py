"""Find lattices in a picture. A lattice is a grid of evenly spaced squares, each of which may hold a cell.

The search goes by where edges of any colour repeat. It cannot tell a board from a spreadsheet, so it only offers
lattices, and the network judges them.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

Array = NDArray[Any]
Box = tuple[float, float, float, float]
"""A box gives its left, top, right and bottom, in pixels."""

LEAST_SHARE = 0.06
"""A square with less than this share in the picture is outside it, since a lattice can be a pixel out."""

PITCHES = np.geomspace(11, 38, 110)
"""The pitches that are tried, in pixels. Larger cells are found in smaller copies of the picture."""
WINDOW, STRIDE = 192, 64
"""Windows of this size are searched one by one, so that a small board is not lost in a large desktop."""
BAND = 4
"""So many pixels are averaged along an edge, which takes out noise and dither."""
NOISE, CLEAR = 2, 10
"""A step of `NOISE` levels is no edge. Beyond `CLEAR` levels, it matters little how strong an edge is."""
MOST_PIXELS = 10_000_000
"""A larger picture is searched at half size, where it has cells large enough to spare."""
WEAKEST_REPEAT = 0.12
HALVED = 0.4
"""Twice a patch's pitch is offered too, with this share of its strength."""
LONG, SHORT_EDGES = 0.85, 0.12
"""An edge of `LONG` cells is longer than a digit's, so it places a lattice. Shorter edges have the second weight."""
MOST_OBLONG = 1.9
"""A cell's longer side is at most this many times its shorter."""
_HARMONICS = np.arange(1, 5)


def overlap(box: Box, other: Box) -> Box:
    return max(box[0], other[0]), max(box[1], other[1]), min(box[2], other[2]), min(box[3], other[3])


class Axis(NamedTuple):
    """An axis places a lattice's columns or its rows. Its pitch is the pixels from one to the next."""

    start: float
    pitch: float
    cells: int

    @property
    def end(self) -> float:
        return self.start + self.cells * self.pitch

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2

    def scaled(self, factor: float) -> Axis:
        return Axis(self.start * factor, self.pitch * factor, self.cells)

    def part(self, first: float, cells: int) -> Axis:
        return Axis(self.start + first * self.pitch, self.pitch, cells)

    def in_step_with(self, other: Axis) -> Axis:
        """Give this axis the other's count of cells, and move it by half cells to lie nearest the other."""
        start = other.middle - self.pitch * other.cells / 2
        halves = round(2 * (start - self.start) / self.pitch)
        return Axis(self.start + halves * self.pitch / 2, self.pitch, other.cells)

    def span_of(self, part: Axis) -> slice:
        first = round((part.start - self.start) / self.pitch)
        return slice(max(first, 0), first + part.cells)

    def within(self, length: float) -> Axis:
        """Drop the squares that lie beyond a picture of this length, except the first on each side."""
        first = max(math.floor(-self.start / self.pitch) - 1, 0)
        stop = min(math.ceil((length - self.start) / self.pitch) + 1, self.cells)
        return self.part(first, stop - first)

    def shares_between(self, low: float, high: float) -> Array:
        """Return the share of each square that lies between these two places."""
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
    def squares(self) -> int:
        return self.x.cells * self.y.cells

    def box(self, margin: float = 0) -> Box:
        """Return the lattice's box, widened by a margin of so many cells."""
        across, down = margin * self.x.pitch, margin * self.y.pitch
        return self.x.start - across, self.y.start - down, self.x.end + across, self.y.end + down

    def shares_within(self, box: Box) -> Array:
        """Return the share of each square's width or height that is in the box, whichever is less."""
        shares: Array = np.minimum.outer(self.y.shares_between(*box[1::2]), self.x.shares_between(*box[::2]))
        return shares

    def pixels(self, picture: Image.Image, side: int) -> Array:
        """Return every square, row by row, resampled to `side` pixels each way.

        The picture's last pixels are repeated across the squares that its edge cuts. Squares beyond it are black.
        """
        x, y = self
        across, down = (np.arange(math.floor(axis.start), math.ceil(axis.end) + 1) for axis in self)
        columns, rows = across.clip(0, picture.width - 1), down.clip(0, picture.height - 1)
        part = picture.crop((columns[0], rows[0], columns[-1] + 1, rows[-1] + 1))
        if part.size != (len(across), len(down)):
            part = Image.fromarray(np.asarray(part).take(rows - rows[0], 0).take(columns - columns[0], 1))
        box = (x.start - across[0], y.start - down[0], x.end - across[0], y.end - down[0])
        part = part.resize((x.cells * side, y.cells * side), Image.Resampling.BICUBIC, box, reducing_gap=2)
        squares = np.asarray(part).reshape(y.cells, side, x.cells, side, 3).swapaxes(1, 2).copy()
        squares[self.shares_within((0, 0, *picture.size)) < LEAST_SHARE] = 0
        return squares.reshape(-1, side, side, 3)


class Patch(NamedTuple):
    """A patch is a place where the picture repeats."""

    strength: float
    box: Box
    pitches: tuple[float, float]


def find_patches(picture: Image.Image) -> list[Patch]:
    """Return the places where the picture repeats, the strongest first."""
    found: list[Patch] = []
    shrink = 1
    while min(picture.size) >= 2 * PITCHES[0] and max(picture.size) >= 4 * PITCHES[0]:
        if picture.width * picture.height <= MOST_PIXELS:
            found += _patches_in(picture, shrink)
        picture, shrink = picture.reduce(2), 2 * shrink
    return sorted(found, reverse=True)


def fit_lattice(picture: Image.Image, box: Box, pitches: tuple[float, float], slack: float) -> Lattice:
    """Fit a lattice to the edges in this box, with pitches that differ from these by at most the share `slack`.

    A cell is nearly its own mirror image, and that gives the offset. But it cannot tell the lines between cells from
    the lines through their middles, so either axis may be out by half a cell.
    """
    left, top, right, bottom = map(round, overlap(box, (0, 0, *picture.size)))
    part = picture.crop((left, top, right, bottom))
    shrink = max(int(min(pitches) / 20), 1)
    axes = []
    for edges, pitch, along, offset in zip(_edges(part.reduce(shrink)), pitches, pitches[::-1], (left, top)):
        bands = min(max(round(LONG * along / shrink / BAND), 2), len(edges))
        long_edges = reduce(np.minimum, (edges[band : len(edges) - bands + band + 1] for band in range(bands)))
        profile = long_edges.mean(axis=0) + SHORT_EDGES * edges.mean(axis=0)
        axis = _fitted_axis(profile, pitch / shrink, slack).scaled(shrink)
        axes.append(axis._replace(start=axis.start + offset))
    return Lattice(*axes)


def _edges(picture: Image.Image) -> tuple[Array, Array]:
    """Measure the vertical edges, by band and x, and the horizontal ones, by band and y. Each is from 0 to 1."""
    return _steps(picture.reduce((1, BAND))), _steps(picture.reduce((BAND, 1)).transpose(Image.Transpose.TRANSPOSE))


def _steps(bands: Image.Image) -> Array:
    steps = np.zeros((bands.height, bands.width), np.int16)
    for channel in bands.split():
        levels = np.asarray(channel).astype(np.int16)
        np.maximum(steps[:, 1:-1], np.abs(levels[:, 2:] - levels[:, :-2]), out=steps[:, 1:-1])
    above_noise = (np.arange(256, dtype=np.float32) - NOISE).clip(min=0)
    strengths: Array = (above_noise / (above_noise + CLEAR))[steps]
    return strengths


def _patches_in(picture: Image.Image, shrink: int) -> Iterator[Patch]:
    upright, level = _edges(picture)
    across, down = _repeats(upright), _repeats(level).swapaxes(0, 1)
    mean = (across + down) / 2
    for row, column in np.argwhere(mean.max(axis=2) > WEAKEST_REPEAT).tolist():
        left, top = column * STRIDE, row * STRIDE
        box = (left * shrink, top * shrink, (left + WINDOW) * shrink, (top + WINDOW) * shrink)
        x, y, both = across[row, column], down[row, column], mean[row, column]
        pitch, wide, high = (float(PITCHES[repeats.argmax()]) * shrink for repeats in (both, x, y))
        yield Patch(float(both.max()), box, (pitch, pitch))
        # A column of 1s, or a wide gap, makes edges at every half cell.
        yield Patch(HALVED * float(both.max()), box, (2 * pitch, 2 * pitch))
        for pitches, share in (((wide, high), 1), ((2 * wide, high), HALVED), ((wide, 2 * high), HALVED)):
            if 1.02 < max(pitches) / min(pitches) < MOST_OBLONG:
                yield Patch(share * float(min(x.max(), y.max())), box, pitches)


def _repeats(edges: Array) -> Array:
    """For each window and pitch, score how well the window matches itself when moved by cells, and not by halves."""
    bands, length = edges.shape
    strips = np.add.reduceat(edges, np.arange(0, bands, STRIDE // BAND), axis=0)
    spanned = WINDOW // STRIDE
    strips = np.pad(strips, ((0, max(spanned - len(strips), 0)), (0, 0)))
    profiles = sliding_window_view(strips, spanned, axis=0).sum(axis=2)
    profiles = np.pad(profiles, ((0, 0), (0, max(-length % STRIDE, WINDOW - length))))
    windows = sliding_window_view(profiles, WINDOW, axis=1)[:, ::STRIDE]

    frequencies = np.fft.rfftfreq(2 * WINDOW)
    power = np.abs(np.fft.rfft(windows - windows.mean(axis=2, keepdims=True), 2 * WINDOW)) ** 2
    power *= frequencies > 0.8 / PITCHES[-1]  # what changes more slowly than any cell is the page's own layout
    # The power's cosine transform is the correlation, here at lags that need not be whole pixels.
    turns = 2 * np.pi * np.outer(frequencies, PITCHES)
    comb = sum(np.cos(cells * turns) - 0.5 * np.cos((cells - 0.5) * turns) for cells in (1, 2, 3)) / 3
    faint = WINDOW**3 / 50  # the power of edges that are hardly there
    repeats: Array = power @ comb / (power.sum(axis=2, keepdims=True) + faint)
    return repeats


def _fitted_axis(profile: Array, pitch: float, slack: float) -> Axis:
    middle = len(profile) / 2
    places = np.arange(len(profile)) + 0.5 - middle
    # The ends count for less, since a frame has edges of its own there.
    taper = ((middle - np.abs(places)) / pitch).clip(0.1, 1)
    wave = (profile - np.average(profile, weights=taper)) * taper
    tried = pitch * (1 + np.linspace(-slack, slack, 41))
    turned = np.exp(2j * np.pi * places / tried[:, None])
    harmonics = np.stack([turned**harmonic @ wave for harmonic in _HARMONICS], axis=1)
    best = int((np.abs(harmonics) ** 2).sum(axis=1).argmax())
    pitch = float(tried[best])

    phases = np.arange(50) / 100
    mirrored = (np.exp(-4j * np.pi * np.outer(phases, _HARMONICS)) @ harmonics[best] ** 2).real
    line = middle + pitch * float(phases[mirrored.argmax()])
    start = line - pitch * math.floor(line / pitch)
    return Axis(start, pitch, max(round((len(profile) - start) / pitch), 1))
