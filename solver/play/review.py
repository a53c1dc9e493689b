"""Going back over a game: what could the player have known at each move?"""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import Any, Literal

from sapper.engine.game import Game
from sapper.engine.grid import Cell
from sapper.engine.record import Record
from sapper.solver.analysis.verdict import analyze
from sapper.solver.core import clock
from sapper.solver.core.knowledge import Knowledge
from sapper.solver.counting.odds import CERTAIN, Odds, as_float
from sapper.solver.teaching.lesson import Lesson, easiest_safe_move, lesson_for
from sapper.solver.tiers import next_step
from sapper.solver.words import phrases as say

MoveKind = Literal["first", "safe", "forced-guess", "needless-guess", "blunder", "undecided"]

EXPLAINED_CELLS = 1_000_000
"""Reasons take a look at the whole board. Past this many cells in all, only the fatal move gets them."""


@dataclass(frozen=True)
class Judged:
    """One opening move. A chord is judged by the riskiest cell that it opened."""

    cell: Cell
    kind: MoveKind
    mine_odds: Fraction | None
    opened: Cell
    """The cell judged: `cell` itself, unless this was a chord."""
    wrong_flags: tuple[Cell, ...] = ()
    safe_move: Cell | None = None
    text: str = ""
    """What was wrong with the move, if anything."""
    missed: Lesson | None = None
    """For a mistake: the easiest safe move that was waiting."""
    lesson: Lesson | None = None
    """What `text` tells: for a blunder why the cell was a mine, and otherwise the move that was missed."""


@dataclass(frozen=True)
class Review:
    game: Game
    moves: list[Judged]

    @property
    def result(self) -> str:
        return self.game.state if self.game.over else "unfinished"

    @property
    def ending(self) -> str:
        if self.result != "lost":
            return self.result
        kind = self.moves[-1].kind
        return "undecided" if kind == "undecided" else "bad-luck" if kind in ("forced-guess", "first") else "mistake"

    @property
    def survival_odds(self) -> float:
        """The chance of coming through every guess, the last one too."""
        return prod((1 - as_float(move.mine_odds) for move in self.moves if move.mine_odds), start=1.0)

    @property
    def verdict(self) -> str:
        """The loss in one line."""
        last = self.moves[-1]
        if self.ending == "bad-luck":
            assert last.mine_odds is not None
            name = self.game.grid.name(last.opened)
            return f"Bad luck: no cell was safe, and {name}'s chance of a mine was {say.percent(last.mine_odds)}."
        return f"A mistake: {last.text}" if self.ending == "mistake" else "Time ran out before that move was judged."

    def to_json(self) -> dict[str, Any]:
        grid = self.game.grid
        return {
            "level": str(self.game.level),
            "seed": self.game.seed,
            "result": self.result,
            "ending": self.ending,
            "survival_odds": self.survival_odds,
            "moves": [
                {
                    "cell": grid.name(move.cell),
                    "kind": move.kind,
                    "mine_odds": None if move.mine_odds is None else as_float(move.mine_odds),
                    "chord": move.opened != move.cell,
                    "wrong_flags": grid.names(move.wrong_flags),
                    "safe_move": None if move.safe_move is None else grid.name(move.safe_move),
                    "text": move.text,
                }
                for move in self.moves
            ],
        }


def review(record: Record, time_limit: float, last_only: bool = False) -> Review:
    """Judge each opening move by what was in view when it was made. The time limit is for each move."""
    game = record.new_game()
    judge = _Judge(game)
    judged = []
    for index, move in enumerate(record.moves, 1):
        if move.action == "open" and (index == len(record.moves) or not last_only):
            if game.state == "ready":
                odds = Fraction(0 if record.deal.first_move.is_safe else game.level.mines, game.grid.size)
                judged.append(Judged(move.cell, "first", odds, move.cell))
            else:
                assert record.layout is not None
                judged.append(judge.judge(move.cell, record.layout.mines, time_limit))
        game.apply(move)
        if move.action == "open":
            judge.see(game.shown)
    return Review(game, judged)


class _Judge:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.knowledge = Knowledge(game.position)
        self.safe: set[Cell] = set()
        """Closed cells that are proved safe."""
        self.allowance = EXPLAINED_CELLS

    def see(self, shown: list[tuple[Cell, int]]) -> None:
        self.knowledge.reveal(shown)
        self.safe.difference_update(cell for cell, _ in shown)

    def judge(self, cell: Cell, mines: frozenset[Cell], time_limit: float) -> Judged:
        """The mines serve only to name the wrong flags under a chord; they play no part in the odds."""
        game = self.game
        targets = game.targets(cell)
        try:
            with clock.limit(time_limit):
                odds = self._odds(targets)
        except (clock.OutOfTime, clock.TooHard):
            self.knowledge, self.safe = Knowledge(game.position), set()
            return Judged(cell, "undecided", None, targets[0])
        opened = max(targets, key=lambda target: (odds[target], target in mines))
        if odds[opened] == 0:
            return Judged(cell, "safe", odds[opened], opened)
        around = game.grid.neighbours[cell] if opened != cell else ()
        wrong = tuple(near for near in around if near in game.flags and near not in mines)
        chord = (
            f"The chord at {game.grid.name(cell)} trusted a wrong flag on {say.cells(game.grid, wrong)}. "
            if wrong
            else ""
        )
        if odds[opened] < 1 and not self.safe:
            return Judged(cell, "forced-guess", odds[opened], opened, wrong, None, chord.strip())
        kind: MoveKind = "blunder" if odds[opened] == 1 else "needless-guess"
        self.allowance -= game.grid.size
        missed = lesson = None
        if self.allowance > 0 or opened in mines:
            analysis = analyze(game.position, time_limit=time_limit)
            missed = easiest_safe_move(analysis)
            lesson = lesson_for(analysis, opened) if kind == "blunder" else missed
        safe_move = missed.cell if missed else next(iter(self.safe), None)
        text = chord + _what_was_wrong(game.grid.name(opened), odds[opened], lesson)
        return Judged(cell, kind, odds[opened], opened, wrong, safe_move, text, missed, lesson)

    def _odds(self, targets: list[Cell]) -> dict[Cell, Fraction]:
        knowledge = self.knowledge
        while not self.safe.issuperset(targets) and (step := next_step(knowledge, quick=True)):
            clock.tick()
            self.safe.update(step.safe)
        if all(knowledge.state[target] in CERTAIN for target in targets):
            return {target: CERTAIN[knowledge.state[target]] for target in targets}
        return Odds(knowledge).of(targets)


def _what_was_wrong(opened: str, odds: Fraction, lesson: Lesson | None) -> str:
    """A safe cell is named only along with its proof."""
    proof = f" {lesson.text}" if lesson else ""
    if odds == 1:
        return f"{opened} was provably a mine.{proof}"
    safe = lesson.position.grid.name(lesson.cell) if lesson else "another cell"
    return f"{opened} had a risk of {say.percent(odds)}, but {safe} was provably safe.{proof}"
