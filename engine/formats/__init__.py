"""Reading a board by its content, and writing one. `table` lists the formats, and each has a module."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from sapper.engine.errors import InputError, as_list, wrong_type
from sapper.engine.formats.decoding import Source
from sapper.engine.formats.reading import Options, Reading
from sapper.engine.formats.table import FORMATS
from sapper.engine.layout import Layout
from sapper.engine.limits import MAX_BOARDS, MAX_FILE_CELLS, too_many_boards
from sapper.engine.position import Position

__all__ = ["FORMATS", "Options", "Reading", "is_one_liner", "read", "read_layout", "read_position"]


def read(data: bytes | str, options: Options | None = None) -> list[Reading]:
    """Every board in a file's content; there is at least one. A format that is named is the only one tried."""
    options = options or Options()
    source = Source(data)
    if not data or data.isspace():
        raise InputError("no board found: the input is empty")
    name = options.format or next(name for name, each in FORMATS.items() if each.recognises(source))
    readings, cells = [], 0
    for reading in FORMATS[name].read(source, options):
        readings.append(reading)
        cells += reading.board.grid.size
        if cells > MAX_FILE_CELLS or len(readings) > MAX_BOARDS:
            raise too_many_boards()
    if not readings:
        raise InputError(f"no board found in this as {name}")
    return readings


def read_position(
    data: bytes | str | Iterable[Any], total_mines: int | None = None, *, closed: str | None = None
) -> Position:
    """The first position in a file's content, or the one in a list or an array of rows, in any symbols.

    A total given here stands in place of any that the content has. `closed` is the symbol for a closed cell.
    """
    if closed is not None and not isinstance(closed, str):
        raise wrong_type("text for the closed symbol", closed)
    board = _first(data, Options("position", closed=closed, total=total_mines))
    if not isinstance(board, Position):
        raise InputError("this is a layout, not a position")
    return board if total_mines is None else Position(board.rows, total_mines, board.cropped)


def read_layout(data: bytes | str | Iterable[Any]) -> Layout:
    """The first layout in a file's content, or the one in a list or an array of rows."""
    board = _first(data, Options("layout"))
    if not isinstance(board, Layout):
        raise InputError("this is a position, not a layout")
    return board


def is_one_liner(argument: str) -> bool:
    """Whether this is a link or an ID, which can stand in place of a file's name."""
    return any(each.looks_like(argument) for each in FORMATS.values())


def _first(data: bytes | str | Iterable[Any], options: Options) -> Position | Layout:
    if isinstance(data, (bytes, bytearray, memoryview, str)):
        return read(data if isinstance(data, str) else bytes(data), options)[0].board
    from sapper.engine.formats import json_grid

    rows = data if isinstance(data, dict) else as_list(data, "text, bytes or rows")
    return json_grid.board_in(_as_lists(rows), options).board


def _as_lists(value: Any, depth: int = 2) -> Any:
    """Arrays, tuples and NumPy's numbers as the lists and numbers that JSON has."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if depth and isinstance(value, (list, tuple)):
        return [_as_lists(each, depth - 1) for each in value]
    return value
