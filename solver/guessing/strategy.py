"""A way to guess: which methods are tried, with what weights and budgets."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace

from sapper.solver.core.clock import TooHard
from sapper.solver.core.knowledge import Knowledge
from sapper.solver.counting.odds import Odds
from sapper.solver.guessing.budgets import Budgets
from sapper.solver.guessing.guess import Guess
from sapper.solver.guessing.methods import Method, looking_ahead, perfect_play, sealed_fifty, walled_off
from sapper.solver.guessing.prospect import FITTED_WEIGHTS, Prospect
from sapper.solver.guessing.stuck import Stuck


@dataclass(frozen=True)
class Strategy:
    methods: tuple[Method, ...]
    weights: Prospect
    """What each term of a cell's prospect is worth to the look-ahead."""
    budgets: Budgets

    def best_guess(self, knowledge: Knowledge, odds: Odds) -> Guess:
        """Every forced cell must be settled."""
        return self.choose(Stuck(knowledge, odds, self.weights, self.budgets))

    def choose(self, stuck: Stuck) -> Guess:
        """The first method's answer that has one, or else the safest cell."""
        for method in self.methods:
            with suppress(TooHard):
                if guess := method(stuck):
                    return guess
        return stuck.guess("safest", stuck.choice(stuck.safest))


PLAYING = Strategy((perfect_play, sealed_fifty, walled_off, looking_ahead), FITTED_WEIGHTS, Budgets())
"""For whole games, where the time of every guess adds up."""

ADVISING = replace(PLAYING, budgets=PLAYING.budgets._replace(most_searched=20_000, search_effort=4_000_000))
"""For one position, which is worth a second or two. Grading relies on its differing from PLAYING only in the search."""
