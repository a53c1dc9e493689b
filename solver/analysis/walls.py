"""What an answer owes to taking a grid's edges as walls, when the grid may be only part of a board."""

from __future__ import annotations

from sapper.engine.grid import Cell, Grid
from sapper.engine.position import SIDES, Position
from sapper.solver.analysis.verdict import Analysis
from sapper.solver.core import clock
from sapper.solver.core.constraint import Contradiction
from sapper.solver.core.knowledge import Knowledge
from sapper.solver.proof.questions import fits
from sapper.solver.tiers import SIMPLE_TIERS, next_step


def fits_as_part(position: Position, time_limit: float) -> bool | None:
    """Whether a layout would fit if the board went on past every side. None if time ran out."""
    try:
        with clock.limit(time_limit):
            clock.tick()
            knowledge = _as_part(position)
            while next_step(knowledge, SIMPLE_TIERS):
                clock.tick()
            return fits(knowledge.constraints(), None)
    except Contradiction:
        return False
    except clock.OutOfTime:
        return None


def safe_by_walls(analysis: Analysis, time_limit: float) -> list[Cell] | None:
    """The safe cells that would not be if the board went on past every side. None if time ran out.

    The analysis must be of a position that has no total, and that some layout fits.
    """
    doubted = _proved_from_the_edge(analysis)
    if not doubted:
        return []
    try:
        with clock.limit(time_limit):
            clock.tick()
            knowledge = _as_part(analysis.position)
            while doubted and (step := next_step(knowledge, quick=True)):
                doubted.difference_update(step.safe)
                clock.tick()
    except clock.OutOfTime:
        return None
    return sorted(doubted)


def _as_part(position: Position) -> Knowledge:
    return Knowledge(Position(position.rows, None, SIDES))


def _proved_from_the_edge(analysis: Analysis) -> set[Cell]:
    """The safe cells whose steps go back to a number on the edge. No other number sees past it."""
    grid = analysis.position.grid
    neighbours = grid.neighbours
    doubted: set[Cell] = set()
    for step in analysis.steps:
        if any(_on_edge(grid, clue) or not doubted.isdisjoint(neighbours[clue]) for clue in step.clues):
            doubted.update(step.safe, step.mines)
    return doubted.intersection(analysis.safe)


def _on_edge(grid: Grid, cell: Cell) -> bool:
    x, y = grid.xy(cell)
    return x in (0, grid.width - 1) or y in (0, grid.height - 1)
