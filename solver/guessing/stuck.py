"""Every method of guessing takes a `StuckPosition`, which holds the odds and the budgets, and returns a `Guess`."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from sapper.engine.grid import Cell
from sapper.solver.core.constraint import groups
from sapper.solver.core.knowledge import UNDECIDED, Knowledge
from sapper.solver.counting.layouts import layouts
from sapper.solver.counting.odds import Odds
from sapper.solver.guessing.endgame import Endgame
from sapper.solver.guessing.features import GuessFeatures
from sapper.solver.guessing.fifty_fifty import linked_fifty_fifty, possible_fifty_fifties
from sapper.solver.guessing.guess import Candidate, FiftyFifty, Guess, MethodName
from sapper.solver.guessing.lookahead import LookAhead, equivalent_unseen_cells
from sapper.solver.guessing.outcomes import OutcomeCounter


class Budgets(NamedTuple):
    """Limits on the work on one guess. They are counts, so the choice is the same on every machine."""

    endgame_layouts: int = 1000
    """An endgame is searched only up to this many layouts.

    On expert, twice as many win 0.02 points more in 1.5x the time.
    """
    endgame_effort: int = 300_000
    """The endgame search may visit a layout this many times in all."""
    isolated_layouts: int = 500
    """An isolated group is searched only up to this many layouts."""
    isolated_effort: int = 300_000
    """The search of an isolated group may visit a layout this many times in all."""
    lookahead_effort: int = 1_500_000
    """All the look-ahead's counts for one position may fill this many array slots between them."""
    least_relative_safety: float = 0.86
    """The look-ahead considers a cell only if its safety is at least this share of the safest cell's."""
    frontier_candidates: int = 12
    unseen_candidates: int = 6


class StuckPosition:
    """A position in which logic has settled all it can. It caches what the methods of guessing share."""

    def __init__(
        self,
        knowledge: Knowledge,
        odds: Odds,
        weights: GuessFeatures,
        budgets: Budgets,
        closed_safe: Collection[Cell] = (),
    ) -> None:
        assert knowledge.total is not None
        self.knowledge = knowledge
        self.closed_safe = closed_safe
        """The cells that are proved safe but still closed.

        Sapper opens all such cells before it guesses, but a player may not.
        """
        self.total = knowledge.total
        self.weights = weights
        self.budgets = budgets
        self.constraints = knowledge.constraints()
        self.groups = groups(self.constraints)
        self.odds = odds
        self.risk = odds.risks()
        """Each frontier cell's chance of a mine, as a float."""
        self.undecided = knowledge.cells(UNDECIDED)
        self.unseen = [cell for cell in self.undecided if cell not in self.risk]
        """No number sees these undecided cells, so they all have the same risk."""
        self.unseen_risk = float(odds.unseen)

    @cached_property
    def safest(self) -> Cell:
        """Return the safest cell. If the unseen cells are safest, return one of them with the fewest neighbours."""
        if not self.unseen or min(self.risk.values(), default=1.0) <= self.unseen_risk:
            return min(self.risk, key=self.risk.__getitem__)
        return min(self.unseen, key=lambda cell: len(self.knowledge.neighbours[cell]))

    @cached_property
    def endgame(self) -> Endgame | None:
        """Return the search for perfect play, or None if there are too many layouts."""
        budgets = self.budgets
        if len(self.unseen) > budgets.endgame_layouts or self.odds.layouts > budgets.endgame_layouts:
            return None
        cells = self.undecided + self.closed_safe_beside(self.undecided)
        listed = layouts(self.constraints, self.total, self.unseen)
        return Endgame(self.knowledge.grid, cells, listed, budgets.endgame_effort)

    def closed_safe_beside(self, cells: Iterable[Cell]) -> list[Cell]:
        """Return the safe cells that are still closed and touch any of these cells."""
        return sorted({near for cell in cells for near in self.knowledge.neighbours[cell] if near in self.closed_safe})

    @cached_property
    def counter(self) -> OutcomeCounter:
        return OutcomeCounter(self.knowledge, self.groups, self.total, self.budgets.lookahead_effort)

    @cached_property
    def possible_fifty_fifties(self) -> list[tuple[FiftyFifty, float]]:
        """Return the 50/50s that could turn out to be unavoidable, each with the chance that it does."""
        return list(possible_fifty_fifties(self.counter))

    @cached_property
    def look_ahead(self) -> LookAhead:
        return LookAhead(
            self.counter, self.groups, self.risk, self.unseen_risk, self.possible_fifty_fifties, self._candidates
        )

    @cached_property
    def features(self) -> dict[Cell, GuessFeatures]:
        """Return the features of each of the look-ahead's candidates."""
        return {cell: self.look_ahead.features_of(cell) for cell in self._candidates}

    @cached_property
    def scores(self) -> dict[Cell, float]:
        """Return the score of each of the look-ahead's candidates, with the best first."""
        scores = [(cell, features.score(self.weights)) for cell, features in self.features.items()]
        return dict(sorted(scores, key=lambda scored: -scored[1]))

    @cached_property
    def _candidates(self) -> list[Cell]:
        """Return the cells worth the look-ahead's time: the safest on the frontier, and the best unseen ones."""
        counter, risk, unseen_risk, budgets = self.counter, self.risk, self.unseen_risk, self.budgets
        least_risk = min(min(risk.values(), default=1.0), unseen_risk if self.unseen else 1.0)
        most_risk = 1 - (1 - least_risk) * budgets.least_relative_safety
        ranked = sorted([(risk[cell], len(counter.around(cell)), cell) for cell in risk if risk[cell] <= most_risk])
        cells = [cell for _, _, cell in ranked[: budgets.frontier_candidates]]
        if unseen_risk <= most_risk:
            kinds = equivalent_unseen_cells(counter, risk, self.unseen, unseen_risk)
            cells += [kind[0] for kind in kinds[: budgets.unseen_candidates]]
        return cells

    def choice(self, cell: Cell, win_odds: Fraction | None = None, progress: float | None = None) -> Candidate:
        return Candidate(self.knowledge.grid, cell, self.odds.at(cell), win_odds, progress)

    def guess(
        self,
        method: MethodName,
        chosen: Candidate,
        safest: Candidate | None = None,
        fifty_fifty: FiftyFifty | None = None,
    ) -> Guess:
        if fifty_fifty is None and 2 * chosen.mine_odds == 1:
            fifty_fifty = linked_fifty_fifty(self.knowledge, chosen.cell)
        return Guess(method, chosen, safest or self.choice(self.safest), fifty_fifty)
