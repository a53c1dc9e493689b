# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""Perfect play, once the layouts are few enough to list.

The search starts from upper bounds on the layouts that can be won, and only ever lowers them. Of a set of layouts that
no safe cell can tell apart, at most one can be won. So a move wins at most one layout for each such set in which it can
be safe. A move is dropped once its bound is no better than another's.
"""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction

from sapper.engine.grid import Cell, Grid
from sapper.solver.core import clock
from sapper.solver.guessing.layout_table import Layouts, LayoutTable

MOST_CELLS = 2000
"""The table has an entry for each cell in each layout, so this bounds its memory."""
CELLS_PER_VISIT = 64
"""A visit to a layout costs one more unit of the budget for each this many cells, since it takes longer."""
VISITS_PER_TICK = 16384
MOST_MOVES = 200
"""A line of play may have this many moves. Each takes two levels of recursion, which Python limits."""
FOLLOW_UP = 3
"""Questions about other cells share this multiple of the effort, since a poor cell is slower to score."""


class State:
    """The layouts that are still possible at some point of the game."""

    def __init__(self, layouts: Layouts, cells: list[int], moves: list[Choice]) -> None:
        self.layouts = layouts
        self.cells = cells
        """The cells that still matter."""
        self.moves = moves
        """The moves that are worth trying, with the highest bound first."""
        self.best = moves[0]
        self.most = self.best.bound
        """Perfect play wins no more layouts than this."""
        self.is_exact = self.most == 1


class Choice:
    """Opening one cell, or several safe ones."""

    def __init__(self, cells: list[int], bound: int) -> None:
        self.cells = cells
        self.bound = bound
        self.is_dominated = False
        self.won = 0
        """So many layouts are won with no further search."""
        self.branches: list[Branch] | None = None
        """Where the other layouts lead, once the move has been tried."""


class Branch:
    def __init__(self, state: State) -> None:
        self.state = state
        self.times = 1
        """The move leads to this state, or to one that is the same game, in so many ways."""
        self.counted = 0
        """The bound that the move last counted on for the state, or 0 if that was exact."""


class Endgame:
    def __init__(self, grid: Grid, cells: list[Cell], layouts: Iterable[tuple[Cell, ...]], effort: int) -> None:
        """Prepare the search. Each layout lists its mines among `cells`.

        Listing the layouts and finding the best cell may visit a layout `effort` times in all. Any call that runs out
        of effort raises TooHard.
        """
        if len(cells) > MOST_CELLS:
            raise clock.TooHard
        self._cells = cells
        self._effort = self._left = effort
        self._cost = 1 + len(cells) // CELLS_PER_VISIT
        listed = []
        for layout in layouts:
            self._spend(1 + len(layout) // 2)  # entering a mine costs half a visit
            listed.append(layout)
        self._table = LayoutTable(grid, cells, listed)
        self._by_layouts: dict[Layouts, State] = {}
        self._by_mines: dict[frozenset[int], State] = {}
        self._best: tuple[Cell, int] | None = None
        self._begin(tuple(range(len(listed))), list(range(len(cells))))

    def _begin(self, layouts: Layouts, cells: list[int]) -> None:
        table = self._table
        self._number_the_sets(layouts, cells)
        self._live = table.live(table.unsettled(cells, layouts), must_be_safe=False)
        self._alone = [[cell] for cell in cells]
        self._first_moves = [Choice(self._alone[cell], len(layouts) - table.mines_in(cell, layouts)) for cell in cells]
        # If every cell is dead, then any of them may be opened.
        self._start = State(layouts, cells, _best_first([self._first_moves[cell] for cell in self._live or cells]))

    def best(self) -> tuple[Cell, int]:
        """Return the cell that wins the most layouts, and how many it wins. Among equal cells, the safest is chosen."""
        if self._best is None:
            most = self._search(self._start, 0, 0)
            self._best = self._cells[self._start.best.cells[0]], most
            self._left = FOLLOW_UP * self._effort
        return self._best

    def win_odds(self, cell: Cell) -> Fraction:
        """Return the chance to win by opening this cell next."""
        return Fraction(self.wins_with(cell), len(self._start.layouts))

    def is_best(self, cell: Cell) -> bool:
        """Return whether opening this cell next wins as many layouts as any other move."""
        _, most = self.best()
        return self.wins_with(cell, most - 1) == most

    def is_live(self, cell: Cell) -> bool:
        """Return whether the cell can show more than one number."""
        return self._table.index_of[cell] in self._live

    def never_both_mined(self, cell: Cell, other: Cell) -> bool:
        index_of = self._table.index_of
        return self._table.never_both_mined(index_of[cell], index_of[other], self._start.layouts)

    def wins_with(self, cell: Cell, to_beat: int = 0) -> int:
        """Return the layouts won by opening this cell next. A result of `to_beat` or less is only an upper bound."""
        best, most = self.best()  # this runs first, so that other questions cannot use up its budget
        if cell == best:
            return most
        return self._wins(self._start, self._first_moves[self._table.index_of[cell]], to_beat, 0)

    # The search

    def _search(self, state: State, to_beat: int, depth: int) -> int:
        """Find the first move that wins the most, and return its wins. `to_beat` or less is only an upper bound."""
        if depth > MOST_MOVES:
            raise clock.TooHard
        most = 0
        for index in range(len(state.moves)):
            move = state.moves[index]
            if move.bound <= max(most, to_beat):
                return max(most, move.bound)
            if not move.is_dominated:
                if move.branches is None:
                    self._dominate(state.moves, index, self._try(state, move))
                won = self._wins(state, move, max(most, to_beat), depth)
                if won > most:
                    state.best, most = move, won
        return most

    def _wins(self, state: State, move: Choice, to_beat: int, depth: int) -> int:
        """Lower the bounds of the move's branches until their sum is at most `to_beat`, or all of them are exact.

        Each is asked to give up only its share of the excess, since finding a few losses is far quicker than finding
        them all.
        """
        if move.branches is None:
            self._try(state, move)
        assert move.branches is not None
        while True:
            self._spend(len(move.branches))
            won, inexact_wins = move.won, 0
            for branch in move.branches:
                won += branch.times * branch.state.most
                branch.counted = 0 if branch.state.is_exact else branch.state.most
                inexact_wins += branch.times * branch.counted
            if won <= to_beat or not inexact_wins:
                return won
            for branch in move.branches:
                if branch.counted:
                    share_of_excess = 1 + (won - to_beat - 1) * branch.counted // inexact_wins
                    after, aim = branch.state, branch.counted - share_of_excess
                    if not after.is_exact and after.most > aim:
                        after.most = self._search(after, aim, depth + 1)
                        after.is_exact = after.most > aim
                    inexact_wins -= branch.times * branch.counted
                    won -= branch.times * (branch.counted - after.most)
                    if won <= to_beat:
                        return won

    def _try(self, state: State, move: Choice) -> Layouts:
        """Find where the move leads. Return the layouts in which it hits a mine."""
        self._spend(len(state.layouts))
        table, lost, won = self._table, _NO_LAYOUTS, 0
        branches: list[Branch] = []
        for layouts in table.split(move.cells, state.layouts):
            if table.is_mine(move.cells[0], layouts[0]):
                lost = layouts
            elif len(layouts) == 1 or not table.any_is_live(state.cells, layouts):
                won += 1
            elif len(layouts) == 2:  # the live cell is safe in both, and tells them apart
                won += 2
            else:
                after = self._by_layouts.get(layouts)
                if after is None:
                    after = self._by_layouts[layouts] = self._state(layouts, table.unsettled(state.cells, layouts))
                _add_branch(branches, after)
        move.won, move.branches = won, branches
        return lost

    def _dominate(self, moves: list[Choice], tried: int, lost: Layouts) -> None:
        """Rule out each later move that hits a mine whenever this one does, which could go first at no more risk."""
        for index in range(tried + 1, len(moves)):
            later = moves[index]
            later.is_dominated = later.is_dominated or self._table.is_always_mine(later.cells[0], lost)

    def _state(self, layouts: Layouts, cells: list[int]) -> State:
        if safe := self._table.live(cells, must_be_safe=True):  # it is always right to open those
            return State(layouts, cells, [Choice(safe, self._table.sets_with_safe(safe[0], layouts))])
        # Settled cells no longer matter, so two states are the same game if their other mines lie alike.
        self._spend(len(layouts))
        mines = self._table.ways_to_mine(cells, layouts)
        state = self._by_mines.get(mines)
        if state is None:
            live = self._table.live(cells, must_be_safe=False)
            self._spend(len(live))
            guesses = self._unavoidable_guess(layouts, cells, live) or live
            moves = _best_first(
                [Choice(self._alone[cell], self._table.sets_with_safe(cell, layouts)) for cell in guesses]
            )
            state = self._by_mines[mines] = State(layouts, cells, moves)
        return state

    # Bounds and short cuts

    def _number_the_sets(self, layouts: Layouts, cells: list[int]) -> None:
        """Number the layouts so that any two with the same number agree on every cell that is safe in both.

        The layouts are split until every cell is dead. Splitting on a safe cell separates no two that belong together,
        and splitting on the safest guess separates few. Separating some only weakens the bound.
        """
        table, sets = self._table, 0
        pending = [(layouts, cells)]
        while pending:
            layouts, cells = pending.pop()
            cells = table.unsettled(cells, layouts)
            if live := table.live(cells, must_be_safe=False):
                self._spend(len(layouts))
                opened = table.live(cells, must_be_safe=True) or [
                    min([(table.mines_in(c, layouts), c) for c in live])[1]
                ]
                pending += [(part, cells) for part in table.split(opened, layouts)]
            else:
                for layout in layouts:
                    table.set_of[layout] = sets
                sets += 1

    def _unavoidable_guess(self, layouts: Layouts, undecided: list[int], live: list[int]) -> list[int]:
        """Return one cell of a two-cell 50/50 that no other number can resolve, if there is one. No move beats it."""
        table = self._table
        if len(layouts) % 2:
            return []
        halves = [cell for cell in live if 2 * table.mines_in(cell, layouts) == len(layouts)]
        for cell in halves:
            if table.is_mine(cell, layouts[0]):
                self._spend(len(layouts))
                for other in halves:
                    if table.never_both_mined(cell, other, layouts):
                        self._spend(len(layouts))
                        if self._can_swap(cell, other, layouts, undecided):
                            return [cell]
        return []

    def _can_swap(self, cell: int, other: int, layouts: Layouts, undecided: list[int]) -> bool:
        """Return whether moving the mine between these two cells always gives a layout with the same numbers."""
        table = self._table
        for near in set(table.beside[cell]).symmetric_difference(table.beside[other]):
            if near not in (cell, other) and not table.is_always_mine(near, layouts):
                return False
        rest = [each for each in undecided if each not in (cell, other)]
        return 2 * len(table.ways_to_mine(rest, layouts)) == len(layouts)

    def _spend(self, visits: int) -> None:
        before = self._left
        self._left -= visits * self._cost
        if self._left < 0:
            raise clock.TooHard
        if before // VISITS_PER_TICK != self._left // VISITS_PER_TICK:
            clock.tick()


_NO_LAYOUTS: Layouts = ()


def _add_branch(branches: list[Branch], state: State) -> None:
    for branch in branches:
        if branch.state is state:
            branch.times += 1
            return
    branches.append(Branch(state))


def _best_first(moves: list[Choice]) -> list[Choice]:
    moves.sort(key=_bound, reverse=True)  # which keeps equal moves in their order
    return moves


def _bound(move: Choice) -> int:
    return move.bound
