"""Screenshots of the classic Windows look: find the lattice, read its cells, then read the counter."""

from __future__ import annotations

import io
import warnings

from PIL import Image

from sapper.engine.errors import InputError
from sapper.engine.formats.decoding import Source
from sapper.engine.formats.picture.board import Found, find_board
from sapper.engine.formats.picture.cells import UNSURE
from sapper.engine.formats.picture.counter import read_counter
from sapper.engine.formats.reading import Options, Reading
from sapper.engine.grid import Grid
from sapper.engine.limits import MAX_PIXELS
from sapper.engine.position import Position

_INSTEAD = "Take a sharper screenshot of the whole board, or type the position as text"


def read(source: Source, options: Options) -> list[Reading]:
    picture = _opened(source.binary)
    found = find_board(picture)
    if found is None:
        raise InputError(
            "no board found in this picture: sapper knows only the classic grey Windows look, "
            f"at 12 pixels a cell or more. {_INSTEAD}"
        )
    if found.cut_off:
        raise InputError(f"the board seems to be cut off or covered at its {found.cut_off}. {_INSTEAD}")
    grid = Grid(len(found.rows[0]), len(found.rows))
    _check_sure(grid, found)
    flags = sum(row.count("F") for row in found.rows)
    counter = read_counter(picture, found.lattice)
    if counter is None or counter + flags < 0:
        total, counted = None, "no mine counter could be read, so add --mines N"
    else:
        total, counted = (
            counter + flags,
            f"the counter shows {counter}, so with {flags} flagged the total is {counter + flags}",
        )
    notes = [f"read a {grid} board; {counted}"]
    if found.at_edge:
        notes.append(f"the board runs to the picture's {found.at_edge} edge, and is taken to end there")
    return [Reading(Position(found.rows, total), tuple(notes), pictured=True)]


def _opened(data: bytes) -> Image.Image:
    too_large = InputError(f"the picture is too large: the limit is {MAX_PIXELS:,} pixels")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            picture = Image.open(io.BytesIO(data), formats=["PNG", "JPEG"])
            if picture.width * picture.height <= MAX_PIXELS and max(picture.size) <= 30_000:
                picture.load()
                return picture if picture.mode == "RGB" else picture.convert("RGB")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise InputError("the picture is damaged, or is not a PNG or a JPEG") from None
    raise too_large


def _check_sure(grid: Grid, found: Found) -> None:
    """A blank beside a closed cell would have opened it, so it is more likely a closed cell held down."""
    symbols = "".join(found.rows)
    unsure = [
        cell
        for cell, symbol in enumerate(symbols)
        if symbol == UNSURE or (symbol == "0" and any(symbols[near] == "?" for near in grid.neighbours[cell]))
    ]
    if unsure:
        more = f" and {len(unsure) - 8} more" if len(unsure) > 8 else ""
        raise InputError(
            f"on this {grid} board, {' '.join(grid.names(unsure[:8]))}{more} cannot be read for certain "
            f"as the classic Windows look. {_INSTEAD}"
        )
