"""`--set D4=2`: the user's own word on a cell, after a board is read."""

from __future__ import annotations

from collections.abc import Sequence

from sapper.engine.errors import InputError, quoted
from sapper.engine.formats.reading import Confirm, Reading
from sapper.engine.grid import Cell, Grid
from sapper.engine.position import SYMBOLS, Position, changed


def corrected(reading: Reading, corrections: Sequence[str]) -> Reading:
    if not corrections or reading.pictured:  # a picture's cells are set before its counter is read
        return reading
    if not isinstance(reading.board, Position):
        raise InputError("--set is for a position, and this is a layout")
    return reading._replace(board=changed(reading.board, _changes(corrections, reading.board.grid)))


def setting_first(corrections: Sequence[str], confirm: Confirm) -> Confirm:
    """A picture's cell that the user has set is no longer in doubt."""

    def confirmed(position: Position, unsure: Sequence[Cell]) -> Position:
        changes = _changes(corrections, position.grid)
        return confirm(changed(position, changes), [cell for cell in unsure if cell not in changes])

    return confirmed


def _changes(corrections: Sequence[str], grid: Grid) -> dict[Cell, str]:
    return dict(_parsed(correction, grid) for correction in corrections)


def _parsed(correction: str, grid: Grid) -> tuple[Cell, str]:
    name, _, symbol = correction.upper().partition("=")
    symbol = symbol.strip()
    if len(symbol) != 1 or symbol not in SYMBOLS:
        raise InputError(f"--set {quoted(correction)}: expected a cell and one of 0-8, ?, F or *, such as D4=2")
    try:
        return grid.cell(name), symbol
    except InputError as error:
        raise InputError(f"--set: {error}") from None
