"""Choosing a cell to open when none is safe. A strategy tries several methods, from the most reliable to the least.

Effort is limited by counts and never by the clock, so the choice is the same on every machine.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from sapper.engine.grid import Cell
from sapper.solver.core import clock
from sapper.solver.core.clock import TooHard
from sapper.solver.core.knowledge import Knowledge
from sapper.solver.counting.odds import Odds
from sapper.solver.guessing.features import FITTED_WEIGHTS, GuessFeatures
from sapper.solver.guessing.fifty_fifty import linked_fifty_fifty
from sapper.solver.guessing.guess import Guess
from sapper.solver.guessing.stuck import Budgets, StuckPosition
from sapper.solver.guessing.unavoidable import isolated_endgame, mined_only_in_fifty_fifties

Method = Callable[[StuckPosition], Guess | None]
"""A method returns None if it does not apply, and raises TooHard if it runs out of budget."""


def perfect_play(stuck: StuckPosition) -> Guess | None:
    """Choose the cell that wins most often, if the layouts are few enough to search."""
    endgame = stuck.endgame
    if endgame is None:
        return None
    cell, _ = endgame.best()
    chosen, safest = stuck.choice(cell, endgame.win_odds(cell)), stuck.choice(stuck.safest)
    if chosen.mine_odds == safest.mine_odds:
        return stuck.guess("endgame", chosen, chosen)
    with suppress(clock.TooHard):
        safest = stuck.choice(safest.cell, endgame.win_odds(safest.cell))
    return stuck.guess("endgame", chosen, safest)


def unavoidable_fifty_fifty(stuck: StuckPosition) -> Guess | None:
    """Choose a 50/50 that nothing can resolve. It must be guessed anyway, and its number may help elsewhere."""
    seen: set[Cell] = set()
    for cell, risk in stuck.risk.items():
        if risk == 0.5 and cell not in seen and (fifty_fifty := linked_fifty_fifty(stuck.knowledge, cell)):
            if fifty_fifty.unavoidable:
                return stuck.guess("unavoidable", stuck.choice(cell), fifty_fifty=fifty_fifty)
            seen.update(fifty_fifty.cells)
    return None


def isolated_group(stuck: StuckPosition) -> Guess | None:
    """Choose the best cell of a group that nothing outside it can help to solve."""
    for group in stuck.groups:
        clock.tick()
        if endgame := isolated_endgame(stuck, group):
            cell, _ = endgame.best()
            return stuck.guess("unavoidable", stuck.choice(cell))
    return None


def looking_ahead(stuck: StuckPosition) -> Guess | None:
    """Choose a cell that can be a mine only in an unavoidable 50/50, or else the one that scores best."""
    if found := next(mined_only_in_fifty_fifties(stuck), None):
        cell, fifty_fifty = found
        return stuck.guess("unavoidable", stuck.choice(cell), fifty_fifty=fifty_fifty)
    best = next(iter(stuck.scores))
    safest = min(stuck.scores, key=lambda cell: stuck.risk.get(cell, stuck.unseen_risk))
    chosen, safer = (
        stuck.choice(cell, progress=stuck.look_ahead.chance_of_a_safe_cell(cell)) for cell in (best, safest)
    )
    return stuck.guess("lookahead", chosen, safer)


@dataclass(frozen=True)
class Strategy:
    methods: tuple[Method, ...]
    weights: GuessFeatures
    """The look-ahead multiplies each feature of a guess by its weight here."""
    budgets: Budgets

    def best_guess(self, knowledge: Knowledge, odds: Odds) -> Guess:
        """Return the best guess. Every forced cell must already be settled."""
        return self.choose(StuckPosition(knowledge, odds, self.weights, self.budgets))

    def choose(self, stuck: StuckPosition) -> Guess:
        """Return the answer of the first method that has one, or else the safest cell."""
        for method in self.methods:
            with suppress(TooHard):
                if guess := method(stuck):
                    return guess
        return stuck.guess("safest", stuck.choice(stuck.safest))


PLAYING = Strategy((perfect_play, unavoidable_fifty_fifty, isolated_group, looking_ahead), FITTED_WEIGHTS, Budgets())
"""For whole games, where the time of every guess adds up."""

ADVISING = replace(PLAYING, budgets=PLAYING.budgets._replace(endgame_layouts=40_000, endgame_effort=5_000_000))
"""For one position, on which it may spend a second or two. Grading needs it to differ only in the endgame search."""


def rounds(strategy: Strategy, knowledge: Knowledge, odds: Odds) -> Iterator[tuple[StuckPosition, Guess]]:
    """Yield the best guess without the endgame search, and then the search's guess if it finds one.

    So a long search can be cut short and still leave an answer. The last guess is the strategy's own choice. Each comes
    with the `StuckPosition` that was used, which has an `endgame` only in the second round.
    """
    unsearched = StuckPosition(knowledge, odds, strategy.weights, strategy.budgets._replace(endgame_layouts=0))
    yield unsearched, strategy.choose(unsearched)
    searched = StuckPosition(knowledge, odds, strategy.weights, strategy.budgets)
    with suppress(TooHard):
        if guess := perfect_play(searched):
            yield searched, guess


def safest_of(knowledge: Knowledge, odds: Odds, cells: Iterable[Cell]) -> Guess | None:
    """Choose the safest of these cells, unless all are mines."""
    chances = {cell: chance for cell, chance in odds.of(cells).items() if chance < 1}
    if not chances:
        return None
    stuck = StuckPosition(knowledge, odds, PLAYING.weights, PLAYING.budgets)
    return stuck.guess("safest", stuck.choice(min(chances, key=chances.__getitem__)))
