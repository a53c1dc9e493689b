"""Bounds on the mine total, for groups too wide to count. SAT cannot add up, so it would search for ever.

Only too few mines is argued here. Too many mines is too few safe cells: the same argument with the two swapped.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sapper.solver.core import clock
from sapper.solver.core.constraint import Constraint, Total

ROUNDS, ROUND = 40, 25
"""The weights are tried after each round of so many changes. More rounds seldom raise a bound by one mine."""
UNIT = 4096
"""Weights are rounded to whole parts of this, so that the bound which they give is exact."""


class Breach(NamedTuple):
    """These numbers need at least `limit` mines, if that is above the total; or else leave room for at most that."""

    reasons: tuple[Constraint, ...]
    limit: int


Bound = Callable[[Sequence[Constraint], int], tuple[list[int], int]]
"""Given a number of mines to beat: the indexes of some constraints, and the mines that they need at least."""


def rule_out(constraints: Sequence[Constraint], total: Total) -> bool:
    """Whether a bound puts the total out of reach. False proves nothing."""
    return bool(plain_breach(constraints, total) or weighted_breach(constraints, total))


def plain_breach(constraints: Sequence[Constraint], total: Total) -> Breach | None:
    """From numbers with no cell in common, which a player can add up. The weightiest come first."""
    return _either_way(_disjoint, constraints, total)


def weighted_breach(constraints: Sequence[Constraint], total: Total) -> Breach | None:
    """From all the numbers together. It comes within a few mines of the true limit."""
    return _either_way(_weighted, constraints, total)


def _either_way(bound: Bound, constraints: Sequence[Constraint], total: Total) -> Breach | None:
    used, least = bound(constraints, total.mines)
    if least > total.mines:
        return Breach(tuple(constraints[index] for index in used), least)
    swapped = [Constraint(each.cells, len(each.cells) - each.mines) for each in constraints]
    used, least_safe = bound(swapped, total.cells - total.mines)
    if least_safe > total.cells - total.mines:
        return Breach(tuple(constraints[index] for index in used), total.cells - least_safe)
    return None


def _disjoint(constraints: Sequence[Constraint], _: int) -> tuple[list[int], int]:
    neediest_first = sorted(range(len(constraints)), key=lambda index: -constraints[index].mines)
    taken: set[int] = set()
    used = []
    for index in neediest_first:
        if constraints[index].mines > 0 and taken.isdisjoint(constraints[index].cells):
            taken.update(constraints[index].cells)
            used.append(index)
    return used, sum(constraints[index].mines for index in used)


def _weighted(constraints: Sequence[Constraint], to_beat: int) -> tuple[list[int], int]:
    """Give each number any weight, and add them up. That counts each mine once for every weight that sees it,
    its load. Only a cell with a load above 1 can be overcounted, so the sum less all such excess is a bound.

    The best weights are the dual of a linear program, in which a cell may hold part of a mine. They are
    approached in floats, by the primal-dual hybrid gradient method. Poor weights only make a weak bound.
    """
    if sum(max(each.mines, 0) for each in constraints) <= to_beat:
        return [], 0
    import numpy as np

    # One entry for each pair of a constraint and a cell that it sees.
    sizes = np.array([len(each.cells) for each in constraints])
    owner = np.repeat(np.arange(len(constraints)), sizes)
    _, seen = np.unique(np.array([cell for each in constraints for cell in each.cells], int), return_inverse=True)
    needs = np.array([each.mines for each in constraints])
    watchers = np.bincount(seen)

    shares, weights = np.zeros(len(watchers)), np.zeros(len(constraints))
    best: tuple[list[int], int] = [], 0
    for _round in range(ROUNDS):
        for _change in range(ROUND):
            clock.tick()
            loads = np.bincount(seen, weights[owner])
            before, shares = shares, np.clip(shares + (loads - 1) / watchers, 0, 1)
            lacking = needs - np.bincount(owner, (2 * shares - before)[seen], len(constraints))
            weights = weights + lacking / np.maximum(sizes, 1)
        whole = np.rint(weights * UNIT)
        excess = np.maximum(np.bincount(seen, whole[owner]) - UNIT, 0)
        least = -(-int((whole * needs).sum() - excess.sum()) // UNIT)
        if least > best[1]:
            best = np.flatnonzero(whole).tolist(), least
        elif best[1] > to_beat:
            break  # it is beaten, and the bound has stopped rising
        if shares.sum() + np.abs(lacking).sum() < to_beat:
            break  # parts of mines already do it with fewer, so no bound will get there
    return best
