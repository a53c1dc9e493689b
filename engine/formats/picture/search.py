"""Finding the boards in a picture: try the network where the picture repeats, and follow its cells outward."""

from __future__ import annotations

import itertools
import math
from typing import NamedTuple

import numpy as np
from PIL import Image

from sapper.engine.formats.picture import edges, network
from sapper.engine.formats.picture.edges import Patch
from sapper.engine.formats.picture.lattice import Axis, Box, Lattice
from sapper.engine.formats.picture.layers import Array
from sapper.engine.formats.picture.sheet import Sheet, labelled
from sapper.engine.limits import MAX_SIDE
from sapper.engine.position import SIDES

MOST_TRIES, TRIES_AFTER_A_BOARD, TRIES_A_PITCH = 30, 5, 7
"""Patches that the network is tried on. The last keeps a large spreadsheet from using them all up."""
WEAK = 0.3
"""Once a board is found, a patch that repeats less than this is not worth a try."""
PROBE = 6
"""Sites across such a try."""
PROMISING = 0.3
"""The share of those that must look like cells."""
MARGIN = 2
"""Sites that are looked at beyond a board, to see that it ends."""
LEAP = 8
"""The least that is looked at beyond a side where it does not."""
MOST_GROWTHS = 12
"""Each can double a board's size, so this is ample."""
PLAIN_NUMBERS, PLAIN_CELLS = 6, 0.98
MOST_WITHOUT_NUMBERS = 1000
"""Sites. An area that is larger, has no number and is not plainly all cells, is a desktop."""
LEAST_SIDE = 3
SAME_PITCH = 0.04


class Board(NamedTuple):
    sheet: Sheet
    """With a margin of sites around the board."""
    rows: slice
    columns: slice

    @property
    def cells(self) -> Sheet:
        return self.sheet.part(self.rows, self.columns)

    @property
    def margins(self) -> list[int]:
        """For each side in turn, the lines of sites that were looked at past it."""
        x, y = self.sheet.lattice
        return [self.rows.start, x.cells - self.columns.stop, y.cells - self.rows.stop, self.columns.start]

    def beyond(self) -> list[Array]:
        """For each side in turn, the chances of the line of sites that lies past it."""
        rows, columns, chances = self.rows, self.columns, self.sheet.chances
        above, right = max(rows.start - 1, 0), min(columns.stop, chances.shape[1] - 1)
        below, left = min(rows.stop, chances.shape[0] - 1), max(columns.start - 1, 0)
        return [chances[above, columns], chances[rows, right], chances[below, columns], chances[rows, left]]

    @property
    def numbers(self) -> float:
        """How many cells show a number above 0. Ruled paper has blanks too, but only a game has these."""
        return float((self.cells.chances[..., 1:9].max(axis=-1) > 0.9).sum())

    @property
    def weight(self) -> float:
        """How convincing it is. Any plain ground could pass for closed cells, so those count for little."""
        return self.numbers + float((self.cells.on_board**4).mean() * math.sqrt(self.cells.lattice.sites)) / 4

    @property
    def is_plain(self) -> bool:
        """Whether there is no point in trying other lattices on it."""
        return self.numbers >= PLAIN_NUMBERS and bool(self.cells.on_board.mean() > PLAIN_CELLS)

    @property
    def area(self) -> float:
        return math.prod(self.cells.lattice.pitches) * self.cells.lattice.sites

    def count(self, kind: int) -> int:
        return int((self.cells.chances.argmax(axis=-1) == kind).sum())

    def overlaps(self, box: Box) -> bool:
        left, top, right, bottom = self.cells.lattice.box(margin=-1)
        return left < box[2] and box[0] < right and top < box[3] and box[1] < bottom


def boards(picture: Image.Image) -> list[Board]:
    """The most convincing first."""
    found: list[Board] = []
    tried: list[Patch] = []
    tries_left = MOST_TRIES
    for patch in edges.patches(picture):
        if _is_tried(patch, tried) or _is_found(patch.box, patch.pitches, found):
            continue
        tried.append(patch)
        start = _probed(picture, patch)
        board = start and not _is_found(start.box(), start.pitches, found) and _grown(picture, start)
        tries_left -= 1
        if board:
            found.append(board)
            tries_left = min(tries_left, TRIES_AFTER_A_BOARD) if board.numbers else tries_left
        if tries_left == 0 or (patch.strength < WEAK and any(board.is_plain for board in found)):
            break
    return sorted(found, key=lambda board: -board.weight)


def _is_found(box: Box, pitches: tuple[float, float], found: list[Board]) -> bool:
    return any(
        board.overlaps(box) and (board.is_plain or _are_alike(board.sheet.lattice.pitches, pitches)) for board in found
    )


def _are_alike(pitches: tuple[float, float], others: tuple[float, float]) -> bool:
    return all(math.isclose(pitch, other, rel_tol=SAME_PITCH) for pitch, other in zip(pitches, others))


def _is_tried(patch: Patch, tried: list[Patch]) -> bool:
    alike = [other for other in tried if _are_alike(other.pitches, patch.pitches)]
    reach = 0.6 * (patch.box[2] - patch.box[0])
    return len(alike) >= TRIES_A_PITCH or any(math.dist(patch.box[:2], other.box[:2]) < reach for other in alike)


def _probed(picture: Image.Image, patch: Patch) -> Lattice | None:
    """A few sites in the patch's middle, in whichever phase looks most like cells, if any does."""
    phases = []
    for axis in edges.fitted(picture, patch.box, patch.pitches, SAME_PITCH):
        first = (axis.cells - PROBE) // 2
        phases.append([axis.part(first, PROBE), axis.part(first + 0.5, PROBE)])
    sheets = [labelled(picture, Lattice(x, y)) for x, y in itertools.product(*phases)]
    best = max(sheets, key=lambda sheet: sheet.on_board.mean())
    box = _largest_box(best)
    return best.part(*box).lattice if box and best.on_board.mean() > PROMISING else None


def _grown(picture: Image.Image, lattice: Lattice) -> Board | None:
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
        if (
            set(reach) == {MARGIN}
            and all(board.margins)
            and np.allclose(cells.box(), lattice.box(), atol=min(cells.pitches) / 2)
        ):
            break
        lattice = cells
        lengths = [cells.y.cells, cells.x.cells] * 2
        reach = [MARGIN if margin else max(length, LEAP) for margin, length in zip(board.margins, lengths)]
    return board if min(cells.x.cells, cells.y.cells) >= LEAST_SIDE else None


def _refitted(picture: Image.Image, lattice: Lattice) -> Lattice:
    """Fitted to the edges in these sites alone. The more there are, the less their pitch can be out."""
    slack = min(SAME_PITCH / 2, 0.4 / max(lattice.x.cells, lattice.y.cells))
    closer = edges.fitted(picture, lattice.box(margin=0.2), lattice.pitches, slack)
    return Lattice(*(axis.in_step_with(old) for axis, old in zip(closer, lattice)))


def _widened(axis: Axis, before: int, after: int, length: int) -> Axis:
    return axis.part(-before, before + axis.cells + after).within(length)


def _gains(sheet: Sheet) -> Array:
    """Positive for a cell. A window over the board looks like a window beside it, so that counts for nothing."""
    gains: Array = sheet.on_board - 0.55 * sheet.chances[..., network.UNSEEN] - 0.5
    return gains


def _largest_box(sheet: Sheet) -> tuple[slice, slice] | None:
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
