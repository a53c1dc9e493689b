"""A guess as callers get it. Its words are made only when someone asks for them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, ClassVar

from sapper.solver.core.advice import Advice
from sapper.solver.counting.odds import as_float
from sapper.solver.words.guesses import explain


@dataclass(frozen=True)
class Guess(Advice):
    rule: ClassVar[str] = "guess"

    @property
    def text(self) -> str:
        return explain(self)

    def to_json(self) -> dict[str, Any]:
        return {
            "cell": self.grid.name(self.cell),
            "mine_odds": as_float(self.mine_odds),
            "win_odds": None if self.win_odds is None else as_float(self.win_odds),
            "text": self.text,
        }

    def to_step_json(self) -> dict[str, Any]:
        return {"rule": self.rule, "pattern": self.pattern, "teams": None, **self.to_json()}
