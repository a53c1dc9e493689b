"""This module judges each move of a game by what the player could have known when it was made."""

from __future__ import annotations

from bisect import bisect_left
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
from sapper.solver.play.review.judged_move import JudgedMove, MoveKind
from sapper.solver.teaching.lesson import easiest_safe_move, lesson_for
from sapper.solver.tiers import next_step

EXPLAINED_CELLS = 1_000_000
"""Explaining a mistake takes a pass over the board. After this many cells in all, only a fatal move is explained."""


class MoveJudge:
    """A judge replays a game, and keeps what it has proved from move to move. The time limit applies to each move."""

    def __init__(self, record: Record, time_limit: float, start: int = 0) -> None:
        """Start before the record's move at index `start`, which must be 0 or a move that opens cells."""
        already_played = bisect_left(record.needed_moves, start)
        self.game = record.play(record.needed_moves[:already_played])
        self._to_come = ((index, record.moves[index]) for index in record.needed_moves[already_played:])
        self._time_limit = time_limit
        self._cells_to_explain = EXPLAINED_CELLS
        # Another program's first cell is no guess: it is a mine only on a board that the player chose to see again.
        self._first_is_safe = record.is_replay or record.deal.first_move.is_safe
        self._moves_mines = record.moves_mines
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._knowledge = Knowledge(self.game.position)
        self._closed_safe: set[Cell] = set()
        """Closed cells that are proved safe."""

    def moves(self) -> Iterator[JudgedMove]:
        """Play the rest of the game. Each move that opens cells is judged only when the caller asks for it."""
        for index, move in self._to_come:
            if move.action == "flag":
                self.game.apply(move)
                continue
            yield self._judged(index, move)
            self.game.apply(move)
            self._knowledge.reveal(self.game.shown)
            self._closed_safe.difference_update(cell for cell, _ in self.game.shown)

    def _judged(self, index: int, move: Move) -> JudgedMove:
        """Judge a move that opens cells, before it is applied."""
        game = self.game
        targets = game.targets(move.cell)
        unjudged = JudgedMove(
            game.grid, index, move.cell, move.seconds, opened=targets[0], moves_mines=self._moves_mines
        )
        if game.state == "ready":
            odds = Fraction(0 if self._first_is_safe else game.level.mines, game.grid.size)
            return replace(unjudged, kind="first", mine_odds=odds)
        try:
            with clock.limit(self._time_limit):
                judged = self._classified(unjudged, targets)
        except (clock.OutOfTime, clock.TooHard):
            self._start_afresh()  # a step may have been left half made
            return unjudged
        return self._explained(judged) if judged.kind in ("needless-guess", "blunder") else judged

    def _classified(self, move: JudgedMove, targets: list[Cell]) -> JudgedMove:
        """Return the move with its kind, its odds and its grade."""
        if self._prove_safe(targets):
            return replace(move, kind="safe", mine_odds=Fraction(0))
        knowledge = self._knowledge
        if mines := [target for target in targets if knowledge.state[target] == MINE]:
            return replace(self._at_risk(move, mines[0], CERTAIN[MINE]), kind="blunder")
        odds = Odds(knowledge)
        guessed = [target for target in targets if knowledge.state[target] == UNDECIDED]
        # Among cells of equal risk, report one that was a mine.
        riskiest = max(guessed, key=lambda target: (odds.at(target), self._is_mine(target)))
        guessed.remove(riskiest)
        graded = grade(knowledge, odds, riskiest, self._closed_safe, along_with=guessed)
        kind: MoveKind = "forced-guess" if graded else "needless-guess"
        return replace(self._at_risk(move, riskiest, odds.at(riskiest)), kind=kind, graded=graded)

    def _prove_safe(self, targets: list[Cell]) -> bool:
        """Return whether all the targets can be proved safe.

        If they cannot, every forced cell is settled afterwards.
        """
        while not self._closed_safe.issuperset(targets):
            step = next_step(self._knowledge, quick=True)
            if step is None:
                return False
            clock.tick()
            self._closed_safe.update(step.safe)
        return True

    def _at_risk(self, move: JudgedMove, opened: Cell, odds: Fraction) -> JudgedMove:
        around = self.game.grid.neighbours[move.cell] if move.is_chord else ()
        wrong_flags = tuple(near for near in around if near in self.game.flags and not self._is_mine(near))
        return replace(move, opened=opened, mine_odds=odds, wrong_flags=wrong_flags)

    def _explained(self, mistake: JudgedMove) -> JudgedMove:
        """Return the mistake with its lesson, and with what could have been played instead."""
        mistake = replace(mistake, safe_move=min(self._closed_safe, default=None))
        self._cells_to_explain -= self.game.grid.size
        if self._cells_to_explain <= 0 and not self._is_mine(mistake.opened):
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
        """Look at the hidden layout. This is used only to report what happened, and never for odds or grades."""
        assert self.game.hidden_layout is not None
        return cell in self.game.hidden_layout.mines
