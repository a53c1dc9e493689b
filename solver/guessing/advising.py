"""Advice in two rounds, so that a long search can be cut short and still leave an answer."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from sapper.solver.core.clock import TooHard
from sapper.solver.core.knowledge import Knowledge
from sapper.solver.counting.odds import Odds
from sapper.solver.guessing.guess import Guess
from sapper.solver.guessing.methods import perfect_play
from sapper.solver.guessing.strategy import Strategy
from sapper.solver.guessing.stuck import Stuck


def rounds(strategy: Strategy, knowledge: Knowledge, odds: Odds) -> Iterator[tuple[Stuck, Guess]]:
    """The best guess with no search; then perfect play's, if that is found. The last is the strategy's own choice.

    Each comes with the position as it was weighed, which has an `endgame` only in the second round.
    """
    unsearched = Stuck(knowledge, odds, strategy.weights, strategy.budgets._replace(most_searched=0))
    yield unsearched, strategy.choose(unsearched)
    searched = Stuck(knowledge, odds, strategy.weights, strategy.budgets)
    with suppress(TooHard):
        if guess := perfect_play(searched):
            yield searched, guess
