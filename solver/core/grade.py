"""A player's guess is graded by comparing its chance with that of the best guess."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from sapper.solver.core.advice import Advice, Choice, FiftyFifty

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


def advice_is_unavoidable(advice: Advice) -> bool:
    """Return whether the advised guess is proved to be unavoidable.

    The method's name is not enough, since the `unavoidable` method also picks squares for which that is only likely.
    """
    return advice.method == "unavoidable" and (
        advice.fifty_fifty is None or must_be_guessed(advice.fifty_fifty, advice.mine_odds)
    )


@dataclass(frozen=True)
class GradedGuess:
    """This compares the guess that a player made with the solver's advice."""

    played: Choice
    advice: Advice | None
    """This is what `check` advises. It is None if some cell was safe: then only an unavoidable guess is graded."""
    unavoidable: bool
    is_solver_choice: bool = False
    """This is true if sapper opens the same cell when it plays, though a longer search advises another."""
    ties_with_advice: bool = False
    """This is true if the look-ahead gives the cell the same score as the advised one, as it does a mirror image."""

    @property
    def best_by_chance(self) -> Choice:
        """Return the cell with the best chance to win if the guess was searched, or else the best chance to survive."""
        if self.advice is None:
            return self.played
        chosen, safest = self.advice.chosen, self.advice.safest
        if self.played.win_odds is not None:
            return chosen
        return Choice(chosen.cell if chosen.mine_odds == safest.mine_odds else safest.cell, safest.mine_odds)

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
    def best_guess(self) -> Choice:
        return self.played if self.advice is None else self.advice.chosen


def _chance(choice: Choice) -> Fraction:
    return 1 - choice.mine_odds if choice.win_odds is None else choice.win_odds
