"""Where a picture repeats itself, going by its edges, whatever their colours.

Nothing here knows a board from a spreadsheet. It offers lattices, the likeliest first, and the network judges them.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from sapper.engine.formats.picture.lattice import Axis, Box, Lattice, overlap
from sapper.engine.formats.picture.layers import Array

PITCHES = np.geomspace(11, 38, 110)
"""In pixels. Larger cells are found in smaller copies of the picture."""
WINDOW, STRIDE = 192, 64
"""The patches that are searched one by one, so that a small board is not lost in a large desktop."""
BAND = 4
"""Pixels that are averaged along an edge, which takes out noise and dither."""
NOISE, CLEAR = 2, 10
"""Levels: a step of the first is no edge, and beyond the second it matters little how strong it is."""
MOST_PIXELS = 10_000_000
"""A larger picture is searched at half size, where it has cells large enough to spare."""
WEAKEST_REPEAT = 0.12
HALVED = 0.4
"""How likely it is, as a share of a patch's strength, that its true pitch is twice the one found."""
LONG, SHORT_EDGES = 0.85, 0.12
"""Edges of this share of a cell are longer than a digit's. They place a lattice, and the rest count for that little."""
MOST_OBLONG = 1.9
"""The longer side of a cell over its shorter."""
_HARMONICS = np.arange(1, 5)


class Patch(NamedTuple):
    """A place where the picture repeats."""

    strength: float
    box: Box
    pitches: tuple[float, float]


def patches(picture: Image.Image) -> list[Patch]:
    """The strongest first."""
    found: list[Patch] = []
    shrink = 1
    while min(picture.size) >= 2 * PITCHES[0] and max(picture.size) >= 4 * PITCHES[0]:
        if picture.width * picture.height <= MOST_PIXELS:
            found += _patches_in(picture, shrink)
        picture, shrink = picture.reduce(2), 2 * shrink
    return sorted(found, reverse=True)


def fitted(picture: Image.Image, box: Box, pitches: tuple[float, float], slack: float) -> Lattice:
    """The lattice in this box whose pitches are within a share of these.

    A cell is nearly its own mirror image, and that gives the phase. But it cannot tell the lines between cells from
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
    """The upright edges, as (band, x), and the level ones, as (band, y). Each is from 0 to 1."""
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
    square = (across + down) / 2
    for row, column in np.argwhere(square.max(axis=2) > WEAKEST_REPEAT).tolist():
        left, top = column * STRIDE, row * STRIDE
        box = (left * shrink, top * shrink, (left + WINDOW) * shrink, (top + WINDOW) * shrink)
        x, y, both = across[row, column], down[row, column], square[row, column]
        pitch, wide, high = (float(PITCHES[repeats.argmax()]) * shrink for repeats in (both, x, y))
        yield Patch(float(both.max()), box, (pitch, pitch))
        # A column of 1s, or a wide gap, makes edges at every half cell.
        yield Patch(HALVED * float(both.max()), box, (2 * pitch, 2 * pitch))
        for pitches, share in (((wide, high), 1), ((2 * wide, high), HALVED), ((wide, 2 * high), HALVED)):
            if 1.02 < max(pitches) / min(pitches) < MOST_OBLONG:
                yield Patch(share * float(min(x.max(), y.max())), box, pitches)


def _repeats(edges: Array) -> Array:
    """For each window and pitch: how like itself the window is when moved by whole cells, and not by halves."""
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
