"""Find the board in a picture: try the network where the picture repeats, and follow the cells outward."""

from __future__ import annotations

import itertools
import math
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from sapper.engine.errors import InputError
from sapper.engine.formats.picture import network
from sapper.engine.formats.picture.lattice import Array, Axis, Box, Lattice, Patch, find_patches, fit_lattice
from sapper.engine.formats.picture.network import Predictions, predict, predict_again
from sapper.engine.limits import MAX_SIDE
from sapper.engine.position import SIDES

CONVINCING_NUMBERS, CONVINCING_CELLS = 6, 0.98
"""No wrong lattice gives so many clear numbers together with such a mean chance of cells."""
SURELY_UNTOUCHED = 0.99
"""A board with no number needs this chance of closed cells, since only its look tells it from squared paper."""
MOST_OBLONG = 1.7
"""The cells of such a board may be this many times as long as wide. Beyond that, some lines were missed."""

MOST_TRIES, TRIES_AFTER_A_BOARD, TRIES_A_PITCH = 30, 5, 7
"""Limits on the patches that are tried. The last keeps a large spreadsheet from using up every try."""
WEAK = 0.3
"""Once a board is found, a patch that repeats less than this is not worth a try."""
CLEAR_GRID = 0.5
"""A patch that repeats so strongly is some kind of grid."""
LEAST_PITCH, MOST_ENLARGED = 12, 500_000
"""A picture with fewer pixels than the second is searched again at twice its size, in case its cells are too small."""
PROBE = 6
"""A try looks at so many squares each way."""
PROMISING = 0.2
"""The share of those squares that must look like cells. The smallest board fills a quarter of them."""
SAME_PITCH = 0.04
RIVAL = 0.5
"""A second board of this share of the first's area could as well be the one that is meant."""
MOST_PREDICTED_AGAIN = 3000
"""A board of more squares is predicted only once, since it has enough cells to compare with each other."""

MARGIN = 2
"""So many squares are predicted past a board, to see that it ends."""
LEAST_STEP = 8
"""Where it does not end, at least so many more are predicted."""
MOST_ROUNDS = 12
"""Each round of growing can double a board's size, so this is ample."""
MOST_WITHOUT_NUMBERS = 1000
"""An area of more squares, which has no number and is not clearly all cells, is a desktop."""
LEAST_SIDE = 3
SLACK, DRIFT = 0.02, 0.4
"""A closer fit may change a pitch by the first share, or move a board's end by the second of a cell, if less."""


class BoardArea(NamedTuple):
    """A board is a box of rows and columns on a lattice."""

    predictions: Predictions
    """They cover some squares around the board too."""
    rows: slice
    columns: slice

    @property
    def cells(self) -> Predictions:
        return self.predictions.part(self.rows, self.columns)

    @property
    def lines_beyond(self) -> list[int]:
        """Count the lines of squares that were predicted past each side."""
        x, y = self.predictions.lattice
        return [self.rows.start, x.cells - self.columns.stop, y.cells - self.rows.stop, self.columns.start]

    def beyond(self) -> list[Array]:
        """Return the chances of the line of squares that lies just past each side."""
        rows, columns, chances = self.rows, self.columns, self.predictions.chances
        above, right = max(rows.start - 1, 0), min(columns.stop, chances.shape[1] - 1)
        below, left = min(rows.stop, chances.shape[0] - 1), max(columns.start - 1, 0)
        return [chances[above, columns], chances[rows, right], chances[below, columns], chances[rows, left]]

    @property
    def numbers(self) -> float:
        """Count the cells that show a number above 0. Ruled paper has blanks too, but only a game has these."""
        return float((self.cells.chances[..., 1:9].max(axis=-1) > 0.9).sum())

    @property
    def score(self) -> float:
        """Score how much this looks like a board. Any plain area could pass for closed cells, so they add little."""
        return self.numbers + float((self.cells.cell_chances**4).mean() * math.sqrt(self.cells.lattice.squares)) / 4

    @property
    def is_convincing(self) -> bool:
        """Say whether this is so clearly a board that no other lattice need be tried here."""
        return self.numbers >= CONVINCING_NUMBERS and bool(self.cells.cell_chances.mean() > CONVINCING_CELLS)

    @property
    def is_untouched(self) -> bool:
        """Say whether every cell is closed, and there are clearly no cells around them."""
        closed = self.cells.chances[..., network.CLOSED : network.HIDDEN].sum(axis=-1)
        around = max(line[:, : network.OUTSIDE].sum(axis=1).mean() for line in self.beyond())
        narrow, wide = sorted(self.cells.lattice.pitches)
        return bool(closed.mean() > SURELY_UNTOUCHED and around < 0.5 and wide < MOST_OBLONG * narrow)

    @property
    def has_other_symbols(self) -> bool:
        """Say whether the board has flags, but dots or pictures where its numbers should be."""
        return self.count(network.FLAG) > 0 and self.count(network.HIDDEN) >= CONVINCING_NUMBERS

    @property
    def area(self) -> float:
        return math.prod(self.cells.lattice.pitches) * self.cells.lattice.squares

    def count(self, kind: int) -> int:
        return int((self.cells.chances.argmax(axis=-1) == kind).sum())

    def overlaps(self, box: Box) -> bool:
        left, top, right, bottom = self.cells.lattice.box(margin=-0.5)
        return left < box[2] and box[0] < right and top < box[3] and box[1] < bottom


