"""What a typed line asks for."""

from __future__ import annotations

import re
from typing import NamedTuple

from sapper.engine.errors import InputError, quoted
from sapper.engine.grid import Cell, Grid
from sapper.engine.level import Level
from sapper.engine.limits import MAX_LINE_LENGTH

HELP = """\
  d4          open a cell; on an open number, chord. Several at once: d4 e5 a1
  f d4        flag or unflag; several at once: f d4 e5
  mode        flag mode on or off: then d4 alone flags
  hint        where to look; again for the reasoning; again for the cell
  odds        each closed cell's chance of a mine
  new         another board; new expert changes the level
  quit        leave; sapper play --resume goes on"""

WORDS = {word: word for word in ("mode", "hint", "odds", "new", "help", "quit")}
WORDS |= {"q": "quit", "exit": "quit", "?": "help", "": "show"}


class Order(NamedTuple):
    verb: str
    """`move`, `flag`, or one of WORDS."""
    cells: tuple[Cell, ...] = ()
    level: Level | None = None


def parse(line: str, grid: Grid) -> Order:
    if len(line) > MAX_LINE_LENGTH:
        raise InputError(f"the line is too long: the limit is {MAX_LINE_LENGTH:,} characters")
    line = line.lstrip("\ufeff").strip().lower()
    if line in WORDS:
        return Order(WORDS[line])
    word, rest = (*line.split(None, 1), "")[:2]
    if word == "new":
        return Order("new", level=Level.parse(rest))
    if word not in ("f", "flag"):
        return Order("move", _cells(line, grid))
    if word == "f" and re.fullmatch(r"[0-9]{1,3}", rest):
        raise InputError(
            f"{quoted(line)} may be half a flag command: type f{rest} to open F{rest}, or f d{rest} to flag"
        )
    return Order("flag", _cells(rest, grid))


def _cells(text: str, grid: Grid) -> tuple[Cell, ...]:
    """A lone letter or number is half a cell, and takes the next piece as its other half."""
    pieces = text.replace(",", " ").split()[::-1]
    if not pieces:
        raise InputError("expected a cell, as in d4 or f d4")
    cells = []
    while pieces:
        name = pieces.pop()
        if name.isalpha() and len(name) > 2:
            raise InputError(f"{quoted(name)} is not a command: expected a cell such as d4, f d4, hint, help or quit")
        if pieces and all(piece.isalpha() or piece.isdigit() for piece in (name, pieces[-1])):
            name = f"{name} {pieces.pop()}"
        cells.append(grid.cell(name))
    return tuple(dict.fromkeys(cells))
