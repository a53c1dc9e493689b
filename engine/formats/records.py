"""The text of a record, which docs/formats.md describes."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from sapper.engine.deal import Deal
from sapper.engine.errors import InputError, at_line, quoted
from sapper.engine.formats import tatham
from sapper.engine.formats.reading import Options, Reading
from sapper.engine.formats.source import Source
from sapper.engine.game import Move
from sapper.engine.grid import Cell, Grid
from sapper.engine.level import Level
from sapper.engine.record import Record

VERSION = 1

_LINE = re.compile(r"^[^\S\n]*([^\s#]\S*)(.*)", re.MULTILINE)
"""Any line that is not blank or a comment."""


def write_record(record: Record) -> str:
    return record_heading(record) + move_lines(record.deal.level.grid, record.moves)


def record_heading(record: Record) -> str:
    deal = record.deal
    lines = [f"sapper-game {VERSION}", f"level {deal.level}", f"seed {json.dumps(deal.seed)}", f"style {deal.style}"]
    if record.layout:
        lines.append(f"mines {tatham.write(record.layout)}")  # masked, so a glance at the file spoils nothing
    return "".join(f"{line}\n" for line in lines)


def move_lines(grid: Grid, moves: Iterable[Move]) -> str:
    return "".join(f"{action} {grid.name(cell)} {seconds:.3f}\n" for action, cell, seconds in moves)


def recognises(source: Source) -> bool:
    """Tell whether the text starts as a record of any version does."""
    _, key, _ = next(_lines(source.text), (1, "", ""))
    return key == "sapper-game"


def is_record_file(path: str | Path) -> bool:
    """Tell whether this file, which must be no pipe, starts as a record does."""
    with open(path, "rb") as file:
        return recognises(Source(file.read(1000).decode("utf-8-sig", "replace")))


def read(source: Source, options: Options) -> list[Reading]:
    """Read a record as a board: its mines, with the cell that was opened first."""
    record = read_record(source.text)
    if record.layout is None:
        raise InputError("no cell was opened in this game, so its mines were never laid")
    first = None if record.first in record.layout.mines else record.first
    return [Reading(record.layout if first is None else replace(record.layout, first=first))]


def read_record(text: str) -> Record:
    """Read a record, and check by playing it that every move could have been made."""
    record = parse_record(text)
    record.played()
    return record


def parse_record(text: str) -> Record:
    """Parse the text, without checking that such a game could be played."""
    lines = _lines(text)
    _check_version(*next(lines, (1, "", "")))
    record: Record | None = None
    moves, line_numbers = [], []
    for number, key, value in lines:
        try:
            if record is None:
                record = Record(Deal(parse_level(value if key == "level" else ""), None))
                cell_named = cache(record.deal.level.grid.cell)
            elif key in ("open", "flag"):
                moves.append(_move(cell_named, key, value))
                line_numbers.append(number)
            elif not moves:
                record = _with_heading_line(record, key, value)
            else:
                raise InputError(f"expected a move such as 'open D4 1.5', not {quoted(f'{key} {value}'.strip())}")
        except InputError as error:
            raise at_line(number, error.cause) from None
    if record is None:
        raise InputError("the record stops before its level")
    if record.layout is None:  # the mines are yet to be placed, so there must be room for them
        Level.parse(record.deal.level, classic=record.deal.classic)
    return replace(record, moves=tuple(moves), line_numbers=line_numbers)


def parse_level(text: str) -> Level:
    """Parse a stored level. Unlike `Level.parse`, this takes one as full as a ready-made layout can be."""
    match = re.fullmatch(r"([0-9]{1,9})x([0-9]{1,9})/([0-9]{1,9})", text)
    if not match:
        raise InputError("expected the level, such as 'level 9x9/10'")
    return Level(Grid(int(match[1]), int(match[2])), int(match[3]))


def _lines(text: str) -> Iterator[tuple[int, str, str]]:
    """Yield the number, the first word and the rest of each line, but for blank lines and comments.

    The limits on a board's text do not hold here: play has none on its moves or its seed, and must read back.
    """
    for line_end in ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029"):
        text = text.replace(line_end, "\n")
    number, counted_to = 1, 0
    for line in _LINE.finditer(text):
        number += text.count("\n", counted_to, line.start())
        counted_to = line.start()
        yield number, line[1], line[2].strip()


def _check_version(number: int, key: str, value: str) -> None:
    if key != "sapper-game" or not re.fullmatch(r"[0-9]{1,9}", value):
        raise InputError("this is not a recorded game, which starts with 'sapper-game 1'")
    if int(value) != VERSION:
        raise at_line(number, f"this is a version {value} record, which needs a newer sapper")


def _with_heading_line(record: Record, key: str, value: str) -> Record:
    level, seed, style, layout = record.deal.level, record.deal.seed, record.deal.style, record.layout
    if key == "seed":
        seed = _seed(value)
    elif key == "style":
        style = value
    elif key == "mines":
        layout = tatham.read(value)
        if layout.level != level:
            raise InputError(f"these mines are for {layout.level}, not {level}")
    else:
        raise InputError(f"expected a seed, a style, the mines or a move, not {quoted(f'{key} {value}')}")
    return Record(Deal.from_style(style, level, seed, layout), layout)


def _seed(value: str) -> str | None:
    if value == "null":
        return None
    if value.startswith('"'):
        with suppress(ValueError):
            return str(json.loads(value))
    raise InputError(f"expected a seed in double quotes, or null, not {quoted(value)}")


def _move(cell_named: Callable[[str], Cell], action: str, value: str) -> Move:
    match = re.fullmatch(r"(\w+)\s+([0-9]{1,12}(?:\.[0-9]{1,9})?)", value)
    if not match:
        raise InputError(f"expected a cell and the seconds, such as '{action} D4 1.5'")
    return Move("open" if action == "open" else "flag", cell_named(match[1]), float(match[2]))
