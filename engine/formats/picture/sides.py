"""Decide how a board ends on each side: in the game's frame, in a cut, or with nothing to show which.

To take a wall for a cut only loses some steps, but the reverse can call a mine safe. So a wall needs proof, which is a
frame: bands that run evenly along the whole side. A plain margin is no band, because it does not end. A sliver of more
cells may look like bands, but then the same bands are found at the start of the board's own cells.

A frame is not always proof, since a board may scroll inside it, and a view that stops at a line looks whole.
"""

from __future__ import annotations

import itertools
import math
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from sapper.engine.formats.picture import network
from sapper.engine.formats.picture.board import LEAST_SIDE, BoardArea
from sapper.engine.formats.picture.lattice import Array, Box, Lattice
from sapper.engine.formats.picture.network import SLIVER, Predictions
from sapper.engine.position import SIDES

LEAST_GAP, WIDE_GAP = 0.12, 0.3
"""Distances, in cells, from a board to the picture's edge or margin. No cut can be made out in less than the
first, and only a sliver or a rim fits in less than the second."""
CUT_CELLS, RUNNING_LINES = 0.75, 1.07
"""Two shares are set against these, and prove that a board goes on if they add up to 1: of the squares past a side that
are cut cells, and of its lines that run on. Lines alone are never quite enough: compression can carry them all."""
BLURRED = 0.25
"""A side is unclear if more than this share of the squares past it could be cells, or of its own could be none."""
STRIP, INSIDE = (0.1, 0.25), (-0.7, -0.3)
"""Lines are looked for between the first two distances past a side, in cells, and compared between the second two."""
ECHO = 0.3
"""Compression carries a line a little way into a frame, at less than this share of its strength."""
FAINTEST_LINE = 3
"""A line must stand out by so many levels."""
_SAMPLES, _AT_THE_LINE = 16, slice(4, 10)
_OUTER: dict[str, Any] = dict(zip(SIDES, (np.s_[0, :], np.s_[:, -1], np.s_[-1, :], np.s_[:, 0])))

MOST_SAMPLES, MOST_LINES = 32, 12
"""Bounds on the time: the samples across a cell, and the lines of cells that a band is compared with."""
BLUR, THIN, REACH = 0.09, 0.35, 0.9
"""Distances past a side, in cells. The cells' own colour reaches the first, a frame's first band ends by the
second, and the frame is followed to the third."""
LEAST_CONTRAST, RINGING, RINGING_REACH = 6, 0.08, 8
"""An edge needs so many levels, plus this share of the contrast within so many samples, which compression echoes."""
MOST_OF_A_SIDE = 0.75
"""A band must be seen beside this share of a side's cells. A pointer or a pen may cross the rest."""
SHADING = 20
"""A shaded panel changes by so many levels along a side."""
PLAIN = 24
"""A margin is plain to within so many levels, since it may be compressed."""


class Sides(NamedTuple):
    cut: tuple[str, ...]
    """The board is seen to go on past these."""
    unproved: tuple[str, ...]
    """The sides that show neither a cut nor a frame."""
    may_scroll: tuple[str, ...]
    """The sides that are not opposite a crop. Between such a pair, a frame may hold only a view of the board."""
    has_rim: bool
    """Some band runs along all four sides. It may be a simple frame, or the border around a pasted crop."""
    has_panel: bool
    """The ground is shaded along all four sides, which a plain margin is not."""
    has_surroundings: bool
    """The picture shows more than a plain margin on both the left and the right."""


