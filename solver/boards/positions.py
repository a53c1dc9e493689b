"""Taking positions from played games, with their answers, for test sets and for training."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

from sapper.engine.deal import AnySeed, Deal, Stream
from sapper.engine.errors import InputError, NoBoardError, as_time_limit
from sapper.engine.field import Field
from sapper.engine.grid import AnyCell, Cell
from sapper.engine.level import Level
from sapper.engine.limits import DEFAULT_TIME_LIMIT
from sapper.engine.position import Position
from sapper.solver.autoplay import EASIEST_FIRST, Player
from sapper.solver.boards import lay_mines
from sapper.solver.core import clock
from sapper.solver.core.knowledge import Knowledge
from sapper.solver.guessing import PLAYING
from sapper.solver.guessing.guess import Guess
from sapper.solver.tiers import RULES, next_step, up_to


@dataclass(frozen=True)
class PlayedPosition:
    position: Position
    """It has no flags."""
    seed: str
    needs: str
    """The easiest safe move needs this rule. It is `guess` if no cell is safe."""
    safe: list[Cell]
    mines: list[Cell]

    def __repr__(self) -> str:
        return f"<PlayedPosition {self.position.heading}, seed {self.seed!r}, needs {self.needs}>"

    def to_json(self) -> dict[str, Any]:
        names = self.position.grid.names
        return {
            "position": list(self.position.rows),
            "total_mines": self.position.total_mines,
            "seed": self.seed,
            "needs": self.needs,
            "safe": names(self.safe),
            "mines": names(self.mines),
        }


def generate_positions(
    level: Level | str = "beginner",
    seed: AnySeed | None = None,
    *,
    needs: str | None = None,
    first: AnyCell | None = None,
    classic: bool = False,
    no_guess: bool = False,
    hard_steps: int | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Iterator[PlayedPosition]:
    """Yield one position from each game, without end. The seeds count up, and a game with no such position is skipped.

    The time limit applies to finding each position.
    """
    deal = Deal.seeded(level, seed, no_guess, classic=classic, hard_steps=hard_steps)
    if needs is not None and not (isinstance(needs, str) and needs in EASIEST_FIRST):
        raise InputError(f"needs must be one of {', '.join(EASIEST_FIRST)}")
    if needs == "guess" and deal.no_guess:
        raise InputError("no position on a no-guess board needs a guess")
    return _positions(deal, deal.first_cell(first), needs, as_time_limit(time_limit))


def _positions(deal: Deal, first: Cell, needs: str | None, time_limit: float) -> Iterator[PlayedPosition]:
    found = filter(None, (_from_game(deal.nth(n), first, needs, time_limit) for n in count()))
    while True:
        try:
            with clock.limit(time_limit):
                position = next(found)
        except (clock.OutOfTime, clock.TooHard):
            wanted = f"{deal.level} position" + (f" that needs {needs}" if needs else "")
            raise NoBoardError(f"no {wanted} was found in {time_limit:g} s: try a longer time limit") from None
        yield position


def _from_game(deal: Deal, first: Cell, needs: str | None, time_limit: float) -> PlayedPosition | None:
    """Play the game as `solve --guess` does, and pick at random among its positions of this kind."""
    clock.tick()
    layout, opened = lay_mines(deal, first, time_limit), [first]
    moments, hardest = [], "basic"  # a moment is a length of `opened`
    for step in Player(layout, first).play(PLAYING):
        hardest = max(hardest, step.rule, key=EASIEST_FIRST.index)
        if cells := [step.cell] if isinstance(step, Guess) else step.safe:
            if needs in (None, hardest):
                moments.append(len(opened))
            opened += cells
            hardest = "basic"
    stream = Stream(f"sapper1-position|{deal.level}|{deal.seed}")
    while moments:
        field = Field(layout)
        for cell in opened[: moments.pop(stream.below(len(moments)))]:
            field.uncover(cell)
        # The game remembered its earlier proofs, so the bare position may need more than the step did.
        played = _answered(field.position(), str(deal.seed))
        if needs in (None, played.needs):
            return played
    return None


def _answered(position: Position, seed: str) -> PlayedPosition:
    knowledge, needs = Knowledge(position), "guess"
    safe: list[Cell] = []
    mines: list[Cell] = []
    for rule in RULES:
        while step := next_step(knowledge, up_to(rule), quick=True):
            clock.tick()
            safe += step.safe
            mines += step.mines
        if safe and needs == "guess":
            needs = rule
    return PlayedPosition(position, seed, needs, sorted(safe), sorted(mines))
