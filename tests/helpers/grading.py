"""Grading the reader of pictures against the truth, for the tests and the benchmark alike."""

import io
import itertools
import math
import random
from typing import NamedTuple

import numpy as np
from PIL import ImageOps

from sapper.engine import InputError, Position
from sapper.engine.formats import read
from sapper.engine.formats.observation import NO_CONDITION
from sapper.engine.formats.reading import Options
from sapper.engine.position import CLOSED, FLAG, SIDES
from sapper.solver.analysis.answer import answers
from sapper.solver.analysis.verdict import Wanted, analyze
from sapper.solver.core import clock

from painter.games import AS_READ
from painter.scenes import UNSEEN, invent

SECONDS = 20
MARGINS = ("white", "white", "black", "#313338", "#c0c0c0", "#808080")
"""These are the colours of light and dark pages, and two greys that games use too."""
FAULTS = ("unsound", "false wall", "wrong total", "wrong cell")


class Truth(NamedTuple):
    rows: list | None
    """The whole board, or as much of it as is known. It is None where the picture holds no board."""
    total: int | None = None
    cropped: tuple = ()
    """The board goes on past these sides of `rows`."""
    shown: tuple | None = None
    """The left, top, right and bottom of what the picture shows, in cells. By default it shows all the rows."""
    hidden_open: frozenset = frozenset()
    """The column and row of each open cell that is `UNSEEN` in the rows. It proves nothing, but is no move either."""


class Grade(NamedTuple):
    outcome: str
    """It is `answered` for a verdict, `asked` for a question about unsure cells, or `refused`."""
    faults: dict
    """Each of `FAULTS` that was found, with its details."""
    detail: str = ""
    is_exact: bool = False
    """Every whole cell in the picture was read, and read rightly."""
    is_whole: bool = False
    """All four sides were taken for walls."""
    has_total: bool = False
    has_safe_cell: bool = False
    has_counter: bool = False
    """The counter was read, as a total or as possible totals."""


def invented(seed, fonts, kind):
    """Return the file, the truth and the skin's family.

    The kind is one of the painter's, a `crop` of a whole board, or a whole board that is `marked` or `homemade`.
    """
    varied = kind in ("marked", "phone", "scrap")
    shape = "whole" if kind in ("crop", "marked", "homemade") else kind
    scene = invent(seed, fonts, kind=shape, varied=varied, homemade=kind == "homemade")
    whole_picture = pasted(scene.picture, (0, 0, *scene.picture.size))
    if scene.symbols is None:
        return whole_picture, Truth(None), scene.family
    left, top, right, bottom = scene.board
    cells_at = (left, top, (right - left) / scene.shape[1], (bottom - top) / scene.shape[0])
    rows = ["".join(row).translate(AS_READ) for row in scene.symbols]
    hidden = (scene.symbols == UNSEEN) & np.char.isdigit(scene.game.symbols)
    hidden_open = frozenset(map(tuple, np.argwhere(hidden.T).tolist()))
    data, box = whole_picture, scene.view
    if kind == "crop":
        box, *margin = random_crop(seed, scene.picture.size, cells_at, rows)
        data = pasted(scene.picture, box, *margin)
    return data, Truth(rows, scene.game.mines, (), shown_cells(cells_at, box), hidden_open), scene.family


def shown_cells(cells_at, box):
    """Convert a box from pixels to cells. `cells_at` is the first cell's left and top, and the two pitches."""
    return tuple((box[end] - cells_at[end % 2]) / cells_at[2 + end % 2] for end in range(4))


def random_crop(seed, size, cells_at, rows):
    """Choose a box, a margin and a JPEG quality. The cuts run along the lines, near them, or through cells."""
    draw = random.Random(seed)
    stray, box = draw.choice((0, 0.25, 0.25, 0.5)), [0, 0, *size]
    for axis, cells in enumerate((len(rows[0]), len(rows))):
        length = draw.randint(min(5, cells), min(cells, 12))
        first = draw.randint(0, cells - length)
        for end, line in ((axis, first), (axis + 2, first + length)):
            if 0 < line < cells or draw.random() < 0.3:  # a crop that reaches a wall mostly takes in the frame
                place = cells_at[axis] + cells_at[axis + 2] * (line + draw.uniform(-stray, stray))
                box[end] = min(max(round(place), 0), size[axis])
    colour = draw.choice([*MARGINS, f"#{draw.randrange(1 << 24):06x}"])
    return tuple(box), draw.choice((0, 0, 8, 20, 40, 80)), colour, draw.choice((None, None, 85, 60))


def pasted(picture, box, margin=0, colour="white", quality=None):
    """Return the file of a crop on a plain margin."""
    data, page = io.BytesIO(), ImageOps.expand(picture.crop(box), margin, colour)
    page.save(data, "JPEG", quality=quality) if quality else page.save(data, "BMP")
    return data.getvalue()


