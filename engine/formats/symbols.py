"""What each symbol can mean: in general, and in the dialects of other programs."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from sapper.engine.errors import quoted
from sapper.engine.position import CLOSED, FLAG, KNOWN_MINE

BLANK = " "
"""The symbol of a cell that has nothing written in it."""
ZERO = "0"
SHOWN_MINE = "mine"
"""A mine that a loss uncovered, or that the file gives away. To the player it was a closed cell."""
CLUES = frozenset("12345678")

Meanings = dict[str, str]
"""For each symbol but the digits 1 to 8, this gives ZERO, CLOSED, FLAG, KNOWN_MINE or SHOWN_MINE."""

MEANING_NAMES = {CLOSED: "closed", ZERO: "an open 0", FLAG: "a flag", KNOWN_MINE: "a mine", SHOWN_MINE: "closed"}


def listed(symbols: str) -> list[str]:
    """Split a list of symbols at its spaces. The word `blank` stands for a blank."""
    return [BLANK if symbol == "blank" else symbol for symbol in symbols.split()]


_SQUARES = "⬜ ⬛ 🟦 🟩 🟫 🟪 🟧 🟨 🔲 🔳 ◻ ◽ □ ▢ ▫ ░ ☐ ■ ◼ ◾ ▪ ▒"
_CODES = "9 10 11 -1 -2 -3 -5 -9"
# The symbols are in lower case. One that is in several lists has each of those meanings tried.
_SYMBOLS_FOR = {
    CLOSED: listed(
        f"? ❓ ❔ # . - _ * x × h u o e c ~ + = @ % & blank [] · • █ ▓ {_SQUARES} {_CODES} 12 18 99 "
        "none null nan na nil closed hidden unknown covered"
    ),
    ZERO: listed(f"0 . - _ / ~ o b e = : , blank [] · • {_SQUARES} empty"),
    FLAG: listed(f"f ! m p * x × b + > < @ ^ $ & % # |> ❌ ⛳ 旗 {_CODES} 14 flag flagged mine bomb"),
    SHOWN_MINE: listed("💥 15 16"),
}
_EMOJI_NAMES = {"flag|pennant|golf|^:x:$|bomb|mine": FLAG, "boom|collision|explo": SHOWN_MINE, "question": CLOSED}
ANY_MEANING = (CLOSED, ZERO, FLAG)

QUESTION_MARKS = {"?", "❓", "❔", "12", "18"}
"""A few closed cells may have one of these beside the main symbol. The numbers are ms_toollib's."""
LAYOUT_MINES = ("*", "💣", "m", "9", "10", "-1", "b", "x", "#", "@", "+", "1")
"""The symbols for a mine in a layout. If a layout has two of them, the earlier one is the mine."""
LAYOUT_SAFE_CELLS = (".", "0", "-", "_", BLANK, "·", "o", "x", "⬜", "⬛")
CELL_LETTERS = frozenset("xhufmebocp旗雷")
"""Letters that are usual as cells, and so are no sign of a word."""


@lru_cache(maxsize=1024)
def usual_meanings(symbol: str) -> tuple[str, ...]:
    """Return the meanings that people give this symbol. There are none if it is not known as a cell."""
    if known := tuple(meaning for meaning, symbols in _SYMBOLS_FOR.items() if symbol.lower() in symbols):
        return known
    if len(symbol) == 2 and symbol[0] == symbol[1] and not symbol.isdigit():  # `##` makes a cell square
        return usual_meanings(symbol[0])
    is_shape = len(symbol) == 1 and not symbol.isascii() and unicodedata.category(symbol) not in ("Ll", "Lu")
    if not is_shape and not re.fullmatch(r":\w+:", symbol):
        return ()
    name = (unicodedata.name(symbol, "") if is_shape else symbol).lower()
    return next(((meaning,) for words, meaning in _EMOJI_NAMES.items() if re.search(words, name)), ANY_MEANING)


def is_cell(piece: str) -> bool:
    """Tell whether this could be one cell: any one character, or a code or a name that is known."""
    return len(piece) == 1 or bool(usual_meanings(piece))


def shown(symbol: str) -> str:
    """Return the symbol as a message shows it."""
    return "a blank" if symbol == BLANK else quoted(symbol)


class Dialect(NamedTuple):
    """The symbols of one program. Each field lists them with spaces between, in lower case unless case matters."""

    closed: str
    zero: str = ""
    flag: str = "f"
    known_mine: str = ""
    shown_mine: str = ""
    signs: tuple[str, ...] = ()
    """A grid that has all the symbols of one of these lists may be in this dialect without being named."""
    shows_every_mine: bool = False

    def meaning(self, symbol: str) -> str | None:
        fields = {CLOSED: self.closed, ZERO: f"0 {self.zero}", FLAG: self.flag}
        fields |= {KNOWN_MINE: self.known_mine, SHOWN_MINE: self.shown_mine}
        found = (meaning for each in (symbol, symbol.lower()) for meaning in fields if each in listed(fields[meaning]))
        return next(found, None)


_ZEROS = ". - _ · • blank"
_FLAGS = "f ! m * 🚩 ⚑ ❌"

DIALECTS = {
    "text": Dialect("?", ". _ blank", known_mine="*"),
    "drawn": Dialect("# o + !", ".", "f x", "*", signs=("# o .", "# . ! F", "# . + F")),
    "mine": Dialect("h ?", flag="f M", shown_mine="m", signs=("h m",), shows_every_mine=True),
    "minesweepr": Dialect("x", _ZEROS, known_mine="*"),
    "codewars": Dialect("?", ". blank", "f x"),
    "tatham-text": Dialect("?", "-", "f *", shown_mine="!", signs=("? - *",)),
    "metasweeper": Dialect("u ? ⬜ ❓", flag="f # * 🚩 ❌", shown_mine="x @ 💥 💣", signs=("U X @",)),
    "leetcode": Dialect("e", "b", shown_mine="m x", signs=("E M", "B M", "E X", "B X"), shows_every_mine=True),
    "sat-minesweeper": Dialect("11", flag="9", known_mine="10", signs=("9 11",)),
    "ms-toollib": Dialect(
        "10 12 18", flag="11 14", shown_mine="-1 15 16", signs=("10 11", "10 12", "10 15", "10 16", "10 18")
    ),
    "hash-closed": Dialect("#", _ZEROS, _FLAGS),
    "dot-closed": Dialect(". · •", _ZEROS, _FLAGS),
    "dash-closed": Dialect("-", _ZEROS, _FLAGS),
}
"""The keys are the names that `--from` takes."""
EMOJI = "emoji"
"""`--from` takes this name too. It has no table, since any square may be the closed cell."""
