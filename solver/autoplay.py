"""Playing a board. It holds the hidden mines, and passes the solver only what opened cells show."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sapper.engine.errors import InputError
from sapper.engine.field import Field, widest_opening
from sapper.engine.grid import AnyCell, Cell
from sapper.engine.layout import Layout
from sapper.engine.level import Level
from sapper.engine.position import Position
from sapper.solver.core import clock
from sapper.solver.core.knowledge import MINE, Knowledge
from sapper.solver.counting.odds import Odds
from sapper.solver.guessing import Strategy
from sapper.solver.guessing.guess import Guess
from sapper.solver.tiers import RULES, TIERS, Tier, next_step
from sapper.solver.tiers.step import Step

Result = Literal["won", "guess", "lost", "undecided"]
EASIEST_FIRST = (*RULES, "guess")
"""A game's `hardest` is one of these."""


class Player:
    """A player runs the one loop that plays a game. Solving, benchmarking and generating all use it."""

    def __init__(self, layout: Layout, first: Cell, tiers: Sequence[Tier] = TIERS, quick: bool = True) -> None:
        """Open the first cell. If `quick` is set, the steps may come without their reasons."""
        self.field = Field(layout)
        self.knowledge = Knowledge(self.field.position())
        self.tiers = tiers
        self.quick = quick
        self.exploded: Cell | None = None
        self.open([first])

    @property
    def won(self) -> bool:
        return self.field.safe_left == 0

    def play(self, strategy: Strategy | None = None) -> Iterator[Step | Guess]:
        """Make and yield every move until the game ends. With no strategy for guessing, stop when logic is stuck."""
        field, knowledge = self.field, self.knowledge
        while field.safe_left:
            clock.tick()
            step = next_step(knowledge, self.tiers, self.quick)
            if step is not None:
                yield step
                self.open(step.safe)
            elif strategy is not None:
                choice = strategy.best_guess(knowledge, Odds(knowledge))
                yield choice
                if choice.cell in field.mines:
                    self.exploded = choice.cell
                    return
                self.open([choice.cell])
            else:
                return

    def open(self, safe: Iterable[Cell]) -> None:
        for cell in safe:
            self.knowledge.reveal(self.field.uncover(cell))

    def position(self) -> Position:
        """Return what has been opened so far, with the forced mines flagged."""
        return self.field.position(self.field.mines if self.won else self.knowledge.cells(MINE))


@dataclass(frozen=True)
class Solution:
    layout: Layout
    seed: str | None
    first: Cell
    result: Result
    position: Position
    steps: list[Step | Guess]
    classic: bool = False

    def __repr__(self) -> str:
        return f"<Solution {self.level}, seed {self.seed!r}: {self.result}, {len(self.steps)} steps>"

    @property
    def level(self) -> Level:
        return self.layout.level

    def positions_before(self, indexes: Container[int]) -> Iterator[Position]:
        """Yield what the solver saw before each of these steps, with flags on the mines that it had found."""
        field, flags = Field(self.layout), set[Cell]()
        field.uncover(self.first)
        for index, step in enumerate(self.steps):
            if index in indexes:
                yield field.position(flags)
            flags.update(step.mines if isinstance(step, Step) else ())
            for cell in step.safe if isinstance(step, Step) else {step.cell} - field.mines:
                field.uncover(cell)

    @property
    def hardest(self) -> str:
        """Return the hardest kind of play that was needed so far."""
        return "guess" if self.result == "guess" else hardest_of(self.steps)

    def to_json(self) -> dict[str, Any]:
        return {
            "level": str(self.level),
            "seed": self.seed,
            "first": self.level.grid.name(self.first),
            "classic": self.classic,
            "result": self.result,
            "hardest": None if self.result == "undecided" else self.hardest,
            "position": list(self.position.rows),
            "total_mines": self.level.mines,
            "steps": [step.to_json() if isinstance(step, Step) else step.to_step_json() for step in self.steps],
        }


def hardest_of(steps: Iterable[Step | Guess]) -> str:
    return max({step.rule for step in steps}, key=EASIEST_FIRST.index, default="basic")


def hardest_needed(layout: Layout, first: Cell, tiers: Sequence[Tier] = TIERS) -> str:
    """Return the hardest tier that is needed to win from this cell, or `guess` if these tiers cannot win."""
    player = Player(layout, first, tiers)
    hardest = hardest_of(player.play())
    return hardest if player.won else "guess"


def first_cell_of(layout: Layout, first: AnyCell | None) -> Cell:
    """Return the cell that was asked for, or else the layout's own first cell, or else a cell in its widest opening."""
    if len(layout.mines) == layout.grid.size:
        raise InputError("every cell of this layout is a mine")
    if first is not None:
        layout = Layout(layout.grid, layout.mines, layout.grid.cell(first))
    return widest_opening(layout) if layout.first is None else layout.first


def play_out(
    layout: Layout, seed: str | None, first: Cell, strategy: Strategy | None, time_limit: float, quick: bool
) -> Solution:
    steps: list[Step | Guess] = []
    player = Player(layout, first, quick=quick)
    result: Result
    with clock.limit(time_limit) as deadline:
        try:
            for step in player.play(strategy):
                steps.append(step)
                deadline.restart()
            result = "won" if player.won else "guess" if player.exploded is None else "lost"
        except (clock.OutOfTime, clock.TooHard):
            result = "undecided"
    return Solution(layout, seed, first, result, player.position(), steps)
