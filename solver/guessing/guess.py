"""A guess, its chances, and the grade of a player's guess beside it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, ClassVar, Literal, NamedTuple

from sapper.engine.grid import Cell, Grid
from sapper.solver.counting.odds import as_float
from sapper.solver.words.guesses import explain_guess
from sapper.solver.words.phrases import percent

MethodName = Literal["endgame", "unavoidable", "lookahead", "safest"]


class FiftyFifty(NamedTuple):
    """The mines lie either on all of `one_side` or on all of `other_side`, and the open numbers fit both cases."""

    one_side: tuple[Cell, ...]
    other_side: tuple[Cell, ...]
    distinguishing_cells: tuple[Cell, ...]
    """The other cells that would show a different number in the two cases. Known mines are left out."""

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.one_side + self.other_side

    @property
    def unavoidable(self) -> bool:
        """Return whether no other cell, and not even the mine total, can ever tell the two cases apart."""
        return not self.distinguishing_cells and len(self.one_side) == len(self.other_side)


@dataclass(frozen=True)
class Candidate:
    """One cell that could be guessed, with its chances. Each is None if it was not searched for, or too hard."""

    grid: Grid
    cell: Cell
    mine_odds: Fraction
    win_odds: Fraction | None = None
    """The chance to win with perfect play."""
    progress: Fraction | float | None = None
    """The chance that the cell is safe and proves another safe. The look-ahead counts it in floats."""
    shows: tuple[Fraction, ...] | None = None
    """The chances that the cell is safe and shows 0 to 8."""

    def __repr__(self) -> str:
        return f"<Candidate {self.grid.name(self.cell)}, mine odds {percent(self.mine_odds)}>"

    def to_json(self) -> dict[str, Any]:
        return {
            "cell": self.grid.name(self.cell),
            "mine_odds": as_float(self.mine_odds),
            "win_odds": None if self.win_odds is None else as_float(self.win_odds),
            "progress": None if self.progress is None else as_float(Fraction(self.progress)),
            "shows": None if self.shows is None else [as_float(chance) for chance in self.shows],
        }


@dataclass(frozen=True)
class Guess:
    """The best guess and the method that chose it, with the safest cell for comparison."""

    rule: ClassVar[str] = "guess"
    method: MethodName
    chosen: Candidate
    safest: Candidate
    fifty_fifty: FiftyFifty | None
    """The 50/50 that the chosen cell belongs to, if there is one."""

    def __repr__(self) -> str:
        return f"<Guess {self.grid.name(self.cell)}, mine odds {percent(self.mine_odds)}>"

    @property
    def grid(self) -> Grid:
        return self.chosen.grid

    @property
    def cell(self) -> Cell:
        return self.chosen.cell

    @property
    def mine_odds(self) -> Fraction:
        return self.chosen.mine_odds

    @property
    def win_odds(self) -> Fraction | None:
        return self.chosen.win_odds

    @property
    def pattern(self) -> str:
        return "50/50" if self.fifty_fifty and 2 * self.mine_odds == 1 else "guess"

    @property
    def is_unavoidable(self) -> bool:
        """The method's name is not enough, since `unavoidable` also picks squares for which that is only likely."""
        is_proved = self.fifty_fifty is None or must_be_guessed(self.fifty_fifty, self.mine_odds)
        return self.method == "unavoidable" and is_proved

    @property
    def text(self) -> str:
        return explain_guess(self)

    def to_json(self) -> dict[str, Any]:
        chances = self.chosen.to_json()
        return {key: chances[key] for key in ("cell", "mine_odds", "win_odds")} | {"text": self.text}

    def to_step_json(self) -> dict[str, Any]:
        return {"rule": self.rule, "pattern": self.pattern, "teams": None, **self.to_json()}


Grade = Literal["best", "good", "inaccurate", "poor"]

LEAST_SHARE: dict[Grade, Fraction] = {
    "best": Fraction(1),
    "good": Fraction(95, 100),
    "inaccurate": Fraction(85, 100),
    "poor": Fraction(0),
}
"""A guess must keep at least this share of the best chance to get each grade. The best grade comes first."""


def must_be_guessed(fifty_fifty: FiftyFifty, mine_odds: Fraction) -> bool:
    """Return whether a cell that can be a mine only as part of this 50/50 must be guessed sooner or later.

    That always holds for a 50/50 of two cells. For a square of four it holds only if the odds are exactly even, since
    otherwise the other diagonal may reveal more, and win more games.
    """
    return len(fifty_fifty.cells) == 2 or 2 * mine_odds == 1


@dataclass(frozen=True)
class GradedGuess:
    """The guess that a player made, beside the solver's advice."""

    played: Candidate
    advice: Guess | None
    """What `check` advises. It is None if some cell was safe: then only an unavoidable guess is graded."""
    unavoidable: bool
    is_solver_choice: bool = False
    """True if sapper opens the same cell when it plays, though a longer search advises another."""
    ties_with_advice: bool = False
    """True if the look-ahead gives the cell the same score as the advised one, as it does a mirror image."""

    @property
    def best_by_chance(self) -> Candidate:
        """Return the cell with the best chance to win if the guess was searched, or else the best chance to survive."""
        if self.advice is None:
            return self.played
        chosen, safest = self.advice.chosen, self.advice.safest
        if self.played.win_odds is not None:
            return chosen
        return replace(chosen if chosen.mine_odds == safest.mine_odds else safest, win_odds=None)

    @property
    def share(self) -> Fraction:
        """Return the played cell's chance as a share of the best chance.

        Two kinds of guess get the full share whatever their risk. An unavoidable guess has to be made anyway, and the
        solver's own choice is picked for more than surviving one move, as is any cell that ties with it.
        """
        is_advised = self.ties_with_advice or self.played.cell == self.best_guess.cell
        if self.unavoidable or self.is_solver_choice or is_advised:
            return Fraction(1)
        return _chance(self.played) / _chance(self.best_by_chance)

    @property
    def grade(self) -> Grade:
        share = self.share
        return next(grade for grade, least in LEAST_SHARE.items() if share >= least)

    @property
    def best_guess(self) -> Candidate:
        return self.played if self.advice is None else self.advice.chosen


def _chance(choice: Candidate) -> Fraction:
    return 1 - choice.mine_odds if choice.win_odds is None else choice.win_odds
