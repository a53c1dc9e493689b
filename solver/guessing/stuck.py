"""What every method of guessing is handed."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from fractions import Fraction
from functools import cached_property

from sapper.engine.grid import Cell
from sapper.solver.core.advice import Choice, Coin, MethodName
from sapper.solver.core.constraint import groups
from sapper.solver.core.knowledge import UNDECIDED, Knowledge
from sapper.solver.counting.layouts import layouts
from sapper.solver.counting.odds import Odds
from sapper.solver.guessing.budgets import Budgets
from sapper.solver.guessing.endgame import Endgame
from sapper.solver.guessing.fifty import coins_in_the_making, linked_coin
from sapper.solver.guessing.guess import Guess
from sapper.solver.guessing.lookahead import LookAhead
from sapper.solver.guessing.outlook import Outlook
from sapper.solver.guessing.prospect import Prospect
from sapper.solver.guessing.shortlist import shortlist


class Stuck:
    """A position where logic has settled all it can, its exact odds, and the strategy's weights and budgets."""

    def __init__(
        self, knowledge: Knowledge, odds: Odds, weights: Prospect, budgets: Budgets, unopened: Collection[Cell] = ()
    ) -> None:
        assert knowledge.total is not None
        self.knowledge = knowledge
        self.unopened = unopened
        """Safe cells that are still closed. sapper leaves none before it guesses, but a player may."""
        self.total = knowledge.total
        self.weights = weights
        self.budgets = budgets
        self.constraints = knowledge.constraints()
        self.groups = groups(self.constraints)
        self.odds = odds
        self.risk = odds.risks()
        self.undecided = knowledge.cells(UNDECIDED)
        self.unseen = [cell for cell in self.undecided if cell not in self.risk]
        self.unseen_risk = float(odds.unseen)

    @cached_property
    def safest(self) -> Cell:
        """Of the unseen cells, it is one with the fewest neighbours."""
        if not self.unseen or min(self.risk.values(), default=1.0) <= self.unseen_risk:
            return min(self.risk, key=self.risk.__getitem__)
        return min(self.unseen, key=lambda cell: len(self.knowledge.neighbours[cell]))

    @cached_property
    def endgame(self) -> Endgame | None:
        """The search for perfect play. None if the layouts are too many."""
        budgets = self.budgets
        if len(self.unseen) > budgets.most_searched or self.odds.layouts > budgets.most_searched:
            return None
        cells = self.undecided + self.unopened_beside(self.undecided)
        listed = layouts(self.constraints, self.total, self.unseen)
        return Endgame(self.knowledge.grid, cells, listed, budgets.search_effort)

    def unopened_beside(self, cells: Iterable[Cell]) -> list[Cell]:
        """The safe cells whose numbers are yet to be seen, and would count mines among these."""
        return sorted({near for cell in cells for near in self.knowledge.neighbours[cell] if near in self.unopened})

    @cached_property
    def outlook(self) -> Outlook:
        return Outlook(self.knowledge, self.groups, self.total, self.budgets.outlook_effort)

    @cached_property
    def coins(self) -> list[tuple[Coin, float]]:
        """The 50/50s in the making, each with the chance that it ends sealed."""
        return list(coins_in_the_making(self.outlook))

    @cached_property
    def prospects(self) -> dict[Cell, Prospect]:
        """The look-ahead's candidates, the best score first."""
        candidates = shortlist(self.outlook, self.risk, self.unseen, self.unseen_risk, self.budgets)
        ahead = LookAhead(self.outlook, self.groups, self.risk, self.unseen_risk, self.coins, candidates)
        found = {cell: ahead.prospect(cell) for cell in candidates}
        ranked = sorted(found, key=lambda cell: -found[cell].score(self.weights))
        return {cell: found[cell] for cell in ranked}

    def choice(self, cell: Cell, win_odds: Fraction | None = None, progress: float | None = None) -> Choice:
        return Choice(cell, self.odds.at(cell), win_odds, progress)

    def guess(
        self, method: MethodName, chosen: Choice, safest: Choice | None = None, coin: Coin | None = None
    ) -> Guess:
        if coin is None and 2 * chosen.mine_odds == 1:
            coin = linked_coin(self.knowledge, chosen.cell)
        return Guess(self.knowledge.grid, method, chosen, safest or self.choice(self.safest), coin)
