"""How good a player's guess was, as plain data."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from sapper.solver.core.advice import Advice, Choice, Coin

Grade = Literal["best", "good", "inaccurate", "poor"]

LEAST_SHARE: dict[Grade, Fraction] = {
    "best": Fraction(1),
    "good": Fraction(95, 100),
    "inaccurate": Fraction(85, 100),
    "poor": Fraction(0),
}
"""How much of the best chance a guess must keep for each grade, best first."""


def coin_is_owed(coin: Coin, mine_odds: Fraction) -> bool:
    """For a cell that is a mine only as half of this coin: whether its risk must be taken some time.

    A square counts only if it is surely a 50/50. Otherwise its other diagonal may tell more, and win more.
    """
    return len(coin.cells) == 2 or 2 * mine_odds == 1


def advice_is_owed(advice: Advice) -> bool:
    """Whether the advised guess must be made some time. The method of that name also takes a square on a hunch."""
    return advice.method == "unavoidable" and (advice.coin is None or coin_is_owed(advice.coin, advice.mine_odds))


@dataclass(frozen=True)
class Graded:
    played: Choice
    advice: Advice | None
    """What `check` advises here. None while a cell is safe, when only an unavoidable guess is graded."""
    unavoidable: bool
    is_own_choice: bool = False
    """Whether sapper opens this cell when it plays, though a longer search advises another."""

    @property
    def yardstick(self) -> Choice:
        """A cell with the best chance: of winning where the guess was searched, and otherwise of surviving."""
        if self.advice is None:
            return self.played
        chosen, safest = self.advice.chosen, self.advice.safest
        if self.played.win_odds is not None:
            return chosen
        return Choice(chosen.cell if chosen.mine_odds == safest.mine_odds else safest.cell, safest.mine_odds)

    @property
    def share(self) -> Fraction:
        """How much of that chance was kept.

        Two guesses keep it all, whatever their risk: an unavoidable one, since that risk is owed anyway, and sapper's
        own, which is chosen for more than surviving one move.
        """
        if self.unavoidable or self.is_own_choice or self.played.cell == self.best_guess.cell:
            return Fraction(1)
        return _chance(self.played) / _chance(self.yardstick)

    @property
    def grade(self) -> Grade:
        share = self.share
        return next(grade for grade, least in LEAST_SHARE.items() if share >= least)

    @property
    def best_guess(self) -> Choice:
        return self.played if self.advice is None else self.advice.chosen


def _chance(choice: Choice) -> Fraction:
    return 1 - choice.mine_odds if choice.win_odds is None else choice.win_odds
