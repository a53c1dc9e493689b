"""From a few cells to the whole board that they belong to."""

from __future__ import annotations

import numpy as np
from PIL import Image

from sapper.engine.formats.picture import edges, network
from sapper.engine.formats.picture.board import PLAIN_CELLS, Board
from sapper.engine.formats.picture.lattice import Axis, Lattice
from sapper.engine.formats.picture.layers import Array
from sapper.engine.formats.picture.sheet import Sheet, labelled
from sapper.engine.limits import MAX_SIDE
from sapper.engine.position import SIDES

MARGIN = 2
"""Sites that are looked at beyond a board, to see that it ends."""
LEAP = 8
"""The least that is looked at beyond a side where it does not."""
MOST_GROWTHS = 12
"""Each can double a board's size, so this is ample."""
MOST_WITHOUT_NUMBERS = 1000
"""Sites. An area that is larger, has no number and is not plainly all cells, is a desktop."""
LEAST_SIDE = 3
SLACK, DRIFT = 0.02, 0.4
"""A closer fit may change a pitch by the first share, or move a board's end by the second of a cell, if less."""


def grown(picture: Image.Image, lattice: Lattice) -> Board | None:
    """The whole board that has these sites. It is done when a closer fit and a wider look change nothing."""
    reach = [MARGIN] * len(SIDES)
    for _ in range(MOST_GROWTHS):
        x, y = lattice = _refitted(picture, lattice)
        top, right, bottom, left = reach
        wider = Lattice(_widened(x, left, right, picture.width), _widened(y, top, bottom, picture.height))
        sheet = labelled(picture, wider)
        box = _joined_box(sheet, lattice)
        if box is None:
            return None
        board = Board(sheet, *box)
        cells = board.cells.lattice
        if max(cells.x.cells, cells.y.cells) > MAX_SIDE:
            return board
        if cells.sites > MOST_WITHOUT_NUMBERS and not board.numbers and board.cells.on_board.mean() < PLAIN_CELLS:
            return None
        is_the_same = np.allclose(cells.box(), lattice.box(), atol=min(cells.pitches) / 2)
        if is_the_same and all(board.margins) and max(reach) == MARGIN:  # the network is surest with a narrow margin
            break
        lattice = cells
        lengths = [cells.y.cells, cells.x.cells] * 2
        reach = [MARGIN if margin else max(length, LEAP) for margin, length in zip(board.margins, lengths)]
    return board if min(cells.x.cells, cells.y.cells) >= LEAST_SIDE else None


def _refitted(picture: Image.Image, lattice: Lattice) -> Lattice:
    """Fitted to the edges in these sites alone. The more there are, the less their pitch can be out."""
    slack = min(SLACK, DRIFT / max(lattice.x.cells, lattice.y.cells))
    closer = edges.fitted(picture, lattice.box(margin=0.2), lattice.pitches, slack)
    return Lattice(*(axis.in_step_with(old) for axis, old in zip(closer, lattice)))


def _widened(axis: Axis, before: int, after: int, length: int) -> Axis:
    return axis.part(-before, before + axis.cells + after).within(length)


def _gains(sheet: Sheet) -> Array:
    """Positive for a cell. A window over the board looks like a window beside it, so that counts for nothing."""
    gains: Array = sheet.on_board - 0.55 * sheet.chances[..., network.UNSEEN] - 0.5
    return gains


def largest_box(sheet: Sheet) -> tuple[slice, slice] | None:
    """The rows and columns in which cells most outnumber other sites."""
    gains = _gains(sheet)
    rows = _best_run(np.maximum(gains, 0).sum(axis=1) - 0.5)
    for _ in range(2):
        columns = _best_run(gains[rows].sum(axis=0))
        rows = _best_run(gains[:, columns].sum(axis=1))
    return (rows, columns) if min(gains[rows, columns].shape) >= 2 else None


def _joined_box(sheet: Sheet, known: Lattice) -> tuple[slice, slice] | None:
    """The lines of cells that run on, unbroken, from the known ones. Beyond a frame, a plain page can pass for more."""
    gains = _gains(sheet)
    columns, rows = (axis.span_of(part) for axis, part in zip(sheet.lattice, known))
    for _ in range(2):
        rows = _unbroken_run(gains[:, columns].sum(axis=1), rows)
        columns = _unbroken_run(gains[rows].sum(axis=0), columns)
    return (rows, columns) if min(gains[rows, columns].shape) >= 2 else None


def _unbroken_run(gains: Array, known: slice) -> slice:
    best = _best_run(gains[known])
    start, stop = known.start + best.start, known.start + best.stop
    while start < stop and start > 0 and gains[start - 1] > 0:
        start -= 1
    while start < stop < len(gains) and gains[stop] > 0:
        stop += 1
    return slice(start, stop)


def _best_run(gains: Array) -> slice:
    totals = np.concatenate([[0], np.cumsum(gains)])
    stop = int((totals - np.minimum.accumulate(totals)).argmax())
    return slice(int(totals[: stop + 1].argmin()), stop)
