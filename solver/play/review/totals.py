"""Several reviews summed up."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from sapper.solver.core.grade import Grade
from sapper.solver.play.review.judged import MoveKind
from sapper.solver.play.review.reviewed import Review


@dataclass
class Totals:
    endings: Counter[str] = field(default_factory=Counter)
    kinds: Counter[MoveKind] = field(default_factory=Counter)
    grades: Counter[Grade] = field(default_factory=Counter)
    missed: Counter[str] = field(default_factory=Counter)
    """The pattern of the easiest safe move, at each needless guess or blunder."""
    moving_mines: int = 0
    """Games in a mode that may move mines."""

    def add(self, review: Review) -> None:
        self.endings[review.ending] += 1
        self.kinds.update(move.kind for move in review.moves)
        self.grades.update(move.grade for move in review.moves if move.grade)
        self.missed.update(move.missed.pattern for move in review.moves if move.missed)
        self.moving_mines += review.record.moves_mines
