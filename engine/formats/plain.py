"""Writing a board as a grid, and reading sapper's own text at once if a file holds nothing else."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence

from sapper.engine.errors import InputError
from sapper.engine.formats.reading import Reading
from sapper.engine.layout import Layout
from sapper.engine.legality import counts_fit
from sapper.engine.limits import MAX_SIDE
from sapper.engine.observation import Observation
from sapper.engine.position import CLOSED, KNOWN_MINE, Position

LEGEND = "Key: ? = closed, * = known mine"
"""With no `?` in a position, its `*` or even its `0` could be taken for the closed cells."""


def read(text: str) -> Reading | None:
    """Return None if the text could be read in any other way. What is read here, `text` would read alike."""
    match = re.fullmatch(r"(?:([0-9]{1,3}x[0-9]{1,3})(?:/([0-9]{1,12}))?\r?\n)?([0-8?F*\r\n]+)", text)
    if not match or len(text) > (MAX_SIDE + 2) ** 2 or CLOSED not in text:
        return None
    size, total, rows = match[1], match[2], match[3].rstrip("\r\n").splitlines()
    if len(set(map(len, rows))) > 1 or max(len(rows), len(rows[0])) > MAX_SIDE:
        return None
    position = Position(rows, None if total is None else int(total))
    edges = (rows[0], rows[-1], *("".join(row[end] for row in rows) for end in (0, -1)))
    could_be_labels = any(re.search("012|123", edge) for edge in edges)
    could_be_more = could_be_labels or rows[0].isdigit() or _could_be_framed(rows)  # the digits could be a total
    is_plain = size == str(position.grid) or (size is None and not could_be_more)
    return Reading(Observation.of(position, is_sized=size is not None)) if is_plain else None


def _could_be_framed(rows: Sequence[str]) -> bool:
    return any(set(rows[end]) == {KNOWN_MINE} for end in (0, -1))


def write(board: Position | Layout) -> str:
    if isinstance(board, Layout):
        return str(board)
    has_more_to_say = board.total_mines is not None or board.cropped
    could_start_with_a_total = board.grid.width == 1 and board.rows[0].isdigit()
    heading = [board.heading] if has_more_to_say or could_start_with_a_total or _could_be_framed(board.rows) else []
    is_unclear = CLOSED not in board.symbols and (KNOWN_MINE in board.symbols or not counts_fit(board))
    return "\n".join([*heading, *board.rows, *[LEGEND] * is_unclear])


def write_mine(position: Position) -> str:
    """Write JSMinesweeper's .mine, which has flags but no known mines."""
    if position.cropped:
        raise InputError("a .mine file holds only a whole board")
    if position.total_mines is None:
        raise InputError("a .mine file needs the mine total: add --mines N")
    rows = [row.replace("?", "H").replace("*", "F") for row in position.rows]
    return "\n".join([f"{position.grid}x{position.total_mines}", *rows])


def write_json(board: Position | Layout) -> str:
    if isinstance(board, Layout):
        return json.dumps({"total_mines": len(board.mines), "layout": board.rows, "first": board.first_name})
    cropped = {"cropped": board.cropped} if board.cropped else {}
    return json.dumps({"total_mines": board.total_mines, "position": board.rows, **cropped})
