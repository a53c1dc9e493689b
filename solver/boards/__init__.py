"""Generating boards, including those that logic alone can win.

A seed must keep its board for ever. So every choice here depends only on the seed's random stream and on which cells
logic can settle, which is the same in any order. No choice may depend on the clock or on how the solver works inside.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from itertools import count
from math import comb, inf
from typing import Any

from sapper.engine.deal import AnySeed, Deal, Stream
from sapper.engine.errors import NoBoardError, as_time_limit
from sapper.engine.field import bbbv
from sapper.engine.grid import AnyCell, Cell, Grid
from sapper.engine.layout import Layout
from sapper.engine.level import Level
from sapper.engine.limits import DEFAULT_TIME_LIMIT
from sapper.solver.autoplay import hardest_needed
from sapper.solver.boards.dense import grown, is_very_dense
from sapper.solver.boards.repair import hard_steps, hardened, repaired
from sapper.solver.core import clock
from sapper.solver.tiers import up_to
from sapper.solver.words import phrases

DRAWN_BY_CHANCE = frozenset({"8x8/10", "9x9/10", "10x10/18", "12x12/30", "16x16/40", "30x16/99"})
"""On these levels, random layouts are drawn until one needs no guess. Others are repaired, or grown.

Adding or removing a level would change its boards, so this list is frozen, and does not follow the presets.
"""
FEW_LAYOUTS = 5000
"""If a level has at most this many layouts, the search stops once it has tried them all."""


@dataclass(frozen=True)
class Board:
    layout: Layout
    seed: str
    hardest: str
    """The hardest step needed to win from the first cell: `basic`, `pair`, `sat` or `guess`."""
    classic: bool = False
    hard_steps: int | None = None
    """They are counted only if some were asked for."""

    def __repr__(self) -> str:
        return f"<Board {self.layout.level}, seed {self.seed!r}, hardest {self.hardest}>"

    @property
    def bbbv(self) -> int:
        return bbbv(self.layout)

    def to_json(self) -> dict[str, Any]:
        return {
            "level": str(self.layout.level),
            "seed": self.seed,
            "first": self.layout.first_name,
            "layout": list(self.layout.rows),
            "classic": self.classic,
            "hardest": self.hardest,
            "hard_steps": self.hard_steps,
            "bbbv": self.bbbv,
        }


def generate(
    level: Level | str = "beginner",
    seed: AnySeed | None = None,
    *,
    first: AnyCell | None = None,
    classic: bool = False,
    no_guess: bool = False,
    needs: str | None = None,
    hard_steps: int | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Board:
    """Return the seed's board and its difficulty.

    `needs` fixes the hardest step, and `hard_steps` is the least number of hard ones. Each implies `no_guess`.
    """
    deal = Deal.seeded(level, seed, no_guess, needs, classic, hard_steps)
    return make_board(deal, deal.first_cell(first), as_time_limit(time_limit))


def lay_mines(deal: Deal, first: Cell, time_limit: float = DEFAULT_TIME_LIMIT) -> Layout:
    """Return the layout of any deal that has a seed."""
    return make_board(deal, first, time_limit).layout if deal.no_guess else deal.ordinary_layout(first)


def make_board(deal: Deal, first: Cell, time_limit: float) -> Board:
    """Return the deal's board and its difficulty. Raise NoBoardError if there is none, or time runs out."""
    try:
        with clock.limit(time_limit):
            if deal.no_guess:
                layout, hardest = _no_guess_layout(deal, first)
            else:
                layout = deal.ordinary_layout(first)
                hardest = hardest_needed(layout, first)
            steps = hard_steps(layout) if deal.hard_steps else None
    except clock.OutOfTime:
        raise NoBoardError(f"no {_wanted(deal)} was made in {time_limit:g} s: try a longer time limit") from None
    return Board(layout, str(deal.seed), hardest, deal.classic, steps)


def _no_guess_layout(deal: Deal, first: Cell) -> tuple[Layout, str]:
    """Return the deal's no-guess layout, and its hardest step."""
    level, needs = deal.level, deal.needs
    key = f"sapper1-no-guess|{level}|{deal.seed}|{level.grid.name(first)}|{needs or 'any'}"
    key += f"|{deal.hard_steps}-hard-steps" if deal.hard_steps else ""
    tiers = up_to(needs)
    by_chance_alone = str(level) in DRAWN_BY_CHANCE and needs != "basic"
    allowed = deal.first_move.room(level.grid, first)
    layouts = comb(len(allowed), level.mines) if min(level.mines, len(allowed) - level.mines) < 10 else inf
    drawn: set[frozenset[Cell]] = set()

    def has_its_needs(layout: Layout) -> bool:
        return needs is None or hardest_needed(layout, first, tiers) == needs

    def candidate(key: str) -> tuple[Layout, str] | None:
        if is_very_dense(level) and layouts > FEW_LAYOUTS:
            return grown(level, first, needs, Stream(f"{key}|grow"))
        layout = deal.shuffled_layout(first, allowed, key)
        if layouts <= FEW_LAYOUTS:
            drawn.add(layout.mines)
        if not by_chance_alone:
            return repaired(layout, first, allowed, tiers, Stream(f"{key}|repair"))
        return None if _has_fifty_fifty(layout) else (layout, hardest_needed(layout, first, tiers))

    for attempt in count():
        clock.tick()
        layout, hardest = candidate(f"{key}|{attempt}") or (None, "guess")
        if layout and hardest != "guess" and needs in (None, hardest):
            if not deal.hard_steps:
                return layout, hardest
            if harder := hardened(layout, deal.hard_steps, allowed, has_its_needs, Stream(f"{key}|{attempt}|harden")):
                return harder, hardest_needed(harder, first)
        if len(drawn) == layouts:
            break
    raise NoBoardError(f"there is no {_wanted(deal)} from {level.grid.name(first)}")


def _has_fifty_fifty(layout: Layout) -> bool:
    """Return whether mines could swap with safe cells and change no other number. This rejects a layout quickly.

    It looks for a mine beside a safe cell, with a wall at each end of the pair; and for two mines on a diagonal of a
    square of four cells, with a mine off each of its corners.
    """
    stride = layout.grid.width + 2
    bits, board = _bits(layout.grid)
    mines = sum(map(bits.__getitem__, layout.mines))
    blind = mines | ~board  # like a mine, the border shows no number
    pairs = {along: (mines ^ mines >> along) & board & board >> along for along in (1, stride)}
    for along, across in ((1, stride), (stride, 1)):
        walls = blind & blind << across & blind >> across
        if pairs[along] & walls << along & walls >> 2 * along:
            return True
    ends = blind << 1 & blind >> 2
    return bool(pairs[1] & pairs[1] >> stride & pairs[stride] & ends << stride & ends >> 2 * stride)


@cache
def _bits(grid: Grid) -> tuple[list[int], int]:
    """Return a bit for each cell, and their sum. Bits are left free for a border around the board."""
    bits = [1 << (y + 1) * (grid.width + 2) + x + 1 for x, y in map(grid.xy, range(grid.size))]
    return bits, sum(bits)


def _wanted(deal: Deal) -> str:
    if not deal.no_guess:
        return f"graded {deal.level} board"
    steps = f" with {phrases.plural(deal.hard_steps, 'hard step')}" if deal.hard_steps else ""
    return f"no-guess {deal.level} board{steps}" + (f" that needs {deal.needs}" if deal.needs else "")
