"""Choosing where to click when no cell is safe. Effort is bounded by counts, so the choice never varies."""

from __future__ import annotations

from contextlib import suppress

from sapper.solver.core.clock import TooHard
from sapper.solver.core.knowledge import Knowledge
from sapper.solver.counting.odds import Odds
from sapper.solver.guessing import methods
from sapper.solver.guessing.guess import Guess

__all__ = ["Guess", "best_guess"]

METHODS = (methods.perfect_play, methods.sealed_fifty, methods.walled_off, methods.looking_ahead)


def best_guess(knowledge: Knowledge, odds: Odds, insist: bool = False) -> Guess:
    """The first method's answer that has one. Every forced cell must be settled already.

    With `insist`, a small endgame is searched whatever that takes.
    """
    stuck = methods.Stuck(knowledge, odds, insist)
    for method in METHODS:
        with suppress(TooHard):
            if guess := method(stuck):
                return guess
    return stuck.guess("safest", stuck.choice(stuck.safest))
