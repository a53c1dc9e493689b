"""Grading the reader of pictures against the truth, for the tests and the benchmark alike."""

import io
import itertools
from typing import NamedTuple

import numpy as np

from sapper.engine import InputError
from sapper.engine.formats import read
from sapper.engine.observation import UnsureCells
from sapper.engine.position import SIDES

from painter.games import AS_READ
from painter.scenes import UNSEEN, invent

SLIVERS = (0.15, 0.7)
"""Where more than the first share of a line of cells shows, and less than the second, the board is plainly cut."""


class Truth(NamedTuple):
    rows: list | None
    """None where there is no whole board."""
    total: int | None = None
    cropped: tuple = ()


class Grade(NamedTuple):
    expected: str
    outcome: str
    """`right`, `asked`, `refused` or `misread`. Where there is no board to read, to refuse is right.

    A part is `overcropped` if a wall was taken for a cut, or a line beside a cut was left out. That is sound.
    """
    detail: str = ""
    has_total: bool = False


def invented(seed, fonts, kind):
    """The file, the truth and the skin's family."""
    scene = invent(seed, fonts, kind=kind)
    while kind == "part" and _truth(scene) is None:  # cut along its lines, it looks whole
        seed = f"{seed}+"
        scene = invent(seed, fonts, kind=kind)
    data = io.BytesIO()
    scene.picture.save(data, "BMP")
    return data.getvalue(), _truth(scene), scene.family


def graded(data, truth):
    is_hidden = truth.rows and UNSEEN in "".join(truth.rows)
    expected = "no whole board" if not truth.rows else "cells hidden" if is_hidden else "a board"
    try:
        position = read(data)[0].found.sure_position()
    except InputError as error:
        outcome = "asked" if isinstance(error, UnsureCells) else "refused"
        return Grade(expected, outcome if expected == "a board" else "right", str(error)[:110])
    if not truth.rows:
        return Grade(expected, "right" if position.cropped else "misread", position.heading)
    fault = _fault(position, truth)
    if fault and truth.cropped and _is_within(position, truth):
        return Grade(expected, "overcropped", position.heading)
    return Grade(expected, "misread" if fault else "right", fault, position.total_mines is not None)


def _fault(position, truth):
    if (position.grid.height, position.grid.width) != np.shape([list(row) for row in truth.rows]):
        return f"{position.heading}, not {len(truth.rows[0])}x{len(truth.rows)}"
    if position.cropped != truth.cropped:
        return f"{position.heading}, not cropped {truth.cropped}"
    wrong = [
        f"{position.grid.name(cell)} is {true}, not {read}"
        for cell, (read, true) in enumerate(zip(position.symbols, "".join(truth.rows)))
        if read != true
    ]
    if not wrong and truth.total is not None and position.total_mines not in (None, truth.total):
        return f"the total is {truth.total}, not {position.total_mines}"
    return "; ".join(wrong[:4])


def _is_within(position, truth):
    """Whether the cells are somewhere in the true ones, with every side cropped that has more beyond it."""
    height, width = position.grid.height, position.grid.width
    spare_rows, spare_columns = len(truth.rows) - height, len(truth.rows[0]) - width
    for top, left in itertools.product(range(spare_rows + 1), range(spare_columns + 1)):
        left_out = (top, spare_columns - left, spare_rows - top, left)
        goes_on = {side for side, lines in zip(SIDES, left_out) if lines or side in truth.cropped}
        rows = [row[left : left + width] for row in truth.rows[top : top + height]]
        if rows == list(position.rows) and goes_on <= set(position.cropped):
            return True
    return False


def _truth(scene):
    """None if a cut leaves it open to debate what the board is."""
    if scene.symbols is None:
        return Truth(None)
    left, top, right, bottom = scene.board
    pitches = np.tile(((right - left) / scene.shape[1], (bottom - top) / scene.shape[0]), 2)
    lost = np.abs(np.subtract(scene.view, scene.board)) / pitches
    is_cut = lost > 1 - SLIVERS[1]
    if any(not SLIVERS[0] < -share % 1 < SLIVERS[1] for share in lost[lost > 0.2]):
        return None
    left, top, right, bottom = (np.ceil(lost) * is_cut).astype(int)
    shown = scene.symbols[top : scene.shape[0] - bottom, left : scene.shape[1] - right]
    cropped = tuple(side for side, cut in zip(SIDES, np.roll(is_cut, -1)) if cut)
    return Truth(["".join(row).translate(AS_READ) for row in shown], None if cropped else scene.mines, cropped)
