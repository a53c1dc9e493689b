"""The terms by which the look-ahead scores a cell, and what each is worth."""

from __future__ import annotations

from typing import NamedTuple


class Prospect(NamedTuple):
    """What opening a cell promises. Each term is summed over the numbers that it could show, by their chances.

    A cell is telling if it can show more than one number, and freed if the guess proves it safe.
    """

    safety: float
    progress: float
    """The chance of freeing any cell. It is told to the player; the terms below have what it is worth."""

    next_cost: float
    """Where no telling cell is freed: the least that a next guess costs, in risk and in being stuck once more."""
    second_risk: float
    """There, the risk of the second safest next guess, since the safest may tell little."""
    risk_after_one: float
    """The risk of the safest next guess, where only one telling cell is freed."""
    risk_after_two: float
    dead_end_cost: float
    """The next guess's cost, times the chance that the freed cells free nothing in their turn."""
    blank: float
    """The chance of no mine around it, times the least risk now: an opening is worth more where guesses are dear."""
    doubt: float
    """The change in the sum of the cells' variances, times the same."""

    in_fifty: float
    """The chance that the cell is half of a sealed 50/50, where a guess was owed anyway."""
    in_fifty_squared: float
    sealing: float
    """The chance that a mine here would seal a 50/50, so that half of those games were lost anyway."""

    pocket_squared: float
    """A pocket is a group that is nearly walled off. What is learnt there helps nowhere else."""
    small_pocket: float
    freed_anyway: float
    """The best chance that another candidate has of freeing this one."""
    edge: float
    """It is on the board's edge, in a game that is under way."""
    neighbours: float
    """Undecided ones: the fewer, the more its number tells."""
    unseen_neighbours: float

    def score(self, weights: Prospect) -> float:
        # Not `sum`, which rounds differently from Python 3.12 on, and so would play other games.
        score = 0.0
        for weight, term in zip(weights, self):
            score += weight * term
        return score


# Fitted to played-out games by tests/training/guessing.py.
FITTED_WEIGHTS = Prospect(
    safety=0.9339,
    progress=-0.0003,
    next_cost=-0.5323,
    second_risk=-0.2688,
    risk_after_one=-0.4355,
    risk_after_two=-0.1408,
    dead_end_cost=-0.1136,
    blank=0.1397,
    doubt=-0.1766,
    in_fifty=0.5140,
    in_fifty_squared=-1.1259,
    sealing=0.3157,
    pocket_squared=-0.1694,
    small_pocket=0.1615,
    freed_anyway=-0.0079,
    edge=-0.0049,
    neighbours=-0.0016,
    unseen_neighbours=0.0015,
)
