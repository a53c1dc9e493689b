"""`--set D4=2`: the user's own word on a cell, after a board is read."""

from __future__ import annotations

from collections.abc import Sequence

from sapper.engine.errors import InputError, quoted
from sapper.engine.formats import Reading
from sapper.engine.grid import Cell, Grid
from sapper.engine.position import FLAG, SYMBOLS, Position


def corrected(reading: Reading, corrections: Sequence[str]) -> Reading:
    position = reading.board
    if not corrections:
        return reading
    if not isinstance(position, Position):
        raise InputError("--set is for a position, and this is a layout")
    symbols = list(position.symbols)
    for correction in corrections:
        cell, symbol = _parsed(correction, position.grid)
        symbols[cell] = symbol
    total, notes = position.total_mines, reading.notes
    more_flags = symbols.count(FLAG) - position.symbols.count(FLAG)
    if reading.pictured and total is not None and more_flags:  # a picture's total is its counter plus its flags
        total = max(total + more_flags, 0)
        notes += (f"with the flags as set, the total is {total}",)
    return reading._replace(board=Position(position.grid.rows("".join(symbols)), total, position.cropped), notes=notes)


def _parsed(correction: str, grid: Grid) -> tuple[Cell, str]:
    name, _, symbol = correction.upper().partition("=")
    symbol = symbol.strip()
    if len(symbol) != 1 or symbol not in SYMBOLS:
        raise InputError(f"--set {quoted(correction)}: expected a cell and one of 0-8, ?, F or *, such as D4=2")
    try:
        return grid.cell(name), symbol
    except InputError as error:
        raise InputError(f"--set: {error}") from None
