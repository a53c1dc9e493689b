"""Perfect play, once the layouts are few enough to list.

The search starts from upper bounds on the layouts that can be won, and only ever lowers them. Of a set of layouts that
no safe cell can tell apart, at most one can be won. So a state wins at most one layout for each such set, less the sets
that its safest guess loses entirely. A cell is dropped once its bound is no better than another cell's.

Layouts and sets of cells are integers, as `packed_layouts.py` describes. A cell is live if it can show more than one
number, and dead otherwise.
"""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction

from sapper.engine.grid import Cell, Grid
from sapper.solver.core import clock
from sapper.solver.guessing.packed_layouts import NUMBER, LayoutPacker, indistinguishable_sets, unavoidable_pair

MOST_CELLS = 2000
"""Every layout has a field for each cell, so this bounds the memory of the listing."""
CELLS_PER_VISIT = 64
"""A visit to a layout costs one more unit of the budget for each this many cells, since it takes longer."""
VISITS_PER_TICK = 4096
"""The clock is checked after this many visits, which take about a millisecond."""
MOST_MOVES = 200
"""A line of play may have this many moves. Each takes two levels of recursion, which Python limits."""
FOLLOW_UP = 3
"""Questions about other cells share this multiple of the effort, since a poor cell is slower to score."""


class State:
    """A state holds the layouts that are still possible at some point of the game."""

    def __init__(self, packed_layouts: list[int], moves: list[tuple[int, int]]) -> None:
        self.packed_layouts = packed_layouts
        self.moves = moves
        """Each move worth trying has the most layouts that it could win, and the cells that it opens.

        The best is first.
        """
        self.most = moves[0][0]
        """Perfect play wins no more layouts than this."""
        self.is_exact = self.most == 1
        self.outcomes: dict[int, MoveOutcome] = {}


class MoveOutcome:
    """The states that one move can lead to."""

    def __init__(self, dominated: int) -> None:
        self.dominated = dominated
        """The cells that are mines whenever the move hits a mine.

        None of them is a better move, since this one could go first at no extra risk.
        """
        self.won = 0
        """So many layouts are won with no further search."""
        self.states: dict[State, int] = {}
        """The other layouts lead to these states. Each state is mapped to the number of ways in which it is reached."""