def find_board(picture: Image.Image) -> BoardArea:
    found = [board for board in _boards(picture) if board.numbers or board.is_untouched or board.has_other_symbols]
    if not found:
        raise InputError(f"no Minesweeper board found in this picture: {_why_no_board(picture)}")
    best = max(found, key=lambda board: board.score)
    for other in found:
        if other.is_convincing and other.area > RIVAL * best.area and not best.overlaps(other.cells.lattice.box()):
            raise InputError("this picture holds more than one board: crop it to the one that you mean")
    if best.predictions.lattice.squares > MOST_PREDICTED_AGAIN:
        return best
    return best._replace(predictions=predict_again(picture, best.predictions))


def _why_no_board(picture: Image.Image) -> str:
    if picture.width * picture.height < MOST_ENLARGED:
        enlarged = _boards(ImageOps.scale(picture, 2))
        if any(board.is_convincing and min(board.cells.lattice.pitches) < 2 * LEAST_PITCH for board in enlarged):
            return f"its cells are under {LEAST_PITCH} pixels wide. Zoom in, and take another screenshot"
    if any(patch.strength > CLEAR_GRID for patch in find_patches(picture)):
        return "its grid is another game, a table or an unknown skin. Type the position as text"
    return f"no upright grid of at least {LEAST_SIDE}x{LEAST_SIDE} cells can be made out. Show more of the board"


def _boards(picture: Image.Image) -> list[BoardArea]:
    found: list[BoardArea] = []
    tried: list[Patch] = []
    tries_left = MOST_TRIES
    for patch in find_patches(picture):
        has_room = all(LEAST_SIDE * pitch <= length for pitch, length in zip(patch.pitches, picture.size))
        if not has_room or _is_tried(patch, tried) or _is_found(patch.box, patch.pitches, found):
            continue
        tried.append(patch)
        start = _probe(picture, patch)
        board = start and not _is_found(start.box(), start.pitches, found) and _grow(picture, start)
        tries_left -= 1
        if board:
            found.append(board)
            tries_left = min(tries_left, TRIES_AFTER_A_BOARD) if board.numbers else tries_left
        if tries_left == 0 or (patch.strength < WEAK and any(board.is_convincing for board in found)):
            break
    return found


def _is_found(box: Box, pitches: tuple[float, float], found: list[BoardArea]) -> bool:
    here = [board for board in found if board.overlaps(box)]
    return any(board.is_convincing or _are_alike(board.cells.lattice.pitches, pitches) for board in here)


def _are_alike(pitches: tuple[float, float], others: tuple[float, float]) -> bool:
    return all(math.isclose(pitch, other, rel_tol=SAME_PITCH) for pitch, other in zip(pitches, others))


