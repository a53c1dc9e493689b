"""A sweep represents the solutions of one group of constraints as the paths through a layered graph.

Cells that the same constraints see are merged into a box, and the sweep takes the boxes one at a time. A node records
how many mines each half-finished constraint holds so far, and an edge puts some mines in the next box. So all the
partial solutions that look alike to the rest of the group share one node.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from sapper.engine.grid import Cell
from sapper.solver.core import clock
from sapper.solver.core.constraint import Constraint, Group
from sapper.solver.counting import order

QUICK = 30_000
"""A sweep may have this many edges when SAT could answer instead, or when many sweeps are needed."""
WIDE = 300_000
"""A sweep may have this many edges when SAT could answer but would be slow, as it is with a total."""
THOROUGH = 2_000_000
"""A sweep may have this many edges when nothing else can answer."""
MOST_BEGUN = 48
"""A sweep is not started if more constraints than this would be half-finished at once."""

Box = tuple[list[Cell], tuple[int, ...]]
"""A box holds its cells, and the indexes of the constraints that see them."""


class Sweep:
    """Every path leads from node 0, through higher nodes, to the last. Box `i` has edges `starts[i]:starts[i + 1]`."""

    def __init__(self, constraints: Sequence[Constraint], most: int = QUICK, boxes: list[Box] | None = None) -> None:
        """Build the graph, or raise TooHard if it needs over `most` edges. `boxes` replaces the default order."""
        self.boxes: list[list[Cell]] = []
        self.size = 0
        self.nodes = 1
        self.starts = [0]
        self.sources: list[int] = []
        self.targets: list[int] = []
        self.mines: list[int] = []
        self._layer = {0: 0}
        self._add_boxes(constraints, boxes or _in_quick_order(boxes_of(constraints), len(constraints)), most)

    @property
    def has_solutions(self) -> bool:
        return bool(self._layer)

    def forced(self) -> dict[Cell, bool]:
        """Return the cells that are the same in every solution (true means a mine).

        A box is forced if every path to the end leaves it empty, or if every one fills it.
        """
        leads_on = bytearray(self.nodes)
        leads_on[self.nodes - 1] = True
        forced: dict[Cell, bool] = {}
        for box in range(len(self.boxes) - 1, -1, -1):
            cells = self.boxes[box]
            fewest, most = len(cells), 0
            for edge in range(self.starts[box], self.starts[box + 1]):
                if leads_on[self.targets[edge]]:
                    leads_on[self.sources[edge]], mines = True, self.mines[edge]
                    fewest, most = min(fewest, mines), max(most, mines)
            if most == 0 or fewest == len(cells):
                forced.update(dict.fromkeys(cells, most > 0))
        return forced

    def _add_boxes(self, constraints: Sequence[Constraint], boxes: list[Box], most: float) -> None:
        """Add a layer for each box. A node's key packs a 5-bit mine count for each half-finished constraint."""
        cells_left = [len(constraint.cells) for constraint in constraints]
        needs = [constraint.mines for constraint in constraints]
        units = [0] * len(cells_left)
        free_units: list[int] = []
        next_unit = 1
        for index in range(len(cells_left)):
            if not 0 <= needs[index] <= cells_left[index]:
                self._layer = {}
                return
        for cells, seen_by in boxes:
            one = too_many = enough = finished = 0
            for index in seen_by:
                if not units[index]:
                    if not free_units:
                        free_units.append(next_unit)
                        next_unit <<= 5
                    units[index] = free_units.pop()
            for index in seen_by:
                unit, need, left = units[index], needs[index], cells_left[index] - len(cells)
                cells_left[index] = left
                one += unit
                too_many += (15 - need) * unit
                enough += (16 - max(need - left, 0)) * unit
                if left == 0:
                    finished += need * unit
                    free_units.append(unit)
            self._add_box(cells, one, too_many, enough, 16 * one, finished)
            if len(self.mines) > most:
                raise clock.TooHard

    def _add_box(self, cells: list[Cell], one: int, too_many: int, enough: int, guards: int, finished: int) -> None:
        """Add the layer for one box.

        The top bit of each count in a key is its guard. Adding `too_many` sets the guard exactly when the count is too
        high, and adding `enough` sets it exactly when the count is high enough. So one addition checks all of the box's
        constraints.
        """
        if len(self._layer) > 64 or len(self.boxes) % 64 == 63:
            clock.tick()
        layer: dict[int, int] = {}
        for key, source in self._layer.items():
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
        self._layer = layer


def sweep_of(group: Group, most: int = QUICK) -> Sweep:
    """Return the group's sweep. Small ones are cached, since most groups stay unchanged over many questions.

    A better order of boxes is searched for only if the quick order needs too many edges.
    """
    if sweep := _quick_sweep(group):
        return sweep
    if most <= QUICK:
        raise clock.TooHard
    turns = order.turns(group, most)
    return Sweep(group, most, sorted(boxes_of(group), key=lambda box: (turns[box[0][0]], len(box[1]))))


@lru_cache(maxsize=512)
def _quick_sweep(group: Group) -> Sweep | None:
    try:
        return Sweep(group)
    except clock.TooHard:
        return None


def boxes_of(constraints: Sequence[Constraint]) -> list[Box]:
    seen_by: dict[Cell, tuple[int, ...]] = {}
    for index, constraint in enumerate(constraints):
        alone = (index,)
        for cell in constraint.cells:
            seen_by[cell] = seen_by[cell] + alone if cell in seen_by else alone
    boxes: dict[tuple[int, ...], list[Cell]] = {}
    for cell, indexes in seen_by.items():
        boxes.setdefault(indexes, []).append(cell)
    return [(cells, indexes) for indexes, cells in boxes.items()]


def _in_quick_order(boxes: list[Box], constraints: int) -> list[Box]:
    """Order the boxes so that few constraints are half-finished: always finish the one with the fewest boxes to go."""
    waiting: list[list[int]] = [[] for _ in range(constraints)]
    for box in range(len(boxes)):
        for index in boxes[box][1]:
            waiting[index].append(box)

    ordered = []
    for start in range(constraints):
        begun = [start] if waiting[start] else []
        while begun:
            if len(begun) > MOST_BEGUN:
                raise clock.TooHard
            nearest = begun[0]
            for index in begun:
                if len(waiting[index]) < len(waiting[nearest]):
                    nearest = index
            to_go = waiting[nearest]
            while to_go:
                box = to_go[0]
                ordered.append(boxes[box])
                for index in boxes[box][1]:
                    waiting[index].remove(box)
                    if index not in begun:
                        begun.append(index)
            begun.remove(nearest)
    return ordered
