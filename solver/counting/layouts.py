"""Listing the layouts that fit, by walking the paths of each group's sweep."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, product

from sapper.engine.grid import Cell
from sapper.solver.core import clock
from sapper.solver.core.constraint import Constraint, Total, groups
from sapper.solver.counting.exact import any_between
from sapper.solver.counting.sweep import QUICK, sweep_of

Edge = tuple[list[Cell], int, int]
"""An edge holds a box of cells, the number of mines put in it, and the node that this leads to."""


def layouts(constraints: Sequence[Constraint], total: Total, unseen: Sequence[Cell]) -> Iterator[tuple[Cell, ...]]:
    for frontier in frontiers(constraints, total):
        for rest in combinations(unseen, total.mines - len(frontier)):
            yield frontier + rest


def frontiers(constraints: Sequence[Constraint], total: Total) -> Iterator[tuple[Cell, ...]]:
    """Yield every way to mine the frontier that leaves a number of mines which the unseen cells can hold."""
    # The sweeps are strung together: each one's end is the next one's start.
    leaving: list[list[Edge]] = [[]]
    unseen = total.cells
    for group in groups(constraints):
        sweep, start = sweep_of(group, QUICK), len(leaving) - 1
        if not sweep.has_solutions:
            return
        unseen -= sweep.size
        leaving += ([] for _ in range(sweep.nodes - 1))
        for box, cells in enumerate(sweep.boxes):
            for edge in range(sweep.starts[box], sweep.starts[box + 1]):
                leaving[start + sweep.sources[edge]].append((cells, sweep.mines[edge], start + sweep.targets[edge]))
    # For each node, this holds the numbers of mines that the rest of a path can use, as a bit set.
    onward = [0] * (len(leaving) - 1) + [1]
    for node in reversed(range(len(leaving))):
        for _, mines, target in leaving[node]:
            onward[node] |= onward[target] << mines

    stack: list[tuple[int, int, tuple[Edge, ...]]] = [(0, total.mines, ())]
    while stack:
        clock.tick()
        node, left, path = stack.pop()
        if not any_between(onward[node], left - unseen, left):
            continue
        if leaving[node]:
            stack += [(edge[2], left - edge[1], (*path, edge) if edge[1] else path) for edge in leaving[node]]
        else:
            for choice in product(*[combinations(cells, mines) for cells, mines, _ in path]):
                yield tuple(chain.from_iterable(choice))
