"""Finding evenly spaced lines in a picture.

Going right or down, grey gets sharply lighter just once a cell: from an open cell's line to its face, or
from a closed cell's shadow to the next one's highlight. Those rises, summed, are peaks at the cell's pitch.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Array = NDArray[Any]

LEAST_PITCH = 10.5
MOST_PEAKS = 600
TRIED = 4


class Axis(NamedTuple):
    start: float
    pitch: float
    cells: int

    @property
    def end(self) -> float:
        return self.start + self.cells * self.pitch

    def scaled(self, factor: int) -> Axis:
        return Axis(self.start * factor, self.pitch * factor, self.cells)

    def part(self, first: int, cells: int) -> Axis:
        return Axis(self.start + first * self.pitch, self.pitch, cells)


class Lattice(NamedTuple):
    x: Axis
    y: Axis


def lattices(picture: Image.Image, shrink: int) -> Iterator[Lattice]:
    """The likeliest square lattices, looked for in a copy that is `shrink` times smaller."""
    small = picture.reduce(shrink)
    red, green, blue = (np.asarray(band) for band in small.split())
    light = np.asarray(small.convert("L")).astype(np.int16)
    spread = np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)
    grey = (spread < 48) & (light > 85)
    across, down = _rises(light, grey), _rises(light.T, grey.T)
    for x in _progressions(across.sum(axis=0))[:TRIED]:
        for y in _progressions(down[_span(x)].sum(axis=0), x.pitch)[:2]:
            closer = _progressions(across[_span(y)].sum(axis=0), y.pitch) or [x]
            both = (min(closer, key=lambda axis: abs(axis.start + axis.end - x.start - x.end)), y)
            # The rise of a closed cell is at its very edge, and that of an open one a sixteenth in.
            yield Lattice(*(a._replace(start=a.start - a.pitch / 32).scaled(shrink) for a in both))


def _span(axis: Axis) -> slice:
    return slice(max(int(axis.start), 0), int(axis.end + axis.pitch))


def _rises(light: Array, grey: Array) -> Array:
    """Where grey gets lighter from left to right, along a line several pixels long."""
    rising = np.zeros(light.shape, bool)
    rising[:, 1:-1] = (light[:, 2:] - light[:, :-2] > 14) & grey[:, 2:] & grey[:, :-2] & (light[:, 2:] > 160)
    return rising[:-6] & rising[2:-4] & rising[4:-2] & rising[6:]


def _peaks(profile: Array) -> tuple[Array, Array]:
    """The places and heights of the profile's peaks."""
    padded = np.pad(profile.astype(float), 3)
    smooth = np.convolve(padded, [1, 2, 3, 2, 1], "same")
    inner = smooth[1:-1]
    tops = np.flatnonzero((inner > smooth[:-2]) & (inner >= smooth[2:]) & (inner > 20)) + 1
    tops = tops[(tops >= 3) & (tops < len(padded) - 3)]
    tops = np.sort(tops[np.argsort(-smooth[tops], kind="stable")[:MOST_PEAKS]])
    around = tops[:, None] + np.arange(-2, 3)
    return (padded[around] * around).sum(axis=1) / padded[around].sum(axis=1) - 2.5, smooth[tops]


def _progressions(profile: Array, pitch: float | None = None) -> list[Axis]:
    """Runs of evenly spaced peaks, the strongest first; only those of about this pitch, if it is given."""
    places, heights = _peaks(profile)
    runs: list[tuple[float, Axis]] = []
    followed: set[tuple[int, int]] = set()
    for first in range(len(places)):
        for second in range(first + 1, min(first + 7, len(places))):
            gap = places[second] - places[first]
            if gap < LEAST_PITCH or (first, second) in followed or (pitch and abs(gap - pitch) > _slack(pitch)):
                continue
            run = _follow(places, first, second, pitch)
            followed.update(itertools.pairwise(run))
            if len(run) >= 3:
                axis = _fitted(places[run], heights[run])
                if pitch is None or abs(axis.pitch - pitch) < 0.05 * pitch:
                    runs.append((float(np.sort(heights[run])[len(run) // 3] * (len(run) - 2)), axis))
    return [axis for _, axis in sorted(runs, reverse=True)]


def _slack(pitch: float) -> float:
    return 1 + pitch / 12


def _follow(places: Array, first: int, second: int, pitch: float | None) -> list[int]:
    run = [first, second]
    while True:
        gap = pitch if pitch and len(run) < 4 else (places[run[-1]] - places[first]) / (len(run) - 1)
        misses = np.abs(places - places[run[-1]] - gap)
        nearest = int(misses.argmin())
        if misses[nearest] > _slack(gap):
            return run
        run.append(nearest)


def _fitted(places: Array, heights: Array) -> Axis:
    """The line through the peaks. Those at the ends may be the frame's, so they count for little."""
    weights = np.minimum(heights / np.median(heights), 1)
    weights[[0, -1]] *= 0.3
    pitch, start = np.polyfit(np.arange(len(places)), places, 1, w=weights)
    return Axis(float(start), float(pitch), len(places) - 1)
