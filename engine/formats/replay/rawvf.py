"""RAWVF is the text that replays are converted to.

It has `Key: value` lines, the mines under `Board:`, and the events.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from sapper.engine.errors import InputError, at_line
from sapper.engine.formats.replay.events import (
    CLASSIC_CELL_SIZE,
    LAST_ARBITER_WITH_RILIAN_CLICKS,
    Event,
    Mouse,
    Replay,
    Result,
    other_rules,
    within_limit,
)
from sapper.engine.formats.source import Line, Source
from sapper.engine.grid import Grid
from sapper.engine.layout import Layout

Header = dict[str, Line]
"""A header maps each key to its value, both in lower case."""

_RESULTS: dict[str, Result] = {"won": "won", "win": "won", "lost": "lost", "loss": "lost"}
_OTHER_RULES = ("Autoflag", "ElmarTechnique", "Lawnmower", "NonoMouse", "SuperFlag")
"""FreeSweeper's switches that change the rules."""
_FIXED_MINES = re.compile(
    r"|classic(?: ng)?|normal|standard|no.?guess|upk|density|win7|competitive.solvable|eff boards|cheat \(hinted\)"
)
"""A hinted game is LlamaSweeper's, and keeps the rules."""
_MOVING_MINES = re.compile(r"lucky|(?:strong|weak|to.be).(?:solvable|guessable)")
_ADDING_MINES = re.compile(r"(?:strong|weak).solvable")
"""The names of Metasweeper's modes 6 and 7."""

_BUTTONS = {
    "lc": Mouse.LEFT_DOWN,
    "lr": Mouse.LEFT_UP,
    "rc": Mouse.RIGHT_DOWN,
    "rr": Mouse.RIGHT_UP,
    "mc": Mouse.MIDDLE_DOWN,
    "mr": Mouse.MIDDLE_UP,
    "sc": Mouse.SHIFT_LEFT_DOWN,
    "mt": Mouse.SWITCH_MARKS,
}
_TIME = r"-?[0-9]{1,9}(?:[.,][0-9]{1,20})?"
_KIND = "|".join(["mv", *_BUTTONS])
_NUMBER = r"-?[0-9]{1,9}"
_MOUSE_LINE = re.compile(
    rf"(?P<seconds>{_TIME}) (?P<kind>{_KIND})"
    rf"(?: {_NUMBER}){{0,2}}"  # a column and a row, which some programs count from 0 and others from 1
    rf"(?: ?\( ?(?P<x>{_NUMBER}) (?P<y>{_NUMBER}) ?\)|(?<=mt))"
    r"(?: ?\([lrm ]*\))?"  # the buttons that are down
)
_DAMAGED_LINE = re.compile(rf"\b(?:{_KIND})\b|\({_NUMBER} |^[0*]+$|^board ?:")
"""A damaged mouse event or board row. Any other line only says what the program did."""
_ROW = re.compile(r"[0-8.*]+")
_SIGN = re.compile(rf"rawvf_version ?:|{_TIME} (?:{_KIND}) .*\)|events ?:$")
_HEAD_LENGTH = 400_000
"""So many characters are enough for the header and the largest board."""


def recognises(source: Source) -> bool:
    # `Board:` could head any grid of text, so there must be a version or events too.
    return any(_SIGN.match(line.text) for line in _lines(source.text[:_HEAD_LENGTH]))


def parse(source: Source) -> Replay:
    lines = _lines(source.text)
    header = _header(lines)
    _check_rules(header)
    layout = _layout(lines, header)
    mode, time = _value(header, "mode"), _value(header, "time")
    bbbv = _value(header, "BBBV") or _value(header, "3BV")
    return Replay(
        layout,
        list(_events(lines)),
        _number(header, "SquareSize", CLASSIC_CELL_SIZE),
        question_marks=_is_on(header, "Marks") or _is_on(header, "QuestionMarks"),
        left_chords=_is_on(header, "SuperClick"),
        rilian_clicks=_has_rilian_clicks(header),
        openings_remove_flags="llamasweeper" in _value(header, "program"),
        moves_mines=bool(_MOVING_MINES.fullmatch(mode)),
        adds_mines=bool(_ADDING_MINES.fullmatch(mode)),
        stated_result=_RESULTS.get(_value(header, "status")),
        stated_bbbv=int(bbbv) if re.fullmatch(_NUMBER, bbbv) else 0,
        stated_seconds=_seconds(time) if re.fullmatch(_TIME, time) else 0,
    )


