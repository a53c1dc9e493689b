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
from sapper.engine.position import CLOSED, FLAG, KNOWN_MINE, Position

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


def write(board: Observation | Layout, among_others: bool = False) -> str:
    """Write sapper's own text. A size line says that the board is whole, so it is written only if that is known."""
    if isinstance(board, Layout):
        return str(board)
    position = board.position
    is_sized = not board.reported_condition.whole
    if not is_sized and among_others:
        raise InputError("as text, several grids need size lines, which would call them whole: use json, or --whole")
    count = _mine_count(board)
    is_unclear = CLOSED not in position.symbols and (KNOWN_MINE in position.symbols or not counts_fit(position))
    lines = [position.heading if is_sized else "", "" if count is None else f"Mines: {count}"]
    could_start_with_a_total = position.grid.width == 1 and position.rows[0].isdigit()
    needs_list = not is_sized and (could_start_with_a_total or _could_be_framed(position.rows))
    rows = [json.dumps([list(row) for row in position.rows])] if needs_list else position.rows
    return "\n".join(filter(None, [*lines, *rows, LEGEND if is_unclear else ""]))


def _mine_count(board: Observation) -> int | None:
    """Return the count that gives the same totals when it is read back, if there are several."""
    totals, marks = board.possible_totals, len(board.position.cells(FLAG + KNOWN_MINE))
    return totals[0] if len(totals) == 2 and totals[1] - totals[0] == marks and not board.position.cropped else None


def write_mine(board: Observation) -> str:
    """Write JSMinesweeper's .mine."""
    position = board.position
    if position.cropped or KNOWN_MINE in position.symbols:
        raise InputError("a .mine file holds only a whole board, and no known mines: use text or json")
    if position.total_mines is None:
        raise InputError("a .mine file needs the mine total: add --mines N, or use text or json")
    return "\n".join([f"{position.grid}x{position.total_mines}", *(row.replace("?", "H") for row in position.rows)])


def write_json(board: Observation | Layout) -> str:
    if isinstance(board, Layout):
        return json.dumps({"total_mines": len(board.mines), "layout": board.rows, "first": board.first_name})
    position = board.position
    fields: dict[str, object] = {"total_mines": position.total_mines, "position": position.rows}
    if position.cropped:
        fields["cropped"] = position.cropped
    elif position.total_mines is None and not board.may_be_whole:
        fields |= {"width": position.grid.width, "height": position.grid.height}
    if (count := _mine_count(board)) is not None:
        fields["mines"] = count
    return json.dumps(fields)
