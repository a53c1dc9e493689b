"""Finding 50/50s: those that are already on the board, and those that could still form."""

from __future__ import annotations

from collections.abc import Iterator

from sapper.engine.grid import Cell
from sapper.solver.core.knowledge import MINE, UNDECIDED, Knowledge
from sapper.solver.guessing.guess import FiftyFifty
from sapper.solver.guessing.outcomes import OutcomeCounter

MOST_DISTINGUISHING = 2
"""A shape counts as a possible 50/50 if mines in at most this many other cells would make it unavoidable."""


def linked_fifty_fifty(knowledge: Knowledge, cell: Cell) -> FiftyFifty | None:
    """Return the 50/50 that this cell belongs to, if any.

    Its cells are linked by numbers with one mine in two cells.
    """
    side = {cell: True}
    chained = [cell]
    for member in chained:  # the list grows as the search spreads
        for near in knowledge.neighbours[member]:
            clue = knowledge.clues[near]
            if clue is not None and clue.size == 2:
                for other in clue.cells:
                    if other not in side:
                        side[other] = not side[member]
                        chained.append(other)
    if len(chained) == 1:
        return None
    return fifty_fifty_of(knowledge, tuple([c for c in chained if side[c]]), tuple([c for c in chained if not side[c]]))


def possible_fifty_fifties(counter: OutcomeCounter) -> Iterator[tuple[FiftyFifty, float]]:
    """Yield each pair or square on the frontier that could be an unavoidable 50/50, with the chance that it is."""
    knowledge = counter.knowledge
    for one_side, other_side in _shapes(counter):
        fifty_fifty = fifty_fifty_of(knowledge, one_side, other_side)
        can_become_unavoidable = len(fifty_fifty.distinguishing_cells) <= MOST_DISTINGUISHING and all(
            [knowledge.state[c] == UNDECIDED for c in fifty_fifty.distinguishing_cells]
        )
        if can_become_unavoidable and (
            chance := counter.chance(fifty_fifty.other_side, fifty_fifty.one_side + fifty_fifty.distinguishing_cells)
        ):
            yield fifty_fifty, 2 * chance


def _shapes(counter: OutcomeCounter) -> list[tuple[tuple[Cell, ...], tuple[Cell, ...]]]:
    """Return the two sides of each shape that the open numbers cannot tell apart.

    A shape is two undecided cells side by side, or the two diagonals of a square of four.
    """
    knowledge = counter.knowledge
    state, width = knowledge.state, knowledge.grid.width
    seen_by: dict[Cell, list[Cell]] = {each: [] for each in counter.box_of}
    for clue in knowledge.active_clues.values():
        for each in clue.cells:
            seen_by[each].append(clue.cell)
    shapes: list[tuple[tuple[Cell, ...], tuple[Cell, ...]]] = []
    for cell in sorted({each - back for each in seen_by for back in (0, 1, width, width + 1)}):
        if cell < 0 or state[cell] != UNDECIDED:
            continue
        right = cell % width < width - 1 and state[cell + 1] == UNDECIDED
        below = cell + width < len(state) and state[cell + width] == UNDECIDED
        if right and cell in seen_by and seen_by[cell] == seen_by.get(cell + 1):
            shapes.append(((cell,), (cell + 1,)))
        if below and cell in seen_by and seen_by[cell] == seen_by.get(cell + width):
            shapes.append(((cell,), (cell + width,)))
        if right and below and state[cell + width + 1] == UNDECIDED:
            falling = seen_by.get(cell, []) + seen_by.get(cell + width + 1, [])
            rising = seen_by.get(cell + 1, []) + seen_by.get(cell + width, [])
            if len(falling) == len(rising) and sorted(falling) == sorted(rising):
                shapes.append(((cell, cell + width + 1), (cell + 1, cell + width)))
    return shapes


def fifty_fifty_of(knowledge: Knowledge, one_side: tuple[Cell, ...], other_side: tuple[Cell, ...]) -> FiftyFifty:
    """Return the 50/50 with these two sides, and find the cells whose numbers would tell them apart."""
    difference: dict[Cell, int] = {}
    for side, sign in ((one_side, 1), (other_side, -1)):
        for cell in side:
            for near in knowledge.neighbours[cell]:
                difference[near] = difference.get(near, 0) + sign
    own = one_side + other_side
    distinguishing_cells = [c for c, by in difference.items() if by and knowledge.state[c] != MINE and c not in own]
    return FiftyFifty(one_side, other_side, tuple(sorted(distinguishing_cells)))