def _lines(text: str) -> Iterator[Line]:
    """Yield the lines that are not blank, in lower case and with single spaces."""
    lines = re.finditer(r"([^\r\n]*)(?:\r?\r?\n|\r|\Z)", text.removeprefix("\ufeff"))
    for number, line in enumerate(within_limit(lines), 1):
        if words := line[1].lower().split():
            yield Line(number, " ".join(words))


def _header(lines: Iterator[Line]) -> Header:
    header: Header = {}
    for line in lines:
        key, _, value = (part.strip() for part in line.text.partition(":"))
        if key == "board":
            return header
        header[key] = Line(line.number, value)
    raise InputError("no line says 'Board:', as one does in RAWVF; the replay may be cut short")


def _value(header: Header, key: str) -> str:
    line = header.get(key.lower())
    return line.text if line else ""


def _number(header: Header, key: str, default: int | None = None) -> int:
    value = _value(header, key)
    if re.fullmatch("[0-9]{1,9}", value):
        return int(value)
    if value:
        raise at_line(header[key.lower()].number, f"expected a whole number after '{key}:'")
    if default is None:
        raise InputError(f"no line above the board gives its '{key}:'")
    return default


def _seconds(text: str) -> float:
    return float(text.replace(",", "."))


def _is_on(header: Header, key: str) -> bool:
    value = _value(header, key)
    if value not in ("on", "off", ""):
        raise at_line(header[key.lower()].number, f"expected On or Off after '{key}:'")
    return value == "on"


def _has_rilian_clicks(header: Header) -> bool:
    version = re.match(r"0\.([0-9]{2})", _value(header, "version"))
    if version is None or "arbiter" not in _value(header, "program"):
        return False
    return int(version[1]) <= LAST_ARBITER_WITH_RILIAN_CLICKS


def _check_rules(header: Header) -> None:
    mode = _value(header, "mode")
    if _value(header, "level") == "marathon":
        raise other_rules("Marathon mode")
    if mode == "cheat":
        raise other_rules("cheat mode")
    if "recursive" in mode:
        raise other_rules("a recursive mode")
    if not (_FIXED_MINES.fullmatch(mode) or _MOVING_MINES.fullmatch(mode)):
        raise at_line(header["mode"].number, "this game was played in a mode whose rules sapper does not know")
    for switch in _OTHER_RULES:
        if _is_on(header, switch):
            raise other_rules(f"{switch} mode")


def _layout(lines: Iterator[Line], header: Header) -> Layout:
    grid = Grid(_number(header, "Width"), _number(header, "Height"))
    rows: list[str] = []
    for _, line in zip(range(grid.height), lines):
        if len(line.text) != grid.width or not _ROW.fullmatch(line.text):
            raise at_line(line.number, f"expected row {len(rows) + 1} of the board: {grid.width} cells, each 0 or *")
        rows.append(line.text)
    if len(rows) < grid.height:
        raise InputError(f"the replay is cut short after {len(rows)} of the board's {grid.height} rows")
    mines = frozenset(cell for cell, symbol in enumerate("".join(rows)) if symbol == "*")
    if (stated := _number(header, "Mines", len(mines))) != len(mines):
        raise at_line(header["mines"].number, f"this says {stated} mines, but the board has {len(mines)}")
    return Layout(grid, mines)


def _events(lines: Iterator[Line]) -> Iterator[Event]:
    for line in lines:
        match = _MOUSE_LINE.fullmatch(line.text)
        if not match and _DAMAGED_LINE.search(line.text):
            raise at_line(
                line.number, "expected an event, such as '1.25 lc (40 8)'; the replay is cut short or damaged"
            )
        if match and match["kind"] in _BUTTONS:
            milliseconds = round(1000 * _seconds(match["seconds"]))
            yield Event(_BUTTONS[match["kind"]], milliseconds, int(match["x"] or 0), int(match["y"] or 0))
