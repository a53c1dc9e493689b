"""A test of a legal position for callers that have no solver at hand. It passes every legal one, and some others."""

from __future__ import annotations

from sapper.engine.grid import Cell
from sapper.engine.position import CLOSED, FLAG, KNOWN_MINE, NUMBERS, Position


def counts_fit(position: Position) -> bool:
    """Whether each number, and the total, still has room once the numbers that are full or tight are followed up."""
    clash, mines, undecided = _followed_up(position)
    return clash is None and (position.total_mines is None or mines <= position.total_mines <= mines + undecided)


def first_clash(position: Position) -> Cell | None:
    """A number that is left with no room."""
    return _followed_up(position)[0]


def _followed_up(position: Position) -> tuple[Cell | None, int, int]:
    """The number at which it stopped, if any, and the counts of mines found and of cells left undecided."""
    symbols, neighbours = position.symbols, position.grid.neighbours
    mines = set(position.cells(KNOWN_MINE))
    undecided = set(position.cells(CLOSED + FLAG))
    at_open_edge = _at_open_edge(position)
    waiting = set(position.cells(NUMBERS))
    while waiting:
        clue = waiting.pop()
        free = undecided.intersection(neighbours[clue])
        lacking = int(symbols[clue]) - len(mines.intersection(neighbours[clue]))
        room = 8 if clue in at_open_edge else len(free)
        if not 0 <= lacking <= room:
            return clue, len(mines), len(undecided)
        if free and (lacking == 0 or (lacking == room and clue not in at_open_edge)):
            undecided -= free
            mines |= free if lacking else set()
            waiting.update(near for cell in free for near in neighbours[cell] if symbols[near] in NUMBERS)
    return None, len(mines), len(undecided)


def _at_open_edge(position: Position) -> set[Cell]:
    width, size = position.grid.width, position.grid.size
    edges = {
        "top": range(width),
        "right": range(width - 1, size, width),
        "bottom": range(size - width, size),
        "left": range(0, size, width),
    }
    return {cell for side in position.cropped for cell in edges[side]}