def _is_tried(patch: Patch, tried: list[Patch]) -> bool:
    alike = [other for other in tried if _are_alike(other.pitches, patch.pitches)]
    reach = 0.6 * (patch.box[2] - patch.box[0])
    return len(alike) >= TRIES_A_PITCH or any(math.dist(patch.box[:2], other.box[:2]) < reach for other in alike)


def _probe(picture: Image.Image, patch: Patch) -> Lattice | None:
    """Return a few cells in the patch's middle, at whichever offset looks most like cells, if any does."""
    phases = []
    for axis, length in zip(fit_lattice(picture, patch.box, patch.pitches, SAME_PITCH), picture.size):
        first = (axis.cells - PROBE) // 2
        phases.append([axis.part(first + phase, PROBE).within(length) for phase in (0, 0.5)])
    candidates = [predict(picture, Lattice(x, y)) for x, y in itertools.product(*phases)]
    best = max(candidates, key=lambda predictions: predictions.cell_chances.mean())
    box = _largest_box(best)
    return best.part(*box).lattice if box and best.cell_chances.mean() > PROMISING else None


def _grow(picture: Image.Image, lattice: Lattice) -> BoardArea | None:
    """Extend these cells to their whole board. Stop when a closer fit and a wider look change nothing."""
    reach = [MARGIN] * len(SIDES)
    for _ in range(MOST_ROUNDS):
        x, y = lattice = _refitted(picture, lattice)
        top, right, bottom, left = reach
        wider = Lattice(_widened(x, left, right, picture.width), _widened(y, top, bottom, picture.height))
        predictions = predict(picture, wider)
        box = _joined_box(predictions, lattice)
        if box is None:
            return None
        board = BoardArea(predictions, *box)
        cells = board.cells.lattice
        if max(cells.x.cells, cells.y.cells) > MAX_SIDE:
            return board
        is_vague = not board.numbers and board.cells.cell_chances.mean() < CONVINCING_CELLS
        if is_vague and cells.squares > MOST_WITHOUT_NUMBERS:
            return None
        is_the_same = np.allclose(cells.box(), lattice.box(), atol=min(cells.pitches) / 2)
        if is_the_same and all(board.lines_beyond) and max(reach) == MARGIN:
            break  # the network is surest with a narrow margin
        lattice = cells
        lengths = [cells.y.cells, cells.x.cells] * 2
        reach = [MARGIN if margin else max(length, LEAST_STEP) for margin, length in zip(board.lines_beyond, lengths)]
    return board if min(cells.x.cells, cells.y.cells) >= LEAST_SIDE else None


def _refitted(picture: Image.Image, lattice: Lattice) -> Lattice:
    """Fit the lattice again to the edges inside it. The more squares it has, the less its pitch can be out."""
    slack = min(SLACK, DRIFT / max(lattice.x.cells, lattice.y.cells))
    closer = fit_lattice(picture, lattice.box(margin=0.2), lattice.pitches, slack)
    return Lattice(*(axis.in_step_with(old) for axis, old in zip(closer, lattice)))


def _widened(axis: Axis, before: int, after: int, length: int) -> Axis:
    return axis.part(-before, before + axis.cells + after).within(length)


def _gains(predictions: Predictions) -> Array:
    """Score each square, above 0 for a cell. A window over the board looks like one beside it, so it scores 0."""
    gains: Array = predictions.cell_chances - 0.55 * predictions.chances[..., network.HIDDEN] - 0.5
    return gains


def _largest_box(predictions: Predictions) -> tuple[slice, slice] | None:
    """Return the rows and columns in which cells most outnumber other squares."""
    gains = _gains(predictions)
    rows = _best_run(np.maximum(gains, 0).sum(axis=1) - 0.5)
    for _ in range(2):
        columns = _best_run(gains[rows].sum(axis=0))
        rows = _best_run(gains[:, columns].sum(axis=1))
    return (rows, columns) if min(gains[rows, columns].shape) >= 2 else None


def _joined_box(predictions: Predictions, known: Lattice) -> tuple[slice, slice] | None:
    """Return the lines of cells that adjoin the known ones. Beyond a frame, a plain page can pass for more."""
    gains = _gains(predictions)
    columns, rows = (axis.span_of(part) for axis, part in zip(predictions.lattice, known))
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
