"""What to draw on a board beside an explanation. How it looks is left to whoever draws it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from sapper.engine.grid import Cell
from sapper.solver.core.constraint import Constraint, cells_of
from sapper.solver.core.step import Step


class Marks(NamedTuple):
    """Only cells of the board itself, never of a part's margin."""

    safe: frozenset[Cell] = frozenset()
    mines: frozenset[Cell] = frozenset()
    clues: frozenset[Cell] = frozenset()
    """The numbers that the words speak of, in a team or not."""
    needing: frozenset[Cell] = frozenset()
    allowing: frozenset[Cell] = frozenset()
    """Each team's numbers, and the undecided cells that they see. The cells that the teams share are in both."""

    @property
    def has_teams(self) -> bool:
        return bool(self.needing or self.allowing)


def marks_of(step: Step) -> Marks:
    """One number by itself is not drawn as a team."""
    marks = Marks(frozenset(step.safe), frozenset(step.mines), step.row_clues.union(step.clues))
    if step.rule == "basic" or (teams := step.teams) is None:
        return marks
    size = step.grid.size
    return marks._replace(needing=_reach(teams.needing, size), allowing=_reach(teams.allowing, size))


def _reach(team: Sequence[Constraint], size: int) -> frozenset[Cell]:
    return frozenset([each.clue for each in team] + [cell for cell in cells_of(team) if cell < size])
