"""Adding up the reviews of many games, and keeping only a few bytes of each."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from hashlib import blake2b
from heapq import nlargest
from typing import NamedTuple

from sapper.engine.formats.records import write_record
from sapper.solver.analysis.judgement import MoveKind
from sapper.solver.clicks.coaching import Efficiency, EfficiencyTotals
from sapper.solver.guessing.guess import Grade
from sapper.solver.reviewing import Review, timing

MOST_LISTED = 200
"""Up to this many games are all kept, to be listed."""
MOST_WORTH_A_LOOK = 10
LEAST_TIMED_MOVES, LEAST_TIMED_GAMES = 10, 3
"""A pattern's wait means little until it has been seen in this many moves, and in this many games."""
SIMPLE = "simple"
"""Both patterns of a single number, with which the others are compared."""


class GameSummary(NamedTuple):
    """The little that is kept of a review, so it is quick to send from one process to another."""

    name: str
    digest: bytes
    """It is the same for two files that hold the same game."""
    level: str
    ending: str
    seconds: float
    moves: int
    bbbv: int | None
    bbbv_cleared: int
    bbbv_per_second: float | None
    efficiency: float | None
    mistakes: int
    kinds: Counter[MoveKind]
    grades: Counter[Grade]
    """Empty if the game's mode may move mines, since a grade depends on the odds."""
    missed: Counter[str]
    """The pattern of the easiest safe move at each needless guess or blunder."""
    waits: dict[str, list[float]]
    """The waits before the moves that needed each pattern."""
    clicks: Efficiency | None = None
    """A won game beside the shortest win, if that was asked for."""

    @staticmethod
    def of(name: str, review: Review, clicks: Efficiency | None = None) -> GameSummary:
        return GameSummary(
            name,
            blake2b(f"{review.record.moves_mines} {write_record(review.record)}".encode(), digest_size=12).digest(),
            str(review.game.level),
            review.certain_ending,
            review.seconds,
            len(review.moves),
            review.bbbv,
            review.bbbv_cleared,
            review.bbbv_per_second,
            review.efficiency,
            len(review.mistakes),
            Counter(move.kind for move in review.moves),
            Counter(move.grade for move in review.moves if move.grade and not review.record.moves_mines),
            Counter(move.missed.pattern for move in review.moves if move.missed),
            _waits_by_pattern(review),
            clicks,
        )


def _waits_by_pattern(review: Review) -> dict[str, list[float]]:
    waits = defaultdict(list)
    for move in timing.timed_moves(review.record, review.moves, review.time_limit):
        if move.pattern and move.pattern not in timing.NO_PATTERN and not move.is_repeat:
            waits[SIMPLE if move.pattern in timing.ONE_NUMBER else move.pattern].append(move.wait)
    return waits


@dataclass
class PatternWaits:
    """The waits before the moves that needed one pattern."""

    games: int = 0
    counts: Counter[float] = field(default_factory=Counter)
    """The number of waits of each length, to a hundredth of a second."""

    @property
    def moves(self) -> int:
        return self.counts.total()

    @property
    def median(self) -> float:
        left = self.moves / 2
        return next(wait for wait in sorted(self.counts) if (left := left - self.counts[wait]) <= 0)


@dataclass
class ReviewTotals:
    endings: Counter[str] = field(default_factory=Counter)
    kinds: Counter[MoveKind] = field(default_factory=Counter)
    grades: Counter[Grade] = field(default_factory=Counter)
    missed: Counter[str] = field(default_factory=Counter)
    games_missed_in: Counter[str] = field(default_factory=Counter)
    waits: defaultdict[str, PatternWaits] = field(default_factory=lambda: defaultdict(PatternWaits))
    clicks: EfficiencyTotals = field(default_factory=EfficiencyTotals)
    listed: list[GameSummary] = field(default_factory=list)
    """Every game, unless there are too many. It is then empty."""
    worth_a_look: list[GameSummary] = field(default_factory=list)
    """The losses by mistake that had cleared the most 3BV, and then the games with the most mistakes."""

    repeats: int = 0
    """How many files held a game that was already counted. Metasweeper saves each win both loose and in a set."""
    _seen: set[bytes] = field(default_factory=set)

    @property
    def games(self) -> int:
        return self.endings.total()

    def add(self, game: GameSummary) -> None:
        if game.digest in self._seen:
            self.repeats += 1
            return
        self._seen.add(game.digest)
        self.endings[game.ending] += 1
        self.kinds.update(game.kinds)
        self.grades.update(game.grades)
        self.missed.update(game.missed)
        self.games_missed_in.update(game.missed.keys())
        for pattern, waits in game.waits.items():
            self.waits[pattern].games += 1
            self.waits[pattern].counts.update(round(wait, 2) for wait in waits)
        if game.clicks:
            self.clicks.add(game.clicks)
        self.listed = [*self.listed, game] if self.games <= MOST_LISTED else []
        if game.mistakes:
            self.worth_a_look = nlargest(MOST_WORTH_A_LOOK, [*self.worth_a_look, game], key=_cost_of_mistakes)

    def slow_patterns(self) -> list[str]:
        """Return the patterns that took longer than simple moves, slowest first. Each was seen often enough to tell."""
        medians = {
            pattern: waits.median
            for pattern, waits in self.waits.items()
            if waits.moves >= LEAST_TIMED_MOVES and waits.games >= LEAST_TIMED_GAMES
        }
        slower = [pattern for pattern in medians if SIMPLE in medians and medians[pattern] > medians[SIMPLE]]
        return sorted(slower, key=lambda pattern: -medians[pattern])


def _cost_of_mistakes(game: GameSummary) -> tuple[int, int]:
    return game.bbbv_cleared if game.ending == "mistake" else -1, game.mistakes
