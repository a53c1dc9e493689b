"""A `Table` packs all the counts of one node into a single integer, with a slot for each number of mines.

A loose packing costs nothing to plan. A tight one takes a pass over the graph, and saves memory on large groups.
"""

from __future__ import annotations

from math import comb
from typing import NamedTuple

from sapper.solver.core import clock
from sapper.solver.counting.sweep import Sweep

CHOOSE = [[comb(size, mines) for mines in range(size + 1)] for size in range(9)]
UNUSED = -1
"""This is the shift of an edge that lies on no complete path."""


class Packing(NamedTuple):
    slot: int
    """Each count takes this many bits."""
    shifts: list[int]
    """Each edge moves the counts up by this many slots."""
    least: int
    """The lowest slot of the last node stands for this many mines."""


def loose(sweep: Sweep) -> Packing:
    """Give every node a slot for each number of mines from 0, wide enough for every way to fill the cells."""
    return Packing(sweep.size + 4, sweep.mines, 0)


def loose_bytes(sweep: Sweep) -> int:
    """Estimate the memory of a loose packing. A node has about a quarter as many slots as the sweep has cells."""
    return sweep.nodes * sweep.size**2 // 32


def tight(sweep: Sweep, most_bytes: int) -> Packing:
    """Start each node's slots at the fewest mines that reach it, and make them only as wide as the solutions need."""
    onward = _ways_onward(sweep)
    fewest, most = [sweep.size] * sweep.nodes, [0] * sweep.nodes
    fewest[0] = 0
    edges = sweep.sources, sweep.targets, sweep.mines
    for edge, (source, target, mines) in enumerate(zip(*edges)):
        if edge % 4096 == 0:
            clock.tick()
        if onward[target]:
            fewest[target] = min(fewest[target], fewest[source] + mines)
            most[target] = max(most[target], most[source] + mines)
    slot = onward[0].bit_length() + 4  # a count may be taken once for each of a box's 8 mines
    slots = sum(high - low + 1 for low, high, ways in zip(fewest, most, onward) if ways)
    if slots * slot // 8 > most_bytes:
        raise clock.TooHard
    shifts = [fewest[start] + mines - fewest[end] if onward[end] else UNUSED for start, end, mines in zip(*edges)]
    return Packing(slot, shifts, fewest[-1])


def _ways_onward(sweep: Sweep) -> list[int]:
    """Return, for each node, the number of ways to finish from there."""
    sources, targets, mines = sweep.sources, sweep.targets, sweep.mines
    onward = [0] * sweep.nodes
    onward[-1] = int(sweep.has_solutions)
    for box in reversed(range(len(sweep.boxes))):
        clock.tick()
        choose = CHOOSE[len(sweep.boxes[box])]
        for edge in range(sweep.starts[box], sweep.starts[box + 1]):
            onward[sources[edge]] += onward[targets[edge]] * choose[mines[edge]]
    return onward
