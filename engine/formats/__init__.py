"""Reading a board from a file of any format. `table` lists the formats."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from sapper.engine.errors import InputError, as_integer, as_list, as_switch, attempt, or_raise, wrong_type
from sapper.engine.formats.decoding import Source
from sapper.engine.formats.reading import Kind, Options, Reading
from sapper.engine.formats.table import FORMATS
from sapper.engine.grid import Grid
from sapper.engine.labels import OWN_LABELS
from sapper.engine.layout import Layout
from sapper.engine.limits import MAX_BOARDS, MAX_FILE_CELLS, too_many_boards
from sapper.engine.observation import Observation
from sapper.engine.position import SIDES, Position, mine_total

__all__ = ["FORMATS", "Options", "Reading", "read", "read_each", "read_layout", "read_position"]


def read(data: bytes | str, options: Options | None = None) -> list[Reading]:
    """Return every board in a file's content, or raise the first error."""
    return list(map(or_raise, read_each(data, options or Options())))


def read_each(data: bytes | str, options: Options) -> list[Reading | InputError]:
    """Return every board in a file's content, or the error in its place. If a format is named, no other is tried."""
    source = Source(data)
    if not data or data.isspace():
        raise InputError("no board found: the input is empty")
    name = options.format or next(name for name, each in FORMATS.items() if each.recognises(source))
    if options.closed is not None and not FORMATS[name].has_symbols:
        raise InputError(f"{options.spelled('closed', options.closed)} is for a grid of text, and this is {name}")
    found: list[Reading | InputError] = []
    cells = 0
    for each in FORMATS[name].read(source, options):
        found.append(each if isinstance(each, InputError) else attempt(_of_the_given_size, each, options))
        cells += 0 if isinstance(each, InputError) else each.found.grid.size
        if cells > MAX_FILE_CELLS or len(found) > MAX_BOARDS:
            raise too_many_boards()
    if not found:
        raise InputError(f"no board found in this as {name}")
    if options.reading not in (None, 1) and all(isinstance(each, Reading) and not each.was_picked for each in found):
        raise InputError(f"{options.spelled('reading', options.reading)} was given, but there is only one reading")
    return found


def _of_the_given_size(reading: Reading, options: Options) -> Reading:
    if options.size not in (None, grid := reading.found.grid):
        raise InputError(f"{options.spelled('size', str(options.size))} was given, but the board is {grid}")
    return reading


def read_position(
    data: bytes | str | Iterable[Any],
    total_mines: int | None = None,
    *,
    whole: bool = False,
    cropped: bool = False,
    closed: str | None = None,
    size: str | None = None,
    reading: int | None = None,
) -> Position:
    """Return the first position in a file's content, or the one in a list or an array of rows, in any symbols.

    A total given here stands in place of any that the content has. `whole` says that every side of the grid is a wall,
    and `cropped` that none is known to be. The rest settle how a text is read, and an error says when one is needed.
    """
    whole, cropped = as_switch("whole", whole), as_switch("cropped", cropped)
    if whole and cropped:
        raise InputError("whole cannot be used with cropped")
    total = None if total_mines is None else mine_total(total_mines)
    cut_sides = SIDES if cropped else ()
    found = _first(data, _options("position", closed, size, reading)._replace(total=total, cropped=cut_sides))
    if not isinstance(found, Observation):
        raise InputError("this is a layout, not a position")
    found = replace(found, labels=OWN_LABELS)
    return found.narrowed(cut_sides=cut_sides if whole or cropped else None, total=total).sure_position()


def read_layout(
    data: bytes | str | Iterable[Any], *, closed: str | None = None, size: str | None = None, reading: int | None = None
) -> Layout:
    """Return the first layout in a file's content, or the one in a list or an array of rows."""
    board = _first(data, _options("layout", closed, size, reading))
    if not isinstance(board, Layout):
        raise InputError("this is a position, not a layout")
    return board


def _options(want: Kind, closed: str | None, size: str | None, reading: int | None) -> Options:
    if closed is not None and not isinstance(closed, str):
        raise wrong_type("text for the closed symbol", closed)
    grid = None if size is None else Grid.parse(str(size))
    number = None if reading is None else as_integer(reading, "a whole number for the reading")
    return Options(want, closed=closed, size=grid, reading=number, in_python=True)


def is_one_liner(argument: str) -> bool:
    """Tell whether this is a link or an ID, which can stand in place of a file's name."""
    return any(each.is_line(argument) for each in FORMATS.values())


def is_picture(data: bytes) -> bool:
    return FORMATS["screenshot"].recognises(Source(data))


def _first(data: bytes | str | Iterable[Any], options: Options) -> Observation | Layout:
    if isinstance(data, (bytes, bytearray, memoryview, str)):
        return or_raise(read_each(data if isinstance(data, str) else bytes(data), options)[0]).found
    from sapper.engine.formats import json_grid

    rows = data if isinstance(data, dict) else as_list(data, "text, bytes or rows")
    return or_raise(json_grid.board_in(_as_lists(rows), options, "")).found


def _as_lists(value: Any, depth: int = 2) -> Any:
    """Turn arrays, tuples and NumPy's numbers into the lists and numbers that JSON has."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if depth and isinstance(value, (list, tuple)):
        return [_as_lists(each, depth - 1) for each in value]
    return value
