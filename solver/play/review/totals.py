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
    """Where the mode may move mines, a loss that was no provable mistake is counted as plain `lost`."""
    kinds: Counter[MoveKind] = field(default_factory=Counter)
    grades: Counter[Grade] = field(default_factory=Counter)
    """Games whose mode may move mines are left out, since a grade rests on odds."""
    missed: Counter[str] = field(default_factory=Counter)
    """The pattern of the easiest safe move, at each needless guess or blunder."""

    def add(self, review: Review) -> None:
        moves_mines = review.record.moves_mines
        is_plain_loss = moves_mines and review.result == "lost" and review.moves[-1].kind in ("first", "forced-guess")
        self.endings["lost" if is_plain_loss else review.ending] += 1
        self.kinds.update(move.kind for move in review.moves)
        self.grades.update(move.grade for move in review.moves if move.grade and not moves_mines)
        self.missed.update(move.missed.pattern for move in review.moves if move.missed)
