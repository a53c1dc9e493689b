"""A deduction as callers get it. Its words are made only when someone asks for them."""

from __future__ import annotations

from typing import Any

from sapper.solver.core.deduction import Deduction, Rule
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
    def text(self) -> str:
        if self.outside:
            return explain(self._replace(safe=self.safe + self.outside_safe, mines=self.mines + self.outside_mines))
        return explain(self)

    def to_json(self) -> dict[str, Any]:
        return {
            "rule": self.rule,
            "safe": self.grid.names(self.safe),
            "mines": self.grid.names(self.mines),
            "clues": self.grid.names(self.clues),
            "uses_total": self.uses_total,
            "text": self.text,
        }
