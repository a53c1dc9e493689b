"""When the best guesses score nearly the same, this module plays a second move to choose between them.

A guess may prove nothing safe, and then another guess must follow. The look-ahead only estimates what that one will
cost. Here the position is set up as it would be, and its best guess is really scored.
"""

from __future__ import annotations

from contextlib import suppress

from sapper.engine.grid import Cell
from sapper.solver.core.clock import TooHard
from sapper.solver.counting.odds import Odds
from sapper.solver.guessing.stuck import Budgets, StuckPosition

USUAL_SHORTFALL = 0.025
"""A real score is on average this much below the estimate, since it also pays for the guess that may follow it."""
TRUST = 0.7
"""A score moves by this share of the estimate's error. Played-out games bear out about that much of it."""
LEAST_CHANCE = 0.03
"""A number that is less likely than this keeps its estimate."""
BUDGETS = Budgets(lookahead_effort=150_000, frontier_candidates=4, unseen_candidates=2, wide_frontier=0)
"""A second guess is scored more roughly than a first, since there are many of them."""


def best_after_second_move(stuck: StuckPosition) -> Cell:
    """Return the best candidate. It is the look-ahead's own best if no other is close, or if the budgets run out."""
    close = _close_to_best(stuck)
    if len(close) > 1 and len(stuck.undecided) <= stuck.budgets.second_move_cells:
        with suppress(TooHard):
            return max(close, key=lambda cell: stuck.scores[cell] + TRUST * _error_of_estimate(stuck, cell))
    return close[0]


def _close_to_best(stuck: StuckPosition) -> list[Cell]:
    """Return the best few candidates, best first. Cells with the same score are nearly always alike, so one will do."""
    least = max(stuck.scores.values()) - stuck.budgets.second_move_gap
    by_score: dict[float, Cell] = {}
    for cell, score in stuck.scores.items():
        if score >= least:
            by_score.setdefault(round(score, 9), cell)
    return list(by_score.values())[: stuck.budgets.second_move_candidates]


def _error_of_estimate(stuck: StuckPosition, cell: Cell) -> float:
    """Return how much better the positions after this guess really score than the look-ahead estimated."""
    weights, error = stuck.weights, 0.0
    for chance, move, knowledge in stuck.look_ahead.stuck_after(cell, LEAST_CHANCE):
        estimate = weights.safety + weights.next_cost * move.cost + weights.second_risk * move.second_risk
        odds = Odds(knowledge)
        is_won = odds.layouts == 1
        real = 1.0 if is_won else max(StuckPosition(knowledge, odds, weights, BUDGETS).scores.values())
        error += chance * (real + USUAL_SHORTFALL - estimate)
    return error
