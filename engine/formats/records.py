"""The text of a record, which docs/formats.md describes."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache

from sapper.engine.deal import Deal
from sapper.engine.errors import InputError, at_line, quoted
from sapper.engine.formats import tatham
from sapper.engine.formats.decoding import decode
from sapper.engine.game import Move
from sapper.engine.grid import Cell, Grid
from sapper.engine.level import Level
from sapper.engine.move_list import MoveList
from sapper.engine.record import Record

VERSION = 1

_BLOCK = "block of moves"
_WRITTEN_MOVES = r"(?:(?:open|flag) [A-Z]+[0-9]+ [0-9]{1,12}\.[0-9]{3}\n){1,1000}"
_LINE = re.compile(rf"^(?:({_WRITTEN_MOVES})|[^\S\n]*([^\s#]\S*)(.*))", re.MULTILINE)
"""This matches a block of moves exactly as sapper writes them, or else any one line that is not blank or a comment."""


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


def is_record(text: str) -> bool:
    """Return whether the text starts as a record of any version does."""
    _, key, _ = next(_lines(text), (1, "", ""))
    return key == "sapper-game"


def read_record(data: bytes | str) -> Record:
    """Read a record, and check by playing it that every move could have been made."""
    record = parse_record(data if isinstance(data, str) else decode(data))
    record.play(record.needed_moves)
    return record


def parse_record(text: str) -> Record:
    """Parse the text, without checking that such a game could be played."""
    lines = _lines(text)
    _check_version(*next(lines, (1, "", "")))
    record: Record | None = None
    moves = MoveList()
    line_numbers: dict[int, int] = {}
    for number, key, value in lines:
        index = len(moves)
        line_numbers[index] = number
        try:
            if record is None:
                record = Record(Deal(parse_level(value if key == "level" else ""), None))
                cell_named = cache(record.deal.level.grid.cell)
            elif key == _BLOCK:
                _add_block(moves, cell_named, value)
            elif key in ("open", "flag"):
                moves.append(_move(record.deal.level.grid, key, value))
            elif not moves:
                record = _with_heading_line(record, key, value)
            else:
                raise InputError(f"expected a move such as 'open D4 1.5', not {quoted(f'{key} {value}'.strip())}")
        except InputError as error:
            read_in_block = len(moves) - index
            raise at_line(number + read_in_block, str(error)) from None
    if record is None:
        raise InputError("the record stops before its level")
    if record.layout is None:  # the mines are yet to be placed, so there must be room for them
        Level.parse(record.deal.level, classic=record.deal.classic)
    return replace(record, moves=moves, line_numbers=line_numbers)


def parse_level(text: str) -> Level:
    """Parse a stored level. Unlike `Level.parse`, this takes one as full as a ready-made layout can be."""
    match = re.fullmatch(r"([0-9]{1,9})x([0-9]{1,9})/([0-9]{1,9})", text)
    if not match:
        raise InputError("expected the level, such as 'level 9x9/10'")
    return Level(Grid(int(match[1]), int(match[2])), int(match[3]))


def _lines(text: str) -> Iterator[tuple[int, str, str]]:
    """Yield the number, the first word and the rest of each line, but for blank lines and comments.

    A block of moves is yielded whole, with `_BLOCK` as its word, since reading millions one by one would be slow.
    The limits on a board's text do not hold here: play has none on its moves or its seed, and must read back.
    """
    for line_end in ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029"):
        text = text.replace(line_end, "\n")
    number, counted_to = 1, 0
    for line in _LINE.finditer(text):
        number += text.count("\n", counted_to, line.start())
        counted_to = line.start()
        yield (number, _BLOCK, line[1]) if line[1] else (number, line[2], line[3].strip())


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


def _add_block(moves: MoveList, cell_named: Callable[[str], Cell], block: str) -> None:
    """Add every move of a block. If a cell is off the board, the cells before it have been added."""
    words = block.split()
    moves.cells.extend(map(cell_named, words[1::3]))
    moves.opens.extend(map("open".__eq__, words[::3]))
    moves.seconds.extend(map(float, words[2::3]))


def _move(grid: Grid, action: str, value: str) -> Move:
    match = re.fullmatch(r"(\w+)\s+([0-9]{1,12}(?:\.[0-9]{1,9})?)", value)
    if not match:
        raise InputError(f"expected a cell and the seconds, such as '{action} D4 1.5'")
    return Move("open" if action == "open" else "flag", grid.cell(match[1]), float(match[2]))
