"""The look-ahead scores a guess by a weighted sum of its features. This module defines the features and the weights."""

from __future__ import annotations

from typing import NamedTuple


class GuessFeatures(NamedTuple):
    """Each feature is summed over the numbers that the cell could show, weighted by their chances.

    A cell is live if it can show more than one number. The next guess is the one that follows this guess.
    """

    safety: float
    progress: float
    """This is the chance of proving any cell safe.

    It is shown to the player, but the features below carry its value.
    """

    next_cost: float
    """If no live cell is proved safe, this is the next guess's least cost: its risk, plus that of being stuck again."""
    second_risk: float
    """In the same case, this is the risk of the second safest next guess, since the safest may reveal little."""
    risk_after_one: float
    """If exactly one live cell is proved safe, this is the risk of the safest next guess."""
    risk_after_two: float
    dead_end_cost: float
    """This is the next guess's cost, times the chance that the cells proved safe will prove nothing more."""
    zero_chance: float
    """This is the chance of no new mine around the cell, times the least risk now.

    An opening is worth more at high risk.
    """
    variance_change: float
    """This is the change in the sum of the cells' variances, also times the least risk now."""

    in_fifty_fifty: float
    """This is the chance that the cell belongs to an unavoidable 50/50, which would have to be guessed anyway."""
    in_fifty_fifty_squared: float
    completes_fifty_fifty: float
    """This is the chance that a mine here would make a 50/50 unavoidable, so half of those games were lost anyway."""

    isolation_squared: float
    """This is high if few undecided cells border the cell's group, so that what is learnt there helps nowhere else."""
    small_isolated_group: float
    proved_safe_anyway: float
    """This is the best chance that another candidate has of proving this cell safe."""
    on_edge: float
    """This is high if the cell lies on the board's edge and the game is well under way."""
    neighbours: float
    """This counts the cell's undecided neighbours. The fewer there are, the more its number reveals."""
    unseen_neighbours: float

    def score(self, weights: GuessFeatures) -> float:
        # Not `sum`, which rounds differently from Python 3.12 on, and so would play other games.
        score = 0.0
        for weight, feature in zip(weights, self):
            score += weight * feature
        return score


# Fitted to played-out games by tests/training/guessing.py.
FITTED_WEIGHTS = GuessFeatures(
    safety=0.9339,
    progress=-0.0003,
    next_cost=-0.5323,
    second_risk=-0.2688,
    risk_after_one=-0.4355,
    risk_after_two=-0.1408,
    dead_end_cost=-0.1136,
    zero_chance=0.1397,
    variance_change=-0.1766,
    in_fifty_fifty=0.5140,
    in_fifty_fifty_squared=-1.1259,
    completes_fifty_fifty=0.3157,
    isolation_squared=-0.1694,
    small_isolated_group=0.1615,
    proved_safe_anyway=-0.0079,
    on_edge=-0.0049,
    neighbours=-0.0016,
    unseen_neighbours=0.0015,
)
