"""MBF layouts, as bytes or as pairs of hex digits.

The bytes are the width, the height and the mine count (two, high first), and then x and y for each mine.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from sapper.engine.errors import InputError
from sapper.engine.formats.reading import Options, Reading
from sapper.engine.formats.source import Line, Source
from sapper.engine.grid import Grid
from sapper.engine.layout import Layout


def looks_like(data: bytes) -> bool:
    # There is no magic number, so the length must be what the count implies, and the mines on the board.
    return _has_its_length(data) and max(data[4::2], default=0) < data[0] and max(data[5::2], default=0) < data[1]


def _has_its_length(data: bytes) -> bool:
    return len(data) >= 4 and len(data) == 4 + 2 * int.from_bytes(data[2:4], "big")


def recognises(source: Source) -> bool:
    return isinstance(source.data, bytes) and looks_like(source.data)


def read(source: Source, options: Options) -> list[Reading]:
    return [Reading(layout_in(source.binary))]


def layout_in(data: bytes) -> Layout:
    if not _has_its_length(data):
        raise InputError(f"an MBF board has 4 bytes and then 2 for each mine, which {len(data)} bytes do not match")
    return layout_of(Grid(data[0], data[1]), zip(data[4::2], data[5::2]))


def layout_of(grid: Grid, places: Iterable[tuple[int, int]]) -> Layout:
    """Return the layout with a mine at each x and y."""
    mines: set[int] = set()
    for number, (x, y) in enumerate(places, 1):
        if not grid.holds(x, y):
            raise InputError(f"mine {number}, at x={x} y={y}, is outside the {grid} board")
        if grid.at(x, y) in mines:
            raise InputError(f"mine {number}, at {grid.name(grid.at(x, y))}, is listed twice")
        mines.add(grid.at(x, y))
    return Layout(grid, frozenset(mines))


def write(layout: Layout) -> bytes:
    grid = layout.grid
    if max(grid.width, grid.height) > 255:
        raise InputError(f"MBF holds sides of up to 255, not {grid}")
    places = bytes(side for mine in sorted(layout.mines) for side in grid.xy(mine))
    return bytes([grid.width, grid.height]) + len(layout.mines).to_bytes(2, "big") + places


def write_hex(layout: Layout) -> str:
    return write(layout).hex(" ")


def is_hex(text: str) -> bool:
    # Digits could be a row of cells, so they count only in spaced pairs, or if they make a whole board.
    pairs = set(text.split())
    are_spaced = len(pairs) > 3 and all(re.fullmatch("[0-9a-fA-F]{2}", pair) for pair in pairs)
    return are_spaced or _is_whole_hex(text)


def read_hex(text: str) -> Layout:
    try:
        data = bytes.fromhex(text)
    except ValueError:
        raise InputError("expected pairs of hex digits") from None
    return layout_in(data)


def unwrapped_hex(lines: list[Line]) -> list[Line]:
    """Join spaced hex that is wrapped over several lines. Return any other lines as they are."""
    written = [line for line in lines if line.text]
    whole = " ".join(line.text for line in written)
    is_wrapped = len(written) > 1 and " " in written[0].text and _is_whole_hex(whole)
    return [Line(written[0].number, whole)] if is_wrapped else lines


def _is_whole_hex(text: str) -> bool:
    try:
        return looks_like(bytes.fromhex(text))
    except ValueError:
        return False
