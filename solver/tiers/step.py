"""A `Step` is the public form of a deduction. Its explanation is built only when a caller asks for it."""

from __future__ import annotations

from collections.abc import Callable
from itertools import filterfalse
from typing import Any

from sapper.engine.grid import Cell
from sapper.solver.core.deduction import Deduction
from sapper.solver.core.teams import Teams
from sapper.solver.proof.team_search import teams_of
from sapper.solver.words.steps import explain


class Step(Deduction):
    __slots__ = ()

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
    def text(self) -> str:
        if self.outside:
            return explain(self._replace(safe=self.safe + self.outside_safe, mines=self.mines + self.outside_mines))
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
