"""A deduction as callers get it. Its teams and its words are made only when someone asks for them."""

from __future__ import annotations

from typing import Any

from sapper.solver.core.deduction import Deduction, Rule
from sapper.solver.core.teams import Teams
from sapper.solver.proof.division import teams_of
from sapper.solver.words.steps import explain

RULES: tuple[Rule, ...] = ("basic", "pair", "sat")


class Step(Deduction):
    __slots__ = ()

    def within_part(self) -> Step:
        """The step with its outside cells taken off its lists."""
        size = self.grid.size
        return self._replace(
            safe=tuple(cell for cell in self.safe if cell < size),
            mines=tuple(cell for cell in self.mines if cell < size),
            outside_safe=tuple(cell for cell in self.safe if cell >= size),
            outside_mines=tuple(cell for cell in self.mines if cell >= size),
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
