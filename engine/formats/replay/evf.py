"""Metasweeper writes EVF. It has a header, some strings, the mines as a bitmap, and then the events."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from struct import Struct
from typing import NamedTuple

from sapper.engine.errors import InputError
from sapper.engine.formats.replay.cursor import Cursor, at_byte, unknown_event
from sapper.engine.formats.replay.events import (
    ADDING_MINES,
    NUMBERED_BUTTONS,
    Event,
    Mouse,
    Replay,
    Result,
    check_cheating,
    mode_moves_mines,
    within_limit,
)
from sapper.engine.formats.source import Source
from sapper.engine.grid import Grid
from sapper.engine.layout import Layout

_LATEST = 4
_WON, _CONVERTED = 0x80, 0x08
"""Bits of the summary."""
_GAME = Struct(">BBHBHH")

_END = 0
_TRAVEL = 1
_BUTTONS = NUMBERED_BUTTONS | {
    8: Mouse.EARLY_FLAG,
    9: Mouse.BOTH_DOWN,
    10: Mouse.LEFT_CHANGE,
    11: Mouse.RIGHT_CHANGE,
    12: Mouse.MIDDLE_CHANGE,
}
_END_WITHOUT_CHECKSUM = 255
"""The code that is used before version 4."""
_WAITS = {81: 1, 82: 1, 83: 1, 99: 1, 255: 2}
"""In version 4, these codes are changes of the game's state and a long pause.

Each has the size of the time that it adds.
"""
_MOST_AFTER_END = 40
"""Room for the usual checksum of 32 with its length, but not for another event."""
_PLACE = Struct(">3sHH")
_STEP = Struct(">Bhh")
_PIXELS = 1 << 16
"""Steps are added in two bytes, and wrap around."""


class _Header(NamedTuple):
    version: int
    is_won: bool
    layout: Layout
    cell_size: int
    mode: int
    bbbv: int


def recognises(source: Source) -> bool:
    # There is no magic number, so the bitmap must be where the header puts it, with as many mines as it says.
    with suppress(InputError):
        return _header(Cursor(source.binary)).cell_size > 0
    return False


def parse(source: Source) -> Replay:
    """Parse a file. Its setting for question marks is ignored, since Metasweeper has none, whatever that bit says."""
    cursor = Cursor(source.binary)
    header = _header(cursor)
    moves_mines = mode_moves_mines(header.mode)
    events = list(_stepped_events(cursor) if header.version == _LATEST else _placed_events(cursor))
    _check_end(cursor)
    result: Result | None = "won" if header.is_won else None
    check_cheating(header.mode, result)
    return Replay(
        header.layout,
        events,
        header.cell_size,
        moves_mines=moves_mines,
        adds_mines=header.mode in ADDING_MINES,
        stated_result=result,
        stated_bbbv=header.bbbv,
    )


def _header(cursor: Cursor) -> _Header:
    version, summary = cursor.take(2, "header")
    if version > _LATEST:
        raise at_byte(0, f"this would be version {version} of EVF, and sapper reads 0 to {_LATEST}")
    if version >= 3:
        cursor.take(1, "header")  # the settings
    height, width, mines, cell_size, mode, bbbv = cursor.fields(_GAME, "header")
    grid = Grid(width, height)
    if version == _LATEST:
        cursor.take(4 + 2 + 8 + 8, "header")  # the time, the country and two dates
        cursor.skip_strings(6 if summary & _CONVERTED else 4, "header")
        cursor.take(cursor.number(2, "header"), "header")  # the device
    else:
        cursor.take(3, "header")  # the time
        cursor.skip_strings(8 if version >= 2 else 7, "header")
    return _Header(version, bool(summary & _WON), _layout(cursor, grid, mines), cell_size, mode, bbbv)


def _layout(cursor: Cursor, grid: Grid, stated: int) -> Layout:
    start = cursor.offset
    bits = "".join(f"{byte:08b}" for byte in cursor.take((grid.size + 7) // 8, "mines"))
    mines = frozenset(cell for cell in range(grid.size) if bits[cell] == "1")
    if len(mines) != stated:
        raise at_byte(start, f"the board has {len(mines)} mines, but the header says {stated}")
    return Layout(grid, mines)


def _check_end(cursor: Cursor) -> None:
    # Only a checksum may follow the events. From version 4 it states its size, and can have any.
    stated_size = int.from_bytes(cursor.data[cursor.offset : cursor.offset + 2], "big")
    if cursor.rest != 2 + stated_size:
        cursor.check_end(_MOST_AFTER_END)


def _placed_events(cursor: Cursor) -> Iterator[Event]:
    # Before version 4, each event has its own time and place.
    for _ in within_limit(count()):
        (code,) = cursor.take(1, "events")
        if code in (_END, _END_WITHOUT_CHECKSUM):
            return
        if code != _TRAVEL and code not in _BUTTONS:
            raise unknown_event(cursor.offset - 1, code)
        time, x, y = cursor.fields(_PLACE, "events")
        if code != _TRAVEL:
            yield Event(_BUTTONS[code], int.from_bytes(time, "big"), x, y)


def _stepped_events(cursor: Cursor) -> Iterator[Event]:
    # In version 4, each event has the change since the one before.
    cursor.skip_strings(cursor.number(2, "list of figures"), "list of figures")
    milliseconds = x = y = 0
    for _ in within_limit(count()):
        (code,) = cursor.take(1, "events")
        if code == _TRAVEL or code in _BUTTONS:
            wait, across, down = cursor.fields(_STEP, "events")
            milliseconds, x, y = milliseconds + wait, x + across, y + down
            if code != _TRAVEL:
                yield Event(_BUTTONS[code], milliseconds, x % _PIXELS, y % _PIXELS)
        elif code in _WAITS:
            milliseconds += cursor.number(_WAITS[code], "events")
        elif code == _END:
            return
        else:
            raise unknown_event(cursor.offset - 1, code)
