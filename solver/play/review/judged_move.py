"""A `JudgedMove` is the judgement of one move in a recorded game, which may be a chord, and may have lost it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sapper.engine.grid import Cell
from sapper.solver.core.advice import Advice
from sapper.solver.teaching.judgement import Judgement
from sapper.solver.words import phrases as say


@dataclass(frozen=True, kw_only=True, repr=False)
class JudgedMove(Judgement):
    """A chord is judged by the riskiest cell that it opened."""

    cell: Cell
    """This is the cell that was clicked."""
    opened: Cell
    """This is the cell that is judged. It is `cell` itself, unless the move was a chord."""
    index: int
    """This is the move's index among the record's moves, which include the flags."""
    seconds: float
    moves_mines: bool = False
    """This is true if the game's mode may move mines. Proofs still hold then, but odds do not."""
    wrong_flags: tuple[Cell, ...] = ()
    exploded: tuple[Cell, ...] = ()
    """The mines that the move opened. After a chord, they need not include the riskiest cell."""

    @property
    def is_chord(self) -> bool:
        return self.opened != self.cell

    @cached_property
    def missed_guess(self) -> Advice | None:
        """A best guess rests on odds, so there is none where the mode may move mines."""
        return None if self.moves_mines else super().missed_guess

    @property
    def text(self) -> str:
        return " ".join(filter(None, [self._chord_text, super().text]))

    @property
    def text_without_odds(self) -> str:
        """Describe only what can be proved about the move, for a mode that may move mines."""
        if not self.mine_odds or self.kind == "blunder":
            return self.text
        if self.graded is None:
            guess = f"{self.name} was a guess, but {self._safe_text}"
        elif self.graded.advice is None:  # other cells were safe
            guess = f"{self.name} was a guess that had to be made some time."
        else:
            guess = f"No cell was safe, so {self.name} was a guess."
        return f"{self._chord_text} {guess}".lstrip()

    @property
    def _chord_text(self) -> str:
        """Say which cell a risky chord opened, or which wrong flags it trusted."""
        if not self.is_chord or not self.mine_odds:
            return ""
        chord = f"The chord at {self.grid.name(self.cell)}"
        if not self.wrong_flags:
            return f"{chord} opened {self.name}."
        flags = "a wrong flag" if len(self.wrong_flags) == 1 else "wrong flags"
        trusted = f"{chord} trusted {flags} on {say.cells(self.grid, self.wrong_flags)}"
        if self.exploded == (self.opened,):
            return f"{trusted}."
        blew = f"{trusted}, and {say.cells(self.grid, self.exploded)} blew up."
        return f"{blew} The riskiest cell that it opened was {self.name}."

    # The next two apply only if this move lost the game.

    @property
    def ending(self) -> str:
        if self.kind == "undecided":
            return "undecided"
        return "mistake" if self.is_mistake else "bad-luck"

    @property
    def verdict(self) -> str:
        """Explain in one line how this move lost the game."""
        if self.mine_odds is None:
            return "Time ran out before that move was judged."
        if self.kind == "first" and not self.mine_odds:
            return f"Bad luck: the first cell, {self.name}, was a mine."
        if self.grade == "poor":
            return f"A mistake: no cell was safe, but that was a poor guess. {self.text}"
        if self.is_mistake:
            return f"A mistake: {self.text}"
        chance = f"{self.name}'s chance of a mine was {say.percent(self.mine_odds)}"
        if self.graded and self.graded.advice is None:  # other cells were safe
            return f"Bad luck: that guess had to be made some time, and {chance}."
        if self.grade in ("good", "inaccurate"):
            return f"Bad luck: no cell was safe, though there was a better guess. {super().text}"
        return f"Bad luck: no cell was safe, and {chance}."

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {
            "cell": self.grid.name(self.cell),
            "seconds": self.seconds,
            "chord": self.is_chord,
            "wrong_flags": self.grid.names(self.wrong_flags),
        }