def graded(data, truth):
    """Read and answer a picture as `check` does with no options, and compare both with the truth."""
    try:
        observation = read(data, Options())[0].found
    except InputError as error:
        return Grade("refused", {}, str(error)[:110])
    with clock.limit(SECONDS):
        *_, answer = answers(observation, Wanted())
    position = observation.position
    outcome = "asked" if observation.unsure and not answer.has_certain_move else "answered"
    given = {NO_CONDITION: answer.certain, **answer.conditional} if outcome == "answered" else {}
    naming = {condition: analysis for condition, analysis in given.items() if analysis.safe or analysis.mines}
    if truth.rows is None:
        return Grade(outcome, {"unsound": "there is no board"} if naming else {}, position.heading)

    corner = _corner(observation, truth)
    unproved = (name for each in naming.items() for name in _unproved(*each, corner, truth))
    faults = {
        "unsound": list(dict.fromkeys(unproved)),
        "false wall": _false_walls(position, corner, truth),
        "wrong total": _wrong_totals(observation, truth),
        "wrong cell": _wrong_cells(observation, corner, truth),
    }
    faults = {name: details for name, details in faults.items() if details}
    left, top, right, bottom = _shown(truth)
    whole_cells = (math.floor(right + 0.1) - math.ceil(left - 0.1)) * (math.floor(bottom + 0.1) - math.ceil(top - 0.1))
    is_exact = not faults and not observation.unsure and position.grid.size >= whole_cells
    has_total, has_counter = position.total_mines is not None, bool(observation.possible_totals)
    found = (not position.cropped, has_total, answer.has_certain_move, has_counter)
    return Grade(outcome, faults, position.heading, is_exact, *found)


def _shown(truth):
    width, height = len(truth.rows[0]), len(truth.rows)
    left, top, right, bottom = truth.shown or (0, 0, width, height)
    return max(left, 0), max(top, 0), min(right, width), min(bottom, height)


def _true_symbol(truth, x, y):
    """Return an empty string for a place that is off the board."""
    return truth.rows[y][x] if 0 <= y < len(truth.rows) and 0 <= x < len(truth.rows[0]) else ""


def _corner(observation, truth):
    """Find the true column and row of the first cell that was read, as the place in view where most cells match."""
    grid, (left, top, right, bottom) = observation.grid, _shown(truth)
    places = []
    for low, high in ((left, right - grid.width), (top, bottom - grid.height)):
        span = range(math.floor(min(low, high)), math.ceil(max(low, high)) + 1)
        places.append(sorted(span, key=lambda place: abs(place - (low + high) / 2)))

    def matches(corner):
        cells = ((x, y, symbol) for y, row in enumerate(observation.rows) for x, symbol in enumerate(row))
        return sum(symbol == _true_symbol(truth, corner[0] + x, corner[1] + y) for x, y, symbol in cells)

    return max(itertools.product(*places), key=matches)


def _placed(grid, corner, cell):
    x, y = grid.xy(cell)
    return corner[0] + x, corner[1] + y


def _unproved(condition, analysis, corner, truth):
    """Name the cells that are called safe or mines, and are not closed cells that the true board proves so.

    The true board is taken under the answer's condition. If that cannot hold, any closed cell follows from it.
    """
    grid, rows, total = analysis.position.grid, [row.replace(UNSEEN, CLOSED) for row in truth.rows], truth.total
    left = top = 0
    if condition.whole and _sides_that_go_on(grid, corner, truth):  # as if the board ended where the reading does
        left, top, total = max(corner[0], 0), max(corner[1], 0), None
        rows = [row[left : corner[0] + grid.width] for row in rows[top : corner[1] + grid.height]]
    total = total if condition.total is None else condition.total
    board = Position(rows, total, () if condition.whole else truth.cropped)
    with clock.limit(SECONDS):
        true = analyze(board)
    cannot_hold = condition != NO_CONDITION and true.possible is False
    unproved = []
    for cells, proved in ((analysis.safe, true.safe), (analysis.mines, true.mines)):
        proved = board.cells(CLOSED + FLAG) if cannot_hold else proved
        places = {_placed(board.grid, (left, top), cell) for cell in proved} - truth.hidden_open
        unproved += [grid.name(cell) for cell in cells if _placed(grid, corner, cell) not in places]
    return unproved


def _sides_that_go_on(grid, corner, truth):
    left, top = corner
    lines = (top, len(truth.rows[0]) - left - grid.width, len(truth.rows) - top - grid.height, left)
    return [side for side, count in zip(SIDES, lines) if count > 0 or side in truth.cropped]


def _false_walls(position, corner, truth):
    return [side for side in _sides_that_go_on(position.grid, corner, truth) if side not in position.cropped]


def _wrong_totals(observation, truth):
    """Return the totals that are given or offered for the whole board, if the true one is not among them."""
    grid, totals = observation.grid, observation.possible_totals
    is_offered = (grid.width, grid.height) == (len(truth.rows[0]), len(truth.rows)) and not truth.cropped
    is_given = observation.position.total_mines is not None
    return totals if (is_offered or is_given) and truth.total not in (None, *totals) else ()


def _wrong_cells(observation, corner, truth):
    """Describe each cell that was taken as read, and is wrong. A hidden cell may be taken as closed."""
    grid, wrong = observation.grid, []
    for cell, symbol in enumerate(observation.position.symbols):
        true = _true_symbol(truth, *_placed(grid, corner, cell))
        if cell not in observation.unsure and symbol != true and not (true == UNSEEN and symbol in CLOSED + FLAG):
            wrong.append(f"{grid.name(cell)} is {true or 'no cell'}, not {symbol}")
    return wrong[:4]
