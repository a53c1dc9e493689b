"""Judging a move by what the player could have known. Reviews, benches and `judge` all use it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from sapper.engine.errors import as_time_limit
from sapper.engine.grid import AnyCell, Cell, OffTheBoard
from sapper.engine.limits import DEFAULT_TIME_LIMIT
from sapper.engine.position import KNOWN_MINE, NUMBERS, Position, as_position
from sapper.solver.analysis.judgement import Judgement
from sapper.solver.core import clock
from sapper.solver.core.constraint import Contradiction
from sapper.solver.core.knowledge import MINE, UNDECIDED, Knowledge
from sapper.solver.counting.odds import CERTAIN, Odds
from sapper.solver.guessing.fifty_fifty import linked_fifty_fifty
from sapper.solver.guessing.grading import grade
from sapper.solver.proof.questions import any_layout
from sapper.solver.tiers import BASIC, BUDGETED_TIERS, TIERS, Tier, next_step

MANY_CLUES = 2000
"""With more, counting the odds can keep a player waiting. Without odds, only a 50/50 is known to be unavoidable."""
SHARE_FOR_ODDS = 0.2
"""`judge` then gives the odds only this share of the time that is left."""


def judge(position: Position, cell: AnyCell, time_limit: float = DEFAULT_TIME_LIMIT) -> Judgement:
    """Judge the move of opening this cell. Flags are ignored, since they may be wrong."""
    position, time_limit = as_position(position), as_time_limit(time_limit)
    if invalid := invalid_move(position, cell):
        return invalid
    cell = position.grid.cell(cell)
    unjudged = Judgement(position.grid, cell, position.grid.name(cell))
    try:
        with clock.limit(time_limit):
            referee = Referee(position)
            referee.check_possible()
            if not position.started and not position.cropped and not referee.knows_to_be_a_mine(cell):
                # The first move is safe, unless some mines are known: then all are laid already.
                return replace(unjudged, kind="first", mine_odds=None if KNOWN_MINE in position.symbols else Fraction())
            return replace(referee.judged([cell], may_skip_odds=True), position=position, time_limit=time_limit)
    except Contradiction:
        return replace(unjudged, cause="No layout of mines fits this position, so no move can be judged.")
    except (clock.OutOfTime, clock.TooHard):
        return replace(unjudged, cause="Time ran out before the move was judged.")


def invalid_move(position: Position, cell: AnyCell) -> Judgement | None:
    """Return the judgement of a cell that is open or off the board, or None for any other."""
    grid = position.grid
    try:
        cell = grid.cell(cell)
    except OffTheBoard as error:
        return Judgement(grid, None, error.name, "invalid", cause=f"{error}.")
    if position.symbols[cell] in NUMBERS:
        return Judgement(grid, cell, grid.name(cell), "invalid", cause=f"{grid.name(cell)} is already open.")
    return None


class Referee:
    """A referee follows one game, and keeps what it has proved from move to move.

    Its methods run under the caller's deadline. One that is cut short may leave a step half made, so take a new referee
    after that.
    """

    def __init__(self, position: Position, is_fair: bool = False) -> None:
        """In a fair game nothing is graded, and all work is bounded by counts."""
        self._is_fair = is_fair
        self._grid = position.grid
        self._knowledge = Knowledge(position)
        self._closed_safe: set[Cell] = set()
        """The cells that are proved safe, and are still closed."""

    def reveal(self, shown: list[tuple[Cell, int]]) -> None:
        """Record the cells that a move opened, with their numbers."""
        self._knowledge.reveal(shown)
        self._closed_safe.difference_update(cell for cell, _ in shown)

    def check_possible(self) -> None:
        """Raise Contradiction if no layout fits. In such a position, any cell could be proved safe."""
        while self._deduce([BASIC]):  # which leaves less to search
            pass
        if self._knowledge.active_clues and not any_layout(self._knowledge.constraints(), self._knowledge.total):
            raise Contradiction

    def knows_to_be_a_mine(self, cell: Cell) -> bool:
        return self._knowledge.state[cell] == MINE

    def judged(self, cells: Sequence[Cell], with_grade: bool = True, may_skip_odds: bool = False) -> Judgement:
        """Judge a move that opens these closed cells. A chord opens several, and is judged by the riskiest.

        The grade of a guess can take a long search. Without it, the kind and the odds are the same.
        """
        if self._prove_safe(cells):
            return replace(self._about(cells[0]), kind="safe", mine_odds=Fraction(0))
        knowledge, safe_cell = self._knowledge, min(self._closed_safe, default=None)
        if mines := [cell for cell in cells if self.knows_to_be_a_mine(cell)]:
            return replace(self._about(mines[0]), kind="blunder", mine_odds=CERTAIN[MINE], any_safe_cell=safe_cell)
        undecided = [cell for cell in cells if knowledge.state[cell] == UNDECIDED]
        if self._is_fair:
            guess = self._fair_guess(undecided)
        elif may_skip_odds and len(knowledge.active_clues) > MANY_CLUES:
            guess = self._guess_without_odds(undecided[0])
            with suppress(clock.OutOfTime, clock.TooHard), clock.limit(SHARE_FOR_ODDS * clock.seconds_left()):
                guess = self._guess(undecided, with_grade)
        else:
            guess = self._guess(undecided, with_grade)
        if safe_cell is None or guess.unavoidable:
            return replace(guess, kind="forced-guess")
        return replace(guess, kind="needless-guess", any_safe_cell=safe_cell)

    def _guess(self, cells: list[Cell], with_grade: bool) -> Judgement:
        """Return what can be said of the risk in opening these undecided cells. Every forced cell must be settled."""
        if self._knowledge.total is None:
            return self._guess_without_odds(cells[0])
        odds = Odds(self._knowledge)
        riskiest = max(cells, key=odds.at)
        guess = replace(self._about(riskiest), mine_odds=odds.at(riskiest))
        if not with_grade and not self._closed_safe:  # with a safe cell left, only grading shows if it was needless
            return guess
        others = [cell for cell in cells if cell != riskiest]
        graded = grade(self._knowledge, odds, riskiest, self._closed_safe, along_with=others)
        return replace(guess, graded=graded, unavoidable=graded is not None and graded.unavoidable)

    def _guess_without_odds(self, cell: Cell) -> Judgement:
        return replace(self._about(cell), unavoidable=self._is_in_unavoidable_fifty_fifty(cell))

    def _fair_guess(self, cells: list[Cell]) -> Judgement:
        """Judge the riskiest cell by itself. Both sides of an unavoidable 50/50 count, even the one that tells less."""
        guess = self._about(cells[0])
        if len(self._knowledge.active_clues) <= MANY_CLUES:
            with suppress(clock.TooHard):
                riskiest = max(cells, key=Odds(self._knowledge).at) if len(cells) > 1 else cells[0]
                guess = self._guess([riskiest], with_grade=False)
        return replace(
            guess, graded=None, unavoidable=guess.unavoidable or self._is_in_unavoidable_fifty_fifty(guess.opened)
        )

    def _is_in_unavoidable_fifty_fifty(self, cell: Cell) -> bool:
        fifty_fifty = linked_fifty_fifty(self._knowledge, cell)
        # Cells past a cut side are numbered from `size` up. A number that is out of sight could tell those apart.
        return fifty_fifty is not None and fifty_fifty.unavoidable and max(fifty_fifty.cells) < self._grid.size

    def _prove_safe(self, cells: Sequence[Cell]) -> bool:
        """Return whether all the cells can be proved safe. If they cannot, every forced cell is settled afterwards."""
        while not self._closed_safe.issuperset(cells):
            if not self._deduce(BUDGETED_TIERS if self._is_fair else TIERS):
                return False
        return True

    def _deduce(self, tiers: Sequence[Tier]) -> bool:
        """Make one step, and return whether there was one."""
        clock.tick()
        step = next_step(self._knowledge, tiers, quick=True)
        if step is not None:  # a cell past the cut side of a part is no move
            self._closed_safe.update(cell for cell in step.safe if cell < self._grid.size)
        return step is not None

    def _about(self, cell: Cell) -> Judgement:
        return Judgement(self._grid, cell, self._grid.name(cell), is_fair=self._is_fair)
