"""What each symbol usually means. Habits only say which readings are likelier; the rules of the game judge them."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

from sapper.engine.formats.text.doubts import LIKELY, SLIGHT, STRANGE, UNLIKELY
from sapper.engine.formats.text.draft import BLANK
from sapper.engine.position import CLOSED, FLAG, KNOWN_MINE

ZERO = "0"
UNSEEN_MINE = "mine"
"""A mine that a loss uncovered, or that a file gives away. It was a closed cell to the player."""

_SQUARES = "⬜ ⬛ 🟦 🟩 🟫 🟪 🟧 🟨 🔲 🔳 ◻ ◽ □ ▢ ▫ ░ ☐"
# Symbols are in lower case. Each may also have any other meaning, as a strange one.
_USUAL = (
    (CLOSED, 0, f"# . - _ x h u blank [] · • ■ ◼ ◾ ▪ █ ▓ ▒ {_SQUARES} 9 10 -1 -2 none null nan nil"),
    (CLOSED, SLIGHT, "* o e c ~ + = @ % & / × 11 12 -3 -9 99"),
    (ZERO, 0, f". - _ blank · {_SQUARES}"),
    (ZERO, SLIGHT, "/ ~ o b e = : , [] • ■ ◼ ◾ ▪ ▒"),
    (FLAG, 0, "x * p × 9 11 -1 -2"),
    (FLAG, SLIGHT, "b + > < @ ^ $ & % 10 -3"),
    (FLAG, LIKELY, "# o"),
)
_ONLY = {
    CLOSED: "? ❓ ❔ 18 closed hidden unknown covered",
    ZERO: "empty",
    FLAG: "f ! m ❌ ⛳ 旗 |> 14 flag flagged mine bomb",
    UNSEEN_MINE: "💥 15 16",
}
_EMOJI_NAMES = {
    "flag|pennant|golf|^:x:$": {FLAG: 0},
    "boom|collision|explo": {UNSEEN_MINE: 0},
    "bomb|mine": {FLAG: 0, UNSEEN_MINE: UNLIKELY},
    "question": {CLOSED: 0},
}
_ANY_SHAPE = {CLOSED: SLIGHT, ZERO: SLIGHT, FLAG: SLIGHT}
_UNKNOWN = dict.fromkeys([CLOSED, ZERO, FLAG], STRANGE - 1)

SECOND_CLOSED = {"?", "❓", "❔", "12", "18"}
"""These mark some closed cells beside the main symbol: a question mark, or in ms_toollib a hint or a held button."""
WHOLE_BOARD_MINES = ("*", "💣", "m", "9", "10", "-1", "b", "x", "#", "@", "+", "1")
"""For a mine in a layout, likeliest first."""
WHOLE_BOARD_SAFE = (".", "0", "-", "_", BLANK, "·", "o", "x", "⬜", "⬛")
LETTERS = frozenset("xhufmebocp")
"""The letters that are usual as cells, and so are no sign of a word."""


def listed(symbols: str) -> list[str]:
    return [BLANK if symbol == "blank" else symbol for symbol in symbols.split()]


def _table() -> dict[str, dict[str, int]]:
    table: dict[str, dict[str, int]] = {}
    for meaning, doubt, symbols in _USUAL:
        for symbol in listed(symbols):
            table.setdefault(symbol, dict.fromkeys([CLOSED, ZERO, FLAG], STRANGE))[meaning] = doubt
    table["*"] = {KNOWN_MINE: 0} | table["*"]  # first, so that it wins a tie with a flag
    table[ZERO] = {ZERO: 0, CLOSED: STRANGE}
    return table | {symbol: {meaning: 0} for meaning, symbols in _ONLY.items() for symbol in listed(symbols)}


_HABITS = _table()


@lru_cache(maxsize=1024)
def habits(symbol: str) -> dict[str, int]:
    """The meanings that the symbol can have, each with its doubt."""
    if known := _HABITS.get(symbol.lower()):
        return known
    if _is_doubled(symbol):
        return habits(symbol[0])
    is_shape = (
        len(symbol) == 1 and unicodedata.category(symbol) in ("So", "Sm", "Po", "Lo", "Lm") and not symbol.isascii()
    )
    if not is_shape and not symbol.startswith(":"):
        return _UNKNOWN
    name = (unicodedata.name(symbol, "") if is_shape else symbol).lower()
    return next((meanings for words, meanings in _EMOJI_NAMES.items() if re.search(words, name)), _ANY_SHAPE)


def is_symbol(piece: str) -> bool:
    """Whether this could be one cell: any one character, a code or a word that is known, or an emoji's name."""
    is_known = len(piece) == 1 or piece.lower() in _HABITS or _is_doubled(piece)
    return is_known or bool(re.fullmatch(r":\w{1,40}:|-[1-9]", piece))


def _is_doubled(piece: str) -> bool:
    """Some programs print `##` to make a cell square."""
    return len(piece) == 2 and piece[0] == piece[1] and not piece.isdigit()
