"""Playing many seeds, in batches, on any Executor."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterator
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from itertools import islice
from math import sqrt
from time import thread_time
from typing import Any, NamedTuple

from sapper.engine.deal import Deal
from sapper.engine.grid import Cell
from sapper.engine.level import Level
from sapper.engine.seeds import nth_seed
from sapper.solver.guessing import PLAYING, Guess
from sapper.solver.play.autoplay import EASIEST_FIRST, play_out

BATCH_CELLS = 10_000
"""A batch is worth sending when it holds about this many cells."""


class Played(NamedTuple):
    seed: str
    result: str
    guesses: list[str]
    hardest: str
    cpu_seconds: float


def play_batch(level: Level, seeds: list[str], first: Cell, time_limit: float) -> list[Played]:
    """The quick tiers stick in just the positions that the explained ones do, so these are `solve`'s games."""
    played = []
    for seed in seeds:
        start = thread_time()
        game = play_out(Deal(level, seed).ordinary_layout(first), seed, first, PLAYING, time_limit, quick=True)
        guesses = [level.grid.name(step.cell) for step in game.steps if isinstance(step, Guess)]
        played.append(Played(seed, game.result, guesses, game.hardest, thread_time() - start))
    return played


def play_all(
    executor: Executor, workers: int, level: Level, seed: str, games: int, first: Cell, time_limit: float
) -> Iterator[Played]:
    """The games in the order of their seeds. Only a few batches a worker are ever in flight."""
    seeds = (nth_seed(seed, n) for n in range(games))
    size = max(1, min(BATCH_CELLS // level.grid.size, games // (4 * workers)))
    flying: deque[Future[list[Played]]] = deque()
    while batch := list(islice(seeds, size)):
        flying.append(executor.submit(play_batch, level, batch, first, time_limit))
        if len(flying) > 8 * workers:
            yield from flying.popleft().result()
    while flying:
        yield from flying.popleft().result()


@dataclass
class Tally:
    games: int = 0
    undecided: int = 0
    won_by: Counter[str] = field(default_factory=Counter)
    cpu_seconds: float = 0.0
    slowest: float = 0.0

    def add(self, played: Played) -> None:
        self.games += 1
        self.undecided += played.result == "undecided"
        self.won_by[played.hardest] += played.result == "won"
        self.cpu_seconds += played.cpu_seconds
        self.slowest = max(self.slowest, played.cpu_seconds)

    def to_json(self) -> dict[str, Any]:
        won = self.won_by.total()
        return {
            "games": self.games,
            "won": won,
            "win_rate": won / (self.games or 1),
            "interval": wilson_interval(won, self.games),
            "won_by": {kind: self.won_by[kind] for kind in EASIEST_FIRST},
            "undecided": self.undecided,
            "cpu_ms_per_game": 1000 * self.cpu_seconds / (self.games or 1),
            "cpu_ms_slowest": 1000 * self.slowest,
        }


def wilson_interval(won: int, games: int) -> list[float]:
    """The 95% interval for a win rate. Unlike the plain one, it holds near 0 and 1."""
    z = 1.959964
    middle = (won + z * z / 2) / (games + z * z)
    half = z * sqrt(won * (games - won) / (games or 1) + z * z / 4) / (games + z * z)
    return [middle - half if won else 0.0, middle + half if won < games else 1.0]
