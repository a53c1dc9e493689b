"""Bounds that can show that a mine total is out of reach, even where a group is too large to count.

A SAT solver is poor at adding up, so it would search such a position almost for ever. The functions prove only that the
numbers need more mines than the total. The opposite case is the same proof, with mines and safe cells swapped.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sapper.solver.core import clock
from sapper.solver.core.constraint import Constraint, Total

ROUNDS, ROUND = 40, 25
"""The weights are tested after each round of `ROUND` updates. More rounds seldom raise the bound by a whole mine."""
UNIT = 4096
"""Weights are rounded to multiples of 1/UNIT, so that the bound can be computed exactly."""


class BrokenBound(NamedTuple):
    """If `limit` is above the total, the `reasons` need at least that many mines.

    If not, they allow at most that many.
    """

    reasons: tuple[Constraint, ...]
    limit: int


Bound = Callable[[Sequence[Constraint], int], tuple[list[int], int]]
"""A bound is given a number of mines to exceed. It returns the indexes of some constraints, and the mines they need."""


def rule_out(constraints: Sequence[Constraint], total: Total) -> bool:
    """Return True if a bound proves that the total cannot be met. False proves nothing."""
    return bool(disjoint_bound(constraints, total) or weighted_bound(constraints, total))


def disjoint_bound(constraints: Sequence[Constraint], total: Total) -> BrokenBound | None:
    """Add up numbers that share no cell, as a player could. The numbers that contribute most are listed first."""
    return _either_way(_disjoint, constraints, total)


def weighted_bound(constraints: Sequence[Constraint], total: Total) -> BrokenBound | None:
    """Find a bound from a weighted sum of all the numbers. It comes within a few mines of the true limit."""
    return _either_way(_weighted, constraints, total)


def _either_way(bound: Bound, constraints: Sequence[Constraint], total: Total) -> BrokenBound | None:
    used, least = bound(constraints, total.mines)
    if least > total.mines:
        return BrokenBound(tuple(constraints[index] for index in used), least)
    swapped = [Constraint(each.cells, len(each.cells) - each.mines) for each in constraints]
    used, least_safe = bound(swapped, total.cells - total.mines)
    if least_safe > total.cells - total.mines:
        return BrokenBound(tuple(constraints[index] for index in used), total.cells - least_safe)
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
    """Give each number a weight, and add the numbers up.

    The sum counts each mine as often as the weights that see it add up to, which is the cell's load. Only a cell with a
    load above 1 can be overcounted, so the sum less all such excess is a lower bound on the mines.

    The best weights solve the dual of a linear program in which a cell may hold a fraction of a mine. They are
    approximated in floats, by the primal-dual hybrid gradient method. Poor weights give a weak bound, but never a wrong
    one.
    """
    if sum(max(each.mines, 0) for each in constraints) <= to_beat:
        return [], 0
    import numpy as np

    # The arrays have one entry for each pair of a constraint and a cell that it sees.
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
            break  # the total is exceeded, and the bound has stopped rising
        if shares.sum() + np.abs(lacking).sum() < to_beat:
            break  # a fractional layout already uses fewer mines, so no bound can exceed the total
    return best
