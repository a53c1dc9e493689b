"""Showing whether a cell is forced, by finding one layout with a mine there and one without."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from sapper.engine.grid import Cell, Grid
from sapper.solver.core.constraint import suppose, unseen_among
from sapper.solver.core.knowledge import MINE, UNDECIDED, Knowledge
from sapper.solver.proof.questions import find_layout


@dataclass(frozen=True)
class Why:
    """Each set holds the mines of a layout that fits the position. It is None if there is no such layout."""

    grid: Grid
    cell: Cell
    with_mine: set[Cell] | None
    without_mine: set[Cell] | None

    def __repr__(self) -> str:
        ways = [way for way, mines in (("a mine", self.with_mine), ("safe", self.without_mine)) if mines is not None]
        return f"<Why {self.grid.name(self.cell)} can be {' or '.join(ways) or 'nothing'}>"

    def to_json(self) -> dict[str, Any]:
        return {
            "cell": self.grid.name(self.cell),
            "with_mine": None if self.with_mine is None else list(self.grid.mine_rows(self.with_mine)),
            "without_mine": None if self.without_mine is None else list(self.grid.mine_rows(self.without_mine)),
        }


def why_cell(knowledge: Knowledge, cell: Cell) -> Why:
    """Find the two layouts, and keep them alike so that they are easy to compare. All forced cells must be settled.

    For part of a board they hold only the mines inside it, so a number on a cut side may have more mines outside.
    """
    with_mine = _layout(knowledge, cell, True, set())
    without_mine = _layout(knowledge, cell, False, with_mine or set())
    return Why(knowledge.grid, cell, _inside(knowledge.grid, with_mine), _inside(knowledge.grid, without_mine))


def _inside(grid: Grid, mines: set[Cell] | None) -> set[Cell] | None:
    return None if mines is None else {mine for mine in mines if mine < grid.size}


def _layout(knowledge: Knowledge, cell: Cell, mined: bool, like: set[Cell]) -> set[Cell] | None:
    constraints, total = knowledge.constraints(), knowledge.total
    if knowledge.state[cell] == UNDECIDED:
        constraints.append(suppose(cell, mined))
    elif (knowledge.state[cell] == MINE) != mined:
        return None
    mines = find_layout(constraints, total, like)
    assert mines is not None
    if total is not None:
        unseen = unseen_among(knowledge.cells(UNDECIDED), constraints)
        unseen.sort(key=lambda each: (each not in like, each * each * 7919 % 1009))  # scattered, not in a heap
        mines.update(unseen[: total.mines - len(mines)])
    return mines.union(knowledge.cells(MINE))
