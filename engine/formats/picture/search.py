"""Finding the board in a picture: try the network where the picture repeats, and follow its cells outward."""

from __future__ import annotations

import itertools
import math

from PIL import Image

from sapper.engine.errors import InputError
from sapper.engine.formats.picture import edges
from sapper.engine.formats.picture.board import Board
from sapper.engine.formats.picture.edges import Patch
from sapper.engine.formats.picture.growth import LEAST_SIDE, grown, largest_box
from sapper.engine.formats.picture.lattice import Box, Lattice
from sapper.engine.formats.picture.sheet import labelled, looked_at_again

MOST_TRIES, TRIES_AFTER_A_BOARD, TRIES_A_PITCH = 30, 5, 7
"""Patches that the network is tried on. The last keeps a large spreadsheet from using them all up."""
WEAK = 0.3
"""Once a board is found, a patch that repeats less than this is not worth a try."""
PROBE = 6
"""Sites across such a try."""
PROMISING = 0.3
"""The share of those that must look like cells."""
SAME_PITCH = 0.04
RIVAL = 0.5
"""A second board of this share of the first's area could as well be the one that is meant."""
MOST_LOOKED_AT_AGAIN = 3000
"""Sites. A larger board has witnesses enough among its own cells."""


def the_board(picture: Image.Image) -> Board:
    found = [board for board in _boards(picture) if board.numbers or board.is_untouched or board.has_other_symbols]
    if not found:
        raise InputError(
            "no Minesweeper board found in this picture: if it has a grid, that is another game or a table, "
            "or its cells are tilted, six-sided or under 12 pixels. You can type the position as text"
        )
    best = max(found, key=lambda board: board.weight)
    for other in found:
        if other.is_plain and other.area > RIVAL * best.area and not best.overlaps(other.cells.lattice.box()):
            raise InputError("this picture holds more than one board: crop it to the one that you mean")
    if best.sheet.lattice.sites > MOST_LOOKED_AT_AGAIN:
        return best
    return best._replace(sheet=looked_at_again(picture, best.sheet))


def _boards(picture: Image.Image) -> list[Board]:
    found: list[Board] = []
    tried: list[Patch] = []
    tries_left = MOST_TRIES
    for patch in edges.patches(picture):
        has_room = all(LEAST_SIDE * pitch <= length for pitch, length in zip(patch.pitches, picture.size))
        if not has_room or _is_tried(patch, tried) or _is_found(patch.box, patch.pitches, found):
            continue
        tried.append(patch)
        start = _probed(picture, patch)
        board = start and not _is_found(start.box(), start.pitches, found) and grown(picture, start)
        tries_left -= 1
        if board:
            found.append(board)
            tries_left = min(tries_left, TRIES_AFTER_A_BOARD) if board.numbers else tries_left
        if tries_left == 0 or (patch.strength < WEAK and any(board.is_plain for board in found)):
            break
    return found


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
    for axis, length in zip(edges.fitted(picture, patch.box, patch.pitches, SAME_PITCH), picture.size):
        first = (axis.cells - PROBE) // 2
        phases.append([axis.part(first + phase, PROBE).within(length) for phase in (0, 0.5)])
    sheets = [labelled(picture, Lattice(x, y)) for x, y in itertools.product(*phases)]
    best = max(sheets, key=lambda sheet: sheet.on_board.mean())
    box = largest_box(best)
    return best.part(*box).lattice if box and best.on_board.mean() > PROMISING else None