class Endgame:
    def __init__(self, grid: Grid, cells: list[Cell], layouts: Iterable[tuple[Cell, ...]], effort: int) -> None:
        """Prepare the search. Each layout lists its mines among `cells`.

        Listing the layouts and finding the best cell may visit a layout `effort` times in all. Any call that runs out
        of effort raises TooHard.
        """
        if len(cells) > MOST_CELLS:
            raise clock.TooHard
        self._effort = self._left = effort
        self._cost = 1 + len(cells) // CELLS_PER_VISIT
        listed = []
        for layout in layouts:
            self._spend(1 + len(layout) // 2)  # packing a mine costs half a visit
            listed.append(layout)
        self._packer = packer = LayoutPacker(cells, len(listed))
        packed_layouts = packer.pack(grid, listed)
        self._set_of = indistinguishable_sets(packer, packed_layouts, self._spend)
        self._live = packer.live(packer.union_of(packed_layouts))
        # If every cell is dead, then any of them may be opened.
        risks = packer.mines_in(packed_layouts, self._live or packer.all_cells)
        self._start = State(packed_layouts, [(len(packed_layouts) - mined, cell) for mined, cell in risks])
        self._by_union: dict[int, State] = {}
        self._by_mines: dict[tuple[int, ...], State] = {}
        self._best: tuple[Cell, int] | None = None

    def best(self) -> tuple[Cell, int]:
        """Return the cell that wins the most layouts, and how many it wins. Among equal cells, the safest is chosen."""
        if self._best is None:
            best, most = self._best_move(self._start, 0, 0)
            self._best = next(cell for cell, bit in self._packer.bits.items() if bit == best), most
            self._left = FOLLOW_UP * self._effort
        return self._best

    def win_odds(self, cell: Cell) -> Fraction:
        """Return the chance to win by opening this cell next."""
        return Fraction(self.wins_with(cell), len(self._start.packed_layouts))

    def is_best(self, cell: Cell) -> bool:
        """Return whether opening this cell next wins as many layouts as any other move."""
        _, most = self.best()
        return self.wins_with(cell, most - 1) == most

    def is_live(self, cell: Cell) -> bool:
        """Return whether the cell can show more than one number."""
        return bool(self._live & self._packer.bits[cell])

    def never_both_mined(self, cell: Cell, other: Cell) -> bool:
        both = self._packer.bits[cell] | self._packer.bits[other]
        return all([packed & both != both for packed in self._start.packed_layouts])

    def wins_with(self, cell: Cell, to_beat: int = 0) -> int:
        """Return the layouts won by opening this cell next. A result of `to_beat` or less is only an upper bound."""
        best, most = self.best()  # this runs first, so that other questions cannot use up its budget
        if cell == best:
            return most
        return self._wins(self._outcome(self._start, self._packer.bits[cell]), to_beat, 0)

    def _best_move(self, state: State, to_beat: int, depth: int) -> tuple[int, int]:
        """Return the first move that wins the most, and its wins.

        A result of `to_beat` or less is only an upper bound.
        """
        if depth > MOST_MOVES:
            raise clock.TooHard
        best = dominated = 0
        most = 0
        for upper_bound, cells in state.moves:
            if upper_bound <= max(most, to_beat):
                return best, max(most, upper_bound)
            if not cells & dominated:
                outcome = self._outcome(state, cells)
                dominated |= outcome.dominated
                won = self._wins(outcome, max(most, to_beat), depth)
                if won > most:
                    best, most = cells, won
        return best, most

    def _wins(self, outcome: MoveOutcome, to_beat: int, depth: int) -> int:
        """Lower the bounds of the outcome's states until their sum is at most `to_beat`, or all of them are exact.

        Each state is asked to give up only its share of the excess, since finding a few losses is far quicker than
        finding them all.
        """
        while True:
            self._spend(len(outcome.states))
            won, inexact_wins = outcome.won, 0
            inexact = []
            for state, times in outcome.states.items():
                won += times * state.most
                if not state.is_exact:
                    inexact_wins += times * state.most
                    inexact.append((state, times, state.most))
            if won <= to_beat or not inexact:
                return won
            for state, times, upper_bound in inexact:
                aim = upper_bound - 1 - (won - to_beat - 1) * upper_bound // inexact_wins
                if not state.is_exact and state.most > aim:
                    state.most = self._best_move(state, aim, depth + 1)[1]
                    state.is_exact = state.most > aim
                inexact_wins -= times * upper_bound
                won -= times * (upper_bound - state.most)
                if won <= to_beat:
                    return won

    def _outcome(self, state: State, cells: int) -> MoveOutcome:
        outcome = state.outcomes.get(cells)
        if outcome is not None:
            return outcome
        self._spend(len(state.packed_layouts))
        packer = self._packer
        survivors, dominated = [], packer.all_cells
        for packed in state.packed_layouts:
            if packed & cells:
                dominated &= packed
            else:
                survivors.append(packed)
        outcome = MoveOutcome(dominated)
        for branch in packer.grouped_by(survivors, cells * NUMBER):
            if len(branch) == 1:
                outcome.won += 1
                continue
            union = packer.union_of(branch)
            live = packer.live(union)
            if not live or len(branch) == 2:
                outcome.won += 2 if live else 1
                continue
            # The union holds the number of every opened cell, so it identifies exactly these layouts.
            after = self._by_union.get(union)
            if after is None:
                after = self._by_union[union] = self._state(branch, union, live)
            outcome.states[after] = outcome.states.get(after, 0) + 1
        state.outcomes[cells] = outcome
        return outcome

    def _state(self, packed_layouts: list[int], union: int, live: int) -> State:
        if live_and_safe := live & ~union:  # it is always right to open a safe cell that is live
            set_of = self._set_of
            return State(packed_layouts, [(len({set_of[packed] for packed in packed_layouts}), live_and_safe)])
        # Settled cells no longer matter, so two states are the same game if their other mines lie alike.
        self._spend(len(packed_layouts))
        undecided = self._packer.undecided(union)
        mines = tuple(sorted([packed & undecided for packed in packed_layouts]))
        state = self._by_mines.get(mines)
        if state is None:
            state = self._by_mines[mines] = State(packed_layouts, self._guesses(packed_layouts, live))
        return state

    def _guesses(self, packed_layouts: list[int], live: int) -> list[tuple[int, int]]:
        """Return the guesses worth trying, each with a bound on its wins.

        A guess can win one layout of each indistinguishable set, except the sets in which its cell is always a mine.
        """
        self._spend(live.bit_count())
        packer, set_of = self._packer, self._set_of
        always_mined: dict[int, int] = {}
        for packed in packed_layouts:
            set_number = set_of[packed]
            always_mined[set_number] = always_mined.get(set_number, live) & packed
        if len(packed_layouts) % 2 == 0:
            halves = [cell for mined, cell in packer.mines_in(packed_layouts, live) if 2 * mined == len(packed_layouts)]
            live = unavoidable_pair(packed_layouts, halves, self._spend) or live
        losses = packer.mines_in(list(always_mined.values()), live)
        return [(len(always_mined) - lost, cell) for lost, cell in losses]

    def _spend(self, visits: int) -> None:
        before = self._left
        self._left -= visits * self._cost
        if self._left < 0:
            raise clock.TooHard
        if before // VISITS_PER_TICK != self._left // VISITS_PER_TICK:
            clock.tick()
