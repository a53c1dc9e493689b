"""How a board ends on each side: in the game's frame, in a cut, or with nothing to show which.

To take a wall for a cut only loses some steps, but the reverse can call a mine safe. So a wall needs proof.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from PIL import Image

from sapper.engine.formats.picture import frame, network
from sapper.engine.formats.picture.board import Board
from sapper.engine.formats.picture.growth import LEAST_SIDE
from sapper.engine.formats.picture.lattice import Box, Lattice
from sapper.engine.formats.picture.layers import Array
from sapper.engine.formats.picture.sheet import SLIVER
from sapper.engine.position import SIDES

LEAST_ROOM, SOME_ROOM = 0.12, 0.3
"""In cells between a board and the picture's edge or margin: no cut can be made out in less than the first, and
nothing but a sliver or a rim fits in less than the second."""
CUT_CELLS, RUNNING_LINES = 0.75, 1.07
"""Two shares are set against these, and prove that a board goes on if they add up to 1: of the sites past a side that
are cut cells, and of its lines that run on. Lines alone are never quite enough: compression can carry them all."""
BLURRED = 0.25
"""A side is in doubt if more than this share of the sites past it could be cells, or of its own could be none."""
STRIP, INSIDE = (0.1, 0.25), (-0.7, -0.3)
"""From and to how far past a side, in cells, its lines are looked for; and where they are to be compared."""
ECHO = 0.3
"""Compression carries a line a little way into a frame, at less than this share of its strength."""
FAINTEST_LINE = 3
"""Levels."""
_SAMPLES, _AT_THE_LINE = 16, slice(4, 10)


class Sides(NamedTuple):
    cut: tuple[str, ...]
    """The board is seen to go on past these."""
    unproved: tuple[str, ...]
    """These show neither a cut nor a frame."""
    has_rim: bool
    """Some band runs along all four sides. It may be a simple frame, or the border around a pasted crop."""
    has_panel: bool
    """The ground is shaded along all four sides, which a plain margin is not."""
    has_surroundings: bool
    """The picture shows more than a plain margin on both the left and the right."""


def sides_of(picture: Image.Image, found: Board) -> tuple[Board, Sides]:
    """Return the board without any outer line that is cut or cannot be made out, and how its sides end."""
    content = frame.within_margin(picture)
    board, shortened = _without_doubtful_lines(found, content)
    lattice = board.cells.lattice
    cut, bands = [], {}
    for side, room, next_line in zip(SIDES, _rooms(lattice, (0, 0, *picture.size)), board.beyond()):
        beyond = next_line.mean(axis=0)
        lines = _lines_run_on(picture, lattice, side, STRIP[0], min(STRIP[1], room)) if room >= LEAST_ROOM else 0
        if side in shortened or (room >= LEAST_ROOM and beyond[network.CUT] / CUT_CELLS + lines / RUNNING_LINES > 1):
            cut.append(side)
        else:
            bands[side] = 0 if beyond[: network.CUT].sum() > BLURRED else frame.bands_past(picture, lattice, side)

    rooms = dict(zip(SIDES, _rooms(lattice, content)))
    # A board that scrolls is cut by its own window, whose frame then says nothing about where the board ends.
    is_scrolled = any(
        rooms[side] > SOME_ROOM and _lines_run_on(picture, lattice, side, rooms[side] - 0.2, rooms[side] - 0.08) < 0.5
        for side in cut
    )
    unproved = tuple(side for side, count in bands.items() if count < 2 or is_scrolled)
    has_rim = not cut and all(bands.values())
    has_panel = not cut and all(frame.is_shaded_past(picture, lattice, side) for side in SIDES)
    return board, Sides(tuple(cut), unproved, has_rim, has_panel, min(rooms["left"], rooms["right"]) > SOME_ROOM)


def _rooms(board: Lattice, box: Box) -> tuple[float, float, float, float]:
    """For each side in turn, measure in cells how far the box reaches past the board."""
    (x, y), (left, top, right, bottom) = board, box
    return (y.start - top) / y.pitch, (right - x.end) / x.pitch, (bottom - y.end) / y.pitch, (x.start - left) / x.pitch


def _without_doubtful_lines(board: Board, content: Box) -> tuple[Board, set[str]]:
    """Leave out each outer line that may be no cells, or that a margin cuts. Also return the sides that lose one."""
    shortened = set()
    while True:
        cells, (rows, columns) = board.cells.on_board, board[1:]
        lines = (cells[0], cells[:, -1], cells[-1], cells[:, 0])
        for side, line, room, depth in zip(SIDES, lines, _rooms(board.cells.lattice, content), cells.shape * 2):
            if depth > LEAST_SIDE and (line.mean() < 1 - BLURRED or room < -SLIVER):
                shortened.add(side)
                rows = slice(rows.start + (side == "top"), rows.stop - (side == "bottom"))
                columns = slice(columns.start + (side == "left"), columns.stop - (side == "right"))
                board = Board(board.sheet, rows, columns)
                break
        else:
            return board, shortened


def _lines_run_on(picture: Image.Image, board: Lattice, side: str, near: float, far: float) -> float:
    """Return the share of the lines between cells that are seen so far past this side. A frame has no such lines."""
    past, before = (_joints(picture, board, side, *depths) for depths in ((near, far), INSIDE))
    at_the_line, elsewhere = past[:, _AT_THE_LINE].max(axis=1), np.median(past, axis=1)
    is_no_echo = at_the_line > ECHO * before[:, _AT_THE_LINE].max(axis=1)
    return float((is_no_echo & (at_the_line > 2 * elsewhere + FAINTEST_LINE)).mean())


def _joints(picture: Image.Image, board: Lattice, side: str, near: float, far: float) -> Array:
    """For each line between cells, the steps in colour across it, in a strip so many cells past this side."""
    x, y = board
    along, away = (x, y) if side in ("top", "bottom") else (y, x)
    first = -far if side in ("top", "left") else away.cells + near
    strip = away.part(first, 1)._replace(pitch=(far - near) * away.pitch)
    joints = along.part(0.5, along.cells - 1)  # each of these sites has a line across its middle
    sites = Lattice(joints, strip) if along is x else Lattice(strip, joints)
    profiles = sites.pixels(picture, _SAMPLES).mean(axis=1 if along is x else 2)
    steps: Array = np.abs(profiles[:, 2:] - profiles[:, :-2]).max(axis=2)
    return steps
