"""Playing a board. This is the go-between: it holds the field, and passes on only what opened cells show."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sapper.engine.deal import Deal
from sapper.engine.errors import InputError
from sapper.engine.field import Field, widest_opening
from sapper.engine.grid import Cell
from sapper.engine.layout import Layout
from sapper.engine.level import Level
from sapper.engine.position import CLOSED, FLAG, Position
from sapper.engine.seeds import as_seed
from sapper.solver.core import clock, given
from sapper.solver.core.knowledge import MINE, Knowledge
from sapper.solver.core.step import RULES, Step
from sapper.solver.counting.odds import Odds
from sapper.solver.guessing import PLAYING, Guess, Strategy
from sapper.solver.tiers import GRADING_TIERS, TIERS, Tier, next_step

Result = Literal["won", "guess", "lost", "undecided"]
EASIEST_FIRST = (*RULES, "guess")
"""What a game's `hardest` can be."""


class Player:
    """The one loop that plays a game, for solving, benchmarking and generating alike."""

    def __init__(self, layout: Layout, first: Cell, tiers: Sequence[Tier] = TIERS, quick: bool = True) -> None:
        """With `quick`, the steps may come without their reasons."""
        grid = layout.grid
        self.field = Field(layout)
        self.knowledge = Knowledge(Position([CLOSED * grid.width] * grid.height, len(layout.mines)))
        self.tiers = tiers
        self.quick = quick
        self.exploded: Cell | None = None
        self.open([first])

    @property
    def won(self) -> bool:
        return self.field.safe_left == 0

    def play(self, strategy: Strategy | None = None) -> Iterator[Step | Guess]:
        """Make every move up to the end of the game or, with no strategy to guess by, until logic is stuck."""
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
        """What has been opened, with the forced mines flagged."""
        symbols = self.field.symbols()
        for cell in self.field.mines if self.won else self.knowledge.cells(MINE):
            symbols[cell] = FLAG
        return Position(self.field.grid.rows("".join(symbols)), len(self.field.mines))


@dataclass(frozen=True)
class Solution:
    level: Level
    seed: str | None
    first: Cell
    result: Result
    position: Position
    steps: list[Step | Guess]

    @property
    def hardest(self) -> str:
        """The hardest kind of play that was needed so far."""
        return "guess" if self.result == "guess" else hardest_of(self.steps)

    def to_json(self) -> dict[str, Any]:
        return {
            "level": str(self.level),
            "seed": self.seed,
            "first": self.level.grid.name(self.first),
            "result": self.result,
            "hardest": None if self.result == "undecided" else self.hardest,
            "position": list(self.position.rows),
            "total_mines": self.level.mines,
            "steps": [step.to_json() if isinstance(step, Step) else step.to_step_json() for step in self.steps],
        }


def hardest_of(steps: Iterable[Step | Guess]) -> str:
    return max({step.rule for step in steps}, key=EASIEST_FIRST.index, default="basic")


def solve(
    board: Level | Layout | str = "beginner",
    seed: str | None = None,
    *,
    first: Cell | str | None = None,
    classic: bool = False,
    guess: bool = False,
    time_limit: float = clock.DEFAULT_TIME_LIMIT,
) -> Solution:
    """Play a level's seeded board, or a layout, up to a true guess; with `guess`, to its end.

    The time limit is for each position met.
    """
    seed, time_limit = None if seed is None else as_seed(seed), given.time_limit(time_limit)
    strategy = PLAYING if given.switch("guess", guess) else None
    if not isinstance(board, Layout):
        deal = Deal.seeded(board, seed, classic=classic)
        board, seed = deal.ordinary_layout(deal.first_cell(first)), deal.seed
    elif given.switch("classic", classic):
        raise InputError("classic cannot be used with a layout, whose mines are already placed")
    return play_out(board, seed, opening(board, first), strategy, time_limit, quick=False)


def grade(layout: Layout, first: Cell, tiers: Sequence[Tier] = GRADING_TIERS) -> str:
    """The least kind of play that wins from this cell; `guess` if these tiers do not."""
    player = Player(layout, first, tiers)
    hardest = hardest_of(player.play())
    return hardest if player.won else "guess"


def opening(layout: Layout, first: Cell | str | None) -> Cell:
    """The cell asked for, or the layout's own first cell, or failing both its widest opening."""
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
    return Solution(layout.level, seed, first, result, player.position(), steps)
