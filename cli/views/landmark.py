"""Placing a cell by a number near it that is easy to find, since a player's own game has no labels."""

from __future__ import annotations

from sapper.engine.grid import Cell
from sapper.engine.position import Position

REACH = 2
"""The landmark lies within this many cells, which the eye takes in without counting."""
DISTANCES = {1: "one cell", 2: "two cells"}
ORDINALS = {2: "second", 3: "third", 4: "fourth"}


def place(position: Position, cell: Cell) -> str:
    """Return words such as `two cells to the right of the only 4 in row 7 from the top`."""
    grid = position.grid
    x, y = grid.xy(cell)
    if x in (0, grid.width - 1) and y in (0, grid.height - 1):
        return f"in the {'bottom' if y else 'top'} {'right' if x else 'left'} corner"
    near = [
        grid.at(x + dx, y + dy)
        for dy in range(-REACH, REACH + 1)
        for dx in range(-REACH, REACH + 1)
        if grid.holds(x + dx, y + dy) and position.symbols[grid.at(x + dx, y + dy)] in "12345678"
    ]
    numbers = [number for number in near if _rank(position, number)[0] <= max(ORDINALS)]
    if cell in numbers:
        return _number(position, cell)
    if not numbers:
        return f"in {_line('row', y, grid.height)}, {_line('column', x, grid.width)}"
    landmark = min(numbers, key=lambda number: _effort(position, number, cell))
    return f"{_way(position, landmark, cell)} {_number(position, landmark)}"


def _rank(position: Position, number: Cell) -> tuple[int, str]:
    """Count the same digits in the row up to this one, from whichever end has fewer. An only one has no end."""
    x, y = position.grid.xy(number)
    row, digit = position.rows[y], position.symbols[number]
    if row.count(digit) == 1:
        return 0, ""
    return min((row[: x + 1].count(digit), "left"), (row[x:].count(digit), "right"))


def _effort(position: Position, number: Cell, cell: Cell) -> int:
    """Estimate how much counting it takes to find the number, and to go from there to the cell."""
    (x, y), (cell_x, cell_y) = position.grid.xy(number), position.grid.xy(cell)
    is_unique = position.symbols.count(position.symbols[number]) == 1
    return (
        abs(x - cell_x) + abs(y - cell_y) + (x != cell_x and y != cell_y) + 2 * _rank(position, number)[0] - is_unique
    )


def _way(position: Position, start: Cell, end: Cell) -> str:
    (x, y), (end_x, end_y) = position.grid.xy(start), position.grid.xy(end)
    down, across = abs(end_y - y), abs(end_x - x)
    vertical, sideways = "below" if end_y > y else "above", f"to the {'right' if end_x > x else 'left'} of"
    if down and across:
        return f"{DISTANCES[down]} {vertical} and {DISTANCES[across]} {sideways}"
    return f"{'just' if down + across == 1 else DISTANCES[down + across]} {vertical if down else sideways}"


def _number(position: Position, number: Cell) -> str:
    grid, digit = position.grid, position.symbols[number]
    rank, end = _rank(position, number)
    which = (
        f"{ORDINALS[rank]} {digit} from the {end}" if rank > 1 else f"{end}most {digit}" if rank else f"only {digit}"
    )
    return f"the {which} in {_line('row', grid.xy(number)[1], grid.height)}"


def _line(kind: str, index: int, length: int) -> str:
    """Count a row or a column from the nearer edge."""
    near, far = ("top", "bottom") if kind == "row" else ("left", "right")
    count, edge = (index + 1, near) if 2 * index < length else (length - index, far)
    return f"the {edge} {kind}" if count == 1 else f"{kind} {count} from the {edge}"
