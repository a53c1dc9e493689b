"""Judging a move by what the player could have known when it was made."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from sapper.engine.game import Move
from sapper.engine.grid import Cell
from sapper.engine.record import Record
from sapper.solver.analysis.verdict import analyze
from sapper.solver.core import clock
from sapper.solver.core.knowledge import MINE, UNDECIDED, Knowledge
from sapper.solver.counting.odds import CERTAIN, Odds
from sapper.solver.guessing.grading import grade
from sapper.solver.play.review.judged import Judged, MoveKind
from sapper.solver.teaching.lesson import easiest_safe_move, lesson_for
from sapper.solver.tiers import next_step

EXPLAINED_CELLS = 1_000_000
"""Reasons take a look at the whole board. Past this many cells in all, only the fatal move gets them."""


class Judge:
    """Follows a game, keeping what has been proved from one move to the next. The time limit is for each move."""

    def __init__(self, record: Record, time_limit: float, start: int = 0) -> None:
        """The game is taken up before the record's move at this index."""
        self.game = record.before(start)
        self._to_come = record.moves[start:]
        self._time_limit = time_limit
        self._allowance = EXPLAINED_CELLS
        # Another program's first cell is no guess: it is a mine only on a board that the player chose to see again.
        self._first_is_safe = record.is_replay or record.deal.first_move.is_safe
        self._moves_mines = record.moves_mines
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._knowledge = Knowledge(self.game.position)
        self._unopened: set[Cell] = set()
        """Closed cells that are proved safe."""

    def moves(self) -> Iterator[Judged]:
        """Play the game on. Each opening move is judged only when it is asked for."""
        for move in self._to_come:
            if move.action == "flag":
                self.game.apply(move)
                continue
            yield self._judged(move)
            self.game.apply(move)
            self._knowledge.reveal(self.game.shown)
            self._unopened.difference_update(cell for cell, _ in self.game.shown)

    def _judged(self, move: Move) -> Judged:
        """An opening move that is about to be applied."""
        game = self.game
        targets = game.targets(move.cell)
        unjudged = Judged(
            game.grid, len(game.moves), move.cell, move.seconds, opened=targets[0], moves_mines=self._moves_mines
        )
        if game.state == "ready":
            odds = Fraction(0 if self._first_is_safe else game.level.mines, game.grid.size)
            return replace(unjudged, kind="first", mine_odds=odds)
        try:
            with clock.limit(self._time_limit):
                judged = self._weighed(unjudged, targets)
        except (clock.OutOfTime, clock.TooHard):
            self._start_afresh()  # a step may have been left half made
            return unjudged
        return self._explained(judged) if judged.kind in ("needless-guess", "blunder") else judged

    def _weighed(self, move: Judged, targets: list[Cell]) -> Judged:
        if self._prove_safe(targets):
            return replace(move, kind="safe", mine_odds=Fraction(0))
        knowledge = self._knowledge
        if mines := [target for target in targets if knowledge.state[target] == MINE]:
            return replace(self._at_risk(move, mines[0], CERTAIN[MINE]), kind="blunder")
        odds = Odds(knowledge)
        guessed = [target for target in targets if knowledge.state[target] == UNDECIDED]
        # Among equal risks, one that blew is the one to speak of.
        riskiest = max(guessed, key=lambda target: (odds.at(target), self._is_mine(target)))
        guessed.remove(riskiest)
        graded = grade(knowledge, odds, riskiest, self._unopened, along_with=guessed)
        kind: MoveKind = "forced-guess" if graded else "needless-guess"
        return replace(self._at_risk(move, riskiest, odds.at(riskiest)), kind=kind, graded=graded)

    def _prove_safe(self, targets: list[Cell]) -> bool:
        """If they are not all safe, every forced cell has been settled."""
        while not self._unopened.issuperset(targets):
            step = next_step(self._knowledge, quick=True)
            if step is None:
                return False
            clock.tick()
            self._unopened.update(step.safe)
        return True

    def _at_risk(self, move: Judged, opened: Cell, odds: Fraction) -> Judged:
        around = self.game.grid.neighbours[move.cell] if move.is_chord else ()
        wrong_flags = tuple(near for near in around if near in self.game.flags and not self._is_mine(near))
        return replace(move, opened=opened, mine_odds=odds, wrong_flags=wrong_flags)

    def _explained(self, mistake: Judged) -> Judged:
        """With its lesson, and what could have been played instead."""
        mistake = replace(mistake, safe_move=min(self._unopened, default=None))
        self._allowance -= self.game.grid.size
        if self._allowance <= 0 and not self._is_mine(mistake.opened):
            return mistake
        analysis = analyze(self.game.position, time_limit=self._time_limit)
        missed = easiest_safe_move(analysis)
        return replace(
            mistake,
            safe_move=missed.cell if missed else mistake.safe_move,
            missed=missed,
            missed_guess=analysis.best_guess,
            lesson=lesson_for(analysis, mistake.opened) if mistake.kind == "blunder" else missed,
        )

    def _is_mine(self, cell: Cell) -> bool:
        """This only tells what came of a move. It plays no part in odds or grades."""
        assert self.game.hidden_layout is not None
        return cell in self.game.hidden_layout.mines
