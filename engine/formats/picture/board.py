"""Which part of a lattice is the board."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from PIL import Image

from sapper.engine.formats.picture import cells
from sapper.engine.formats.picture.lattice import Array, Lattice, lattices
from sapper.engine.limits import MAX_SIDE

MARGIN = 2
"""Cells looked at beyond the lines that were found, since the outermost lines can be missed."""
MOST_SEARCHED = 16_000_000
"""Pixels that are searched at once; a larger picture is searched at half size."""
SHARP_UP_TO = 44
"""A larger pitch than this has edges too soft to trust, so it must be found in a smaller copy."""


class Found(NamedTuple):
    lattice: Lattice
    rows: list[str]
    cut_off: str | None
    """A side on which the board goes on, but cannot be read."""
    at_edge: str | None
    """A side on which the picture ends with the board."""


def find_board(picture: Image.Image) -> Found | None:
    """Small copies are tried first: they are quick, and edges that a high zoom has blurred are sharp in them."""
    doubtful = None
    for shrink in (8, 4, 2, 1):
        if min(picture.size) >= 30 * shrink and picture.width * picture.height <= MOST_SEARCHED * shrink**2:
            found = _largest_board(picture, shrink)
            if found and not found.cut_off and cells.UNSURE not in "".join(found.rows):
                return found
            doubtful = found or doubtful
    return doubtful


def _largest_board(picture: Image.Image, shrink: int) -> Found | None:
    # Cells are read from a copy twice as fine as the one searched, which is all that they need.
    scale = max(shrink // 2, 1)
    picture, shrink = picture.reduce(scale) if scale > 1 else picture, shrink // scale
    most, best = 0, None
    for lattice in dict.fromkeys(lattices(picture, shrink)):
        x, y = lattice
        if (
            max(x.cells, y.cells) > MAX_SIDE + MARGIN
            or x.pitch > SHARP_UP_TO * shrink
            or (x.cells + 1) * (y.cells + 1) < most
        ):
            continue
        wider = Lattice(*(axis.part(-MARGIN, axis.cells + 2 * MARGIN) for axis in lattice))
        sheet = cells.Sheet(picture, wider)
        box = _board_in(sheet.is_cell)
        if box and sheet.is_cell[box].sum() > most:
            most, best = int(sheet.is_cell[box].sum()), (wider, sheet, box)
    if best is None:
        return None
    found = _found(picture, *best)
    return found._replace(lattice=Lattice(*(axis.scaled(scale) for axis in found.lattice)))


def _board_in(is_cell: Array) -> tuple[slice, slice] | None:
    """The longest runs of rows and of columns that are mostly cells. Bits of the header look like cells too."""
    spans = []
    for counts in (is_cell.sum(axis=1), is_cell.sum(axis=0)):
        full = np.flatnonzero(counts >= max(0.5 * counts.max(), 2))
        full = max(np.split(full, np.flatnonzero(np.diff(full) > 1) + 1), key=len)
        if len(full) < 3:
            return None
        spans.append(slice(int(full[0]), int(full[-1]) + 1))
    box = (spans[0], spans[1])
    return box if is_cell[box].mean() > 0.6 else None


def _found(picture: Image.Image, wider: Lattice, sheet: cells.Sheet, box: tuple[slice, slice]) -> Found:
    rows, columns = box
    x = wider.x.part(columns.start, columns.stop - columns.start)
    y = wider.y.part(rows.start, rows.stop - rows.start)
    room = {"left": x.start, "top": y.start, "right": picture.width - x.end, "bottom": picture.height - y.end}
    at_edge = next((side for side, pixels in room.items() if pixels < x.pitch / 5), None)
    return Found(Lattice(x, y), sheet.read(rows, columns), sheet.goes_on(rows, columns), at_edge)
