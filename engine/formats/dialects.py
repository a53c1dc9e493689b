"""The symbols that each tool uses for a cell. A new dialect is one more entry here."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

BLANK = " "
"""An empty cell between two separators."""


class Dialect(NamedTuple):
    """Each field lists symbols in lower case, with spaces between. The digits 0 to 8 are always numbers."""

    name: str
    closed: str
    zero: str = ""
    flag: str = "f"
    mine: str = ""
    """A mine taken as certain."""
    marked: str = ""
    """A mine in a whole board, but in a position only the player's opinion."""
    hidden: str = ""
    """A mine that the player could not see: in a position, a closed cell."""
    doubt: int = 0
    """Readings with the least doubt are the only ones considered."""
    shows_every_mine: bool = False
    needs: str = ""
    """One of these must be in the grid; by default, one of its closed cells or mines."""

    @lru_cache(maxsize=64)  # noqa: B019  (a dialect is a small immutable value)
    def meanings(self) -> dict[str, str]:
        """Each symbol, as sapper's own notation has it."""
        table = {digit: digit for digit in "012345678"}
        kinds = ((self.zero, "0"), (self.flag, "F"), (self.marked, "F"), (self.mine, "*"), (self.hidden, "?"))
        for symbols, meaning in (*kinds, (self.closed, "?")):
            table |= dict.fromkeys(listed(symbols), meaning)
        return table


@lru_cache(maxsize=256)
def listed(symbols: str) -> frozenset[str]:
    return frozenset(BLANK if symbol == "blank" else symbol for symbol in symbols.split())


def closed_by(symbol: str, name: str = "") -> Dialect:
    """The dialect that a symbol for closed cells implies: the other symbols keep their usual meanings."""
    closed = "blank" if symbol in ("", BLANK) else symbol
    others = " ".join(square for square in _SQUARES if square != symbol)
    return Dialect(name, f"{closed} ❓ ❔", f". - _ blank {others}", "f ! m 🚩 ⚑ ❌", "*", "", "💣 💥")


_SQUARES = "⬜⬛🟦🟩🟫🟪🟧🟨🟥🔲🔳◻◼□■▢█▓▒░"

TEXT = Dialect("text", "?", ". _ blank", mine="*")

DIALECTS = (
    TEXT,
    Dialect("drawn", "# o + !", ".", "f x", "*", needs="# . !"),
    Dialect("mine", "h ?", hidden="m"),
    Dialect("minesweepr", "x", ". - _ blank", mine="*"),
    Dialect("codewars", "?", ". blank", marked="x"),
    Dialect("tatham-text", "?", "-", marked="*", hidden="!"),
    Dialect("metasweeper", "u ?", flag="f #", marked="*", hidden="x @"),
    Dialect("leetcode", "e", "b", hidden="m x", shows_every_mine=True),
    Dialect("sat-minesweeper", "11", flag="9", mine="10"),
    Dialect("ms-toollib", "10 12", flag="11 14", hidden="-1 15 16"),
    closed_by("#", "hash-closed"),
    closed_by(".", "dot-closed"),
    closed_by("-", "dash-closed"),
    closed_by("?"),
    closed_by("_"),
    closed_by("u"),
    closed_by("h"),
    closed_by(BLANK)._replace(zero=""),
    *(closed_by(square, "emoji") for square in _SQUARES),
    Dialect("", ".", marked="x #", doubt=1),
    Dialect("", ". ?", mine="*", doubt=2),
)

SYMBOLS = {symbol for dialect in DIALECTS for symbol in dialect.meanings()}
