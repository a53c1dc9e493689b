"""A step: which cells were proved, and from what. Its words are made only when they are read."""

from __future__ import annotations

from collections.abc import Callable
from itertools import filterfalse
from typing import Any, NamedTuple

from sapper.engine.grid import Cell, Grid
from sapper.solver.core.constraint import Constraint, Total
from sapper.solver.proof.teams import Teams, teams_of
from sapper.solver.words.chains import Link
from sapper.solver.words.steps import explain, links_of


class Step(NamedTuple):
    """The `reasons`, with the `total` if there is one, force these cells, given what earlier steps proved."""

    rule: str
    """The name of the tier that made the deduction."""
    safe: tuple[Cell, ...]
    mines: tuple[Cell, ...]
    reasons: tuple[Constraint, ...]
    total: Total | None
    grid: Grid
    long_pattern: tuple[Constraint, ...] = ()
    """The clues of a 1-2-1 or 1-2-2-1, if this pair starts one or this basic step settles a cell of one."""
    outside_safe: tuple[Cell, ...] = ()
    outside_mines: tuple[Cell, ...] = ()
    """The step also settles these cells, which the player cannot click, so only its explanation mentions them.

    They lie beyond the cut side of a partial board, or could not be read in a picture.
    """

    @property
    def outside(self) -> tuple[Cell, ...]:
        return self.outside_safe + self.outside_mines

    @property
    def clues(self) -> list[Cell]:
        return sorted(reason.clue for reason in self.reasons)

    @property
    def uses_total(self) -> bool:
        return self.total is not None

    @property
    def long_pattern_clues(self) -> frozenset[Cell]:
        return frozenset(each.clue for each in self.long_pattern)

    @property
    def long_pattern_name(self) -> str:
        return "-".join(str(each.mines) for each in self.long_pattern)

    @property
    def pattern(self) -> str:
        """Return the name that players use for this step. It is only a label: boards are graded by `rule`."""
        if self.total is not None:
            return "minecount"
        if self.rule == "basic":
            return "all-mines" if self.mines or self.outside_mines else "all-safe"
        if self.rule != "pair":
            return "chain"
        if self.long_pattern:
            return self.long_pattern_name
        greater, lesser = self.reasons
        return f"{lesser.mines}-{greater.mines}"

    def __repr__(self) -> str:
        return f"<Step {self.pattern}: {len(self.safe)} safe, {len(self.mines)} mined>"

    def without_cells(self, is_unlisted: Callable[[Cell], bool]) -> Step:
        """Return the step without the cells that the player cannot click. Its explanation still mentions them."""
        return self._replace(
            safe=tuple(filterfalse(is_unlisted, self.safe)),
            mines=tuple(filterfalse(is_unlisted, self.mines)),
            outside_safe=(*self.outside_safe, *filter(is_unlisted, self.safe)),
            outside_mines=(*self.outside_mines, *filter(is_unlisted, self.mines)),
        )

    @property
    def teams(self) -> Teams | None:
        return teams_of(self)

    @property
    def links(self) -> list[Link]:
        """The reason, one number at a time."""
        safe, mines = self.safe + self.outside_safe, self.mines + self.outside_mines
        return links_of(self._replace(safe=safe, mines=mines, outside_safe=(), outside_mines=()))

    @property
    def text(self) -> str:
        return explain(self)

    def to_json(self) -> dict[str, Any]:
        return {
            "rule": self.rule,
            "pattern": self.pattern,
            "safe": self.grid.names(self.safe),
            "mines": self.grid.names(self.mines),
            "clues": self.grid.names(self.clues),
            "uses_total": self.uses_total,
            "teams": self._teams_json(),
            "text": self.text,
        }

    def _teams_json(self) -> dict[str, list[str]] | None:
        teams, name = self.teams, self.grid.name
        if teams is None:
            return None
        return {
            "needing": [name(each.clue) for each in teams.needing],
            "allowing": [name(each.clue) for each in teams.allowing],
        }


def bare_step(rule: str, safe: tuple[Cell, ...], mines: tuple[Cell, ...], grid: Grid) -> Step:
    """Return a step with no reasons. This bypasses the named tuple's own constructor, which takes twice as long."""
    return tuple.__new__(Step, (rule, safe, mines, (), None, grid, (), (), ()))
