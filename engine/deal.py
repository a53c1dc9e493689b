"""How a board is laid. A deal and a first cell settle where the mines are."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from sapper.engine.errors import InputError, as_switch, quoted
from sapper.engine.first_move import FirstMove
from sapper.engine.grid import Cell
from sapper.engine.layout import Layout
from sapper.engine.level import NEEDS, Level
from sapper.engine.seeds import as_seed, fresh_seed, nth_seed, random_words


@dataclass(frozen=True)
class Deal:
    level: Level
    seed: str | None
    """None if the mines came from no seed that is known."""
    first_move: FirstMove = FirstMove.RING
    no_guess: bool = False
    needs: str | None = None
    """The hardest step of a no-guess board, if one was asked for."""
    source: Literal["seed", "daily", "ready-made"] = "seed"

    @staticmethod
    def seeded(
        level: Level | str,
        seed: str | None = None,
        no_guess: bool = False,
        needs: str | None = None,
        classic: bool = False,
    ) -> Deal:
        """The deal that a caller asks for, checked. Without a seed, one is picked. `needs` implies `no_guess`."""
        if needs is not None and not (isinstance(needs, str) and needs in NEEDS):
            raise InputError(f"needs must be one of {', '.join(NEEDS)}")
        classic = as_switch("classic", classic)
        if classic and (no_guess or needs):
            raise InputError(f"classic cannot be used with {'needs' if needs else 'no_guess'}")
        seed = fresh_seed() if seed is None else as_seed(seed)
        first_move = FirstMove.CELL if classic else FirstMove.RING
        return Deal(Level.parse(level, classic=classic), seed, first_move, bool(no_guess or needs), needs)

    @staticmethod
    def daily(level: Level, day: date) -> Deal:
        return Deal(level, f"daily-{day:%Y-%m-%d}", no_guess=True, source="daily")

    @staticmethod
    def ready_made(layout: Layout, seed: str | None = None) -> Deal:
        first_move = FirstMove.ANYTHING if layout.first is None else FirstMove.CELL
        return Deal(layout.level, None if seed is None else as_seed(seed), first_move, source="ready-made")

    def another(self, level: Level | None = None, seed: str | None = None) -> Deal:
        """A board of the same kind, from this seed or a fresh one."""
        return Deal.seeded(level or self.level, seed, self.no_guess, self.needs, self.classic)

    def nth(self, n: int) -> Deal:
        """The same deal, with the seed that is `n` places on."""
        assert self.seed is not None
        return replace(self, seed=nth_seed(self.seed, n))

    @property
    def classic(self) -> bool:
        """Whether the seed keeps only the first cell clear."""
        return self.source == "seed" and self.first_move is FirstMove.CELL

    @property
    def variant(self) -> str:
        """The word that sets its results apart from others of its level. Empty for an ordinary board."""
        return "classic" if self.classic else "no-guess" if self.no_guess else ""

    @property
    def day(self) -> date | None:
        """The date of a daily board."""
        if self.source == "daily" and self.seed:
            with suppress(ValueError):
                return date.fromisoformat(self.seed.removeprefix("daily-"))
        return None

    def first_cell(self, asked: Cell | str | None = None) -> Cell:
        """Where the solver opens. With no ring kept clear, a corner is the likeliest cell to cascade."""
        if asked is not None:
            return self.level.grid.cell(asked)
        return 0 if self.classic else self.level.grid.default_first

    def given_cell(self, layout: Layout | None) -> Cell | None:
        """The cell that is opened for the player, if there is one."""
        if self.source == "ready-made" and layout:
            return layout.first
        return self.level.grid.default_first if self.source == "daily" else None

    # Placing mines. None of this may ever change: a seed keeps its board.

    def ordinary_layout(self, first: Cell) -> Layout:
        """The seed's board, with guesses or not. A no-guess board takes the solver: see `solver.play.boards`."""
        family = "sapper1-classic" if self.classic else "sapper1"
        return self.shuffled_layout(first, f"{family}|{self.level}|{self.seed}|{self.level.grid.name(first)}")

    def shuffled_layout(self, first: Cell, key: str) -> Layout:
        """Mines wherever the first-move rule allows, placed by a partial Fisher-Yates shuffle."""
        grid, mines = self.level.grid, self.level.mines
        cells = self.first_move.room(grid, first)
        count = len(cells)
        for i, word in enumerate(random_words(key, mines)):
            j = i + word % (count - i)
            cells[i], cells[j] = cells[j], cells[i]
        return Layout(grid, frozenset(cells[:mines]), first)

    # The stored form: one word, in records and in the store.

    @property
    def style(self) -> str:
        if self.source != "seed":
            return self.source
        return self.needs or self.variant or "plain"

    @staticmethod
    def from_style(style: str, level: Level, seed: str | None = None, layout: Layout | None = None) -> Deal:
        """The deal that was stored so. The word does not say whether a layout names a first cell; the layout does."""
        if layout and layout.first is None:
            first_move = FirstMove.ANYTHING
        elif style == "classic" or (layout and style == "ready-made"):
            first_move = FirstMove.CELL
        else:
            first_move = FirstMove.RING
        if style in ("plain", "classic", "no-guess"):
            return Deal(level, seed, first_move, no_guess=style == "no-guess")
        if style in NEEDS:
            return Deal(level, seed, first_move, no_guess=True, needs=style)
        if style == "daily":
            return Deal(level, seed, first_move, no_guess=True, source="daily")
        if style == "ready-made":
            return Deal(level, seed, first_move, source="ready-made")
        raise InputError(f"{quoted(style)} is not a style of board, such as plain or no-guess")
