"""A deal says how a board is laid. Together with a first cell, it settles where the mines are."""

from __future__ import annotations

import hashlib
import os
import re
import struct
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from itertools import accumulate, count, islice
from typing import Any, Literal, SupportsIndex, TypeVar

from sapper.engine.errors import InputError, as_count, as_integer, as_switch, quoted
from sapper.engine.grid import AnyCell, Cell
from sapper.engine.layout import Layout, unchecked_layout
from sapper.engine.level import NEEDS, FirstMove, Level

T = TypeVar("T")
AnySeed = str | SupportsIndex
"""A caller may give a seed as text, or as an integer, which stands for its digits."""


def random_words(key: str, length: int) -> tuple[int, ...]:
    """Return the first `length` big-endian 64-bit words of SHAKE-256(key)."""
    data = hashlib.shake_256(key.encode("utf-8", "surrogateescape")).digest(8 * length)
    return struct.unpack(f">{length}Q", data)


def _sample(items: Sequence[T], words: Iterable[int]) -> list[T]:
    """Return one item for each random word, by a partial Fisher-Yates shuffle."""
    left, size, taken = list(items), len(items), 0
    for word in words:
        other = taken + word % (size - taken)
        left[taken], left[other] = left[other], left[taken]
        taken += 1
    return left[:taken]


def as_seed(value: object) -> str:
    """Check a caller's seed, and return it as text."""
    if not isinstance(value, str):
        return str(as_integer(value, "text or a whole number for the seed"))
    try:
        value.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError:
        raise InputError(f"the seed {quoted(value)} holds half of a character") from None
    return str(value)  # NumPy has strings of its own


def fresh_seed() -> str:
    return str(int.from_bytes(os.urandom(8), "big") % 10**9)


def nth_seed(seed: str, n: int) -> str:
    """Return the seed that is `n` places after this one: 7, 8, 9, ... or word, word-2, word-3, ..."""
    if n == 0:
        return seed
    if re.fullmatch(r"[0-9]{1,1000}", seed):
        return str(int(seed) + n).zfill(len(seed))
    return f"{seed}-{n + 1}"


class Stream:
    """A stream makes random choices without end. Its block n is the first 256 words of the key with `|n` added."""

    def __init__(self, key: str) -> None:
        self._words = (word for block in count() for word in random_words(f"{key}|{block}", 256))

    def below(self, bound: int) -> int:
        return next(self._words) % bound

    def weighted(self, weights: Sequence[int]) -> int:
        """Return an index, with a chance in proportion to its weight. The weights may be of any size."""
        sums, drawn = list(accumulate(weights)), 0
        for _ in range(sums[-1].bit_length() // 64 + 2):
            drawn = drawn << 64 | next(self._words)
        return bisect_right(sums, drawn % sums[-1])

    def sample(self, items: Sequence[T], size: int) -> list[T]:
        return _sample(items, islice(self._words, size))

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]


_STYLES: dict[str, dict[str, Any]] = {
    "plain": {},
    "classic": {},
    "no-guess": {"no_guess": True},
    **{rule: {"no_guess": True, "needs": rule} for rule in NEEDS},
    "daily": {"no_guess": True, "source": "daily"},
    "ready-made": {"source": "ready-made"},
}
"""A deal is stored as one of these words, which stands for these fields."""
_WITH_HARD_STEPS = re.compile(f"(no-guess|{'|'.join(NEEDS[1:])})-([1-9][0-9]{{0,8}})-hard-steps")
"""If hard steps were asked for, the word goes on to say how many."""
_FAIR = "-fair"
"""The word of a fair game ends in this."""


