"""Minesweeper Arbiter and FreeSweeper write AVF.

It has the mines, a summary in square brackets, and then the events.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from struct import Struct

from sapper.engine.errors import InputError
from sapper.engine.formats import mbf
from sapper.engine.formats.replay.cursor import Cursor, at_byte, unknown_event
from sapper.engine.formats.replay.events import LAST_ARBITER_WITH_RILIAN_CLICKS, Event, Mouse, Replay, within_limit
from sapper.engine.formats.source import Source
from sapper.engine.grid import Grid
from sapper.engine.level import PRESETS, Level

_FREESWEEPER = 0
"""FreeSweeper writes this version number."""
_LUCKY = 0x01
"""The bit of FreeSweeper's options that turns on the mode that moves mines away from a guess."""
_LEVELS = {3: PRESETS["easy"], 4: PRESETS["intermediate"], 5: PRESETS["expert"]}
_CUSTOM = 6
_MARKS_ON = b"\x11"
_TRAVEL = 1
_BUTTONS = {
    3: Mouse.LEFT_DOWN,
    5: Mouse.LEFT_UP,
    9: Mouse.RIGHT_DOWN,
    11: Mouse.SHIFT_LEFT_DOWN,
    17: Mouse.RIGHT_UP,
    21: Mouse.LEFT_UP,
    33: Mouse.MIDDLE_DOWN,
    65: Mouse.MIDDLE_UP,
    145: Mouse.RIGHT_UP,
    193: Mouse.MIDDLE_UP,
}
_HEADER = Struct("BxBxxB")
_EVENT = Struct("8B")
_SUMMARY = re.compile(rb"(?s).{0,4000}?(?P<marks>[\x11\x7f]).\[[0-3]\|(?P<text>[^]\0]*)(?P<end>\]?)")
"""The pattern that finds the summary. What lies before it holds the player's name, and may have a lone `[` too."""
_FILLER = rb"(?s).{0,6}?[^\x01]{0,100}?"
_FIRST_EVENTS = [
    re.compile(_FILLER + rb"(?=[%s]%s\x01...\x00)" % (re.escape(bytes([_TRAVEL, *_BUTTONS])), x_high))
    for x_high in (rb"[\x00\x01]", rb"[\x02-\x0f]")
]
"""The first event is known by its stored seconds, which are 1. The filler could pass for the start of an event
far to the right, so that kind is looked for only where there is no other."""


def recognises(source: Source) -> bool:
    """Recognise a file by its summary.

    One that is cut before that may have no zero byte, and must not pass for text.
    """
    if 0 not in source.binary:
        return True
    cursor = Cursor(source.binary)
    with suppress(InputError):
        _, _, level = cursor.fields(_HEADER, "header")
        cursor.pairs(_level(cursor, level).mines, "mines")
        return bool(_SUMMARY.match(cursor.data, cursor.offset))
    return False


def parse(source: Source) -> Replay:
    cursor = Cursor(source.binary)
    version, options, level_code = cursor.fields(_HEADER, "header")
    level = _level(cursor, level_code)
    layout = mbf.layout_of(level.grid, [(column - 1, row - 1) for row, column in cursor.pairs(level.mines, "mines")])
    summary = _SUMMARY.match(cursor.data, cursor.offset)
    if not summary or not summary["end"]:
        raise at_byte(cursor.offset, "no whole summary follows the mines; the replay is cut short or damaged")
    cursor.offset = _first_event(cursor.data, summary.end())
    numbered = list(_events(cursor))
    thousandths = _thousandths(cursor) if version == _FREESWEEPER else {}
    events = [event._replace(milliseconds=event.milliseconds + thousandths.get(index, 0)) for index, event in numbered]
    bbbv = re.search(rb"B([0-9]{1,9})T", summary["text"])
    return Replay(
        layout,
        events,
        question_marks=summary["marks"] == _MARKS_ON,
        rilian_clicks=version != _FREESWEEPER and version <= LAST_ARBITER_WITH_RILIAN_CLICKS,
        moves_mines=version == _FREESWEEPER and bool(options & _LUCKY),
        stated_bbbv=int(bbbv[1]) if bbbv else 0,
    )


def _level(cursor: Cursor, code: int) -> Level:
    if code in _LEVELS:
        return _LEVELS[code]
    if code != _CUSTOM:
        raise at_byte(cursor.offset - 1, f"{code} is not one of AVF's levels, which run from 3 to 6")
    last_x, last_y = cursor.take(2, "board")
    return Level(Grid(last_x + 1, last_y + 1), cursor.number(2, "board"))


def _first_event(data: bytes, offset: int) -> int:
    for pattern in _FIRST_EVENTS:
        if filler := pattern.match(data, offset):
            return filler.end()
    raise at_byte(offset, "no events follow the summary; the replay is cut short or damaged")


def _events(cursor: Cursor) -> Iterator[tuple[int, Event]]:
    """Return the buttons' events, each with its index among all the events."""
    for index in within_limit(count()):
        code, x_high, seconds_low, x_low, hundredths, y_high, seconds_high, y_low = cursor.fields(_EVENT, "events")
        seconds = (seconds_high << 8 | seconds_low) - 1
        if seconds < 0:
            return
        if code in _BUTTONS:
            milliseconds = 1000 * seconds + 10 * hundredths
            yield index, Event(_BUTTONS[code], milliseconds, x_high << 8 | x_low, y_high << 8 | y_low)
        elif code != _TRAVEL:
            raise unknown_event(cursor.offset - _EVENT.size, code)


def _thousandths(cursor: Cursor) -> dict[int, int]:
    """Return the last digit of each event's time, by the event's index. FreeSweeper stores these after the events."""
    _, _, digits = cursor.data[cursor.offset :].partition(b"cs=")
    most_events = cursor.offset // _EVENT.size
    return {index: digit & 0x0F for index, digit in enumerate(digits[:most_events])}
