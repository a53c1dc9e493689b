"""50/50s: those that no number will ever resolve, and those in the making."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from sapper.engine.grid import Cell
from sapper.solver.core.advice import Coin
from sapper.solver.core.constraint import Constraint, suppose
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
    return coin_of(knowledge, tuple(c for c in chained if side[c]), tuple(c for c in chained if not side[c]))


def coins_in_the_making(outlook: Outlook) -> Iterator[tuple[Coin, float]]:
    """The pairs and squares at the frontier that could end sealed, each with the chance that it does."""
    knowledge = outlook.knowledge
    for heads, tails in _shapes(outlook):
        coin = coin_of(knowledge, heads, tails)
        if len(coin.tellers) <= MOST_TELLERS and all(knowledge.state[c] == UNDECIDED for c in coin.tellers):
            mined = Constraint(coin.heads + coin.tellers, len(coin.heads + coin.tellers))
            if chance := outlook.chance([mined, *(suppose(cell, False) for cell in coin.tails)]):
                yield coin, 2 * chance


def _shapes(outlook: Outlook) -> Iterator[tuple[tuple[Cell, ...], tuple[Cell, ...]]]:
    """Two undecided cells side by side, or the diagonals of a square, where the open numbers see both alike."""
    knowledge = outlook.knowledge
    grid, state = knowledge.grid, knowledge.state
    width = grid.width
    corners = {cell - back for cell in outlook.group_of for back in (0, 1, width, width + 1)}
    for cell in sorted(corners):
        if cell < 0 or state[cell] != UNDECIDED:
            continue
        right = cell % width < width - 1 and state[cell + 1] == UNDECIDED
        below = cell + width < len(state) and state[cell + width] == UNDECIDED
        shapes: list[tuple[tuple[Cell, ...], tuple[Cell, ...]]] = []
        if right:
            shapes.append(((cell,), (cell + 1,)))
        if below:
            shapes.append(((cell,), (cell + width,)))
        if right and below and state[cell + width + 1] == UNDECIDED:
            shapes.append(((cell, cell + width + 1), (cell + 1, cell + width)))
        for heads, tails in shapes:
            if _clues(knowledge, heads) == _clues(knowledge, tails) != []:
                yield heads, tails


def _clues(knowledge: Knowledge, cells: tuple[Cell, ...]) -> list[Cell]:
    return sorted([near for cell in cells for near in knowledge.neighbours[cell] if near in knowledge.live])


def coin_of(knowledge: Knowledge, heads: tuple[Cell, ...], tails: tuple[Cell, ...]) -> Coin:
    difference = Counter([near for cell in heads for near in knowledge.neighbours[cell]])
    difference.subtract([near for cell in tails for near in knowledge.neighbours[cell]])
    own = {*heads, *tails}
    tellers = [c for c, by in difference.items() if by and knowledge.state[c] != MINE and c not in own]
    return Coin(heads, tails, tuple(sorted(tellers)))
