"""Perfect play, once the layouts are few enough to list.

The search only lowers upper bounds. A state can win no more layouts than it has families of twins, less the families
that its safest guess loses whole, and a cell is dropped once such bounds leave it no better than another.
"""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction

from sapper.engine.grid import Cell, Grid
from sapper.solver.core import clock
from sapper.solver.guessing.faces import NUMBER, Fields
from sapper.solver.guessing.twins import families, sealed_pair

MOST_CELLS = 2000
"""Every layout has a field for each cell, so this bounds the memory of the listing."""
CELLS_A_LOOK = 64
"""A look at a layout of more cells than this takes longer, and so costs more of the budget."""
LOOKS_A_TICK = 4096
"""About a millisecond's worth."""
MOST_MOVES = 200
"""Moves in one line of play. Each is two levels of recursion, which Python limits."""
FOLLOW_UP = 3
"""Questions about other cells share this many times the effort: a poor cell's exact worth is dearer than the best's."""


class State:
    """The layouts that are left at some point of the game."""

    def __init__(self, faces: list[int], moves: list[tuple[int, int]]) -> None:
        self.faces = faces
        self.moves = moves
        """Those worth trying, the most hopeful first: the most that each could win, and the cells that it opens."""
        self.most = moves[0][0]
        """Perfect play wins no more layouts than this."""
        self.is_exact = self.most == 1
        self.outcomes: dict[int, Outcome] = {}


class Outcome:
    """What comes of a move."""

    def __init__(self, outdone: int) -> None:
        self.outdone = outdone
        """The cells that are mines whenever the move hits one. None does better: it could go first for nothing."""
        self.won = 0
        """The layouts that are won with no need to search on."""
        self.states: dict[State, int] = {}
        """Where the others lead, and how often."""


