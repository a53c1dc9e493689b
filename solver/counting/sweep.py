"""A group's solutions as the paths through a layered graph.

Cells seen by the same constraints are merged into a box. The sweep takes the boxes one at a time. A node
is what the half-finished constraints hold so far, and an edge puts some mines in the next box, so all the
beginnings that look alike to the rest of the group share one node.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from sapper.engine.grid import Cell
from sapper.solver.core import clock
from sapper.solver.core.constraint import Constraint, Group

QUICK = 30_000
"""Edges that a sweep may have when SAT could answer instead, or when many sweeps are needed."""
THOROUGH = 2_000_000
"""Edges that a sweep may have when nothing else can answer."""
MOST_BEGUN = 48
"""With more constraints than this half-finished at once, a sweep is not worth starting."""


class Sweep:
    """Node 0 starts every path, and edges lead to higher nodes. Box `i` has edges `starts[i]:starts[i + 1]`.

    `ends` holds the last nodes, by the number of mines in the `probe` cells: with no probe it has
    the one key 0, and it is empty if the constraints clash.
    """

    def __init__(self, constraints: Sequence[Constraint], probe: Sequence[Cell] = (), most: int = QUICK) -> None:
        self.boxes: list[list[Cell]] = []
        self.size = 0
        self.nodes = 1
        self.starts = [0]
        self.sources: list[int] = []
        self.targets: list[int] = []
        self.mines: list[int] = []
        self.ends = {0: 0}

        # A node's key packs one 5-bit tally for each half-finished constraint, above the probe's.
        room = [len(constraint.cells) for constraint in constraints]
        needs = [constraint.mines for constraint in constraints]
        units = [0] * len(room)
        free_units: list[int] = []
        next_unit = 1 << 5
        for index in range(len(room)):
            if not 0 <= needs[index] <= room[index]:
                self.ends = {}
                return
        for cells, seen_by, probed in _boxes_in_order(constraints, probe):
            one, too_many, enough, guards, finished = int(probed), 0, 0, 0, 0
            for index in seen_by:
                if not units[index]:
                    if not free_units:
                        free_units.append(next_unit)
                        next_unit <<= 5
                    units[index] = free_units.pop()
            for index in seen_by:
                unit = units[index]
                room[index] -= len(cells)
                one += unit
                guards += 16 * unit
                too_many += (15 - needs[index]) * unit
                enough += (16 - max(needs[index] - room[index], 0)) * unit
                if room[index] == 0:
                    finished += needs[index] * unit
                    free_units.append(unit)
            self._add_box(cells, one, too_many, enough, guards, finished)
            if len(self.mines) > most:
                raise clock.TooHard

    def _add_box(self, cells: list[Cell], one: int, too_many: int, enough: int, guards: int, finished: int) -> None:
        """Adding `too_many` or `enough` to a key carries into a tally's top bit, its guard, just when the
        tally is too high, or high enough. So one addition checks all of the box's constraints."""
        if len(self.ends) > 64 or len(self.boxes) % 64 == 63:
            clock.tick()
        layer: dict[int, int] = {}
        for key, source in self.ends.items():
            for mines in range(len(cells) + 1):
                if (key + too_many) & guards:
                    break
                if (key + enough) & guards == guards:
                    target = layer.setdefault(key - finished, self.nodes + len(layer))
                    self.sources.append(source)
                    self.targets.append(target)
                    self.mines.append(mines)
                key += one
        self.boxes.append(cells)
        self.size += len(cells)
        self.nodes += len(layer)
        self.starts.append(len(self.mines))
        self.ends = layer


def sweep_of(group: Group, most: int = QUICK) -> Sweep:
    """The group's sweep. Most groups outlive many questions, so the small ones are kept."""
    if sweep := _quick_sweep(group):
        return sweep
    if most <= QUICK:
        raise clock.TooHard
    return Sweep(group, (), most)


@lru_cache(maxsize=512)
def _quick_sweep(group: Group) -> Sweep | None:
    try:
        return Sweep(group)
    except clock.TooHard:
        return None


def _boxes_in_order(
    constraints: Sequence[Constraint], probe: Sequence[Cell]
) -> list[tuple[list[Cell], tuple[int, ...], bool]]:
    """Each box's cells, the constraints that see it, and whether the probe does.

    The constraint with the fewest boxes to go is always finished next, which keeps few half-finished.
    """
    seen_by: dict[Cell, tuple[int, ...]] = dict.fromkeys(probe, ())
    for index, constraint in enumerate(constraints):
        for cell in constraint.cells:
            seen_by[cell] = (*seen_by.get(cell, ()), index)
    boxes: dict[tuple[tuple[int, ...], bool], list[Cell]] = {}
    for cell, indexes in seen_by.items():
        boxes.setdefault((indexes, cell in probe), []).append(cell)
    waiting: list[list[tuple[list[Cell], tuple[int, ...], bool]]] = [[] for _ in constraints]
    last = []
    for (indexes, probed), cells in boxes.items():
        box = (cells, indexes, probed)
        for index in indexes:
            waiting[index].append(box)
        if not indexes:
            last.append(box)

    order = []
    for start in range(len(waiting)):
        begun = [start]
        while begun:
            if len(begun) > MOST_BEGUN:
                raise clock.TooHard
            nearest = begun[0]
            for index in begun:
                if len(waiting[index]) < len(waiting[nearest]):
                    nearest = index
            while waiting[nearest]:
                box = waiting[nearest][0]
                order.append(box)
                for index in box[1]:
                    waiting[index].remove(box)
                    if index not in begun:
                        begun.append(index)
            begun.remove(nearest)
    return order + last
