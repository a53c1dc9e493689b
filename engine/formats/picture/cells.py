"""Reading the cells of a lattice. Each is resampled to the classic 16 by 16 pixels first."""

from __future__ import annotations

import numpy as np
from PIL import Image

from sapper.engine.formats.picture.ink import UNSURE, open_symbol
from sapper.engine.formats.picture.lattice import Array, Lattice

__all__ = ["UNSURE", "Sheet"]

SIDE = 16
_MIDDLE = slice(4, 12)
_FACES = (165, 215)
"""How light the classic grey can be."""


class Sheet:
    def __init__(self, picture: Image.Image, lattice: Lattice) -> None:
        x, y = lattice
        left, top = int(x.start) - 2, int(y.start) - 2
        part = picture.crop((left, top, int(x.end) + 3, int(y.end) + 3))  # black beyond the picture
        box = (x.start - left, y.start - top, x.end - left, y.end - top)
        part = part.resize((x.cells * SIDE, y.cells * SIDE), Image.Resampling.BICUBIC, box)
        self.light = np.asarray(part.convert("L"))
        self.colours = np.asarray(part).reshape(y.cells, SIDE, x.cells, SIDE, 3).swapaxes(1, 2)
        light = self.light.reshape(y.cells, SIDE, x.cells, SIDE).swapaxes(1, 2)
        counts = np.bincount(light[1:-1, 1:-1, 3:14, 3:14].ravel(), minlength=256)
        self.face = _FACES[0] + int(counts[slice(*_FACES)].argmax())

        # A closed cell and an open 0 are the same grey. Only the bevel tells them apart.
        sides = [light[..., _MIDDLE].mean(axis=3) - self.face, light[..., _MIDDLE, :].mean(axis=2) - self.face]
        highlight = np.array([side[..., :3].max(axis=2) for side in sides])
        shadow = np.array([side[..., 13:].min(axis=2) for side in sides])
        line = np.array(
            [np.minimum(side[..., :2].min(axis=2), np.roll(side[..., -1], 1, axis)) for axis, side in enumerate(sides)]
        )
        corners = self.colours[:, :, [2, 2, 13, 13], [2, 13, 2, 13]].astype(np.int16)
        self.is_red = ((corners[..., 0] > 170) & (corners[..., 1:].max(axis=3) < 110)).sum(axis=2) >= 3
        has_face = (np.abs(light[..., 2:14, 2:14].astype(np.int16) - self.face) < 22).mean(axis=(2, 3)) > 0.08
        # Four closed cells have a bevel around them too, but also highlights across their middle.
        is_single = np.array([side[..., 5:12].max(axis=2) for side in sides]).max(axis=0) < 18
        self.is_closed = (highlight.min(axis=0) > 24) & (shadow.max(axis=0) < -20) & has_face & is_single
        self.is_open = (highlight.max(axis=0) < 20) & (line.max(axis=0) < -10) & has_face
        # A stretch of the frame can pass for either, but it has no lines across it.
        jointed = np.array([_jointed(side, axis) for axis, side in enumerate(sides)]).all(axis=0)
        self.is_cell = (self.is_closed | self.is_open) & jointed | self.is_red

    def read(self, rows: slice, columns: slice) -> list[str]:
        return [
            "".join(self._symbol(y, x) for x in range(columns.start, columns.stop))
            for y in range(rows.start, rows.stop)
        ]

    def _symbol(self, y: int, x: int) -> str:
        ink = self.face - self.colours[y, x].astype(np.float32)
        if self.is_red[y, x]:  # the mine that blew was closed when the move was made
            return "?" if ink[6:11, 6:11].mean() > 120 else UNSURE
        if self.is_open[y, x]:
            return open_symbol(ink)
        return _closed_symbol(ink[3:13, 3:13]) if self.is_closed[y, x] else UNSURE

    def goes_on(self, rows: slice, columns: slice) -> str | None:
        """A side beyond which there is no plain frame, but more lines or cells: the board is cropped or covered."""
        for light, is_cell, along, across, names in (
            (self.light, self.is_cell, columns, rows, ("top", "bottom")),
            (self.light.T, self.is_cell.T, rows, columns, ("left", "right")),
        ):
            starts = (across.start * SIDE - 5, across.stop * SIDE + 3)
            beyond = (is_cell[: across.start, along], is_cell[across.stop :, along])
            for name, start, cells in zip(names, starts, beyond):
                strip = light[max(start, 0) : max(start + 2, 0), along.start * SIDE + 8 : along.stop * SIDE - 8]
                if not strip.size or (cells.mean(axis=1) > 0.8).any():
                    return name
                joints = strip.mean(axis=0).reshape(-1, SIDE)  # each has a line between cells at its middle
                if np.mean(joints[:, 8:12].max(axis=1) - joints[:, 5:10].min(axis=1) > 16) > 0.25:
                    return name
        return None


def _jointed(side: Array, axis: int) -> Array:
    """Whether the grey rises from a dark line at the cell's start or at its end, along this axis."""
    before = np.concatenate([np.roll(side[..., -2:], 1, axis), side[..., :2]], axis=2)
    starts = side[..., :4].max(axis=2) - before.min(axis=2) > 12
    jointed: Array = starts | np.roll(starts, -1, axis)
    return jointed


def _closed_symbol(ink: Array) -> str:
    """A flag is red over black. A question mark is black alone, and only a note on a closed cell."""
    red = (ink[:6, :, 1:].mean(axis=2) - ink[:6, :, 0]).clip(0).sum() / 255
    dark = ink[6:].mean(axis=2).clip(0).sum() / 255
    if red > 4.5 and dark > 5:
        return "F"
    colour = np.abs(ink.mean(axis=(0, 1)) - ink.mean()).max()
    return "?" if red < 3.5 and colour < 14 and ink.mean() < 90 else UNSURE