def find_sides(picture: Image.Image, found: BoardArea) -> tuple[BoardArea, Sides]:
    """Return the board without any outer line that is cut or cannot be made out, and how its sides end."""
    content = _within_margin(picture)
    board, shortened = _without_unclear_lines(picture, found, content)
    lattice = board.cells.lattice
    cut, bands = [], {}
    for side, gap, next_line in zip(SIDES, _gaps(lattice, (0, 0, *picture.size)), board.beyond()):
        beyond = next_line.mean(axis=0)
        lines = _lines_run_on(picture, lattice, side, STRIP[0], min(STRIP[1], gap)) if gap >= LEAST_GAP else 0
        if side in shortened or (gap >= LEAST_GAP and beyond[network.CUT] / CUT_CELLS + lines / RUNNING_LINES > 1):
            cut.append(side)
        else:
            bands[side] = 0 if beyond[: network.CUT].sum() > BLURRED else _bands_past(picture, lattice, side)

    gaps = dict(zip(SIDES, _gaps(lattice, content)))
    cropped = [side for side, gap in gaps.items() if not bands.get(side) and _runs_off(picture, lattice, side, gap)]
    # A board that scrolls is cut by its own window, whose frame then says nothing about where the board ends.
    is_scrolled = any(side not in cropped for side in cut)
    # A lone band past one side may be a chat's bubble around the whole crop, so it does not count past the others.
    least_bands = 3 if 1 in bands.values() else 2
    unproved = tuple(side for side, count in bands.items() if count < least_bands or is_scrolled)
    opposites = dict(zip(SIDES, SIDES[2:] + SIDES[:2]))
    may_scroll = tuple(side for side in bands if opposites[side] not in cropped)
    has_rim = not cut and all(bands.values())
    has_panel = not cut and all(_is_shaded_past(picture, lattice, side) for side in SIDES)
    has_surroundings = min(gaps["left"], gaps["right"]) > WIDE_GAP
    return board, Sides(tuple(cut), unproved, may_scroll, has_rim, has_panel, has_surroundings)


def _runs_off(picture: Image.Image, board: Lattice, side: str, gap: float) -> bool:
    """Say whether cells reach the picture's edge or margin, which lies this far past the side."""
    return gap <= WIDE_GAP or (gap < 1 + SLIVER and _lines_run_on(picture, board, side, gap - 0.2, gap - 0.08) >= 0.5)


def _gaps(board: Lattice, box: Box) -> tuple[float, float, float, float]:
    """For each side in turn, measure in cells how far the box reaches past the board."""
    (x, y), (left, top, right, bottom) = board, box
    return (y.start - top) / y.pitch, (right - x.end) / x.pitch, (bottom - y.end) / y.pitch, (x.start - left) / x.pitch


def _without_unclear_lines(picture: Image.Image, board: BoardArea, content: Box) -> tuple[BoardArea, set[str]]:
    """Leave out each outer line that may be no cells, or that a margin cuts. Also return the sides that lose one."""
    shortened = set()
    while True:
        cells, (rows, columns) = board.cells.cell_chances, board[1:]
        for side, gap, depth in zip(SIDES, _gaps(board.cells.lattice, content), cells.shape * 2):
            is_unclear = cells[_OUTER[side]].mean() < 1 - BLURRED or gap < -SLIVER
            if depth > LEAST_SIDE and (is_unclear or _may_be_margin(picture, board.cells, side)):
                shortened.add(side)
                rows = slice(rows.start + (side == "top"), rows.stop - (side == "bottom"))
                columns = slice(columns.start + (side == "left"), columns.stop - (side == "right"))
                board = BoardArea(board.predictions, rows, columns)
                break
        else:
            return board, shortened


def _may_be_margin(picture: Image.Image, cells: Predictions, side: str) -> bool:
    """Say whether this outer line of closed squares may be a margin or a bar. Any plain area can pass for them.

    Cells have lines between them. If a skin merges them, they match a closed cell that lies among the numbers.
    """
    kinds, outer = cells.chances.argmax(axis=-1), _OUTER[side]
    is_open, is_closed = kinds < network.CLOSED, kinds == network.CLOSED
    if not is_open.any() or is_open[outer].any() or is_closed[outer].mean() <= 0.5:
        return False
    if _is_lined(_joints(picture, cells.lattice, side, *INSIDE)).mean() >= 0.5:
        return False
    among = tuple(slice(places.min(), places.max() + 1) for places in np.nonzero(is_open))
    colours = np.median(cells.thumbnails[among], axis=(2, 3))[is_closed[among]]
    own = np.median(cells.thumbnails[outer], axis=(0, 1, 2))
    return not (np.abs(colours - own).max(axis=1) < PLAIN).any()


