"""Whole boards, which show every mine: drawn with two symbols, or with their numbers filled in."""

from __future__ import annotations

from sapper.engine.errors import InputError
from sapper.engine.formats.reading import Options
from sapper.engine.formats.text.census import Census, Meanings
from sapper.engine.formats.text.cuts import is_spoilered
from sapper.engine.formats.text.habits import WHOLE_BOARD_MINES, WHOLE_BOARD_SAFE, ZERO
from sapper.engine.formats.text.heading import Heading
from sapper.engine.grid import Grid
from sapper.engine.layout import Layout
from sapper.engine.position import NUMBERS, Position

SMALLEST_MATRIX = 16
"""Cells. A smaller grid of 0 and 1 is more likely a scrap of a position than a matrix of mines."""

_NEVER_IN_PLAY = {"9", "10", "-1", "💣", "m"}
"""A grid whose numbers are all met by these was more likely printed by a generator than won."""


def plain_mine(census: Census, options: Options) -> str | None:
    """The symbol for a mine, if the grid has just that and one for a safe cell."""
    if options.closed is not None or options.format not in (None, "text"):
        return None
    used = {symbol.lower(): symbol for symbol in census.counts}
    mine = next((symbol for symbol in WHOLE_BOARD_MINES if symbol in used), None)
    safe = used.keys() - {mine}
    if len(safe) > 1 or not safe <= set(WHOLE_BOARD_SAFE) or (mine == "1" and safe != {"0"}):
        return None
    if options.want == "layout":
        return used[mine] if mine else "*"
    if mine == "1":
        return mine if len(census.cells) >= SMALLEST_MATRIX else None
    could_be_position = not safe or (safe == {"0"} and options.want == "position")
    return used[mine] if mine in ("*", "💣", "m") and not could_be_position else None


def is_filled_in(census: Census, meanings: Meanings, options: Options) -> bool:
    """Whether the grid is meant as a layout with its numbers, so that each cell that is not open is a mine."""
    mines = {symbol.lower() for symbol, meaning in meanings.items() if meaning != ZERO}
    if is_spoilered([line.text for line in census.table.lines]):
        return True
    if not mines or not all(mine in WHOLE_BOARD_MINES or mine.startswith(":") or mine == "💥" for mine in mines):
        return False
    if options.want == "layout":
        return mines == {"*"} or census.evidence(meanings).is_won
    return options.want is None and mines <= _NEVER_IN_PLAY and census.evidence(meanings).is_won


def from_symbol(census: Census, mine: str, heading: Heading) -> Layout:
    rows = census.table.rows
    mines = frozenset(cell for cell, symbol in enumerate(census.cells) if symbol == mine)
    return _checked(Grid(len(rows[0]), len(rows)), mines, census.table.total, heading)


def from_numbers(position: Position, heading: Heading) -> Layout:
    grid = position.grid
    mines = frozenset(range(grid.size)) - frozenset(position.cells(NUMBERS))
    numbers = Layout(grid, mines).numbers()
    for cell in position.cells(NUMBERS):
        if int(position.symbols[cell]) != numbers[cell]:
            raise InputError(f"{grid.name(cell)} shows {position.symbols[cell]}, but touches {numbers[cell]} mines")
    return _checked(grid, mines, position.total_mines, heading)


def _checked(grid: Grid, mines: frozenset[int], total: int | None, heading: Heading) -> Layout:
    if total not in (None, len(mines)):
        raise InputError(f"the heading says {total} mines, but the layout has {len(mines)}")
    return Layout(grid, mines, grid.cell(heading.first) if heading.first else None)
