"""Reading a board by its content, and writing one. Each format has a module; text dialects are data."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from sapper.engine.errors import InputError, at_line
from sapper.engine.formats import drawing, json_grid, link, mbf, metasweeper, share_link, tatham, text
from sapper.engine.formats.decoding import check_size, decode, lines_of, tidied
from sapper.engine.formats.dialects import DIALECTS
from sapper.engine.formats.reading import Kind, Line, Options, Reading
from sapper.engine.formats.rows import is_remark
from sapper.engine.layout import Layout
from sapper.engine.limits import MAX_FILE_CELLS, MAX_LINE_LENGTH
from sapper.engine.position import Position

__all__ = ["READABLE", "WRITERS", "Options", "Reading", "is_one_liner", "read", "read_layout", "read_position"]


class Writer(NamedTuple):
    kind: Kind | None
    """The one kind of board that it takes, or None for both."""
    write: Callable[[Any], str | bytes]


WRITERS = {
    "text": Writer(None, text.write),
    "json": Writer(None, json_grid.write),
    "mine": Writer("position", text.write_mine),
    "mbf": Writer("layout", mbf.write),
    "mbf-hex": Writer("layout", mbf.write_hex),
    "link": Writer("layout", link.write),
    "tatham": Writer("layout", tatham.write),
}

_ONE_LINERS: dict[str, tuple[Callable[[str], bool], Callable[[str], Position | Layout]]] = {
    "share-link": (share_link.looks_like, share_link.read),
    "link": (link.looks_like, link.read),
    "tatham": (tatham.looks_like, tatham.read),
    "mbf-hex": (mbf.looks_like_hex, mbf.read_hex),
}

_DIALECT_NAMES = list(dict.fromkeys(dialect.name for dialect in DIALECTS if dialect.name))
READABLE = [*_DIALECT_NAMES, *_ONE_LINERS, "mbf", "json", "screenshot"]
_PICTURE_STARTS = (b"\x89PNG\r\n", b"\xff\xd8\xff")


def read(data: bytes | str, options: Options | None = None) -> list[Reading]:
    """Every board in a file's content; there is at least one."""
    check_size(data)
    readings, cells = [], 0
    for reading in _readings(data, options or Options()):
        readings.append(reading)
        cells += max(reading.board.grid.size, 400)
        if cells > MAX_FILE_CELLS:
            raise InputError(
                f"too many boards: the limit is {MAX_FILE_CELLS:,} cells, or {MAX_FILE_CELLS // 400:,} boards"
            )
    if not readings:
        raise InputError("no board found: the input is empty")
    return readings


def read_position(data: bytes | str) -> Position:
    """The first position in a file's content, in any format."""
    board = read(data, Options("position"))[0].board
    if not isinstance(board, Position):
        raise InputError("this is a layout, not a position")
    return board


def read_layout(data: bytes | str) -> Layout:
    """The first layout in a file's content, in any format."""
    board = read(data, Options("layout"))[0].board
    if not isinstance(board, Layout):
        raise InputError("this is a position, not a layout")
    return board


def is_one_liner(argument: str) -> bool:
    """Whether this is a link or an ID, which can stand in place of a file's name."""
    return any(looks_like(argument) for looks_like, _ in _ONE_LINERS.values())


def _readings(data: bytes | str, options: Options) -> Iterator[Reading]:
    forced = options.format
    if forced not in _DIALECT_NAMES:
        options = options._replace(format=None)
    if isinstance(data, bytes):
        if forced == "screenshot" or data.startswith(_PICTURE_STARTS):
            from sapper.engine.formats import screenshot  # Pillow and NumPy are slow to import

            yield screenshot.read(data)
            return
        if forced == "mbf" or (forced is None and mbf.looks_like(data)):
            yield Reading(mbf.read(data))
            return
        data = decode(data)
    if forced == "json" or (len(data) > MAX_LINE_LENGTH and json_grid.looks_like(data)):
        yield from json_grid.read(data, options)
    elif data.strip():
        yield from _text_readings([tidied(line) for line in lines_of(data)], forced, options)


def _text_readings(lines: list[Line], forced: str | None, options: Options) -> Iterator[Reading]:
    lines = tatham.from_save_file(lines)
    whole = "\n".join(line.text for line in lines)
    if json_text := json_grid.within(whole):
        yield from json_grid.read(json_text, options)
    elif metasweeper.looks_like(lines):
        yield metasweeper.read(lines, options)
    elif forced is None and options.closed is None and (drawings := drawing.read(lines)):
        yield from drawings
    elif one_liners := _one_liners(lines, forced):
        for line, reader in one_liners:
            try:
                yield Reading(reader(line.text))
            except InputError as error:
                raise at_line(line.number, str(error)) from None
    else:
        yield from text.read(lines, options)


def _one_liners(lines: list[Line], forced: str | None) -> list[tuple[Line, Callable[[str], Position | Layout]]]:
    """The links and IDs, unless a grid is there too: then they only say where it came from."""
    lines = [Line(line.number, line.text.strip()) for line in lines if line.text.strip()]
    wrapped = " ".join(line.text for line in lines)
    if len(lines) > 1 and " " in lines[0].text and mbf.is_whole_hex(wrapped):
        lines = [Line(lines[0].number, wrapped)]
    found = []
    for line in lines:
        names = (name for name, (looks_like, _) in _ONE_LINERS.items() if name == forced or looks_like(line.text))
        if name := next((name for name in names if forced in (None, name)), None):
            found.append((line, _ONE_LINERS[name][1]))
        elif not is_remark(line.text):
            return []
    return found
