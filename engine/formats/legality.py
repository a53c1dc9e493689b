"""Judging whether a position can occur, by counting neighbours. This is the only judge that the readers have."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from sapper.engine.grid import Cell
from sapper.engine.position import CLOSED, FLAG, KNOWN_MINE, NUMBERS, Position

MOST_STATES = 200_000
"""`fitting_totals` gives up after this many steps. It is a count, so every machine reads a file alike."""


class _Settled(NamedTuple):
    """What follows from single numbers."""

    clash: Cell | None
    """A number that cannot hold. It is None if no such number was met."""
    mines: set[Cell]
    undecided: set[Cell]


def counts_fit(position: Position) -> bool:
    """Test each number, and the total, for room. Every legal position passes, and so do a few others."""
    clash, mines, undecided = _settle(position)
    total = position.total_mines
    return clash is None and (total is None or len(mines) <= total <= len(mines) + len(undecided))


def first_clash(position: Position) -> Cell | None:
    """Return a number that cannot hold, if counting neighbours finds one."""
    return _settle(position).clash


def fitting_totals(position: Position, totals: Iterable[int]) -> list[int]:
    """Return those of the totals that some layout of a whole board has, ascending.

    If the position is too large to search, every total that has room is kept.
    """
    clash, mines, undecided = _settle(position)
    if clash is not None:
        return []
    counts = _mine_counts(position, mines, undecided)
    return [total for total in sorted(totals) if total >= len(mines) and counts >> (total - len(mines)) & 1]


def _settle(position: Position) -> _Settled:
    """Apply the two basic rules until they give nothing more."""
    symbols, neighbours = position.symbols, position.grid.neighbours
    mines = set(position.cells(KNOWN_MINE))
    undecided = set(position.cells(CLOSED + FLAG))
    at_cut_side = _at_cut_side(position)
    waiting = set(position.cells(NUMBERS))
    while waiting:
        clue = waiting.pop()
        free = undecided.intersection(neighbours[clue])
        lacking = int(symbols[clue]) - len(mines.intersection(neighbours[clue]))
        room = 8 if clue in at_cut_side else len(free)
        if not 0 <= lacking <= room:
            return _Settled(clue, mines, undecided)
        if free and (lacking == 0 or (lacking == room and clue not in at_cut_side)):
            undecided -= free
            mines |= free if lacking else set()
            waiting.update(near for cell in free for near in neighbours[cell] if symbols[near] in NUMBERS)
    return _Settled(None, mines, undecided)


def _at_cut_side(position: Position) -> set[Cell]:
    width, size = position.grid.width, position.grid.size
    edges = {
        "top": range(width),
        "right": range(width - 1, size, width),
        "bottom": range(size - width, size),
        "left": range(0, size, width),
    }
    return {cell for side in position.cropped for cell in edges[side]}


def _mine_counts(position: Position, mines: set[Cell], undecided: set[Cell]) -> int:
    """Return a set of bits, in which bit k says that the undecided cells can hold k mines.

    The frontier is decided cell by cell. Layouts that leave the numbers lacking the same mines can be finished in the
    same ways, so they share one state, which keeps their counts of mines.
    """
    symbols, neighbours = position.symbols, position.grid.neighbours
    clues_of = {cell: [near for near in neighbours[cell] if symbols[near] in NUMBERS] for cell in undecided}
    cells_of = {clue: undecided.intersection(neighbours[clue]) for clues in clues_of.values() for clue in clues}
    needs = {clue: int(symbols[clue]) - len(mines.intersection(neighbours[clue])) for clue in cells_of}
    frontier = _along_the_frontier(clues_of, cells_of)
    states: dict[frozenset[tuple[Cell, int]], int] = {frozenset(): _up_to(len(undecided) - len(frontier))}
    steps = 0
    for cell in frontier:
        if (steps := steps + len(states)) > MOST_STATES:
            return _up_to(len(undecided))
        for clue in clues_of[cell]:
            cells_of[clue].remove(cell)
        earlier, states = states, defaultdict(int)
        for state, counts in earlier.items():
            for mined in (0, 1):
                lacking = dict(state)
                lacking |= {clue: lacking.get(clue, needs[clue]) - mined for clue in clues_of[cell]}
                if all(0 <= lacking[clue] <= len(cells_of[clue]) for clue in clues_of[cell]):
                    states[frozenset(each for each in lacking.items() if cells_of[each[0]])] |= counts << mined
    return states.get(frozenset(), 0)


def _along_the_frontier(clues_of: dict[Cell, list[Cell]], cells_of: dict[Cell, set[Cell]]) -> list[Cell]:
    """Order the frontier so that cells which share a number come close together. That keeps the states few."""
    order: dict[Cell, None] = {}
    for start in sorted(cell for cell, clues in clues_of.items() if clues):
        queue = [start]
        for cell in queue:
            if cell not in order:
                order[cell] = None
                queue += [other for clue in clues_of[cell] for other in sorted(cells_of[clue])]
    return list(order)


def _up_to(most: int) -> int:
    """Return the set of bits for every count from 0 to this one."""
    return (2 << most) - 1
