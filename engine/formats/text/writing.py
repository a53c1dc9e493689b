"""Writing a board as text, so that it reads back as the same board."""

from __future__ import annotations

from sapper.engine.errors import InputError
from sapper.engine.formats.judge import counts_fit
from sapper.engine.layout import Layout
from sapper.engine.position import CLOSED, KNOWN_MINE, Position

LEGEND = "Key: ? = closed, * = known mine"
"""With no `?` in a position, its `*` or even its `0` could be taken for the closed cells."""


def write(board: Position | Layout) -> str:
    if isinstance(board, Layout):
        return "\n".join([f"{board.level} {board.first_name or ''}".strip(), *board.rows])
    heading = [board.heading] if board.total_mines is not None or board.cropped else []
    is_unclear = CLOSED not in board.symbols and (KNOWN_MINE in board.symbols or not counts_fit(board))
    return "\n".join([*heading, *board.rows, *[LEGEND] * is_unclear])


def write_mine(position: Position) -> str:
    """JSMinesweeper's .mine, which has flags but no known mines."""
    if position.cropped:
        raise InputError("a .mine file holds only a whole board")
    if position.total_mines is None:
        raise InputError("a .mine file needs the mine total: add --mines N")
    rows = [row.replace("?", "H").replace("*", "F") for row in position.rows]
    return "\n".join([f"{position.grid}x{position.total_mines}", *rows])
