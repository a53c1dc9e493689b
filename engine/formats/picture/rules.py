"""What the rules of the game have to say about a reading."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence

from sapper.engine.grid import Cell, Grid
from sapper.engine.legality import counts_fit, first_clash
from sapper.engine.position import CLOSED, NUMBERS, SIDES, Position, changed

NEARBY = 4
"""Cells to each side that are looked at, for one cell's sake."""
MOST_CLASHING = 100
"""Beyond this many, there is no point in finding more."""


def clashing(position: Position) -> set[Cell]:
    """Numbers that cannot hold, with those beside them, since any of them may be the one that is misread."""
    suspects: set[Cell] = set()
    while len(suspects) < MOST_CLASHING and (clue := first_clash(position)) is not None:
        near = {clue, *(cell for cell in position.grid.neighbours[clue] if position.symbols[cell] in NUMBERS[1:])}
        suspects |= near
        position = changed(position, dict.fromkeys(near, CLOSED))
    return suspects


def blanks_beside_closed(position: Position) -> set[Cell]:
    """A blank would have opened its neighbours. Of each such pair, the suspect is the one that is at odds with more."""
    symbols, neighbours = position.symbols, position.grid.neighbours
    pairs = [(cell, near) for cell in position.cells("0") for near in neighbours[cell] if symbols[near] == CLOSED]
    at_odds = Counter(cell for pair in pairs for cell in pair)
    return {cell for pair in pairs for cell in pair if at_odds[cell] == max(at_odds[each] for each in pair)}


class Rules:
    """Judges one cell by those that are certain. The rest are taken as closed, which allows them anything."""

    def __init__(self, grid: Grid, cropped: Collection[str]) -> None:
        self.grid, self.cropped = grid, cropped

    def neighbours_allow(self, certain: Sequence[str], cell: Cell, symbol: str) -> bool:
        """Whether it would leave no blank beside a closed cell. `certain` has an empty string for a cell in doubt."""
        never_beside = {"0": CLOSED, CLOSED: "0"}.get(symbol)
        return all(certain[near] != never_beside for near in self.grid.neighbours[cell])

    def could_be_open(self, certain: Sequence[str], cell: Cell) -> bool:
        allowed = (number for number in NUMBERS if self.neighbours_allow(certain, cell, number))
        return any(self.numbers_allow(certain, cell, number) for number in allowed)

    def numbers_allow(self, certain: Sequence[str], cell: Cell, symbol: str) -> bool:
        grid = self.grid
        x, y = grid.xy(cell)
        columns = range(max(x - NEARBY, 0), min(x + NEARBY + 1, grid.width))
        rows = range(max(y - NEARBY, 0), min(y + NEARBY + 1, grid.height))
        part = [[certain[grid.at(column, row)] or CLOSED for column in columns] for row in rows]
        part[y - rows.start][x - columns.start] = symbol
        goes_on = (rows.start > 0, columns.stop < grid.width, rows.stop < grid.height, columns.start > 0)
        cropped = [side for side, is_cut in zip(SIDES, goes_on) if is_cut or side in self.cropped]
        return counts_fit(Position(map("".join, part), None, cropped))
