"""Viennasweeper writes RMV. It has a header with the length of each section, and then the sections."""

from __future__ import annotations

from itertools import count
from struct import Struct

from sapper.engine.formats.replay.cursor import Cursor, at_byte, unknown_event
from sapper.engine.formats.replay.events import (
    ADDING_MINES,
    CLASSIC_CELL_SIZE,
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

_MAGIC = b"*rmv"
_LENGTHS = {1: Struct(">4x6HI2x"), 2: Struct(">6x6HI2x")}
"""The rest of the header, by version. The file's own size is ignored, since real files have it wrong."""
_SECTIONS = {
    1: ("result", "program", "player", "board", "early flags", "properties", "events"),
    2: ("program", "player", "board", "early flags", "properties", "extensions", "events"),
}
_BOARD_CORNERS = {1: (12, 56), 2: (0, 0)}
"""Version 1 measures from the corner of the window."""
_PROPERTIES = Struct("BxBx")
_MORE_PROPERTIES = Struct("<HB")
_DATE_SIZE = 4

_NEW_DATE = 0
_TRAVEL = 1
_SHORT_TRAVEL = 28
_CELL_CHANGES = (*range(9, 15), *range(18, 28))
_SKIPPED = {_NEW_DATE: _DATE_SIZE, _TRAVEL: 8, _SHORT_TRAVEL: 2} | dict.fromkeys(_CELL_CHANGES, 2)
"""So many bytes follow each of these codes, and are skipped."""
_RESULTS: dict[int, Result] = {15: "lost", 16: "won"}
_ABANDONED = 17
_MOST_AFTER_END = 16
"""So many bytes may follow the events. Viennasweeper writes 8, with the time twice."""
_BUTTON = Struct(">3sxhh")


def parse(source: Source) -> Replay:
    version, sections = _sections(Cursor(source.binary))
    sections["board"].take(_DATE_SIZE, "board")
    layout = sections["board"].layout(origin=0)
    marks, mode = sections["properties"].fields(_PROPERTIES, "properties")
    bbbv, cell_size = 0, CLASSIC_CELL_SIZE
    if version > 1:
        bbbv, cell_size = sections["properties"].fields(_MORE_PROPERTIES, "properties")
    moves_mines = mode_moves_mines(mode)
    flags = _early_flags(sections["early flags"], cell_size)
    first_press = Event(Mouse.LEFT_DOWN, 0, 0, 0)  # the recording begins with its release
    events, result = _events(sections["events"], *_BOARD_CORNERS[version])
    check_cheating(mode, result)
    return Replay(
        layout,
        [*flags, first_press, *events],
        cell_size,
        question_marks=bool(marks),
        moves_mines=moves_mines,
        adds_mines=mode in ADDING_MINES,
        stated_result=result,
        stated_bbbv=bbbv,
    )


def _sections(cursor: Cursor) -> tuple[int, dict[str, Cursor]]:
    """Return the version, and each section by its name."""
    if cursor.take(len(_MAGIC), "header") != _MAGIC:
        raise at_byte(0, "an RMV replay starts with '*rmv'")
    version = cursor.number(2, "header")
    if version not in _SECTIONS:
        raise at_byte(len(_MAGIC), f"this is version {version} of RMV, and sapper reads 1 and 2")
    lengths = cursor.fields(_LENGTHS[version], "header")
    return version, {name: cursor.section(length, name) for name, length in zip(_SECTIONS[version], lengths)}


def _early_flags(cursor: Cursor, cell_size: int) -> list[Event]:
    places = cursor.pairs(cursor.number(2, "early flags"), "early flags") if cursor.rest else []
    return [Event(Mouse.EARLY_FLAG, 0, x * cell_size, y * cell_size) for x, y in places]


def _events(cursor: Cursor, left: int, top: int) -> tuple[list[Event], Result | None]:
    events: list[Event] = []
    for _ in within_limit(count()):
        if not cursor.rest:
            break
        (code,) = cursor.take(1, "events")
        if code in _SKIPPED:
            cursor.take(_SKIPPED[code], "events")
        elif code in NUMBERED_BUTTONS:
            time, x, y = cursor.fields(_BUTTON, "events")
            events.append(Event(NUMBERED_BUTTONS[code], int.from_bytes(time, "big"), x - left, y - top))
        elif code in _RESULTS:
            return events, _RESULTS[code]
        elif code == _ABANDONED:
            cursor.check_end(_MOST_AFTER_END)  # no result will show whether this came too soon
            break
        else:
            raise unknown_event(cursor.offset - 1, code)
    return events, None
