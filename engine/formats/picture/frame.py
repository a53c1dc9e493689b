"""What lies past a side of a board: the game's own frame, or only the page on which a crop was pasted.

A frame is made of bands that run evenly along the whole side. A plain margin is no band, because it does not end. A
sliver of more cells may look like bands, but then the same is found at the start of the board's own cells.
"""

from __future__ import annotations

import itertools
import math

import numpy as np
from PIL import Image

from sapper.engine.formats.picture.lattice import Box, Lattice
from sapper.engine.formats.picture.layers import Array

MOST_SAMPLES, MOST_LINES = 32, 12
"""These bound the time: the samples across a cell, and the lines of cells that a band is compared with."""
BLUR, THIN, REACH = 0.09, 0.35, 0.9
"""In cells past the side: the cells' own colour reaches the first, a frame's first band ends by the second, and the
frame is followed to the third."""
LEAST_CONTRAST, RINGING, RINGING_REACH = 6, 0.08, 8
"""An edge needs so many levels, plus this share of the contrast within so many samples, which compression echoes."""
MOST_OF_A_SIDE = 0.75
"""A band must be seen beside this share of a side's cells. A pointer or a pen may cross the rest."""
SHADING = 20
"""A shaded panel changes by so many levels along a side."""
PLAIN = 24
"""A margin is plain to within so many levels, since it may be compressed."""


def bands_past(picture: Image.Image, board: Lattice, side: str) -> int:
    """Count the bands past this side that cannot be the start of more cells. A wide first band is a margin."""
    inside, past = _lightness(picture, board, side)
    samples = inside.shape[1]
    if len(past) < 3:
        return 0
    profile = np.median(np.concatenate([inside[-1, -2:], past]), axis=(1, 2))
    near = np.lib.stride_tricks.sliding_window_view(np.pad(profile, RINGING_REACH, "edge"), 2 * RINGING_REACH + 1)
    least = LEAST_CONTRAST + RINGING * np.ptp(near, axis=1)
    edges = [(start - 2, stop - 2) for start, stop in _edges(profile, least)]
    profile, least = profile[2:], least[2:]
    is_even = _unevenness(past) < least
    is_even[: math.ceil(BLUR * samples)] = True

    ends = []
    for (_, first), (last, after) in itertools.pairwise([(0, 0), *edges]):
        first = max(first, 0)
        if last < first:
            continue
        if not is_even[: last + 1].all():
            break
        # A band of one sample may be a line that was blurred into the margin, so it must outdo the board's own lines.
        sign = np.sign(profile[last] - profile[after]) if last == first else 0
        if any(_is_new(past, inside, depth, sign, least[depth]) for depth in range(first, last + 1)):
            ends.append(last)
    return len(ends) - (ends[0] > THIN * samples) if ends else 0


def is_shaded_past(picture: Image.Image, board: Lattice, side: str) -> bool:
    """Say whether the ground past this side is smooth, unlike the cells, and lighter in some places than in others."""
    inside, past = _lightness(picture, board, side)
    depth = round(THIN * inside.shape[1] / 2)
    if depth >= len(past) or _unevenness(past)[depth] > SHADING / 2:
        return False
    return bool(np.ptp(past[depth].mean(axis=1)) > SHADING) and _is_new(past, inside, depth, 0, LEAST_CONTRAST)


def _edges(profile: Array, least: Array) -> list[tuple[int, int]]:
    """Return the first and last sample of each steep rise or fall."""
    steps = np.diff(profile)
    signs = np.sign(steps) * (np.abs(steps) > least[1:] / 2)
    ends = [0, *(np.flatnonzero(np.diff(signs)) + 1).tolist(), len(steps)]
    return [(a, b) for a, b in itertools.pairwise(ends) if signs[a] and abs(profile[b] - profile[a]) > least[a]]


def _unevenness(strip: Array) -> Array:
    """For each depth, measure in levels what repeats with every cell, or with every other cell."""
    within = np.ptp(strip.mean(axis=1), axis=1)
    alternating = np.median(np.abs(np.diff(strip.mean(axis=2), 2, axis=1)), axis=1)
    unevenness: Array = np.maximum(within, alternating)
    return unevenness


def _is_new(past: Array, inside: Array, depth: int, sign: float, least: float) -> bool:
    """Say whether the strip at this depth differs from every cell at that depth, in its level or by being even."""
    own, others = past[depth], inside[1:, max(depth - 1, 0) : depth + 2].reshape(-1, past.shape[2])
    gaps = np.median(own, axis=1)[:, None] - np.median(others, axis=1)
    differs = (sign * gaps if sign else np.abs(gaps)) > least
    differs |= np.ptp(others, axis=1) > least + 3 * np.ptp(own.mean(axis=0))
    return bool(differs.all(axis=1).mean() >= MOST_OF_A_SIDE)


def _lightness(picture: Image.Image, board: Lattice, side: str) -> tuple[Array, Array]:
    """Sample the picture as if this side were the bottom, by depth, cell and place along the cell.

    Return the board's last lines, each in that form, and the strip past them as far as the picture goes.
    """
    is_level, is_first = side in ("top", "bottom"), side in ("top", "left")
    along, away = board if is_level else board[::-1]
    length = picture.height if is_level else picture.width
    room = (away.start if is_first else length - away.end) / away.pitch
    samples, lines = min(round(away.pitch), MOST_SAMPLES), min(away.cells, MOST_LINES)
    away = away.part(-1 if is_first else away.cells - lines, lines + 1)
    sites = Lattice(along, away) if is_level else Lattice(away, along)
    grey = sites.pixels(picture, samples) @ np.array([0.3, 0.59, 0.11], np.float32)
    grey = grey.reshape(sites.y.cells, sites.x.cells, samples, samples)
    grey = grey.transpose((0, 2, 1, 3) if is_level else (1, 3, 0, 2))
    grey = grey[::-1, ::-1] if is_first else grey
    return grey[:-1], grey[-1, : max(round(min(room, REACH) * samples), 0)]


def within_margin(picture: Image.Image) -> Box:
    """Return the box that is left when lines of the corner's colour are taken off each side of the picture."""
    grey = picture.convert("L")
    corner = int(np.asarray(grey.crop((0, 0, 1, 1)))[0, 0])
    return grey.point(lambda level: 255 * (abs(level - corner) > PLAIN)).getbbox() or (0, 0, *picture.size)
