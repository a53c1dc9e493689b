"""The symbols of other tools, by the names that `--from` takes. A new dialect is one more entry here."""

from __future__ import annotations

from typing import NamedTuple

from sapper.engine.formats.text.habits import UNSEEN_MINE, ZERO, listed
from sapper.engine.position import CLOSED, FLAG, KNOWN_MINE


class Dialect(NamedTuple):
    """Each field lists symbols with spaces between, in lower case unless the case matters."""

    closed: str
    zero: str = ""
    flag: str = "f"
    known_mine: str = ""
    unseen_mine: str = ""
    signs: tuple[str, ...] = ()
    """A grid that has all the symbols of one of these is in this dialect, whatever their habits elsewhere."""
    shows_every_mine: bool = False

    def meaning(self, symbol: str) -> str | None:
        fields = {CLOSED: self.closed, ZERO: f"0 {self.zero}", FLAG: self.flag}
        fields |= {KNOWN_MINE: self.known_mine, UNSEEN_MINE: self.unseen_mine}
        found = (meaning for each in (symbol, symbol.lower()) for meaning in fields if each in listed(fields[meaning]))
        return next(found, None)


_ZEROS = ". - _ · • blank"
_FLAGS = "f ! m 🚩 ⚑ ❌"

SAPPER = Dialect("?", ". _ blank", known_mine="*")

DIALECTS = {
    "text": SAPPER,
    "drawn": Dialect("# o + !", ".", "f x", "*", signs=("# o .", "# . ! F", "# . + F")),
    "mine": Dialect("h ?", flag="f M", unseen_mine="m", signs=("h m",), shows_every_mine=True),
    "minesweepr": Dialect("x", _ZEROS, known_mine="*"),
    "codewars": Dialect("?", ". blank", "f x"),
    "tatham-text": Dialect("?", "-", "f *", unseen_mine="!", signs=("? - *",)),
    "metasweeper": Dialect("u ? ⬜ ❓", flag="f # * 🚩 ❌", unseen_mine="x @ 💥 💣", signs=("U X @",)),
    "leetcode": Dialect("e", "b", unseen_mine="m x", signs=("E M", "B M", "E X", "B X"), shows_every_mine=True),
    "sat-minesweeper": Dialect("11", flag="9", known_mine="10", signs=("9 11",)),
    "ms-toollib": Dialect(
        "10 12 18", flag="11 14", unseen_mine="-1 15 16", signs=("10 11", "10 12", "10 18", "10 15", "10 16")
    ),
    "hash-closed": Dialect("#", _ZEROS, _FLAGS, "*"),
    "dot-closed": Dialect(". · •", _ZEROS, _FLAGS, "*"),
    "dash-closed": Dialect("-", _ZEROS, _FLAGS, "*"),
}
EMOJI = "emoji"
"""Also a name for `--from`, though no one table: which square is closed is left to the judge."""
