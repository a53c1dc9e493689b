"""The features of a guess, and their weights. The look-ahead scores a guess by their weighted sum."""

from __future__ import annotations

from typing import NamedTuple


class GuessFeatures(NamedTuple):
    """Each feature is summed over the numbers that the cell could show, weighted by their chances.

    The last four are the same whatever it shows, so that comes to multiplying them by its safety.

    A cell is live if it can show more than one number. The next guess is the one that follows this guess.
    """

    safety: float
    """The chance that the cell is safe."""

    next_cost: float
    """If no live cell is proved safe, this is the next guess's least cost: its risk, plus that of being stuck again."""
    second_risk: float
    """In the same case, this is the risk of the second safest next guess, since the safest may reveal little."""
    risk_after_one: float
    """If exactly one live cell is proved safe, this is the risk of the safest next guess."""
    risk_after_two: float
    """The same for exactly two. More than two usually put the next guess far off."""

    zero_chance: float
    """The chance of no new mine around the cell, times the least risk now.

    An opening is worth more at high risk.
    """
    variance_change: float
    """The change in the sum of risk * (1 - risk) over the cells, also times the least risk now.

    It falls as cells become more certain.
    """

    in_fifty_fifty: float
    """The chance that the cell belongs to an unavoidable 50/50, which would have to be guessed anyway."""
    in_fifty_fifty_squared: float
    """The square of that chance, taken as at most 0.5. It makes the gain level off as the chance grows."""
    completes_fifty_fifty: float
    """The chance that a mine here would make a 50/50 unavoidable, so half of those games were lost anyway."""

    isolation: float
    """High if few undecided cells border the cell's group, so that what is learnt there helps nowhere else.

    It is 1 for no such cell, and 0.25 for two.
    """

    def score(self, weights: GuessFeatures) -> float:
        # Not `sum`, which rounds differently from Python 3.12 on, and so would play other games.
        score = 0.0
        for weight, feature in zip(weights, self):
            score += weight * feature
        return score


# These are fitted to played-out games, as docs/solver.md describes. Only their ratios matter.
FITTED_WEIGHTS = GuessFeatures(
    safety=1.0,
    next_cost=-0.68,
    second_risk=-0.28,
    risk_after_one=-0.47,
    risk_after_two=-0.16,
    zero_chance=0.18,
    variance_change=-0.22,
    in_fifty_fifty=0.54,
    in_fifty_fifty_squared=-1.12,
    completes_fifty_fifty=0.35,
    isolation=-0.07,
)
