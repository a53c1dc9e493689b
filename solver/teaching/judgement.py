"""A `Judgement` says what kind of move it is to open a cell, and puts that into words."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, get_args

from sapper.engine.grid import Cell, Grid
from sapper.engine.position import Position
from sapper.solver.analysis.verdict import analyze, stages
from sapper.solver.core import clock
from sapper.solver.core.advice import Advice
from sapper.solver.core.grade import Grade, GradedGuess
from sapper.solver.counting.odds import as_float
from sapper.solver.teaching.lesson import Lesson, easiest_safe_move, lesson_for
from sapper.solver.words import guesses
from sapper.solver.words import phrases as say

MoveKind = Literal["first", "safe", "forced-guess", "needless-guess", "blunder", "undecided", "invalid"]
MOVE_KINDS: tuple[MoveKind, ...] = get_args(MoveKind)


@dataclass(frozen=True, repr=False)
class Judgement:
    grid: Grid
    cell: Cell | None
    """This is None for a move that names no cell of the board."""
    name: str
    """This is the name of the cell that is judged."""
    kind: MoveKind = "undecided"
    mine_odds: Fraction | None = None
    graded: GradedGuess | None = None
    """This is set only for a forced guess."""
    unavoidable: bool = False
    """This is true for a guess that had to be made some time."""
    any_safe_cell: Cell | None = None
    """For a needless guess or a blunder, this is one cell that was safe, if there was any."""
    cause: str = ""
    """This sentence says why the move is invalid, or cannot be judged."""
    position: Position | None = None
    """A mistake is explained only if it comes with the position that it was made in."""
    time_limit: float = clock.DEFAULT_TIME_LIMIT

    def __repr__(self) -> str:
        odds = "" if self.mine_odds is None else f", mine odds {say.percent(self.mine_odds)}"
        return f"<{type(self).__name__} {self.name}: {self.kind}{f' ({self.grade})' if self.grade else ''}{odds}>"

    # A mistake is explained only when that is read, since it takes longer than judging the move.

    @cached_property
    def _lessons(self) -> tuple[Lesson | None, Lesson | None]:
        if self.position is None or self.kind not in ("needless-guess", "blunder"):
            return None, None
        with clock.limit(self.time_limit):
            analysis = next(stages(self.position))
        missed = easiest_safe_move(analysis)
        return missed, lesson_for(analysis, self.grid.cell(self.name)) if self.kind == "blunder" else missed

    @property
    def missed(self) -> Lesson | None:
        """Return the easiest safe move that a needless guess or a blunder passed over."""
        return self._lessons[0]

    @property
    def lesson(self) -> Lesson | None:
        """Return the lesson that `text` gives. For a blunder it shows why the cell was a mine."""
        return self._lessons[1]

    @cached_property
    def missed_guess(self) -> Advice | None:
        """Return the best guess, if a blunder was made where no cell was safe."""
        if self.position is None or self.kind != "blunder" or self.any_safe_cell is not None:
            return None
        return analyze(self.position, time_limit=self.time_limit).best_guess

    @property
    def safe_move(self) -> Cell | None:
        return self.missed.cell if self.missed else self.any_safe_cell

    @property
    def missed_pattern(self) -> str | None:
        return self.missed.pattern if self.missed else None

    @property
    def grade(self) -> Grade | None:
        return self.graded.grade if self.graded else None

    @property
    def best_guess(self) -> Cell | None:
        return self.graded.best_guess.cell if self.graded else None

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
        if self.graded:
            return guesses.explain_grade(self.grid, self.graded)
        if self.kind == "blunder":
            proof = f" {self.lesson.text}" if self.lesson else ""
            return f"{self.name} was provably a mine.{proof}"
        if self.kind in ("forced-guess", "needless-guess"):
            return self._ungraded_guess_text
        if self.mine_odds:
            return f"{self._risk_text}, since on this board even the first cell can be a mine."
        return self.cause

    @property
    def _risk_text(self) -> str:
        if self.mine_odds is None:
            return f"The numbers alone did not prove {self.name} safe"
        return f"{self.name} had a risk of {say.percent(self.mine_odds)}"

    @property
    def _ungraded_guess_text(self) -> str:
        if self.kind == "needless-guess":
            return f"{self._risk_text}, but {self._safe_text}"
        if self.unavoidable:
            return f"{self._risk_text}, and no number would ever have told."
        return f"{self._risk_text}, and no other cell could be proved safe."

    @property
    def _safe_text(self) -> str:
        """Say that another cell was safe. The cell is named only if its proof can be given too."""
        if self.lesson is None:
            return "another cell was provably safe."
        return f"{self.grid.name(self.lesson.cell)} was provably safe. {self.lesson.text}"

    def to_json(self) -> dict[str, Any]:
        grid = self.grid
        return {
            "cell": self.name,
            "kind": self.kind,
            "mine_odds": None if self.mine_odds is None else as_float(self.mine_odds),
            "grade": self.grade,
            "best_guess": None if self.best_guess is None else grid.name(self.best_guess),
            "unavoidable": self.unavoidable,
            "safe_move": None if self.safe_move is None else grid.name(self.safe_move),
            "missed_pattern": self.missed_pattern,
            "text": self.text,
        }