class Endgame:
    def __init__(self, grid: Grid, cells: list[Cell], layouts: Iterable[tuple[Cell, ...]], effort: int) -> None:
        """The layouts give the mines among these cells.

        Listing them and finding the best cell may take `effort` looks at a layout. Whatever runs out raises TooHard.
        """
        if len(cells) > MOST_CELLS:
            raise clock.TooHard
        self._effort = self._left = effort
        self._cost = 1 + len(cells) // CELLS_A_LOOK
        listed = []
        for layout in layouts:
            self._spend(1 + len(layout) // 2)  # a mine takes half a look to lay
            listed.append(layout)
        self._fields = fields = Fields(cells, len(listed))
        faces = fields.faces(grid, listed)
        self._family_of = families(fields, faces, self._spend)
        self._telling = fields.telling(fields.seen(faces))
        # If no cell tells anything, then any will do.
        risks = fields.mines_in(faces, self._telling or fields.every)
        self._start = State(faces, [(len(faces) - mined, cell) for mined, cell in risks])
        self._by_seen: dict[int, State] = {}
        self._by_mines: dict[tuple[int, ...], State] = {}
        self._best: tuple[Cell, int] | None = None

    def best(self) -> tuple[Cell, int]:
        """The cell that wins the most layouts, and how many. Among equals, the safest."""
        if self._best is None:
            best, most = self._best_move(self._start, 0, 0)
            self._best = next(cell for cell, bit in self._fields.bits.items() if bit == best), most
            self._left = FOLLOW_UP * self._effort
        return self._best

    def win_odds(self, cell: Cell) -> Fraction:
        """The chance to win by opening this cell next."""
        return Fraction(self.wins_with(cell), len(self._start.faces))

    def is_best(self, cell: Cell) -> bool:
        """Whether opening this cell next wins as many layouts as any move does."""
        _, most = self.best()
        return self.wins_with(cell, most - 1) == most

    def tells(self, cell: Cell) -> bool:
        """Whether the cell can show more than one number."""
        return bool(self._telling & self._fields.bits[cell])

    def never_both_mined(self, cell: Cell, other: Cell) -> bool:
        both = self._fields.bits[cell] | self._fields.bits[other]
        return all([face & both != both for face in self._start.faces])

    def wins_with(self, cell: Cell, beat: int = 0) -> int:
        """The layouts won by opening this cell next, if more than `beat`; else some bound up to `beat`."""
        best, most = self.best()  # always first, so that whether it is found owes nothing to other questions
        if cell == best:
            return most
        return self._wins(self._outcome(self._start, self._fields.bits[cell]), beat, 0)

    def _best_move(self, state: State, beat: int, depth: int) -> tuple[int, int]:
        """The first move that wins the most, and how many, if more than `beat`; else some bound up to `beat`."""
        if depth > MOST_MOVES:
            raise clock.TooHard
        best = outdone = 0
        most = 0
        for hope, cells in state.moves:
            if hope <= max(most, beat):
                return best, max(most, hope)
            if not cells & outdone:
                outcome = self._outcome(state, cells)
                outdone |= outcome.outdone
                won = self._wins(outcome, max(most, beat), depth)
                if won > most:
                    best, most = cells, won
        return best, most

    def _wins(self, outcome: Outcome, beat: int, depth: int) -> int:
        """Lower the states' bounds until `beat` is out of reach, or all are exact.

        Each is asked to give up only its share of the excess, since a few losses are far quicker to find than all.
        """
        while True:
            self._spend(len(outcome.states))
            won, in_doubt = outcome.won, 0
            doubtful = []
            for state, times in outcome.states.items():
                won += times * state.most
                if not state.is_exact:
                    in_doubt += times * state.most
                    doubtful.append((state, times, state.most))
            if won <= beat or not doubtful:
                return won
            for state, times, hope in doubtful:
                aim = hope - 1 - (won - beat - 1) * hope // in_doubt
                if not state.is_exact and state.most > aim:
                    state.most = self._best_move(state, aim, depth + 1)[1]
                    state.is_exact = state.most > aim
                in_doubt -= times * hope
                won -= times * (hope - state.most)
                if won <= beat:
                    return won

    def _outcome(self, state: State, cells: int) -> Outcome:
        outcome = state.outcomes.get(cells)
        if outcome is not None:
            return outcome
        self._spend(len(state.faces))
        fields = self._fields
        survivors, outdone = [], fields.every
        for face in state.faces:
            if face & cells:
                outdone &= face
            else:
                survivors.append(face)
        outcome = Outcome(outdone)
        for part in fields.divided(survivors, cells * NUMBER):
            if len(part) == 1:
                outcome.won += 1
                continue
            seen = fields.seen(part)
            telling = fields.telling(seen)
            if not telling or len(part) == 2:
                outcome.won += 2 if telling else 1
                continue
            # What is seen holds the number of every opened cell, so it names these layouts and no others.
            after = self._by_seen.get(seen)
            if after is None:
                after = self._by_seen[seen] = self._state(part, seen, telling)
            outcome.states[after] = outcome.states.get(after, 0) + 1
        state.outcomes[cells] = outcome
        return outcome

    def _state(self, faces: list[int], seen: int, telling: int) -> State:
        if free := telling & ~seen:  # a safe cell that tells something is always right to open
            family_of = self._family_of
            return State(faces, [(len({family_of[face] for face in faces}), free)])
        # What was settled on the way no longer matters, so states are one game if their other mines lie alike.
        self._spend(len(faces))
        undecided = self._fields.undecided(seen)
        mines = tuple(sorted([face & undecided for face in faces]))
        state = self._by_mines.get(mines)
        if state is None:
            state = self._by_mines[mines] = State(faces, self._guesses(faces, telling))
        return state

    def _guesses(self, faces: list[int], telling: int) -> list[tuple[int, int]]:
        """A guess can win one layout of each family, but for those in which it is always a mine."""
        self._spend(telling.bit_count())
        fields, family_of = self._fields, self._family_of
        always_mined: dict[int, int] = {}
        for face in faces:
            family = family_of[face]
            always_mined[family] = always_mined.get(family, telling) & face
        if len(faces) % 2 == 0:
            halves = [cell for mined, cell in fields.mines_in(faces, telling) if 2 * mined == len(faces)]
            telling = sealed_pair(faces, halves, self._spend) or telling
        losses = fields.mines_in(list(always_mined.values()), telling)
        return [(len(always_mined) - lost, cell) for lost, cell in losses]

    def _spend(self, looks: int) -> None:
        before = self._left
        self._left -= looks * self._cost
        if self._left < 0:
            raise clock.TooHard
        if before // LOOKS_A_TICK != self._left // LOOKS_A_TICK:
            clock.tick()