@dataclass(frozen=True)
class Deal:
    level: Level
    seed: str | None
    """None if the mines came from no known seed."""
    first_move: FirstMove = FirstMove.RING
    no_guess: bool = False
    needs: str | None = None
    """The hardest step of a no-guess board, if one was asked for."""
    source: Literal["seed", "daily", "ready-made"] = "seed"
    hard_steps: int = 0
    """A no-guess board must have at least this many hard steps."""
    fair: bool = False
    """The hidden mines may be laid again, so that luck plays no part. See `solver.assists`."""

    @staticmethod
    def seeded(
        level: Level | str,
        seed: AnySeed | None = None,
        no_guess: bool = False,
        needs: str | None = None,
        classic: bool = False,
        hard_steps: int | None = None,
    ) -> Deal:
        """Check a caller's choices and return their deal. Without a seed, one is picked.

        `needs` and `hard_steps` each imply `no_guess`.
        """
        if needs is not None and not (isinstance(needs, str) and needs in NEEDS):
            raise InputError(f"needs must be one of {', '.join(NEEDS)}")
        steps = 0 if hard_steps is None else as_count("hard_steps", hard_steps)
        if steps and needs == "basic":
            raise InputError("a board that needs only the basic rules cannot be made with hard steps")
        wishes = {"needs": needs, "hard_steps": hard_steps is not None, "no_guess": as_switch("no_guess", no_guess)}
        wish = next((name for name, is_made in wishes.items() if is_made), None)
        classic = as_switch("classic", classic)
        if classic and wish:
            raise InputError(f"classic cannot be used with {wish}")
        seed = fresh_seed() if seed is None else as_seed(seed)
        first_move = FirstMove.CELL if classic else FirstMove.RING
        return Deal(Level.parse(level, classic=classic), seed, first_move, bool(wish), needs, hard_steps=steps)

    @staticmethod
    def daily(level: Level, day: date) -> Deal:
        return Deal(level, f"daily-{day:%Y-%m-%d}", no_guess=True, source="daily")

    @staticmethod
    def ready_made(layout: Layout, seed: AnySeed | None = None) -> Deal:
        first_move = FirstMove.ANYTHING if layout.first is None else FirstMove.CELL
        return Deal(layout.level, None if seed is None else as_seed(seed), first_move, source="ready-made")

    def another(self, level: Level | None = None, seed: str | None = None) -> Deal:
        """Return a deal of the same kind, from this seed or a fresh one."""
        plain = Deal.seeded(level or self.level, seed, classic=self.classic)
        return replace(self, level=plain.level, seed=plain.seed, first_move=plain.first_move, source="seed")

    def nth(self, n: int) -> Deal:
        """Return the same deal with the seed that is `n` places on."""
        assert self.seed is not None
        return replace(self, seed=nth_seed(self.seed, n))

    @property
    def classic(self) -> bool:
        """Under the classic rule, a seed keeps only the first cell clear."""
        return self.source == "seed" and self.first_move is FirstMove.CELL

    @property
    def first_is_safe(self) -> bool:
        return self.fair or self.first_move.is_safe

    @property
    def variant(self) -> tuple[str, ...]:
        """The words that set a deal's results apart from others of its level. An ordinary board has none."""
        words = {"classic": self.classic, "no-guess": self.no_guess, "fair": self.fair}
        return tuple(word for word, applies in words.items() if applies)

    @property
    def name(self) -> str:
        return " ".join([self.level.name, *self.variant])

    @property
    def day(self) -> date | None:
        """The date of a daily board, and None for any other."""
        if self.source == "daily" and self.seed:
            with suppress(ValueError):
                return date.fromisoformat(self.seed.removeprefix("daily-"))
        return None

    def first_cell(self, asked: AnyCell | None = None) -> Cell:
        """Return where the solver opens. Under the classic rule, a corner is the likeliest cell to cascade."""
        if asked is not None:
            return self.level.grid.cell(asked)
        return 0 if self.classic else self.level.grid.default_first

    def given_cell(self, layout: Layout | None) -> Cell | None:
        """Return the cell that is opened for the player, if there is one."""
        if self.source == "ready-made" and layout:
            return layout.first
        return self.level.grid.default_first if self.source == "daily" else None

    # Placing mines. None of this may ever change: a seed keeps its board.

    def ordinary_layout(self, first: Cell) -> Layout:
        """Return the seed's board, which may need guesses.

        Only the solver can lay a no-guess board: see `solver.boards`.
        """
        family = "sapper1-classic" if self.classic else "sapper1"
        grid = self.level.grid
        key = f"{family}|{self.level}|{self.seed}|{grid.name(first)}"
        return self.shuffled_layout(first, self.first_move.room(grid, first), key)

    def shuffled_layout(self, first: Cell, room: list[Cell], key: str) -> Layout:
        """Place the mines in the room that the first-move rule leaves."""
        return unchecked_layout(self.level.grid, _sample(room, random_words(key, self.level.mines)), first)

    # The stored form: one word, in records and in the store.

    @property
    def style(self) -> str:
        if self.fair:
            return replace(self, fair=False).style + _FAIR
        if self.source != "seed":
            return self.source
        word = self.needs or "".join(self.variant) or "plain"
        return f"{word}-{self.hard_steps}-hard-steps" if self.hard_steps else word

    @staticmethod
    def from_style(style: str, level: Level, seed: str | None = None, layout: Layout | None = None) -> Deal:
        """Return the deal that was stored as this word.

        Only the layout tells whether a ready-made board names a first cell.
        """
        if style.endswith(_FAIR):
            return replace(Deal.from_style(style.removesuffix(_FAIR), level, seed, layout), fair=True)
        if layout and layout.first is None:
            first_move = FirstMove.ANYTHING
        elif style == "classic" or (layout and style == "ready-made"):
            first_move = FirstMove.CELL
        else:
            first_move = FirstMove.RING
        if match := _WITH_HARD_STEPS.fullmatch(style):
            return Deal(level, seed, first_move, hard_steps=int(match[2]), **_STYLES[match[1]])
        if style not in _STYLES:
            raise InputError(f"{quoted(style)} is not a style of board, such as plain or no-guess")
        return Deal(level, seed, first_move, **_STYLES[style])