def _lines_run_on(picture: Image.Image, board: Lattice, side: str, near: float, far: float) -> float:
    """Return the share of the lines between cells that are seen so far past this side. A frame has no such lines."""
    past, before = (_joints(picture, board, side, *depths) for depths in ((near, far), INSIDE))
    is_no_echo = past[:, _AT_THE_LINE].max(axis=1) > ECHO * before[:, _AT_THE_LINE].max(axis=1)
    return float((is_no_echo & _is_lined(past)).mean())


def _is_lined(joints: Array) -> Array:
    is_lined: Array = joints[:, _AT_THE_LINE].max(axis=1) > 2 * np.median(joints, axis=1) + FAINTEST_LINE
    return is_lined


def _joints(picture: Image.Image, board: Lattice, side: str, near: float, far: float) -> Array:
    """Measure the steps in colour across each line between cells, in a strip so many cells past this side."""
    x, y = board
    along, away = (x, y) if side in ("top", "bottom") else (y, x)
    first = -far if side in ("top", "left") else away.cells + near
    strip = away.part(first, 1)._replace(pitch=(far - near) * away.pitch)
    joints = along.part(0.5, along.cells - 1)  # each of these squares has a line across its middle
    squares = Lattice(joints, strip) if along is x else Lattice(strip, joints)
    profiles = squares.pixels(picture, _SAMPLES).mean(axis=1 if along is x else 2)
    steps: Array = np.abs(profiles[:, 2:] - profiles[:, :-2]).max(axis=2)
    return steps


def _bands_past(picture: Image.Image, board: Lattice, side: str) -> int:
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


def _is_shaded_past(picture: Image.Image, board: Lattice, side: str) -> bool:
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
    steps = np.median(own, axis=1)[:, None] - np.median(others, axis=1)
    differs = (sign * steps if sign else np.abs(steps)) > least
    differs |= np.ptp(others, axis=1) > least + 3 * np.ptp(own.mean(axis=0))
    return bool(differs.all(axis=1).mean() >= MOST_OF_A_SIDE)


def _lightness(picture: Image.Image, board: Lattice, side: str) -> tuple[Array, Array]:
    """Sample the picture as if this side were the bottom, by depth, cell and place along the cell.

    Return the board's last lines, each in that form, and the strip past them as far as the picture goes.
    """
    is_level, is_first = side in ("top", "bottom"), side in ("top", "left")
    along, away = board if is_level else board[::-1]
    length = picture.height if is_level else picture.width
    gap = (away.start if is_first else length - away.end) / away.pitch
    samples, lines = min(round(away.pitch), MOST_SAMPLES), min(away.cells, MOST_LINES)
    away = away.part(-1 if is_first else away.cells - lines, lines + 1)
    squares = Lattice(along, away) if is_level else Lattice(away, along)
    grey = squares.pixels(picture, samples) @ np.array([0.3, 0.59, 0.11], np.float32)
    grey = grey.reshape(squares.y.cells, squares.x.cells, samples, samples)
    grey = grey.transpose((0, 2, 1, 3) if is_level else (1, 3, 0, 2))
    grey = grey[::-1, ::-1] if is_first else grey
    return grey[:-1], grey[-1, : max(round(min(gap, REACH) * samples), 0)]


def _within_margin(picture: Image.Image) -> Box:
    """Return the box that is left when lines of the corner's colour are taken off each side of the picture."""
    grey = picture.convert("L")
    corner = int(np.asarray(grey.crop((0, 0, 1, 1)))[0, 0])
    return grey.point(lambda level: 255 * (abs(level - corner) > PLAIN)).getbbox() or (0, 0, *picture.size)
