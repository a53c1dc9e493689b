"""Taking off what surrounds a grid but could pass for cells: empty padding, and frames of cell symbols."""

from __future__ import annotations

from sapper.engine.formats.dialects import BLANK
from sapper.engine.formats.rows import Row

_OTHER_CLOSED = set("?hu")


def unpadded(rows: list[Row]) -> list[Row]:
    """Spreadsheets pad a grid with empty cells. Where the grid itself has some, they are all its own."""
    trimmed, margins = [], []
    for row in rows:
        if filled := [index for index, cell in enumerate(row.cells) if cell != BLANK]:
            trimmed.append(Row(row.line, row.cells[filled[0] : filled[-1] + 1]))
            margins.append(filled[0])
    # The top row may start elsewhere: column labels have an empty corner, and a paste loses its first indent.
    aligned = len(set(margins[1:])) <= 1
    below = {len(row.cells) for row in trimmed[1:]}
    ragged = len(below) > 1 and len({len(row.cells) for row in rows}) == 1
    return trimmed if trimmed and aligned and not ragged and all(BLANK not in row.cells for row in trimmed) else rows


def unframed(rows: list[Row]) -> list[Row]:
    """`#`, `-` and `_` make frames as well as cells. They are a frame if they keep to the edge, and the
    cells just inside are closed by another symbol: a 0 there would have opened them."""
    for edge, inside in ((0, 1), (-1, -2)):
        symbols = set(rows[edge].cells)
        if len(rows) > 1 and len(rows[edge].cells) > 2 and symbols in ({"#"}, {"-"}, {"_"}):
            inner = [row for row in rows if set(row.cells) != symbols]
            walled = all(len(row.cells) > 2 and {row.cells[0], row.cells[-1]} == symbols for row in inner)
            cut = [Row(row.line, row.cells[1:-1]) for row in inner] if walled else inner
            used = {cell.lower() for row in cut for cell in row.cells}
            beside = {cell.lower() for cell in rows[inside].cells}
            not_cells = symbols == {"#"} or "0" in used or _OTHER_CLOSED & beside
            if len(inner) >= len(rows) - 2 and not symbols & used and _OTHER_CLOSED & used and not_cells:
                return cut
    return rows
