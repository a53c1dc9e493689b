"""Writing a board in any format."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from sapper.engine.errors import InputError
from sapper.engine.formats import links, mbf, tatham
from sapper.engine.formats.legality import counts_fit
from sapper.engine.formats.observation import Observation
from sapper.engine.formats.own_text import could_be_framed
from sapper.engine.formats.reading import Kind
from sapper.engine.layout import Layout
from sapper.engine.position import CLOSED, FLAG, KNOWN_MINE

LEGEND = "Key: ? = closed, * = known mine"
"""With no `?` in a position, its `*` or even its `0` could be taken for the closed cells."""


def write_text(board: Observation | Layout, among_others: bool = False) -> str:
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
    needs_list = not is_sized and (could_start_with_a_total or could_be_framed(position.rows))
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


class Writer(NamedTuple):
    write: Callable[[Any], str | bytes]
    holds: Kind | None = None
    """The one kind of board that the format holds, or None for both."""
    has_first_cell: bool = True


WRITERS = {
    "text": Writer(write_text),
    "json": Writer(write_json),
    "mine": Writer(write_mine, "position"),
    "mbf": Writer(mbf.write, "layout", has_first_cell=False),
    "mbf-hex": Writer(mbf.write_hex, "layout", has_first_cell=False),
    "link": Writer(links.write_layout_link, "layout", has_first_cell=False),
    "tatham": Writer(tatham.write, "layout"),
}
