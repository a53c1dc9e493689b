"""A `JudgedMove` holds the review of one move, and puts it into words."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from sapper.engine.grid import Cell, Grid
from sapper.solver.core.advice import Advice
from sapper.solver.core.grade import Grade, GradedGuess
from sapper.solver.counting.odds import as_float
from sapper.solver.teaching.lesson import Lesson
from sapper.solver.words import guesses
from sapper.solver.words import phrases as say

MoveKind = Literal["first", "safe", "forced-guess", "needless-guess", "blunder", "undecided"]


@dataclass(frozen=True)
class JudgedMove:
    """This is one move that opened cells. A chord is judged by the riskiest cell that it opened."""

    grid: Grid
    index: int
    """This is the move's index among the record's moves, which include the flags."""
    cell: Cell
    seconds: float
    opened: Cell
    """This is the cell that is judged. It is `cell` itself, unless the move was a chord."""
    moves_mines: bool = False
    """This is true if the game's mode may move mines. Proofs still hold then, but odds do not."""
    kind: MoveKind = "undecided"
    mine_odds: Fraction | None = None
    wrong_flags: tuple[Cell, ...] = ()
    graded: GradedGuess | None = None
    """This is set only for a forced guess."""

    # The rest are set only for a needless guess or a blunder.
    safe_move: Cell | None = None
    missed: Lesson | None = None
    """This is the easiest safe move that was available."""
    missed_guess: Advice | None = None
    """This is the best guess, if no cell was safe."""
    lesson: Lesson | None = None
    """`text` explains this lesson. For a blunder it shows why the cell was a mine, and otherwise it is `missed`."""

    @property
    def grade(self) -> Grade | None:
        return self.graded.grade if self.graded else None

    @property
    def best_guess(self) -> Cell | None:
        return self.graded.best_guess.cell if self.graded else None

    @property
    def unavoidable(self) -> bool:
        return self.graded is not None and self.graded.unavoidable

    @property
    def is_chord(self) -> bool:
        return self.opened != self.cell

    @property
    def is_mistake(self) -> bool:
        return self.kind in ("needless-guess", "blunder") or self.grade == "poor"

    @property
    def better(self) -> Cell | None:
        """Return the cell that sapper would have opened instead, or None if the move was as good as any."""
        if self.graded:
            return None if self.grade == "best" else self.best_guess
        return self.missed_guess.cell if self.missed_guess else self.safe_move

    @property
    def text(self) -> str:
        """Describe the risk that the move took, if any, and what was better."""
        return " ".join(filter(None, [self._chord_text, self._risk_text]))

    @property
    def text_without_odds(self) -> str:
        """Describe only what can be proved about the move, for a mode that may move mines."""
        name = self.grid.name(self.opened)
        if not self.mine_odds or self.kind == "blunder":
            return self.text
        if self.graded is None:
            guess = f"{name} was a guess, but {self._safe_text}"
        elif self.graded.advice is None:  # other cells were safe
            guess = f"{name} was a guess that had to be made some time."
        else:
            guess = f"No cell was safe, so {name} was a guess."
        return f"{self._chord_text} {guess}".lstrip()

    @property
    def _chord_text(self) -> str:
        """Say which cell a risky chord opened, or which wrong flags it trusted."""
        if not self.is_chord or not self.mine_odds:
            return ""
        chord = f"The chord at {self.grid.name(self.cell)}"
        if not self.wrong_flags:
            return f"{chord} opened {self.grid.name(self.opened)}."
        flags = "a wrong flag" if len(self.wrong_flags) == 1 else "wrong flags"
        return f"{chord} trusted {flags} on {say.cells(self.grid, self.wrong_flags)}."

    @property
    def _risk_text(self) -> str:
        if not self.mine_odds:
            return ""
        if self.graded:
            return guesses.explain_grade(self.grid, self.graded)
        name = self.grid.name(self.opened)
        if self.kind == "blunder":
            proof = f" {self.lesson.text}" if self.lesson else ""
            return f"{name} was provably a mine.{proof}"
        risk = f"{name} had a risk of {say.percent(self.mine_odds)}"
        if self.kind == "first":
            return f"{risk}, since on this board even the first cell can be a mine."
        return f"{risk}, but {self._safe_text}"

    @property
    def _safe_text(self) -> str:
        """Say that another cell was safe. The cell is named only if its proof can be given too."""
        if self.lesson is None:
            return "another cell was provably safe."
        return f"{self.grid.name(self.lesson.cell)} was provably safe. {self.lesson.text}"

    # The next two apply only if this move lost the game.

    @property
    def ending(self) -> str:
        if self.kind == "undecided":
            return "undecided"
        return "mistake" if self.is_mistake else "bad-luck"

    @property
    def verdict(self) -> str:
        """Explain in one line how this move lost the game."""
        name = self.grid.name(self.opened)
        if self.mine_odds is None:
            return "Time ran out before that move was judged."
        if self.kind == "first" and not self.mine_odds:
            return f"Bad luck: the first cell, {name}, was a mine."
        if self.grade == "poor":
            return f"A mistake: no cell was safe, but that was a poor guess. {self.text}"
        if self.is_mistake:
            return f"A mistake: {self.text}"
        chance = f"{name}'s chance of a mine was {say.percent(self.mine_odds)}"
        if self.graded and self.graded.advice is None:  # other cells were safe
            return f"Bad luck: that guess had to be made some time, and {chance}."
        if self.grade in ("good", "inaccurate"):
            return f"Bad luck: no cell was safe, though there was a better guess. {self._risk_text}"
        return f"Bad luck: no cell was safe, and {chance}."

    def to_json(self) -> dict[str, Any]:
        grid = self.grid
        return {
            "cell": grid.name(self.cell),
            "seconds": self.seconds,
            "kind": self.kind,
            "mine_odds": None if self.mine_odds is None else as_float(self.mine_odds),
            "grade": self.grade,
            "best_guess": None if self.best_guess is None else grid.name(self.best_guess),
            "unavoidable": self.unavoidable,
            "chord": self.is_chord,
            "wrong_flags": grid.names(self.wrong_flags),
            "safe_move": None if self.safe_move is None else grid.name(self.safe_move),
            "missed_pattern": self.missed.pattern if self.missed else None,
            "text": self.text,
        }
