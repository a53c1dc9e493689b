"""A `Judgement` says what kind of move it is to open a cell, and puts that into words."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, get_args

from sapper.engine.grid import Cell, Grid
from sapper.engine.limits import DEFAULT_TIME_LIMIT
from sapper.engine.position import Position
from sapper.solver.analysis.lesson import Lesson, easiest_safe_move, lesson_for
from sapper.solver.analysis.verdict import analyze
from sapper.solver.counting.odds import as_float
from sapper.solver.guessing.guess import Grade, GradedGuess, Guess
from sapper.solver.words import guesses
from sapper.solver.words import phrases as say

MoveKind = Literal["first", "safe", "forced-guess", "needless-guess", "blunder", "undecided", "invalid"]
MOVE_KINDS: tuple[MoveKind, ...] = get_args(MoveKind)


@dataclass(frozen=True, repr=False)
class Judgement:
    grid: Grid
    cell: Cell | None
    """The cell that was clicked, or None if the move names no cell of the board."""
    name: str
    """The name of the cell that is judged. For a chord, that is the riskiest cell that it opened."""
    kind: MoveKind = "undecided"
    mine_odds: Fraction | None = None
    graded: GradedGuess | None = None
    """Set only for a forced guess."""
    unavoidable: bool = False
    """True for a guess that had to be made some time."""
    any_safe_cell: Cell | None = None
    """For a needless guess or a blunder, this is one cell that was safe, if there was any."""
    cause: str = ""
    """Why the move is invalid, or cannot be judged."""
    position: Position | None = None
    """A mistake is explained only if it comes with the position that it was made in."""
    time_limit: float = DEFAULT_TIME_LIMIT
    is_fair: bool = False

    # What only a move of a recorded game has
    seconds: float | None = None
    wrong_flags: tuple[Cell, ...] = ()
    """The wrong flags that a chord trusted."""
    exploded: tuple[Cell, ...] = ()
    """The mines that the move opened. After a chord, they need not include the riskiest cell."""
    moves_mines: bool = False
    """The game's mode may move mines. Proofs still hold then, but odds do not."""

    def __repr__(self) -> str:
        odds = "" if self.mine_odds is None else f", mine odds {say.percent(self.mine_odds)}"
        return f"<{type(self).__name__} {self.name}: {self.kind}{f' ({self.grade})' if self.grade else ''}{odds}>"

    @property
    def opened(self) -> Cell:
        return self.grid.cell(self.name)

    @property
    def is_chord(self) -> bool:
        return self.cell is not None and self.cell != self.opened

    # A mistake is explained only when that is read, since it takes longer than judging the move.

    @cached_property
    def _lessons(self) -> tuple[Lesson | None, Lesson | None]:
        if self.position is None or self.kind not in ("needless-guess", "blunder"):
            return None, None
        analysis = analyze(self.position, time_limit=self.time_limit)
        missed = easiest_safe_move(analysis)
        return missed, lesson_for(analysis, self.opened) if self.kind == "blunder" else missed

    @property
    def missed(self) -> Lesson | None:
        """Return the easiest safe move that a needless guess or a blunder passed over."""
        return self._lessons[0]

    @property
    def lesson(self) -> Lesson | None:
        """Return the lesson that `text` gives. For a blunder it shows why the cell was a mine."""
        return self._lessons[1]

    @cached_property
    def missed_guess(self) -> Guess | None:
        """Return the best guess, if a blunder was made where no cell was safe."""
        if self.position is None or self.kind != "blunder" or self.any_safe_cell is not None or self.moves_mines:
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
        """The risk that the move took, if any, and what was better."""
        return self.text_without_odds if self.is_fair else " ".join(filter(None, [self._chord_text, self._cell_text]))

    @property
    def _cell_text(self) -> str:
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
        return f"{self.name} had {say.chance_of_a_mine(self.mine_odds)}"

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

    @property
    def text_without_odds(self) -> str:
        """Describe only what can be proved about the move, for a mode that may move mines."""
        if self.kind == "needless-guess":
            told = f"{self.name} was a guess, but {self._safe_text}"
        elif self.kind != "forced-guess":
            told = self._cell_text
        elif self.unavoidable and not (self.graded and self.graded.advice):
            told = f"{self.name} was a guess that had to be made some time."
        else:
            told = f"No cell was safe, so {self.name} was a guess."
        return f"{self._chord_text} {told}".strip()

    @property
    def _chord_text(self) -> str:
        """Say which cell a risky chord opened, or which wrong flags it trusted."""
        if self.cell is None or not self.is_chord or not self.mine_odds:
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
        if self.kind == "undecided" or (self.is_fair and not self.is_mistake):
            return "undecided"
        return "mistake" if self.is_mistake else "bad-luck"

    @property
    def verdict(self) -> str:
        """Explain in one line how this move lost the game."""
        if self.is_fair and self.is_mistake:
            return f"A mistake: {self.text}"
        if self.mine_odds is None or self.is_fair:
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
            return f"Bad luck: no cell was safe, though there was a better guess. {self._cell_text}"
        return f"Bad luck: no cell was safe, and {chance}."

    def to_json(self) -> dict[str, Any]:
        grid = self.grid
        keys = {
            "cell": self.name if self.cell is None else grid.name(self.cell),
            "kind": self.kind,
            "mine_odds": None if self.mine_odds is None else as_float(self.mine_odds),
            "grade": self.grade,
            "best_guess": None if self.best_guess is None else grid.name(self.best_guess),
            "unavoidable": self.unavoidable,
            "safe_move": None if self.safe_move is None else grid.name(self.safe_move),
            "missed_pattern": self.missed_pattern,
            "text": self.text,
        }
        if self.seconds is None:
            return keys
        return keys | {"seconds": self.seconds, "chord": self.is_chord, "wrong_flags": grid.names(self.wrong_flags)}
