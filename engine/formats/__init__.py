"""Everything about files. `registry` lists the formats that are read, and `writers` those that are written."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from sapper.engine.errors import InputError, as_count, as_integer, as_list, as_switch, attempt, or_raise, wrong_type
from sapper.engine.formats.observation import Observation
from sapper.engine.formats.own_text import read_own_text
from sapper.engine.formats.reading import Kind, Options, Reading
from sapper.engine.formats.registry import FORMATS, Format, format_of
from sapper.engine.formats.source import Source
from sapper.engine.grid import Grid
from sapper.engine.labels import OWN_LABELS
from sapper.engine.layout import Layout
from sapper.engine.limits import MAX_BOARDS, MAX_FILE_CELLS, too_many_boards
from sapper.engine.position import SIDES, Position

if TYPE_CHECKING:
    from sapper.engine.record import Record

REPLAY_SUFFIXES = tuple(f".{name}" for name, each in FORMATS.items() if each.is_replay)
_GAME_FORMATS = [each for name, each in FORMATS.items() if each.is_replay or name == "record"]


def read(data: bytes | str, options: Options | None = None) -> list[Reading]:
    """Return every board in a file's content, or raise the first error."""
    return list(map(or_raise, read_each(data, options or Options())))


def read_each(data: bytes | str, options: Options) -> list[Reading | InputError]:
    """Return every board in a file's content, or the error in its place. If a format is named, no other is tried."""
    source = Source(data)
    if not data or data.isspace():
        raise InputError("no board found: the input is empty")
    is_unguided = options.format in (None, "text") and options.closed is None and options.size is None
    if is_unguided and options.reading is None and (own := read_own_text(source)):
        return [*own]
    name = options.format or format_of(source)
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
    total = None if total_mines is None else as_count("the mine total", total_mines)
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


def read_game(data: bytes | str) -> Record:
    """Return the game in a record or a replay. Every move of it can be made, and changes the board."""
    if not isinstance(data, (bytes, bytearray, memoryview, str)):
        raise wrong_type("text or bytes", data)
    source = Source(data if isinstance(data, str) else bytes(data))
    if not source.text.strip():
        raise InputError("no game found: the input is empty")
    if (form := _game_format(source)) is None:
        raise InputError(
            "this is not a recorded game, which starts with 'sapper-game 1', "
            "nor an AVF, RMV, EVF, MVF or RAWVF replay with a sound header"
        )

    from sapper.engine.formats import records, replay

    return replay.as_record(form.reader.parse(source)) if form.is_replay else records.read_record(source.text)


def starts_like_a_game(start: bytes) -> bool:
    """Tell whether a file with this start is meant as a game, though `read_game` may yet find it damaged."""
    # Decoding takes far longer than a look for the signs, whose letters are ASCII in any encoding.
    roughly = Source(start)
    roughly.text = start.replace(b"\0", b"").decode("latin-1")
    with suppress(InputError):
        return any(each.has_sign(roughly) for each in _GAME_FORMATS) and _game_format(Source(start)) is not None
    return False


def _game_format(source: Source) -> Format | None:
    return next((each for each in _GAME_FORMATS if each.recognises(source)), None)


def is_link(argument: str) -> bool:
    """Tell whether this is a link or an ID, which can stand in place of a file's name."""

    from sapper.engine.formats import links

    return links.reader_of(argument) is not None


def is_picture(data: bytes) -> bool:
    return FORMATS["screenshot"].has_sign(Source(data))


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
