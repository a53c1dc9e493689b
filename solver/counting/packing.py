"""How a table packs each node's counts into one integer: loosely, which takes no thought, or tightly."""

from __future__ import annotations

from math import comb
from typing import NamedTuple

from sapper.solver.core import clock
from sapper.solver.counting.sweep import Sweep

CHOOSE = [[comb(size, mines) for mines in range(size + 1)] for size in range(9)]
UNUSED = -1
"""The shift of an edge that is on no whole path."""


class Packing(NamedTuple):
    slot: int
    """Bits for each count."""
    shifts: list[int]
    """The slots by which each edge moves the counts up."""
    least: int
    """The mines that the last node's lowest slot stands for."""


def loose(sweep: Sweep) -> Packing:
    """Every node has a slot for each number of mines from 0, with room for every way to fill the cells."""
    return Packing(sweep.size + 4, sweep.mines, 0)


def loose_bytes(sweep: Sweep) -> int:
    """A node has about a quarter as many slots as the sweep has cells."""
    return sweep.nodes * sweep.size**2 // 32


def tight(sweep: Sweep, most_bytes: int) -> Packing:
    """A node's slots start at the fewest mines that reach it, and have room only for the solutions that there are."""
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
    """For each node, the ways to finish from there."""
    sources, targets, mines = sweep.sources, sweep.targets, sweep.mines
    onward = [0] * sweep.nodes
    onward[-1] = int(sweep.has_solutions)
    for box in reversed(range(len(sweep.boxes))):
        clock.tick()
        choose = CHOOSE[len(sweep.boxes[box])]
        for edge in range(sweep.starts[box], sweep.starts[box + 1]):
            onward[sources[edge]] += onward[targets[edge]] * choose[mines[edge]]
    return onward
