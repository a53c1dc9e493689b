"""The terms by which the look-ahead scores a cell, and what each is worth."""

from __future__ import annotations

from typing import NamedTuple


class Prospect(NamedTuple):
    """What opening a cell promises. Each term is summed over the numbers that it could show, by their chances.

    A cell is telling if it can show more than one number, and freed if the guess proves it safe.
    """

    safety: float
    safety_squared: float
    progress: float
    """The chance of freeing any cell."""
    stuck: float
    """The chance of freeing no telling one."""

    next_risk: float
    """Where stuck: the risk of the safest next guess."""
    second_risk: float
    """That of the second safest, since the safest may tell little."""
    next_cost: float
    """The least that a next guess costs, in risk and in being stuck once more."""
    risk_after_one: float
    """The risk of the safest next guess, where only one cell is freed."""
    risk_after_two: float
    dead_end: float
    dead_end_risk: float
    dead_end_cost: float
    """The next guess's cost, times the chance that the freed cells free nothing in their turn."""
    dead_end_nearby: float
    """Likewise for the least risk among the cells whose odds the guess has moved."""
    dead_end_frontier: float
    """Likewise for the frontier's least risk, while many cells are unseen."""

    blank: float
    """The chance of no mine around it, times the least risk now: an opening is worth more where guesses are dear."""
    doubt: float
    """The change in the frontier's variance, times the same."""

    in_fifty: float
    """The chance that the cell is half of a sealed 50/50, where a guess was owed anyway."""
    in_fifty_squared: float
    sealing: float
    """The chance that a mine here would seal a 50/50, so that half of those games were lost anyway."""

    pocket: float
    """How nearly the cell's group is walled off. What is learnt there helps nowhere else."""
    pocket_squared: float
    small_pocket: float
    freed_anyway: float
    """The best chance that another candidate has of freeing this one."""
    dead: float
    """It is not telling."""
    unseen: float
    edge: float
    """It is on the board's edge, in a game that is under way."""
    early_edge: float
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
    safety=0.2,
    safety_squared=0.42,
    progress=-0.01,
    stuck=-0.024,
    next_risk=-0.31,
    second_risk=-0.294,
    next_cost=-0.174,
    risk_after_one=-0.405,
    risk_after_two=-0.19,
    dead_end=0.02,
    dead_end_risk=0.04,
    dead_end_cost=-0.353,
    dead_end_nearby=0,
    dead_end_frontier=0.109,
    blank=0.05,
    doubt=-0.1,
    in_fifty=0.437,
    in_fifty_squared=-0.88,
    sealing=0.197,
    pocket=-0.065,
    pocket_squared=0,
    small_pocket=0.03,
    freed_anyway=-0.01,
    dead=-0.02,
    unseen=-0.008,
    edge=-0.005,
    early_edge=0,
    neighbours=-0.0016,
    unseen_neighbours=0.0005,
)
