"""50/50s: those that no number will ever resolve, and those in the making."""

from __future__ import annotations

from collections.abc import Iterator

from sapper.engine.grid import Cell
from sapper.solver.core.advice import Coin
from sapper.solver.core.knowledge import MINE, UNDECIDED, Knowledge
from sapper.solver.guessing.outlook import Outlook

MOST_TELLERS = 2
"""A shape counts as a 50/50 in the making when this few more mines would seal it."""


def linked_coin(knowledge: Knowledge, cell: Cell) -> Coin | None:
    """The 50/50 that this cell is part of: cells chained by numbers that have one mine in two cells."""
    side = {cell: True}
    chained = [cell]
    for member in chained:  # the list grows as the search spreads
        for near in knowledge.neighbours[member]:
            clue = knowledge.clues[near]
            if clue is not None and len(clue.cells) == 2:
                for other in clue.cells:
                    if other not in side:
                        side[other] = not side[member]
                        chained.append(other)
    if len(chained) == 1:
        return None
    return coin_of(knowledge, tuple([c for c in chained if side[c]]), tuple([c for c in chained if not side[c]]))


def coins_in_the_making(outlook: Outlook) -> Iterator[tuple[Coin, float]]:
    """The pairs and squares at the frontier that could end sealed, each with the chance that it does."""
    knowledge = outlook.knowledge
    for heads, tails in _shapes(outlook):
        coin = coin_of(knowledge, heads, tails)
        may_seal = len(coin.tellers) <= MOST_TELLERS and all([knowledge.state[c] == UNDECIDED for c in coin.tellers])
        if may_seal and (chance := outlook.chance(coin.tails, coin.heads + coin.tellers)):
            yield coin, 2 * chance


def _shapes(outlook: Outlook) -> list[tuple[tuple[Cell, ...], tuple[Cell, ...]]]:
    """Two undecided cells side by side, or the diagonals of a square, where the open numbers see both alike."""
    knowledge = outlook.knowledge
    state, width = knowledge.state, knowledge.grid.width
    seen_by: dict[Cell, list[Cell]] = {each: [] for each in outlook.box_of}
    for clue in knowledge.live.values():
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


def coin_of(knowledge: Knowledge, heads: tuple[Cell, ...], tails: tuple[Cell, ...]) -> Coin:
    difference: dict[Cell, int] = {}
    for side, sign in ((heads, 1), (tails, -1)):
        for cell in side:
            for near in knowledge.neighbours[cell]:
                difference[near] = difference.get(near, 0) + sign
    own = heads + tails
    tellers = [c for c, by in difference.items() if by and knowledge.state[c] != MINE and c not in own]
    return Coin(heads, tails, tuple(sorted(tellers)))
