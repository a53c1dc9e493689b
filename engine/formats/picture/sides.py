"""How a board ends on each side: in a frame, at the picture's edge, or not at all."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from PIL import Image

from sapper.engine.formats.picture import network
from sapper.engine.formats.picture.board import Board
from sapper.engine.formats.picture.lattice import Lattice
from sapper.engine.formats.picture.layers import Array
from sapper.engine.position import SIDES

LEAST_ROOM = 0.12
"""Of a cell. In less room than this between a board and the picture's edge, nothing can be made out."""
CUT_CELLS, RUNNING_LINES = 0.75, 1.07
"""Two shares are set against these, and prove that a board goes on if they add up to 1: of the sites past a side that
are cut cells, and of its lines that run on. Lines alone are never quite enough: compression can carry them all."""
HINTED = 0.4
"""So much of that proof is enough where another side is cut. Otherwise the side is a wall, but a suspect one."""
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
    """The board goes on past these."""
    touching: tuple[str, ...]
    """The picture ends with the board."""
    suspect: tuple[str, ...]
    """There is some sign of more cells past these."""
    unclear: tuple[str, ...]

    @property
    def unframed(self) -> tuple[str, ...]:
        """These are taken for walls, unless the numbers say that they are not."""
        return self.touching + self.suspect


def ends_of(picture: Image.Image, board: Board) -> Sides:
    x, y = lattice = board.cells.lattice
    on_board = board.cells.on_board
    rooms = (
        y.start / y.pitch,
        (picture.width - x.end) / x.pitch,
        (picture.height - y.end) / y.pitch,
        x.start / x.pitch,
    )
    last_lines = (on_board[0], on_board[:, -1], on_board[-1], on_board[:, 0])
    cut, touching, suspect, unclear = [], [], [], []
    for side, room, last_line, next_line in zip(SIDES, rooms, last_lines, board.beyond()):
        beyond = next_line.mean(axis=0)
        if last_line.mean() < 1 - BLURRED:
            unclear.append(side)
            continue
        if room < LEAST_ROOM:
            touching.append(side)
            continue
        proof = beyond[network.CUT] / CUT_CELLS + _lines_run_on(picture, lattice, side, room) / RUNNING_LINES
        if proof > 1:
            cut.append(side)
        elif beyond[: network.CUT].sum() > BLURRED:
            unclear.append(side)
        elif proof > HINTED:
            suspect.append(side)
    if cut:  # to take a wall for a cut loses some steps, but the reverse could call a mine safe
        cut, suspect = [side for side in SIDES if side in cut + suspect], []
    return Sides(tuple(cut), tuple(touching), tuple(suspect), tuple(unclear))


def _lines_run_on(picture: Image.Image, board: Lattice, side: str, room: float) -> float:
    """The share of the lines between the board's cells that go on past this side. A frame has no such lines."""
    past, before = (_joints(picture, board, side, *depths) for depths in ((STRIP[0], min(STRIP[1], room)), INSIDE))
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
