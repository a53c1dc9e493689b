"""Telling words from cells."""

from __future__ import annotations

import re
from collections.abc import Collection

from sapper.engine.errors import at_line
from sapper.engine.formats.decoding import FENCE
from sapper.engine.formats.reading import Line
from sapper.engine.formats.text.habits import LETTERS, is_symbol

LOOKED_AT = 400
"""Characters of a line that are searched for words. A remark shows itself well before that."""

WORD = re.compile(r"[^\W\d_]{3,}")
_NO_WORDS = re.compile(r"^[\s|]*(?:row|line) ?[0-9]+(?=\W*[\s,;|]\S)|:\w{1,40}:|\b(?:none|null|nan|nil)\b|&nbsp;")
_WORDS_OF_CELL_LETTERS = {
    "bomb",
    "the",
    "hmm",
    "for",
    "you",
    "how",
    "one",
    "see",
    "too",
    "but",
    "fun",
    "map",
    "top",
    "out",
}


def is_prose(text: str) -> bool:
    """Whether the line has words in it. Cells that happen to be letters, as in `xxFxx`, do not make a word."""
    if text == FENCE:
        return True
    if not WORD.search(text, 0, LOOKED_AT):
        return bool(
            re.match(r"\W*(?:(?:3BV|ID|No\.|Hi|OK|PS)\b|[A-Za-z] ?= ?[0-9]+\W+[A-Za-z] ?=)|💣:? [1-9][0-9]+ *$", text)
        )
    text = text[:LOOKED_AT].lower()
    pieces = re.split("[,;|\t]", text)
    if len(pieces) > 2 and all(is_symbol(piece.strip(" \"'[]()") or " ") for piece in pieces[:-1]):
        return False
    return any(_is_word(word) for word in WORD.findall(_NO_WORDS.sub("", text)))


def _is_word(letters: str) -> bool:
    distinct = set(letters)
    return (
        len(distinct - LETTERS) > 1
        or len(distinct) > 4
        or letters in _WORDS_OF_CELL_LETTERS
        or (len(distinct) > 3 and not distinct <= LETTERS)
    )


def check_no_row(remark: Line, symbols: Collection[str], width: int) -> None:
    """Passing over a row that has a word in it would shift the board, and call the wrong cells safe."""
    text = re.sub(r"[0-9]+ ?x ?[0-9]+(?= [a-z]{2}|/)", "", remark.text.strip())
    cells = {*"012345678", *"".join(symbols).strip()}
    if width < 3 or re.match("#{1,3} [A-Za-z]", text):
        return
    mistyped = len(text) == width and " " not in text and 3 * sum(not char.isalpha() for char in text) > width
    if mistyped and all(char.isalpha() or char in cells for char in text) and not text[0].isupper():
        raise at_line(remark.number, "this looks like a row, but it has words in it")
    for index, piece in enumerate(
        re.split(r"[^\W\d_]{2,}" if cells.isdisjoint(LETTERS) else r"\b[A-Za-z]*[g-ln-tv-z][A-Za-z]+", text)
    ):
        written = re.sub(r"[\s,;|:()\[\]\"']", "", piece)
        is_a_number = index > 0 and piece.strip(" :#=.").isdigit()
        if (
            written
            and not is_a_number
            and set(written) <= cells
            and _about_a_row(written, width)
            and not _is_decoration(piece, text)
        ):
            raise at_line(remark.number, "this looks like a row, but it has words in it")


def _about_a_row(written: str, width: int) -> bool:
    """A row may have a label on each side. Digits alone are more likely a number, and a run of one sign a flourish."""
    if written.isdigit() or len(set(written)) == 1:
        return len(written) == width > 4 - 2 * (not written.isdigit())
    return width <= len(written) <= width + 4


def _is_decoration(piece: str, text: str) -> bool:
    """The same signs on both sides of a title, or signs that end a sentence, as in `help???`."""
    signs = piece.strip()
    return (text.startswith(signs) and text.endswith(signs)) or (text.endswith(piece) and piece[0] not in " \t:")
